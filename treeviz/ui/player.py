"""The player as a Streamlit component."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

import streamlit as st
from numpy.typing import ArrayLike
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from treeviz.analysis.regions import View
from treeviz.analysis.replay import Order, Replay
from treeviz.data.problem import Problem
from treeviz.figures import player_assets
from treeviz.figures.player import MAX_NODES, Display, Panes, Scene, build_scene
from treeviz.figures.player_overlay import build_overlay
from treeviz.models.trees import TreeModel
from treeviz.ui.holding import held

PLOTLY_URL = f"treeviz/plotly-{player_assets.PLOTLY_VERSION}.min.js"


async def _plotly_script(_: Request) -> FileResponse:
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return FileResponse(player_assets.PLOTLY_SCRIPT, media_type="text/javascript", headers=headers)


ROUTES = [Route(f"/{PLOTLY_URL}", _plotly_script)]


@dataclass(frozen=True)
class PlayerState:
    """Where the user left the player. It is reported on a pause or a click, not on every step."""

    step: int
    node: int | None = None  # the selected node, by its id in `model.tree_`
    click: tuple[float, float] | None = None  # in encoded units; only on the run after a click


@dataclass
class _Memory:
    """What one player keeps between reruns."""

    model: TreeModel
    problem: Problem
    choices: tuple[Any, ...]
    scene: Scene
    state: PlayerState
    selected: int | None  # what the page asked for last time
    returned: PlayerState  # what the page was told last time
    revision: int = 0  # goes up whenever Python, not the user, changes the state


def player(
    model: TreeModel,
    problem: Problem,
    view: View | None,
    *,
    key: str,
    order: Order | Replay = "best",
    start_step: int | None = None,
    panes: Panes = "both",
    stacked: bool = False,
    height: int = 560,
    controls: bool = True,
    presenting: bool = False,
    selected: int | None = None,
    node_marks: Mapping[str, ArrayLike] | None = None,
    row_marks: Mapping[str, ArrayLike] | None = None,
    path_to: int | None = None,
    star: Mapping[str, Any] | None = None,
    cut: tuple[str, float] | None = None,
    report: bool = True,
    on_change: Callable[[PlayerState], None] | None = None,
) -> PlayerState:
    """Show a tree beside its regions. It is rebuilt only for a new model, problem or view.

    order       "best", "level", "depth", "prune" (weakest link first), or a Replay of your own
    start_step  the step at which a new tree opens; by default the one with the whole tree
    controls    False leaves out the buttons and the sentence, for several players on a page
    selected    selects a node whenever this value changes; the user can still select another
    node_marks  legend label -> node ids
    row_marks   legend label -> a mask over the problem's rows
    path_to     lights the path from the root to this node
    star        one row (feature -> value), starred in the plot
    cut         (feature, encoded threshold): a proposed cut, across the selected node's region
    report      False never reruns the page
    on_change   is called with the user's new state, before the page reruns
    """
    view = None if panes == "tree" else view
    reach = path_to if len(model.tree_) > MAX_NODES else None
    star = None if star is None else dict(star)
    memory = _recall(f"{key}:memory", model, problem, (view, order, reach, star), start_step)
    if selected not in (memory.selected, memory.returned.node):
        memory.state = replace(memory.state, node=selected)
        memory.revision += 1
    memory.selected, scene, state = selected, memory.scene, memory.state

    def take_report() -> None:
        sent = st.session_state[key].report
        if sent and sent["token"] == memory.scene.token:
            click = sent["click"] and scene.encoded_point(*sent["click"])
            memory.state = PlayerState(sent["step"], sent["node"], click)
            if on_change:
                on_change(memory.state)

    _component()(
        key=key,
        on_report_change=take_report,
        data={
            **scene.payload(),
            "overlay": build_overlay(scene, node_marks, row_marks, path_to, star, cut),
            "display": asdict(Display(panes, stacked, height, controls, presenting)),
            "state": {
                "step": state.step,
                "node": scene.index_of(state.node),
                "revision": memory.revision,
            },
            "report": report,
            "plotlyUrl": PLOTLY_URL,
        },
    )
    memory.returned, memory.state = state, replace(state, click=None)
    return state


def _component() -> Callable[..., Any]:
    return st.components.v2.component(
        "treeviz_player",
        css=player_assets.stylesheet(),
        js=player_assets.script("streamlit.js"),
        isolate_styles=False,  # plotly puts its own styles in the document's head
    )


def _recall(
    slot: str, model: TreeModel, problem: Problem, choices: tuple[Any, ...], start_step: int | None
) -> _Memory:
    """The player's memory, with its scene up to date. Another tree starts from a fresh state."""
    old: _Memory | None = held(slot)
    if old and old.model is model and old.problem is problem and _alike(old.choices, choices):
        return old
    scene = build_scene(model, problem, *choices)
    if old and old.scene.token == scene.token:
        memory = replace(old, model=model, problem=problem, choices=choices, scene=scene)
    else:
        if old and start_step == old.returned.step:
            start_step = None  # the page only echoes where the previous tree was left
        state = PlayerState(scene.opening_step(start_step))
        memory = _Memory(model, problem, choices, scene, state, None, state)
    st.session_state[slot] = memory
    return memory


def _alike(old: tuple[Any, ...], new: tuple[Any, ...]) -> bool:
    """Compared as text, because a missing value among the choices does not equal itself."""
    return repr(old) == repr(new)
