"""Follow one row to its prediction, or predict a whole file."""

import streamlit as st

from treeviz.models.forests import ForestModel
from treeviz.models.trees import TreeModel
from treeviz.ui import controls, screen
from treeviz.ui.by_hand.results import exports
from treeviz.ui.by_hand.session import current_tree, hand_made_model
from treeviz.ui.export_menu import export_menu
from treeviz.ui.forest import fitted_forest, forest_controls
from treeviz.ui.prediction import explanation_view, file_view
from treeviz.ui.row_form import row_form
from treeviz.ui.shell import errors_as_messages
from treeviz.ui.view_choice import view_choice
from treeviz.ui.workspace import current

work = current()
is_forest = work.settings.model == "forest"
hand_made = None if is_forest else hand_made_model(work)

number = 1
bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
with bar:
    source = view_choice(["One row", "A file"], key="predict_source")
    if is_forest and source == "One row":
        numbers = range(1, work.settings.n_estimators + 1)
        number = st.selectbox(
            "Tree", numbers, format_func="Tree {}".format, width=115, label_visibility="collapsed"
        )
    st.space("stretch")
    if hand_made and not st.toggle(
        "Use my hand-made tree", value=True, key="use_hand_made", persist_state="session"
    ):
        hand_made = None
    if is_forest:
        forest_controls(work)
    controls.segments("model", label_visibility="collapsed")

model: TreeModel | ForestModel = fitted_forest(work) if is_forest else hand_made or work.tree
if not work.settings.presenting:
    with bar:
        if hand_made:
            exports(work, current_tree(work))
        else:
            export_menu(work, model)

if source == "A file":
    file_view(work, model, is_hand_made=hand_made is not None)
else:
    form, answer = st.columns([1, 4], gap="medium")
    with answer, errors_as_messages():
        with form:
            row = row_form(work, model, height=screen.room(besides=9))
        explanation_view(work.problem, model, row, number - 1)
