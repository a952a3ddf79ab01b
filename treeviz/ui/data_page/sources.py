"""Where the table comes from, and what was assumed in reading it."""

import streamlit as st

from treeviz.data.datasets import DATASETS
from treeviz.data.reading import PASTED
from treeviz.data.wording import counted
from treeviz.ui import controls, reading, state
from treeviz.ui.assumptions import Assumptions
from treeviz.ui.reading import Attempt
from treeviz.ui.workspace import Workspace

NOTES_VIEW = "How it was read"
_OF_THE_FILE = ("sheet", "encoding", "separator", "header")


def bundled_sets() -> None:
    data = state.settings().data
    controls.bound(
        st.selectbox,
        "data",
        key="bundled_set",
        label="Bundled set",
        label_visibility="collapsed",
        options=list(DATASETS),
        format_func=lambda key: DATASETS[key].title,
        shown=data if data in DATASETS else None,
        store=lambda key: key or data,
        placeholder="A bundled set",
        width=200,
    )


def paste_button() -> None:
    def take() -> None:
        st.session_state["paste_menu"] = False
        data = st.session_state["pasted"].encode(errors="replace")
        reading.request(Attempt(data, PASTED), encoding="utf-8")  # known, so not to be guessed

    menu = st.popover("Paste", icon=":material/content_paste:", key="paste_menu", on_change="rerun")
    with menu, st.form("paste", border=False, width=480):
        st.text_area("Cells from a spreadsheet, with their names on top", key="pasted", height=200)
        st.form_submit_button("Read", type="primary", on_click=take)


def table_heading(work: Workspace) -> None:
    """The table's name and size, with its credit or the main assumptions."""
    table = work.table
    rows, columns = table.frame.shape
    settled = (note for note in table.notes if note.keyword in _OF_THE_FILE and not note.warning)
    assumed = " ".join(map(str, settled))
    with st.container(horizontal=True, key="table_heading", gap="xsmall"):
        st.text(f"{table.name}:")
        st.markdown(f"**{counted(rows, 'row')}, {counted(columns, 'column')}.**", width="content")
        st.text(f"{work.dataset.credit}." if work.dataset else assumed)


def how_it_was_read(work: Workspace, height: int) -> None:
    notes, options = st.columns(2)
    with notes.container(height=height, key="notes", gap="xsmall"):
        for title, is_warning in (("Worth a check", True), ("Assumed", False)):
            if lines := [f"• {note}" for note in work.table.notes if note.warning == is_warning]:
                st.markdown(f"**{title}**")
                st.text("\n".join(lines))
        if not work.table.notes:
            st.caption("Nothing had to be assumed.")
    if attempt := Attempt.behind(work.table):
        with options.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            assumptions = Assumptions(attempt, "read")
            assumptions.of_the_file()
            assumptions.of_the_cells()
