"""From one unstable tree to many that agree."""

import streamlit as st

from treeviz.ui import clicker, controls
from treeviz.ui.export_menu import export_menu
from treeviz.ui.forest import fitted_forest, forest_controls
from treeviz.ui.forest_page import ensembles, members, pictures, votes
from treeviz.ui.view_controls import view_controls
from treeviz.ui.workspace import current

PARTS = {
    "watch": pictures.forest_player,
    "ensembles": ensembles.ensembles,
    "gallery": members.members,
    "votes": votes.row_votes,
    "importance": votes.both_importances,
    "why": votes.why_voting_works,
}

work = current()
presenting = work.settings.presenting

row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
with row:
    if not (presenting and members.is_open(work)):  # an opened tree needs the height
        controls.segments("forest_part", label_visibility="collapsed")
    if not presenting:
        st.space("stretch")
        forest_controls(work)
clicker.turns_views("forest_part", PARTS)

forest = fitted_forest(work)
member = members.opened(work, forest) if members.is_open(work) else None

if not presenting:
    with row:
        with st.popover("Plot"):
            view_controls(work, member or forest)
        export_menu(work, member or forest, show_code=member is None)

with st.container():
    if "algorithm" in work.tree_parameters:
        st.caption("The algorithm in the sidebar is for single trees. This forest's are CART.")

PARTS[work.settings.forest_part](work, forest)
