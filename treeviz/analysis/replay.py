"""A tree's growth, or its pruning, as a sequence of steps with their scores."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from treeviz.analysis.scores import Scores
from treeviz.data.problem import Problem
from treeviz.engine.nodes import Floats, Ints
from treeviz.engine.pruning import weakest_links
from treeviz.engine.tree import Tree
from treeviz.models.trees import TreeModel

Order: TypeAlias = Literal["best", "level", "depth", "prune"]


@dataclass(frozen=True, eq=False, repr=False)
class Replay:
    """Split nodes, each after its parent. Played backwards, it starts whole and loses them."""

    splits: Ints
    backwards: bool = False
    reason: Callable[[int], str] | None = None  # says why a node's step is taken, if not for gain


def replay_of(tree: Tree, order: Order | Replay) -> Replay:
    if isinstance(order, Replay):
        return order
    if order != "prune":
        return Replay(tree.split_order(order))
    links, alphas = weakest_links(tree)
    alpha_of = np.zeros(len(tree))
    alpha_of[links] = alphas

    def reason(node: int) -> str:
        return f"It is in the weakest branch left, which goes at ccp_alpha = {alpha_of[node]:.3g}."

    return Replay(links[::-1], backwards=True, reason=reason)


@dataclass(frozen=True, eq=False)
class Excerpt:
    """The part of a tree that some of its splits make. A node's place is its index in `nodes`."""

    tree: Tree
    splits: Ints

    @classmethod
    def of(cls, tree: Tree, splits: Ints, max_nodes: int, reach: int | None = None) -> "Excerpt":
        """The first splits that fit in `max_nodes`, with room kept for the path to `reach`."""
        path = np.array([] if reach is None else tree.path(reach)[:-1], np.int64)
        by_need = np.append(path, splits[~np.isin(splits, path)])
        kept = by_need[np.cumsum(tree.n_children[by_need]) < max_nodes]
        return cls(tree, splits[np.isin(splits, kept)])

    @cached_property
    def nodes(self) -> Ints:
        return np.append(0, np.flatnonzero(np.isin(self.tree.parent, self.splits)))

    @cached_property
    def places(self) -> Ints:
        """For every node of the tree, its place, or else that of its nearest ancestor here."""
        nearest = self.tree.parent.astype(np.int64)
        nearest[self.nodes] = self.nodes
        while not np.array_equal(further := nearest[nearest], nearest):
            nearest = further
        return np.searchsorted(self.nodes, nearest)

    @cached_property
    def parents(self) -> Ints:
        """The place of each node's parent; -1 for the root."""
        return np.append(-1, self.places[self.tree.parent[self.nodes[1:]]])

    @cached_property
    def splits_beyond(self) -> Ints:
        """For each place, how many of the tree's splits it stands in for."""
        left_out = ~self.tree.is_leaf
        left_out[self.splits] = False
        return np.bincount(self.places[left_out], minlength=len(self.nodes))

    def totals(self, amounts: np.ndarray) -> Floats:
        """Amounts by place, each added to all its ancestors."""
        sums, parents = amounts.astype(np.float64), self.parents.tolist()
        for place in range(len(sums) - 1, 0, -1):
            sums[parents[place]] += sums[place]
        return sums


@dataclass(frozen=True, eq=False)
class RoutedRows:
    """A problem's rows as a model reads them, and the leaf of each."""

    encoded: Floats
    target: Floats
    is_train: np.ndarray
    leaves: Ints

    @classmethod
    def of(cls, model: TreeModel, problem: Problem) -> "RoutedRows":
        encoded = model.encode(problem.X)
        leaves = model.tree_.apply(encoded)
        return cls(encoded, model.encode_target(problem.y), problem.is_train, leaves)


def replay_scores(model: TreeModel, excerpt: Excerpt, rows: RoutedRows) -> list[Scores]:
    """The scores after 0, 1, 2... of the excerpt's splits, and last those of the whole tree."""
    curve = _accuracies if hasattr(model, "classes_") else _r_squared
    train, test = (
        curve(excerpt, rows.leaves[part], rows.target[part])
        if part.any()
        else np.full(len(excerpt.splits) + 2, np.nan)
        for part in (rows.is_train, ~rows.is_train)
    )
    return [Scores(*pair) for pair in zip(train.tolist(), test.tolist(), strict=True)]


def _accuracies(excerpt: Excerpt, leaves: Ints, classes: Floats) -> Floats:
    predicted = excerpt.tree.value.argmax(axis=1)
    n_places, n_columns = len(excerpt.nodes), excerpt.tree.value.shape[1] + 1
    cells = excerpt.places[leaves] * n_columns + classes.astype(np.int64) + 1  # column 0: unseen
    counts = excerpt.totals(np.bincount(cells, None, n_places * n_columns).reshape(n_places, -1))
    right = counts[np.arange(n_places), predicted[excerpt.nodes] + 1]
    whole = float(np.mean(predicted[leaves] == classes))
    return np.append(_summed_over_leaves(excerpt, right) / len(leaves), whole)


def _r_squared(excerpt: Excerpt, leaves: Ints, y: Floats) -> Floats:
    centre = y.mean() if np.ptp(y) else y[0]  # centred, so that squares keep their precision
    y, predicted = y - centre, excerpt.tree.value[:, 0] - centre
    count, total, squares = (
        excerpt.totals(np.bincount(excerpt.places[leaves], amount, len(excerpt.nodes)))
        for amount in (None, y, y * y)
    )
    guess = predicted[excerpt.nodes]
    errors = _summed_over_leaves(excerpt, squares - 2 * guess * total + count * guess**2)
    errors = np.append(errors, np.sum((y - predicted[leaves]) ** 2)).clip(0)
    return np.asarray(1 - errors / squares[0] if squares[0] else errors == 0, np.float64)


def _summed_over_leaves(excerpt: Excerpt, amounts: Floats) -> Floats:
    """The leaves' total at each step: a split swaps its own amount for its children's."""
    of_children = np.bincount(excerpt.parents[1:], amounts[1:], len(amounts))
    changes = (of_children - amounts)[excerpt.places[excerpt.splits]]
    return np.cumsum(np.append(amounts[0], changes))
