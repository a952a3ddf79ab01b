"""Read a visitor's file, with progress. A failure leaves the table in use as it is."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from treeviz.data.errors import DataError
from treeviz.data.options import Options
from treeviz.data.reading import read_with
from treeviz.data.table import Note, Table
from treeviz.ui import state


@dataclass(frozen=True)
class Attempt:
    """A file and a way to read it. Once tried, it has the notes made, and perhaps an error."""

    source: Path | bytes
    name: str
    options: Options = field(default_factory=Options)
    notes: tuple[Note, ...] = ()
    error: str = ""

    @classmethod
    def behind(cls, table: Table) -> "Attempt | None":
        """The attempt that gave a table. A bundled table has none."""
        if table.source is None:
            return None
        return cls(table.source, table.name, table.options, table.notes)


def file_drop() -> None:
    """Each file gets a new uploader, so that it never shows a file other than the one in use."""
    count = st.session_state.get("files_brought", 0)
    key = f"file_{count}"

    def take() -> None:
        if file := st.session_state[key]:
            st.session_state["files_brought"] = count + 1
            request(Attempt(file.getvalue(), file.name))
            _drop_streamlits_copies()

    label = "A table: CSV, Excel, Parquet, JSON or ARFF"
    st.file_uploader(label, key=key, on_change=take, label_visibility="collapsed")


def _drop_streamlits_copies() -> None:
    """It would keep every file that a visitor has brought until they leave."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def request(attempt: Attempt, **changes: Any) -> None:
    """Have a file read on the coming run, with some options changed. For a widget's callback."""
    st.session_state["to_read"] = attempt, changes


def read_requested() -> None:
    """Read the requested file, if any, and start the page again with its table."""
    if "to_read" not in st.session_state:
        return
    attempt, changes = st.session_state["to_read"]
    dismiss_failure()
    bar, percent = st.progress(0.0), -1

    def report(share: float, what: str) -> None:
        nonlocal percent
        if int(100 * share) > percent:
            percent = int(100 * share)
            bar.progress(percent, what)

    try:
        attempt = replace(attempt, options=attempt.options.changed(**changes))
        state.use_upload(read_with(attempt.source, attempt.name, attempt.options, report))
    except DataError as error:
        notes = error.assumed or attempt.notes
        st.session_state["failure"] = replace(attempt, notes=notes, error=str(error))
    except Exception:
        del st.session_state["to_read"]
        raise
    # A click stops the run in the middle of a reading; the request then waits for the next run.
    del st.session_state["to_read"]
    st.rerun()


def failure() -> Attempt | None:
    return st.session_state.get("failure")


def dismiss_failure() -> None:
    st.session_state.pop("failure", None)
