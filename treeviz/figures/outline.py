"""A whole tree in a small space: a dot for each node, with its question on hover."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from treeviz.analysis.replay import Excerpt
from treeviz.engine.nodes import Floats, Ints
from treeviz.figures import palette
from treeviz.figures.cards import node_cards
from treeviz.figures.player import MAX_NODES
from treeviz.figures.player_overlay import NODE_MARKS
from treeviz.figures.text import plotly_text
from treeviz.models.trees import TreeModel


def outline_figure(
    model: TreeModel,
    encoded: Floats,
    target_range: tuple[float, float] | None,
    marks: Mapping[str, Ints],
) -> go.Figure:
    """A dot's area follows its rows. `marks` get the badges that the player gives them."""
    tree = model.tree_
    excerpt = Excerpt.of(tree, tree.split_order(), MAX_NODES)
    cards = node_cards(model, excerpt, encoded, target_range)
    x, y = _across(excerpt), tree.depth[excerpt.nodes]
    share = tree.rows[excerpt.nodes] / tree.rows[0]
    smallest = np.interp(len(cards), (15, 100, MAX_NODES), (9, 6, 3))
    size = smallest + 15 * np.sqrt(share)

    gaps = np.full(len(cards) - 1, np.nan)
    ends = (np.column_stack([at[excerpt.parents[1:]], at[1:], gaps]).ravel() for at in (x, y))
    line = {"color": palette.translucent(palette.NEUTRAL, 0.7), "width": 1.2}
    edges = dict(zip("xy", ends, strict=True)) | {"mode": "lines", "line": line}
    dots = {
        "x": x,
        "y": y,
        "mode": "markers+text",
        "text": [f"<b>{plotly_text(cards[0].question)}</b>"],
        "textposition": "top center",
        "cliponaxis": False,
        "hoverinfo": "text",
        "hovertext": [
            f"<b>{plotly_text(card.question or 'Leaf')}</b><br>{plotly_text(card.about)}"
            for card in cards
        ],
        "marker": {"color": [card.colour for card in cards], "size": size, "opacity": 1},
    }
    marked = (np.isin(excerpt.nodes, nodes) for nodes in marks.values())
    badges = [
        _badges(x[places], y[places], 2 * smallest, *look)
        for places, look in zip(marked, NODE_MARKS, strict=False)
    ]
    hidden = {"visible": False, "fixedrange": True}
    deepest = max(y.max(), 2)
    layout = palette.base_layout(
        xaxis=hidden | {"range": [-0.03, 1.03]},
        yaxis=hidden | {"range": [1.08 * deepest, 0]},
        margin={"l": 0, "r": 0, "t": 36, "b": 16},  # for the question, and the download buttons
        showlegend=False,
    )
    return go.Figure([edges | {"hoverinfo": "skip"}, dots, *badges], layout)


def _across(excerpt: Excerpt) -> Floats:
    """From 0 to 1: leaves evenly from left to right, and each split above its leaves' middle."""
    is_leaf = ~np.isin(excerpt.nodes, excerpt.splits)
    starts = excerpt.tree.start[excerpt.nodes]
    of_leaves = (np.searchsorted(np.sort(starts[is_leaf]), starts) + 0.5) / is_leaf.sum()
    return excerpt.totals(of_leaves * is_leaf) / excerpt.totals(is_leaf.astype(float))


def _badges(x: Floats, y: Ints, size: float, colour: str, sign: str) -> dict[str, Any]:
    return {
        "x": x,
        "y": y,
        "mode": "markers+text",
        "text": f"<b>{sign}</b>" if size > 12 else "",
        "textfont": {"color": "white", "size": 11},
        "hoverinfo": "skip",
        "marker": {"color": colour, "size": size, "opacity": 1},
    }
