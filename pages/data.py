"""Choose or bring a table, see how it was read, and say what to predict."""

import streamlit as st

from treeviz.ui import reading, screen, state
from treeviz.ui.assumptions import failure_panel
from treeviz.ui.data_page import columns, sources, target, views
from treeviz.ui.settings import UPLOAD
from treeviz.ui.shell import errors_as_messages
from treeviz.ui.view_choice import view_choice
from treeviz.ui.workspace import current

awaiting_file = state.settings().data == UPLOAD and state.upload() is None
with st.container(horizontal=True, vertical_alignment="center"):
    sources.bundled_sets()
    reading.file_drop()
    sources.paste_button()
    if st.button(
        "Grow the tree", type="primary", icon=":material/arrow_forward:", disabled=awaiting_file
    ):
        st.switch_page("pages/grow.py")
with st.container():
    reading.read_requested()
    failure_panel()

if awaiting_file:
    st.caption("Bring a CSV, Excel, Parquet, JSON or ARFF file, or paste cells from a spreadsheet.")
    st.stop()

work, problem = current(), None
with st.container(gap="xsmall"):
    sources.table_heading(work)
    with st.container(horizontal=True, vertical_alignment="bottom"), errors_as_messages():
        target.target_controls(work)
    with errors_as_messages():
        problem = work.full_problem
        target.outcome(work, problem)
    with st.container():
        target.warnings(work, problem)

    titles = ["Columns", "Rows", sources.NOTES_VIEW, "Plot", "Best splits"]
    if work.dataset:
        titles.remove(sources.NOTES_VIEW)
    title = view_choice(titles, key="data_view")
    height = screen.room(besides=18)
    if title == "Columns":
        columns.column_table(work, problem, height)
    elif title == "Rows":
        views.preview(work, height)
    elif title == sources.NOTES_VIEW:
        sources.how_it_was_read(work, height)
    elif problem is None:
        st.caption("This needs choices that work: see the message above.")
    elif title == "Plot":
        views.two_columns(work, problem, height)
    else:
        views.ranking(work, problem, height)
