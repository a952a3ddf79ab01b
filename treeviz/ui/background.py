"""Slow work that a page does not wait for, and that cannot be stopped once it has begun."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import streamlit as st

PAUSE_SECONDS = 1.0  # a visitor who is still changing settings starts nothing

_ONE_AT_A_TIME = threading.Lock()  # for all visitors, so that it never takes more than one core


class Job:
    def __init__(self, compute: Callable[[], Any]) -> None:
        self.outcome: Future[Any] = Future()
        self._compute = compute
        self._due = time.monotonic() + PAUSE_SECONDS

    def start_if_its_turn(self) -> None:
        is_waiting = not (self.outcome.running() or self.outcome.done())
        if is_waiting and time.monotonic() >= self._due and _ONE_AT_A_TIME.acquire(blocking=False):
            self.outcome.set_running_or_notify_cancel()
            threading.Thread(target=self._run, daemon=True).start()  # Ctrl+C does not wait for it

    def _run(self) -> None:
        try:
            self.outcome.set_result(self._compute())
        except Exception as error:
            self.outcome.set_exception(error)
        finally:
            _ONE_AT_A_TIME.release()


@st.fragment(run_every=PAUSE_SECONDS / 2)
def rerun_when_done(job: Job, doing: str) -> None:
    """Only a page that is still open and unchanged asks, so no outdated job ever starts."""
    if job.outcome.done():
        st.rerun()
    job.start_if_its_turn()
    st.caption(doing, text_alignment="right")
