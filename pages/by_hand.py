"""Grow a tree by hand, and try to beat the greedy one."""

import streamlit as st

from treeviz.ui import screen
from treeviz.ui.by_hand.board import bench_at, board
from treeviz.ui.by_hand.editor import editor
from treeviz.ui.by_hand.results import caveat, exports, scoreboard
from treeviz.ui.by_hand.session import current_tree, session
from treeviz.ui.text import alert
from treeviz.ui.view_controls import view_controls
from treeviz.ui.workspace import current

work = current()
own, made = session(work), current_tree(work)

presenting = work.settings.presenting

if not presenting:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        view_controls(work, made.model)
        st.space("stretch")
        exports(work, made)

note = caveat(made)
with st.container():
    if note:
        alert(note, "warning")
board(work, made, own, height=screen.room(besides=17.4 + 3.6 * (not presenting) + 4.7 * bool(note)))
with editor(made, bench_at(work, made, own), own, height=screen.pixels(10)):
    scoreboard(work, made)
