"""Whether two trees were grown under the same conditions, and so ought to agree."""

from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier

from treeviz.analysis import verdicts
from treeviz.analysis.partings import EQUAL, Walk
from treeviz.analysis.sklearn_side import differing_settings, settings_of
from treeviz.engine.nodes import Floats
from treeviz.models.parameters import feature_count
from treeviz.models.trees import TreeModel


def draws_features(model: TreeModel, final: Any) -> bool:
    theirs = settings_of(final, final.n_features_in_)
    ours = feature_count(model.get_params()["max_features"], model.n_features_in_)
    is_drawn = ours < model.n_features_in_ or theirs["max_features"] < final.n_features_in_
    return is_drawn or theirs["splitter"] == "random"


def mismatch_of(walk: Walk, final: Any, X: Any, y: Any, sample_weight: Any) -> str:
    """Why the trees were never meant to agree, or "". Below a tie the walk cannot see, so this
    is what keeps a tie near the root from excusing a real difference under it."""
    settings = differing_settings(walk.model, final)
    if settings.keys() - {"max_features", "splitter"}:
        return verdicts.settings_text(settings)
    training = slice(len(walk.y))
    for whose, model, values in (
        ("treeviz's", walk.model, walk.values),
        ("scikit-learn's", walk.theirs.model, walk.theirs.values),
    ):
        if not _was_fitted_on(model, values[training], walk.y, walk.weight):
            return f"{whose} tree was not fitted on these rows and weights"
    if not draws_features(walk.model, final):
        trees = walk.model.tree_, clone(walk.model).fit(X, y, sample_weight).tree_
        ours, again = (tree.rows[tree.split_order("depth")] for tree in trees)
        if not np.array_equal(ours, again):
            return "treeviz's tree is not the one that its settings grow"
    return ""


def _was_fitted_on(model: TreeModel, values: Floats, y: Floats, weight: Floats) -> bool:
    """Whether each leaf holds the weight, and gives the answer, that these rows call for."""
    tree, leaves = model.tree_, model.tree_.apply(values)
    if is_classifier(model):
        found = np.zeros(tree.value.shape)
        np.add.at(found, (leaves, y.astype(np.intp)), weight)
        expected = tree.value * tree.weight[:, None]
        return np.allclose(found[tree.is_leaf], expected[tree.is_leaf], atol=0)
    error = y - tree.value[leaves, 0]
    if tree.criterion == "absolute_error":
        error, expected = np.abs(error), tree.impurity
    else:
        expected = np.zeros(len(tree))
    held, total = (np.bincount(leaves, of, len(tree)) for of in (weight, weight * error))
    off = np.abs(total / tree.weight - expected)[tree.is_leaf].max()
    same_weight = np.allclose(held[tree.is_leaf], tree.weight[tree.is_leaf], atol=0)
    return bool(same_weight and off <= EQUAL * np.abs(y).max())
