"""Load the compiled engine while the browser is still opening, and say so if it must compile."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache

import streamlit as st

from treeviz.engine.compiling import is_compiled
from treeviz.models.forests import RandomForestClassifier
from treeviz.models.trees import DecisionTreeClassifier

COMPILING = "Compiling the tree engine. Only the first start does this."
_ROWS = [[0.0], [1.0]]
_SECONDS_FOR_A_PAGE = 4


def _fit_a_small_tree() -> None:
    DecisionTreeClassifier().fit(_ROWS, [0, 1]).predict(_ROWS)


def _use_the_other_kernels() -> None:
    """So that no later start compiles when it first prunes or grows a forest."""
    RandomForestClassifier(1, bootstrap=False, ccp_alpha=0.1).fit(_ROWS, [0, 1])


def _after_the_first_page(_: Future[None]) -> None:
    later = threading.Timer(_SECONDS_FOR_A_PAGE, _use_the_other_kernels)
    later.daemon = True
    later.start()


@cache
def start() -> Future[None]:
    is_first_start = not is_compiled()
    ready = ThreadPoolExecutor(1, "warmup").submit(_fit_a_small_tree)
    if is_first_start:
        print(COMPILING, flush=True)
        ready.add_done_callback(_after_the_first_page)
    return ready


def wait() -> None:
    """Return once the engine is ready."""
    ready = start()
    if not ready.done():
        with st.spinner("Starting…" if is_compiled() else COMPILING, show_time=True):
            ready.result()
