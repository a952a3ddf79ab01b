"""Walk two trees together from the root, and note each place where they part, and why."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np
from sklearn.base import is_classifier

from treeviz.analysis.sklearn_side import SMALLEST_GAP, TheirTree
from treeviz.engine.inspection import gain_curve
from treeviz.engine.nodes import NONE, Floats, Ints
from treeviz.engine.state import MAX_LEVELS_TO_ENUMERATE
from treeviz.engine.tree import Tree
from treeviz.models.trees import TreeModel

# From the least serious to the most.
Verdict: TypeAlias = Literal[
    "identical", "tie", "precision", "encoding", "random", "different", "algorithm"
]

EPSILON = float(np.finfo(np.float64).eps)
# Wider than the engine's own tie, because the two gains are summed in different orders.
EQUAL = 1e-10


@dataclass(frozen=True)
class Parting:
    """A node that holds the same training rows in both trees, which then treat them differently."""

    ours: int
    theirs: int
    our_gain: float  # both by our criterion, in float64; NaN at a leaf
    their_gain: float
    reason: Verdict
    same_rows: bool = False  # two questions that part the training rows in the same way
    is_knock_on: bool = False  # the reason lies elsewhere in the trees

    @property
    def is_one_sided(self) -> bool:
        return bool(np.isnan(self.our_gain) != np.isnan(self.their_gain))


@dataclass
class Walk:
    """`values` holds the training rows and then any others, which only follow along."""

    model: TreeModel
    theirs: TheirTree
    values: Floats
    y: Floats
    weight: Floats
    partings: list[Parting] = field(init=False)  # the shallowest first
    parted_at: Ints = field(init=False)  # for each row, our last node that both trees send it to

    def __post_init__(self) -> None:
        self.partings, self.parted_at = [], np.zeros(len(self.values), np.int64)
        others = np.arange(len(self.y), len(self.values))
        level: list[tuple[int, int, Ints]] = [
            (0, 0, np.append(np.flatnonzero(self.weight), others))
        ]
        while level:
            level = [below for pair in level for below in self._visit(*pair)]

    def _visit(self, ours: int, theirs: int, rows: Ints) -> list[tuple[int, int, Ints]]:
        """Returns the pairs of children that still hold the same training rows."""
        our_tree, their_tree = self.model.tree_, self.theirs.model.tree_
        self.parted_at[rows] = ours
        n_training = np.searchsorted(rows, len(self.y))
        our_way = _branches(our_tree, ours, self.values, rows)
        their_way = _branches(their_tree, theirs, self.theirs.values, rows)
        if our_way is None and their_way is None:
            if not self._same_answer(ours, theirs):
                self.partings.append(Parting(ours, theirs, np.nan, np.nan, "tie"))
            return []
        if our_way is not None and their_way is not None and our_tree.n_children[ours] == 2:
            is_mirrored = int(our_way[0] != their_way[0])
            together = our_way == their_way ^ is_mirrored
            if together[:n_training].all():
                self._note_other_column(ours, theirs)
                their_children = their_tree.children(theirs)
                return [
                    (
                        child,
                        their_children[branch ^ is_mirrored],
                        rows[together & (our_way == branch)],
                    )
                    for branch, child in enumerate(our_tree.children(ours))
                ]

        rows, our_gain, their_gain = rows[:n_training], np.nan, np.nan
        if our_way is not None:
            our_gain = float(our_tree.gain[ours])
        if their_way is not None:
            their_gain = self._gain(rows, their_way[:n_training])
        lead = np.nan_to_num(our_gain) - np.nan_to_num(their_gain)
        reason = self._reason(ours, theirs, rows, lead)
        self.partings.append(Parting(ours, theirs, our_gain, their_gain, reason))
        return []

    def _same_answer(self, ours: int, theirs: int) -> bool:
        one, other = self.model.tree_.value[ours], self.theirs.model.tree_.value[theirs]
        scale = np.abs(one).max() + np.abs(self.model.tree_.value[0]).max()
        return bool(one.argmax() == other.argmax() and np.abs(one - other).max() <= EQUAL * scale)

    def _note_other_column(self, ours: int, theirs: int) -> None:
        origin = self.theirs.origins[self.theirs.model.tree_.feature[theirs]]
        if origin != self.model.tree_.feature[ours]:
            gain = float(self.model.tree_.gain[ours])
            reason: Verdict = "encoding" if origin == NONE else "tie"
            self.partings.append(Parting(ours, theirs, gain, gain, reason, same_rows=True))

    def _gain(self, rows: Ints, branches: Ints) -> float:
        n_classes = self.model.n_classes_ if is_classifier(self.model) else 0
        _, gains = gain_curve(
            branches.astype(np.float64),
            self.y[rows],
            n_classes,
            self.model.tree_.criterion,
            self.weight[rows],
        )
        return float(gains.max(initial=0))

    def _reason(self, ours: int, theirs: int, rows: Ints, lead: float) -> Verdict:
        """Why the trees treat these rows differently. Our gain is higher by `lead`."""
        tree, their_tree = self.model.tree_, self.theirs.model.tree_
        both_split = tree.n_children[ours] and their_tree.n_children[theirs]
        is_equal = abs(lead) <= EQUAL * tree.impurity[ours]
        if is_equal and both_split:
            return "tie"
        if (is_equal or lead > 0) and (barrier := self._barrier_to_ours(ours, rows)):
            return barrier
        if lead < 0 and not is_equal and self._theirs_is_beyond_us(theirs, rows):
            return "encoding"
        if tree.impurity[ours] == 0 or self._is_lost_in_rounding(theirs, rows, lead):
            return "precision"
        return "tie" if is_equal else "different"

    def _barrier_to_ours(self, ours: int, rows: Ints) -> Verdict | None:
        """What keeps scikit-learn from making our split, if anything does."""
        branches = _branches(self.model.tree_, ours, self.values, rows)
        if branches is None or self.theirs.could_part(rows, branches == 0):
            return None
        feature = self.model.tree_.feature[ours]
        values = self.values[rows, feature].astype(np.float32)
        below = np.fmax.reduce(values[branches == 0], initial=-np.inf)
        above = np.fmin.reduce(values[branches != 0], initial=np.inf)
        is_number = not self.model.schema_.is_categorical[feature]
        return "precision" if is_number and above <= below + SMALLEST_GAP else "encoding"

    def _theirs_is_beyond_us(self, theirs: int, rows: Ints) -> bool:
        """A column that an encoder made or filled in, or too many categories to try every set."""
        feature = self.theirs.model.tree_.feature[theirs]
        if feature == NONE:
            return False
        if (origin := self.theirs.origins[feature]) == NONE:
            return True
        values = self.values[rows, origin]
        if self.model.schema_.is_categorical[origin]:
            return len(np.unique(values)) > MAX_LEVELS_TO_ENUMERATE
        return bool((np.isnan(values) != np.isnan(self.theirs.values[rows, feature])).any())

    def _is_lost_in_rounding(self, theirs: int, rows: Ints, lead: float) -> bool:
        """scikit-learn takes a variance as mean(y²) - mean(y)², and a tiny impurity for none."""
        if is_classifier(self.model):
            return False
        if self.theirs.model.tree_.impurity[theirs] <= EPSILON:
            return True
        power = 2 if self.model.tree_.criterion == "squared_error" else 1
        error = 4 * EPSILON * np.sqrt(len(rows)) * np.mean(np.abs(self.y[rows]) ** power)
        return bool(abs(lead) <= error)


def _branches(tree: Tree, node: int, values: Floats, rows: Ints) -> Ints | None:
    """The branch that each row takes; None at a leaf."""
    if not tree.n_children[node]:
        return None
    split = tree.split(node)
    return split.branch_of(values[rows, split.feature])
