"""A tree that someone is making by hand, and the split that they are about to add."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from treeviz.analysis.node import Candidate, NodeRows, node_rows
from treeviz.data.errors import DataError
from treeviz.data.problem import Problem
from treeviz.data.schema import Column, Schema
from treeviz.engine.grower import Grower
from treeviz.engine.nodes import TIE, Floats
from treeviz.engine.state import Limits
from treeviz.engine.thresholds import thresholds_between
from treeviz.models.by_hand import as_hand_split, grow_by_hand, hand_splits, node_paths
from treeviz.models.conditions import shortened, split_question
from treeviz.models.plan import HandSplit, Path, Plan
from treeviz.models.trees import TreeModel

MOST_STOPS = 200  # on a threshold's slider


@dataclass(frozen=True)
class Sketch:
    """What `grow_by_hand` is told."""

    splits: tuple[HandSplit, ...] = ()
    finish: bool = False

    def grown(self, tree: TreeModel, problem: Problem) -> "Made":
        """Splits that the problem's rows or features no longer allow are left out."""
        schema = Schema.of(problem.X_train)
        plan, fitting = Plan(schema, schema.encode(problem.X_train)), []
        for split in self.splits:
            try:
                plan.add(split)
            except DataError:
                continue
            fitting.append(split)
        model = grow_by_hand(tree, problem.X_train, problem.y_train, fitting, finish=self.finish)
        return Made(Sketch(tuple(fitting), self.finish), model, len(self.splits) - len(fitting))


@dataclass(frozen=True, eq=False)
class Made:
    """A sketch as a fitted tree. An edit takes the algorithm's splits over as one's own."""

    sketch: Sketch
    model: TreeModel
    n_left_out: int

    @cached_property
    def paths(self) -> list[Path]:
        return node_paths(self.model)

    @property
    def n_added(self) -> int:
        """The splits that the algorithm made."""
        return len(self.model.tree_) - self.model.get_n_leaves() - len(self.sketch.splits)

    def pruned(self, at: Path) -> Sketch:
        return Sketch(tuple(each for each in hand_splits(self.model) if each.at[: len(at)] != at))

    def with_split(self, split: HandSplit) -> Sketch:
        return Sketch((*self.pruned(split.at).splits, split))

    def neediest_leaf(self, near: Path = ()) -> int:
        """The leaf with the most impurity: below `near`, unless all are pure there."""
        tree = self.model.tree_
        need = np.where(tree.is_leaf, tree.impurity * tree.weight, -1)
        below = need * tree.under(self.paths.index(near) if near in self.paths else 0)
        return int((below if below.max() > 0 else need).argmax())


