"""Everything that the forest's player and gallery show. The scripts in web/ stack and reveal it."""

import base64
import hashlib
import json
from dataclasses import dataclass
from typing import Any

import numpy as np

from treeviz.analysis.forest.regions import ForestRegions, forest_regions, used_features
from treeviz.analysis.forest.trace import Trace, trace
from treeviz.analysis.regions import View, held_codes
from treeviz.analysis.scores import score_text
from treeviz.data.problem import Problem
from treeviz.data.wording import counted
from treeviz.engine.nodes import Flags
from treeviz.figures import palette
from treeviz.figures.forest.charts import trace_figure
from treeviz.figures.forest.sentences import step_sentence
from treeviz.figures.player import class_keys, scale_key
from treeviz.figures.points import Points, caption_text
from treeviz.figures.regions import slice_note
from treeviz.figures.text import shortened
from treeviz.models.conditions import question
from treeviz.models.forests import ForestModel

MAX_POINTS = 2_000  # they are drawn twice
FULL = 2**16 - 1  # places along an axis and votes are sent as 16-bit shares of this


@dataclass(frozen=True)
class ForestScene:
    token: str  # differs when the content does
    text: str  # the content, as JSON


def forest_scene(forest: ForestModel, problem: Problem, view: View) -> ForestScene:
    first = forest.estimators_[0]
    points = Points.of(problem, view, getattr(forest, "classes_", None), MAX_POINTS)
    held = held_codes(first, problem, view, used_features(forest))
    regions = forest_regions(forest, list(points.axes[: points.n_features]), held)
    has_classes = points.classes is not None
    scores = trace(forest, problem, points.rows if has_classes else None)
    notes = [slice_note(first, held), _grid_note(regions), points.note]
    content = {
        "points": {"data": _rows(points), "layout": points.layout()},
        "caption": caption_text(*notes),  # this and the keys are for a downloaded picture
        "keys": points.traces()[2:],
        "trace": trace_figure(scores, problem.task),
        "steps": [_step(scores, number, problem) for number in range(len(scores.train))],
        "members": _members(forest, problem, scores),
        "patches": _patches(regions, points),
        "classColours": palette.class_colours(len(points.classes or ())),
        "scaleColours": palette.value_colours(range(256), 0, 255),
        "targetRange": None if has_classes else points.target_range,
        "isCurve": points.n_features == 1 and not has_classes,
        "legend": {
            "scale": None if has_classes else scale_key(first, *points.target_range),
            "keys": class_keys(first) if has_classes else [],
            "marks": _marks(points),
            "notes": notes,
        },
    }
    text = json.dumps(content, separators=(",", ":"), allow_nan=False)
    return ForestScene(hashlib.sha256(text.encode()).hexdigest()[:16], text)


def _rows(points: Points) -> list[dict[str, Any]]:
    """The training rows and the test rows, with smaller marks to suit the narrow panes."""
    traces = points.traces()[:2]
    for rows in traces:
        rows["marker"]["size"] *= 0.85
    return traces


def _step(scores: Trace, number: int, problem: Problem) -> dict[str, Any]:
    headline, reason = step_sentence(scores, number, problem)
    parts = {"Train": scores.train, "Test": scores.test, "Out-of-bag": scores.out_of_bag}
    return {
        "headline": headline,
        "reason": reason,
        "scores": {
            part: score_text(problem.task, values[number])
            for part, values in parts.items()
            if not np.isnan(values[number])
        },
        "score": _one_score(problem, scores.train[number], scores.test[number]),
        "wrong": _bits(scores.wrong[number]),
        "memberWrong": _bits(scores.member_wrong[number]),
    }


def _members(forest: ForestModel, problem: Problem, scores: Trace) -> list[dict[str, str]]:
    return [
        {
            "score": _one_score(problem, train, test),
            "size": counted(member.get_n_leaves(), "leaf", "leaves"),
            "root": shortened(question(member, 0), 80) if len(member.tree_) > 1 else "No split",
        }
        for member, train, test in zip(
            forest.estimators_, scores.member_train, scores.member_test, strict=True
        )
    ]


def _one_score(problem: Problem, train: float, test: float) -> str:
    part, value = ("train", train) if np.isnan(test) else ("test", test)
    return f"{part}{' R²' * (problem.task == 'regression')} {score_text(problem.task, value)}"


def _patches(regions: ForestRegions, points: Points) -> list[str]:
    """For each tree, rows of: left, bottom, right, top, class, vote. Votes of 0 are left out."""
    spans = [points.axes[0].whole_span, (0.0, 1.0)]
    if points.n_features == 2:
        spans[1] = points.axes[1].whole_span
    starts, ends = np.array(spans * 2).T
    low, high = points.target_range if points.classes is None else (0.0, 1.0)
    packed = []
    for patches in regions.members:
        boxes = (patches.boxes - starts) / (ends - starts) * FULL
        votes = (patches.votes - low) / ((high - low) or 1) * FULL
        box, output = np.nonzero((votes > 0) | (points.classes is None))
        rows = np.column_stack([boxes[box], output, votes[box, output]])
        packed.append(_text(rows.round().clip(0, FULL).astype("<u2")))
    return packed


def _marks(points: Points) -> list[dict[str, str]]:
    marks = []
    if not points.problem.is_train[points.rows].all():
        marks += [{"label": "train", "shape": "dot"}, {"label": "test", "shape": "diamond"}]
    if points.classes is not None:
        marks.append({"label": "misclassified", "shape": "glyph", "sign": "×"})
        marks.append({"label": "close vote to clear vote", "shape": "ramp"})
    return marks


def _grid_note(regions: ForestRegions) -> str:
    if regions.grid is None:
        return ""
    return f"Too many thresholds to draw exactly: regions are on a grid of {regions.grid:,} steps."


def _bits(flags: Flags) -> str:
    return _text(np.packbits(flags, bitorder="little"))


def _text(array: np.ndarray) -> str:
    return base64.b64encode(array.tobytes()).decode()
