"""A fitted scikit-learn tree as one of ours, so that everything that shows ours can show it."""

from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import is_classifier
from sklearn.pipeline import Pipeline
from sklearn.tree import BaseDecisionTree
from sklearn.utils.validation import check_is_fitted

from treeviz.data.schema import Column, Schema
from treeviz.engine.nodes import LEVEL, NONE, Floats, Stop, blank_nodes
from treeviz.engine.tree import Tree, measure_gains
from treeviz.models.reference import OneHot
from treeviz.models.trees import DecisionTreeClassifier, DecisionTreeRegressor, TreeModel


def as_tree_model(fitted: Any, X: Any = None) -> TreeModel:
    """A TreeModel with the same predictions. One of ours is returned as it is.

    The tree of a fitted `sklearn_twin` asks about the table's own columns, not the 0/1 ones.
    With the training rows X, each node also knows whether it saw missing values.
    """
    if X is not None and not isinstance(fitted, TreeModel):
        model = as_tree_model(fitted)
        return with_blanks_noted(model, model.encode(X))
    if is_twin(fitted):
        return _on_original_columns(as_tree_model(fitted[-1]), fitted[0])
    if not isinstance(fitted, TreeModel | BaseDecisionTree):
        raise TypeError(f"Expected a fitted decision tree, not {type(fitted).__name__}.")
    check_is_fitted(fitted)
    if isinstance(fitted, TreeModel):
        return fitted
    if fitted.n_outputs_ != 1:
        raise ValueError("Trees with more than one target are not supported.")

    model = DecisionTreeClassifier() if is_classifier(fitted) else DecisionTreeRegressor()
    model.set_params(
        **{name: value for name, value in fitted.get_params().items() if name in model.rules}
    )
    names = getattr(fitted, "feature_names_in_", None)
    has_names = names is not None
    names = [f"x{i}" for i in range(fitted.n_features_in_)] if names is None else names
    schema = Schema(tuple(Column(str(name)) for name in names), has_names)
    model.set_columns(schema, getattr(fitted, "classes_", None))
    model.tree_ = _converted(fitted.tree_, model.growing_criterion)
    return model


def is_twin(fitted: Any) -> bool:
    return isinstance(fitted, Pipeline) and len(fitted) == 2 and isinstance(fitted[0], OneHot)


def with_blanks_noted(model: TreeModel, training: Floats) -> TreeModel:
    """A copy in which `saw_missing` is read from the encoded training rows, not guessed."""
    tree, leaves = model.tree_, model.tree_.apply(training)
    nodes = tree.nodes.copy()
    for feature in np.unique(tree.feature[~tree.is_leaf]):
        blanks = tree.totals(np.bincount(leaves, np.isnan(training[:, feature]), len(tree)))
        nodes["saw_missing"][tree.feature == feature] = blanks[tree.feature == feature] > 0
    return model.with_tree(replace(tree, nodes=nodes))


def _on_original_columns(model: TreeModel, encoder: OneHot) -> TreeModel:
    """`island = Dream > 0.5` becomes a split of the column `island`, with Dream on the right."""
    tree, levels = model.tree_, list[tuple[int, int]]()
    nodes = tree.nodes.copy()
    has_blanks = {feature for feature, code in encoder.origins_ if code and np.isnan(code)}
    for place in np.unique(tree.feature[~tree.is_leaf]):
        feature, code = encoder.origins_[place]
        column, asking = encoder.schema_.columns[feature], tree.feature == place
        nodes["feature"][asking] = feature
        if not column.is_categorical:
            continue
        if code is not None:
            nodes["missing_branch"][asking] = np.isnan(code)
            nodes["saw_missing"][asking] = feature in has_blanks
        # A boolean is cut between False and True, or at infinity to part it from missing.
        for splits, on_the_right in (
            (asking & np.isfinite(tree.threshold), 1 if code is None else code),
            (asking & np.isinf(tree.threshold), None),
        ):
            if splits.any():
                nodes["first_level"][splits] = len(levels)
                nodes["n_levels"][splits] = len(column.levels)
                levels += [(level, level == on_the_right) for level in range(len(column.levels))]
        # An unknown category has zeros in every column, so it goes left.
        nodes["threshold"][asking], nodes["heavier_branch"][asking] = np.nan, 0
    model.set_columns(encoder.schema_)
    return model.with_tree(replace(tree, nodes=nodes, levels=np.array(levels, LEVEL)))


def _converted(theirs: Any, criterion: str) -> Tree:
    # Their children are not neighbours. Numbering them pair by pair makes them so.
    their_splits = np.flatnonzero(theirs.children_left != NONE)
    pairs = np.column_stack([theirs.children_left, theirs.children_right])[their_splits]
    old = np.append(0, pairs)
    splits = np.argsort(old)[their_splits]

    nodes = blank_nodes(len(old))
    nodes["rows"], nodes["weight"] = theirs.n_node_samples[old], theirs.weighted_n_node_samples[old]
    nodes["impurity"], nodes["stop"] = np.maximum(theirs.impurity[old], 0), Stop.UNRECORDED
    nodes["parent"][1:] = np.repeat(splits, 2)
    nodes["depth"] = theirs.compute_node_depths()[old] - 1
    nodes["stop"][splits], nodes["n_children"][splits] = Stop.NOT_STOPPED, 2
    nodes["first_child"][splits] = 1 + 2 * np.arange(len(splits))
    nodes["feature"][splits] = theirs.feature[their_splits]
    nodes["threshold"][splits] = _for_float64(theirs.threshold[their_splits])
    heavier = np.diff(theirs.n_node_samples[pairs])[:, 0] >= 0
    missing = 1 - theirs.missing_go_to_left[their_splits]
    nodes["heavier_branch"][splits], nodes["missing_branch"][splits] = heavier, missing
    # scikit-learn does not store whether a node saw missing values, but a departure from its
    # default shows that the column had some.
    shows_missing = (missing != heavier) | np.isinf(nodes["threshold"][splits])
    nodes["saw_missing"] = np.isin(nodes["feature"], nodes["feature"][splits[shows_missing]])

    start, rows = nodes["start"], nodes["rows"]
    for pair, parent in enumerate(splits.tolist()):
        start[2 * pair + 1] = start[parent]
        start[2 * pair + 2] = start[parent] + rows[2 * pair + 1]
    measure_gains(nodes, splits)
    tree = Tree(criterion, nodes, theirs.value[old, 0], np.empty(0, LEVEL))
    return tree.keeping(~tree.is_leaf)


def _for_float64(thresholds: Floats) -> Floats:
    """The largest float64 that goes left once scikit-learn has rounded it to float32."""
    below = thresholds.astype(np.float32)
    below = np.where(below > thresholds, np.nextafter(below, np.float32(-np.inf)), below)
    halfway = (below.astype(np.float64) + np.nextafter(below, np.float32(np.inf))) / 2
    return np.where(halfway.astype(np.float32) == below, halfway, np.nextafter(halfway, -np.inf))