@dataclass(frozen=True, eq=False)
class Bench:
    """One node, and what could be asked of its rows."""

    rows: NodeRows
    at: Path

    @classmethod
    def of(cls, made: Made, problem: Problem, node: int) -> "Bench":
        return cls(node_rows(made.model, problem, node), made.paths[node])

    @property
    def schema(self) -> Schema:
        return self.rows.model.schema_

    @property
    def algorithm(self) -> str:
        return getattr(self.rows.model, "algorithm", "cart")

    @cached_property
    def usable(self) -> list[str]:
        """The features in which the node's rows differ."""
        values = np.nan_to_num(self.rows.values, nan=np.inf)
        return [self.schema.names[i] for i in np.flatnonzero((values != values[0]).any(axis=0))]

    def column(self, name: str) -> Column:
        return self.schema.columns[self.schema.names.index(name)]

    def values(self, name: str) -> Floats:
        return self.rows.values[:, self.schema.names.index(name)]

    def distinct(self, name: str) -> Floats:
        values = self.values(name)
        return np.unique(values[~np.isnan(values)])

    def has_gaps(self, name: str) -> bool:
        """Whether the values that are present differ."""
        return len(self.distinct(name)) > 1

    def levels(self, name: str) -> list[Any]:
        return [*map(self.column(name).decode, self.distinct(name))]

    def decimals(self, name: str) -> int:
        """As many as a pointer can aim at in the feature's range."""
        return 2 - math.floor(math.log10(np.ptp(self.distinct(name)) or 1))

    def stops(self, name: str) -> list[float]:
        """Thresholds that part the rows in different ways, evenly spread among them."""
        distinct = self.distinct(name)
        gaps = np.unique(np.linspace(0, len(distinct) - 2, MOST_STOPS).round().astype(np.intp))
        middles = thresholds_between(distinct[gaps], distinct[gaps + 1]).tolist()
        column = self.column(name)
        return [
            shortened(column, middle, distinct[gap : gap + 2])
            for gap, middle in zip(gaps, middles, strict=True)
        ]

    def opening(self, name: str | None = None) -> HandSplit | None:
        """The split to start from: the node's own, or else a plain one on the feature."""
        tree, node = self.rows.model.tree_, self.rows.node
        if name is None and not tree.is_leaf[node]:
            return as_hand_split(self.schema, tree.split(node), self.at)
        if not self.usable:
            return None
        name = name if name in self.usable else self.usable[0]
        if not self.has_gaps(name):
            return HandSplit(name, missing="alone", at=self.at)
        if self.column(name).is_categorical and self.algorithm != "cart":
            return HandSplit(name, at=self.at)
        return self.in_two(name)

    def in_two(self, name: str) -> HandSplit:
        column = self.column(name)
        if column.is_categorical:
            return HandSplit(name, categories=(self.levels(name)[0],), at=self.at)
        stops = self.stops(name)
        return HandSplit(name, column.decode(stops[len(stops) // 2]), at=self.at)

    @cached_property
    def hint(self) -> HandSplit | None:
        """The split that the algorithm would make here, if no limit stopped it."""
        model, rows = self.rows.model, self.rows
        limits = Limits(
            max_depth=1,
            branch_per_level=self.algorithm != "cart",
            gain_ratio=self.algorithm == "c4.5",
        )
        stump = Grower(model.training_of(rows.values, rows.target), rows.weight).grow(limits)
        if len(stump) == 1:
            return None
        split = stump.split(0)
        if np.isfinite(split.threshold):
            column, values = self.schema.columns[split.feature], self.rows.values[:, split.feature]
            split = replace(split, threshold=shortened(column, split.threshold, values))
        return as_hand_split(self.schema, split, self.at)

    @property
    def impurity(self) -> float:
        return float(self.rows.model.tree_.impurity[self.rows.node])

    def impurity_after(self, gain: float) -> float:
        return self.impurity - gain if gain < (1 - TIE) * self.impurity else 0.0

    def clicked(self, draft: HandSplit, value: Any, keep_others: bool) -> HandSplit:
        """The draft after a click on a value: the threshold moves, or a category changes sides."""
        column, distinct = self.column(draft.column), self.distinct(draft.column)
        code = float(column.encode([value])[0])
        if np.isnan(code) or len(distinct) < 2:
            return draft
        draft = replace(draft, missing=None if draft.missing == "alone" else draft.missing)
        if not column.is_categorical:
            rounded = round(code, self.decimals(column.name)) + 0.0
            return replace(draft, threshold=column.decode(rounded))
        left = {*(draft.categories or ())} ^ {value} if keep_others else {value}
        return replace(draft, categories=tuple(filter(left.__contains__, self.levels(column.name))))

    def trial(self, draft: HandSplit) -> tuple[Candidate, list[int]]:
        """A split's gain and its branches' sizes, from a stump on the node's rows."""
        model, feature = self.rows.model, self.schema.names.index(draft.column)
        values = self.rows.values[:, [feature]]
        schema = Schema((self.column(draft.column),))
        plan = Plan(schema, values)
        plan.add(replace(draft, at=()))
        training = model.training_of(values, self.rows.target)
        training = replace(training, is_categorical=schema.is_categorical)
        stump = Grower(training, self.rows.weight).grow(Limits(max_depth=1), plan=plan.tree(False))
        split = replace(stump.split(0), feature=feature)
        rule = split_question(self.schema, split)
        gain = float(stump.gain[0]) if stump.gain[0] > TIE * self.impurity else 0.0
        return Candidate(draft.column, rule, split, gain, True, False), stump.rows[1:].tolist()
