"""The forest's player and its gallery, as Streamlit components."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from treeviz.figures import player_assets
from treeviz.figures.forest.scene import forest_scene
from treeviz.models.forests import ForestModel
from treeviz.ui.lesson_menu import on_show, rewound
from treeviz.ui.player import PLOTLY_URL
from treeviz.ui.workspace import Workspace


def forest_player(work: Workspace, forest: ForestModel) -> None:
    """One tree beside the forest and its scores. Trees are added in the browser, with no rerun."""
    start = work.settings.step if on_show() else None  # otherwise the step is a single tree's
    data = {"presenting": work.settings.presenting, "startStep": start}
    _show(work, forest, data, key=rewound("forest_player"))


def gallery(work: Workspace, forest: ForestModel, on_pick: Callable[[int], None]) -> None:
    """`on_pick` is called with the clicked tree's number, counted from 1."""
    key = "forest_gallery"

    def picked() -> None:
        if (number := st.session_state[key].pick) in range(1, forest.n_estimators + 1):
            on_pick(number)

    _show(work, forest, {"isGallery": True}, key=key, on_pick_change=picked)


def _show(work: Workspace, forest: ForestModel, data: dict[str, Any], **options: Any) -> None:
    scene = work.cached(
        "forest scene",
        forest,
        work.view,
        compute=lambda: forest_scene(forest, work.problem, work.view),
        doing="Drawing the trees…",
    )
    component = st.components.v2.component(
        "treeviz_forest",
        css=player_assets.stylesheet("forest.css"),
        js=player_assets.script("forest_streamlit.js"),
        isolate_styles=False,  # plotly puts its own styles in the document's head
    )
    sent = {"token": scene.token, "scene": scene.text, "plotlyUrl": PLOTLY_URL}
    component(data=sent | data, **options)
