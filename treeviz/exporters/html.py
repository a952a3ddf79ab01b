"""The player in one HTML file that works offline, and in a notebook."""

import html
import json
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from treeviz.analysis.regions import View, default_view
from treeviz.analysis.replay import Order, Replay
from treeviz.data.errors import DataError
from treeviz.data.problem import Problem
from treeviz.data.schema import as_table
from treeviz.data.wording import counted
from treeviz.figures import player_assets
from treeviz.figures.player import Display, Scene, build_scene
from treeviz.figures.player_overlay import build_overlay
from treeviz.figures.points import MAX_POINTS
from treeviz.models.from_sklearn import as_tree_model
from treeviz.models.trees import TreeModel

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{styles}</style>
</head>
<body>
<main></main>
<footer>{disclosure}</footer>
<script type="application/json" id="player-data">{data}</script>
<script>{plotly}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def player_html(
    model: TreeModel,
    problem: Problem | None = None,
    view: View | None = None,
    *,
    order: Order | Replay = "best",
    include_rows: bool = True,
) -> str:
    """A whole page. Without a problem it has the tree alone; without a view, the top features."""
    limit = MAX_POINTS if include_rows else 0
    scene = build_scene(model, problem, view or default_view(model), order, max_points=limit)
    return scene_html(scene, title=f"Decision tree for {model.target_name_}")


def scene_html(scene: Scene, title: str, overlay: dict[str, Any] | None = None) -> str:
    data = {
        **scene.payload(),
        "overlay": overlay or build_overlay(scene),
        "display": asdict(Display(presenting=True)),
        "state": {"step": scene.opening_step(), "node": None},
    }
    return _PAGE.format(
        title=html.escape(title),
        styles=player_assets.stylesheet("standalone.css"),
        disclosure=_disclosure(scene),
        data=json.dumps(data).replace("<", "\\u003c"),  # so that no name can close the script
        plotly=player_assets.PLOTLY_SCRIPT.read_text(encoding="utf-8") if scene.points else "",
        script=player_assets.script("standalone.js"),
    )


def _disclosure(scene: Scene) -> str:
    if scene.points is None:
        return "This file holds the tree, and no rows of data."
    if drawn := len(scene.points.rows):
        return f"This file holds the tree and the plotted values of {counted(drawn, 'row')}."
    return "This file holds the tree and the axes' ranges and categories, but no rows of data."


def problem_of(model: TreeModel, X: Any, y: Any) -> Problem | None:
    """Rows that a caller brings, under the model's own names. All count as training rows."""
    if X is None and y is None:
        return None
    if X is None or y is None:
        raise DataError("Give both X and y, or neither.")
    model.encode(X)  # refuses, by name, a table that does not fit
    table, names = pd.DataFrame(as_table(X)).rename(columns=str), model.schema_.names
    by_name = model.schema_.has_names and set(names) <= set(table.columns)
    table = table[names] if by_name else table.set_axis(names, axis="columns")
    target = pd.Series(np.ravel(y), name=model.target_name_)
    if len(target) != len(table):
        raise DataError(f"X has {len(table):,} rows, but y has {len(target):,}.")
    if target.isna().any():
        raise DataError(f"y is missing in {counted(target.isna().sum(), 'row')}.")
    every_row = np.ones(len(table), np.bool_)
    has_classes = hasattr(model, "classes_")
    return Problem(
        table.reset_index(drop=True),
        target if has_classes else target.astype(float),
        "classification" if has_classes else "regression",
        every_row,
        ~every_row,
    )


@dataclass(frozen=True, repr=False)
class NotebookPlayer:
    """Shows itself in a notebook, in a frame that cannot reach the notebook around it."""

    page: str
    height: int

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Decision tree player" srcdoc="{html.escape(self.page)}" '
            'sandbox="allow-scripts allow-downloads" allow="fullscreen *" '
            f'style="width: 100%; height: {self.height:d}px; border: 0"></iframe>'
        )


def show(
    model: Any,
    X: Any = None,
    y: Any = None,
    *,
    features: tuple[str, ...] | None = None,
    order: Order = "best",
    height: int = 600,
) -> NotebookPlayer:
    """The player for a notebook, for a fitted tree of ours or scikit-learn's.

    `features` names the one or two to plot; by default they are the most important.
    """
    if features is not None and (isinstance(features, str) or len(features) not in (1, 2)):
        raise DataError(f"features must list one or two column names. Got {features!r} instead.")
    tree = as_tree_model(model)
    view = None if features is None else View(features[0], features[-1])
    return NotebookPlayer(player_html(tree, problem_of(tree, X, y), view, order=order), height)
