"""Grow a tree by hand, and try to beat the greedy one."""

import streamlit as st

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
        exports(work, made)
        scoreboard(work, made)

note = caveat(made)
with st.container():
    if note:
        alert(note, "warning")
board(work, made, own, height=320 if note else 390)
beside_buttons = editor(made, bench_at(work, made, own), own, height=188 if presenting else 156)

if presenting:
    with beside_buttons:
        scoreboard(work, made)
