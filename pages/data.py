"""Choose or bring a table, see how it was read, and say what to predict."""

import streamlit as st

from treeviz.ui import reading, state
from treeviz.ui.assumptions import failure_panel
from treeviz.ui.data_page import columns, sources, target, views
from treeviz.ui.settings import UPLOAD
from treeviz.ui.shell import errors_as_messages
from treeviz.ui.workspace import current

HEIGHT = 385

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
    target.warnings(work, problem)

titles = ["Columns", "Rows", sources.NOTES_TAB, "Plot", "Best splits"]
tabs = st.tabs(titles, key="data_tab", on_change="rerun")
title, tab = next((title, tab) for title, tab in zip(titles, tabs, strict=True) if tab.open)
with tab, st.container(gap="xsmall"):
    if title == "Columns":
        columns.column_table(work, problem, HEIGHT)
    elif title == "Rows":
        views.preview(work, HEIGHT)
    elif title == sources.NOTES_TAB:
        sources.how_it_was_read(work, HEIGHT)
    elif problem is None:
        st.caption("This needs choices that work: see the message above.")
    elif title == "Plot":
        views.plot(work, problem, HEIGHT)
    else:
        views.ranking(work, problem, HEIGHT)
