"""Watch a tree grow, split by split, beside its regions."""

import streamlit as st

from treeviz.ui import screen, state
from treeviz.ui.export_menu import export_menu
from treeviz.ui.lesson_menu import rewound
from treeviz.ui.node_panel import player_with_panel
from treeviz.ui.player import PlayerState
from treeviz.ui.scoreboard import scoreboard
from treeviz.ui.view_controls import view_controls
from treeviz.ui.workspace import current

work = current()
presenting = work.settings.presenting

if not presenting:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        view_controls(work)
        st.space("stretch")
        scores = st.container(width="content")
        export_menu(work)


def keep_step(shown: PlayerState) -> None:
    is_last = shown.step == len(work.tree.tree_) - work.tree.get_n_leaves()
    state.change(step=None if is_last else shown.step)


player_with_panel(
    work.tree,
    work.problem,
    work.view,
    key=rewound("grow"),
    height=screen.room(besides=0 if presenting else 4.2),
    order=work.settings.order,
    start_step=work.settings.step,
    on_change=keep_step,
)

if not presenting:
    with scores:
        scoreboard(work)
