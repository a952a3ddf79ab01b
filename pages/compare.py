"""treeviz beside scikit-learn, from the same rows and settings, and why they differ."""

import streamlit as st

from treeviz.ui import controls
from treeviz.ui.contest import OURS, THEIRS, contest_with, forest_menu, our_side
from treeviz.ui.contest_summary import notes, scorecard, verdict
from treeviz.ui.contest_views import our_regions_alone, views_for
from treeviz.ui.export_menu import export_menu
from treeviz.ui.view_choice import view_choice
from treeviz.ui.view_controls import view_controls
from treeviz.ui.workspace import current

work = current()

# Our side is drawn first, so the page is laid out before it is filled.
with st.container(gap="xsmall"):
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    verdict_slot = st.container(gap=None)
    left, right = st.columns(2)
    notes_slot = st.container()
    body = st.empty()

views = views_for(work)
with row:
    title = view_choice(views, key="compare_view")
    st.space("stretch")
    if work.settings.model == "forest":
        forest_menu(work)
    controls.segments("model", label_visibility="collapsed")
with verdict_slot:
    ours = our_side(work)
with left:
    scorecard(OURS, ours, work.problem)
if not work.settings.presenting:
    with row:
        with st.popover("Plot", disabled=title != "Regions"):
            view_controls(work, ours.model)
        export_menu(work, ours.model)


def show_ours() -> None:
    with body.container():
        our_regions_alone(work, ours)


with verdict_slot:
    contest = contest_with(work, ours, meanwhile=show_ours)
    verdict(contest)
with right:
    scorecard(THEIRS, contest.theirs, work.problem)
with body.container():
    views[title](contest)
with notes_slot:
    notes(contest)
