"""Follow one row to its prediction, or predict a whole file."""

import streamlit as st

from treeviz.ui import controls
from treeviz.ui.export_menu import export_menu
from treeviz.ui.forest import fitted_forest, forest_controls
from treeviz.ui.prediction import explanation_view, file_view
from treeviz.ui.row_form import row_form
from treeviz.ui.shell import errors_as_messages
from treeviz.ui.workspace import current

work = current()
is_forest = work.settings.model == "forest"

bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
with bar:
    controls.segments("model", label_visibility="collapsed")
    source = st.segmented_control(
        "Rows to predict",
        ["One row", "A file"],
        default="One row",
        required=True,
        key="predict_source",
        persist_state="session",
        label_visibility="collapsed",
    )
    if is_forest:
        forest_controls(work)
model = fitted_forest(work) if is_forest else work.tree

number = 1
with bar:
    if is_forest and source == "One row":
        numbers = range(1, work.settings.n_estimators + 1)
        number = st.selectbox(
            "Tree", numbers, format_func="Tree {}".format, width=115, label_visibility="collapsed"
        )
    st.space("stretch")
    export_menu(work, model)

if source == "A file":
    file_view(work, model)
else:
    form, answer = st.columns([1, 4], gap="medium")
    with answer, errors_as_messages():
        with form:
            row = row_form(work, model, height=530)
        explanation_view(work.problem, model, row, number - 1)
