"""The two tree estimators."""

import copy
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.utils import Bunch

from treeviz.engine.grower import Grower
from treeviz.engine.nodes import TIE, Floats, Ints
from treeviz.engine.pruning import prune_by_cost, prune_by_error, pruning_path
from treeviz.engine.tree import ReplayOrder, Tree
from treeviz.models.base import Classifier, Model, Regressor
from treeviz.models.conditions import question, split_question
from treeviz.models.parameters import (
    CLASSIFIER_RULES,
    REGRESSOR_RULES,
    TREE_RULES,
    limits_of,
    seed_from,
)


class TreeModel(Model):
    """A decision tree that keeps a record of every split that it considered."""

    tree_: Tree
    ccp_alpha: float
    random_state: Any

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the tree. X is an array, or a DataFrame with columns of any kind and blanks."""
        return self.grow(Grower(*self.read_training(X, y, sample_weight)))

    def grow(self, grower: Grower, keep_record: bool = True, plan: Tree | None = None) -> Self:
        """Grow and prune by this model's parameters, on rows that are already encoded."""
        weight = grower.target.weight
        limits = limits_of(self, len(weight), len(grower.features.allowed), weight.sum())
        tree = grower.grow(limits, seed_from(self.random_state), keep_record, plan)
        if plan is None:  # a hand-made tree's pruning must spare its planned splits
            tree = prune_by_error(tree, self.confidence) if limits.gain_ratio else tree
            tree = prune_by_cost(tree, self.ccp_alpha)
        self.tree_ = tree
        return self

    def with_tree(self, tree: Tree) -> Self:
        """A copy of this model that holds another tree, such as a pruned one."""
        model = copy.copy(self)
        model.tree_ = tree
        return model

    def predict_encoded(self, encoded: Floats) -> Floats:
        return self.tree_.value.take(self.tree_.apply(encoded), axis=0)

    def predict(self, X: Any) -> NDArray[Any]:
        """The predicted class or number for each row. Columns are matched by name."""
        leaves = self.apply(X)
        if len(leaves) > len(self.tree_):
            return self.node_predictions()[leaves]
        return self.predictions_from(self.tree_.value[leaves])

    def apply(self, X: Any) -> Ints:
        """The leaf that each row reaches."""
        encoded = self.encode(X)
        return self.tree_.apply(encoded)

    def node_predictions(self) -> NDArray[Any]:
        """What each node would predict if it were a leaf."""
        return self.predictions_from(self._tree.value)

    def get_depth(self) -> int:
        return int(self._tree.depth.max())

    def get_n_leaves(self) -> int:
        return int(self._tree.is_leaf.sum())

    @property
    def feature_importances_(self) -> Floats:
        """Each feature's share of all the gain, with each split weighted by its node."""
        tree = self._tree
        splits = tree.gain > TIE * tree.impurity
        gained = np.bincount(
            tree.feature[splits], (tree.gain * tree.weight)[splits], self.n_features_in_
        )
        return np.asarray(gained / (gained.sum() or 1), np.float64)

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Bunch:
        """The `ccp_alphas` at which branches go, and the leaves' `impurities` after each."""
        alphas, impurities = pruning_path(
            clone(self).set_params(ccp_alpha=0.0).fit(X, y, sample_weight).tree_
        )
        return Bunch(ccp_alphas=alphas, impurities=impurities)

    def splits(self, order: ReplayOrder = "best") -> pd.DataFrame:
        """A row for each split, in replay order: "best" first, by "level", or "depth" first."""
        if order not in ("best", "level", "depth"):
            raise ValueError(f"order must be 'best', 'level' or 'depth'. Got {order!r} instead.")
        tree = self._tree
        nodes = tree.split_order(order)
        return pd.DataFrame(
            {
                "node": nodes,
                "depth": tree.depth[nodes],
                "feature": np.array(self.schema_.names, object)[tree.feature[nodes]],
                "threshold": _finite(tree.threshold[nodes]),
                "rule": [question(self, node) for node in nodes],
                "gain": tree.gain[nodes],
                "rows": tree.rows[nodes],
            }
        )

    def candidates(self, node: int = 0) -> pd.DataFrame:
        """A row for each feature that offered a split at a node: its best one, best first."""
        tree = self._tree
        if not 0 <= node < len(tree):
            raise ValueError(f"node must be from 0 to {len(tree) - 1}. Got {node!r} instead.")
        if tree.record is None:
            raise ValueError("This tree has no record. For a forest's tree, use forest.regrow.")
        tried = tree.candidates(node)
        best = max((gain for _, gain in tried), default=0.0) - TIE * tree.impurity[node]
        tried.sort(key=lambda candidate: -min(candidate[1], best))  # ties stay in column order
        return pd.DataFrame(
            {
                "feature": [self.schema_.columns[split.feature].name for split, _ in tried],
                "threshold": _finite(np.array([split.threshold for split, _ in tried])),
                "rule": [split_question(self.schema_, split) for split, _ in tried],
                "gain": np.array([gain for _, gain in tried]),
            }
        )

    @property
    def _tree(self) -> Tree:
        self._require_fit()
        return self.tree_


def _finite(thresholds: Floats) -> Floats:
    return np.where(np.isfinite(thresholds), thresholds, np.nan)


class DecisionTreeClassifier(Classifier, TreeModel):
    """A classification tree. The parameters are scikit-learn's, and:

    algorithm: "cart" splits in two. "id3" and "c4.5" use entropy and give each category a branch;
        "c4.5" chooses by gain ratio and prunes by estimated error.
    confidence: for C4.5's pruning; lower prunes more.
    """

    rules = TREE_RULES | CLASSIFIER_RULES

    def __init__(
        self,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_weight_fraction_leaf: float = 0.0,
        max_features: float | str | None = None,
        random_state: Any = None,
        max_leaf_nodes: int | None = None,
        min_impurity_decrease: float = 0.0,
        class_weight: dict[Any, float] | str | None = None,
        ccp_alpha: float = 0.0,
        algorithm: str = "cart",
        confidence: float = 0.25,
    ) -> None:
        self._store(locals())


class DecisionTreeRegressor(Regressor, TreeModel):
    """A regression tree. The parameters are scikit-learn's."""

    rules = TREE_RULES | REGRESSOR_RULES

    def __init__(
        self,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_weight_fraction_leaf: float = 0.0,
        max_features: float | str | None = None,
        random_state: Any = None,
        max_leaf_nodes: int | None = None,
        min_impurity_decrease: float = 0.0,
        ccp_alpha: float = 0.0,
    ) -> None:
        self._store(locals())
