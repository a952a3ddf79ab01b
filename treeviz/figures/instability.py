"""Several trees in one plot: their class boundaries, or their step curves."""

from itertools import product
from typing import Any, TypeAlias

import plotly.graph_objects as go

from treeviz.analysis.instability import borders
from treeviz.analysis.regions import View, held_codes, node_regions
from treeviz.analysis.replay import Excerpt
from treeviz.data.problem import Problem
from treeviz.figures import palette
from treeviz.figures.points import Points, caption_text
from treeviz.models.trees import TreeModel

Line: TypeAlias = list[tuple[float, float]]


def overlay_figure(models: list[TreeModel], problem: Problem, view: View) -> go.Figure:
    """Lines are see-through, so they darken where the trees agree."""
    has_classes = problem.task == "classification"
    if not has_classes:  # in two features, every edge of every leaf would be a boundary
        view = View(view.x, None, view.held)
    points = Points.of(problem, view, getattr(models[0], "classes_", None))
    held = held_codes(models[0], problem, view, range(problem.X.shape[1]))
    colour = palette.translucent(palette.ACCENT, 0.4)
    shapes = [
        {"type": "path", "path": _path(lines), "line": {"color": colour, "width": 1.5}}
        for model in models
        if (lines := _lines(model, points, held))
    ]
    note = "A slice: the other features are held fixed." if held else ""
    layout = points.layout(caption_text(note, points.note))
    traces = points.traces()
    if not has_classes:  # the target is on the axis, so its colours would only hide the lines
        traces = traces[:2]
        for trace in traces:
            trace["marker"] |= {"color": palette.NEUTRAL, "opacity": 0.45}
    return go.Figure(traces, layout | {"shapes": shapes})


def _lines(model: TreeModel, points: Points, held: dict[int, float]) -> list[Line]:
    tree = model.tree_
    excerpt = Excerpt(tree, tree.split_order())
    regions = node_regions(model, excerpt, list(points.axes[: points.n_features]), held)
    leaves = [
        (spans, tree.value[node])
        for node, spans, is_leaf in zip(excerpt.nodes, regions, tree.is_leaf, strict=True)
        if is_leaf and spans[0]
    ]
    if points.classes is None:
        treads = sorted((*span, value[0]) for spans, value in leaves for span in spans[0])
        return [[(x, level) for start, end, level in treads for x in (start, end)]]
    full_height = [points.axes[1].whole_span]
    boxes: list[Any] = [
        (x, y, value.argmax())
        for spans, value in leaves
        for x, y in product(*[*spans, full_height][:2])
    ]
    upright = [[(x, y) for y in span] for x, span in borders(boxes)]
    level = [[(x, y) for x in span] for y, span in borders([(b, a, c) for a, b, c in boxes])]
    return upright + level


def _path(lines: list[Line]) -> str:
    return "".join("M" + "L".join(f"{x},{y}" for x, y in line) for line in lines)
