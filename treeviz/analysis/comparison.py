"""Say whether our model and scikit-learn's differ, and why."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, get_args

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier
from sklearn.pipeline import Pipeline
from sklearn.tree import BaseDecisionTree
from sklearn.utils.validation import check_is_fitted

from treeviz.analysis import verdicts
from treeviz.analysis.mismatch import draws_features, mismatch_of
from treeviz.analysis.partings import EQUAL, Parting, Verdict, Walk
from treeviz.analysis.sklearn_side import (
    TheirTree,
    differing_settings,
    final_estimator,
    final_input,
    settings_of,
)
from treeviz.data.errors import DataError
from treeviz.engine.pruning import pruning_alphas
from treeviz.models.base import Model
from treeviz.models.forests import ForestModel
from treeviz.models.trees import TreeModel


@dataclass(frozen=True)
class Comparison:
    """verdict    the most serious reason for any difference
    sentence   the verdict in words, with the first place where it applies
    partings   a row for each place where two trees part, the shallowest first
    test_rows  for each row of X_test, the reason and our node, where its two paths part
    """

    verdict: Verdict
    sentence: str
    partings: pd.DataFrame = field(default_factory=verdicts.no_partings, repr=False)
    test_rows: pd.DataFrame | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.sentence


def compare(
    model: Model, sklearn_model: Any, X: Any, y: Any, X_test: Any = None, sample_weight: Any = None
) -> Comparison:
    """Compare two fitted trees, or two forests, given the rows that both were fitted on.

    `sklearn_model` is bare, or a Pipeline that ends in the tree or forest.
    """
    final = final_estimator(sklearn_model)
    _check_pair(model, final)
    target = model.encode_target(y)
    if len(target) != len(X) or (is_classifier(model) and (target < 0).any()):
        raise DataError("X and y must be the rows that both models were fitted on.")
    if isinstance(model, ForestModel):
        return _compare_forests(model, sklearn_model, X, y)
    assert isinstance(model, TreeModel)

    tables = [X] if X_test is None or not len(X_test) else [X, X_test]
    weight = model.row_weights(target, sample_weight)
    walk = Walk(
        model,
        TheirTree.of(sklearn_model, model.schema_, tables),
        np.concatenate([model.encode(table) for table in tables]),
        target,
        np.ones(len(target)) if weight is None else weight,
    )
    partings, mismatch = walk.partings, ""
    if getattr(model, "algorithm", "cart") != "cart":
        verdict: Verdict = "algorithm"
    elif not partings:
        verdict = "identical"
    elif mismatch := mismatch_of(walk, final, X, y, sample_weight):
        verdict = "different"
    elif draws_features(model, final):
        verdict = "random"
    else:
        partings = _with_knock_on_effects(walk, sklearn_model, X, y, sample_weight)
        # Rounding can make scikit-learn split a pure node, which changes no prediction.
        telling = [p for p in partings if model.tree_.impurity[p.ours] > 0]
        verdict = most_serious(parting.reason for parting in telling or partings)
    if mismatch or verdict in ("algorithm", "random"):
        partings = [_overruled(parting, verdict) for parting in partings]
    return Comparison(
        verdict,
        verdicts.sentence(verdict, walk, partings, mismatch),
        verdicts.parting_table(walk, partings),
        None if X_test is None else verdicts.row_table(walk, partings),
    )


def most_serious(reasons: Iterable[Verdict]) -> Verdict:
    return max(reasons, key=get_args(Verdict).index, default="identical")


def _check_pair(model: Model, final: Any) -> None:
    if not isinstance(model, Model):
        raise TypeError(
            f"The first model must be one of treeviz's, not {type(model).__module__}'s."
        )
    check_is_fitted(model)
    check_is_fitted(final)
    if is_classifier(model) != is_classifier(final):
        raise ValueError("A classifier cannot be compared with a regressor.")
    if isinstance(model, TreeModel) != isinstance(final, BaseDecisionTree):
        raise ValueError("Compare a tree with a tree, or a forest with a forest.")
    if is_classifier(model) and not np.array_equal(model.classes_, final.classes_):
        raise DataError("The two models were fitted on different classes.")


def _overruled(parting: Parting, verdict: Verdict) -> Parting:
    is_tie = parting.reason == "tie" and verdict != "different"
    return parting if is_tie or parting.same_rows else replace(parting, reason=verdict)


def _with_knock_on_effects(
    walk: Walk, sklearn_model: Any, X: Any, y: Any, sample_weight: Any
) -> list[Parting]:
    """Pruning and a limit on leaves weigh a split against others, so one tree may lack it for a
    reason that lies elsewhere."""
    unexplained = [p for p in walk.partings if p.is_one_sided and p.reason == "different"]
    if not unexplained:
        return walk.partings
    settings, trees = walk.model.get_params(), (walk.model.tree_, walk.theirs.model.tree_)
    elsewhere = most_serious(
        p.reason for p in set(walk.partings) - set(unexplained) if not p.same_rows
    )
    worths = [tree.gain * tree.weight / tree.weight[0] for tree in trees]
    splits = [(1, p.theirs) if np.isnan(p.our_gain) else (0, p.ours) for p in unexplained]

    def is_among(worth: float, others: Any) -> bool:
        return bool(np.isclose(worth, others, rtol=1e3 * EQUAL, atol=0).any())

    cause: Verdict = "identical"
    if all(
        is_among(worths[side][node], settings["min_impurity_decrease"]) for side, node in splits
    ):
        cause = "precision"  # the gain is exactly the least allowed
    elif settings["ccp_alpha"]:
        alphas = [pruning_alphas(tree) for tree in trees]
        if all(is_among(alphas[side][node], settings["ccp_alpha"]) for side, node in splits):
            cause = "precision"
        else:
            cause = _verdict_before_pruning(walk.model, sklearn_model, X, y, sample_weight)
    elif settings["max_leaf_nodes"]:
        turns_tie = any(is_among(worths[side][node], worths[1 - side]) for side, node in splits)
        cause = most_serious([elsewhere, "tie" if turns_tie else "identical"])
    if cause == "identical":
        return walk.partings
    knocked_on = {p: replace(p, reason=cause, is_knock_on=True) for p in unexplained}
    return [knocked_on.get(parting, parting) for parting in walk.partings]


def _verdict_before_pruning(
    model: TreeModel, sklearn_model: Any, X: Any, y: Any, sample_weight: Any
) -> Verdict:
    ours = clone(model).set_params(ccp_alpha=0.0).fit(X, y, sample_weight)
    tree = clone(final_estimator(sklearn_model)).set_params(ccp_alpha=0.0)
    theirs = _with_final(sklearn_model, tree, X, y, sample_weight)
    return compare(ours, theirs, X, y, sample_weight=sample_weight).verdict


def _with_final(fitted: Any, tree: Any, X: Any, y: Any, sample_weight: Any = None) -> Any:
    """The same fitted encoders, if any, before another tree, which is fitted here."""
    names = getattr(final_estimator(fitted), "feature_names_in_", None)
    tree.fit(pd.DataFrame(final_input(fitted, X), columns=names), y, sample_weight)
    return Pipeline([*fitted.steps[:-1], ("tree", tree)]) if isinstance(fitted, Pipeline) else tree


def _compare_forests(model: ForestModel, sklearn_model: Any, X: Any, y: Any) -> Comparison:
    final = final_estimator(sklearn_model)
    if getattr(model, "algorithm", "cart") != "cart":
        return Comparison("algorithm", f"{verdicts.only_cart(model)}.")
    if settings := differing_settings(model, final):
        return Comparison("different", f"{verdicts.settings_text(settings)}.")
    theirs = settings_of(final, final.n_features_in_)
    draws = {
        "rows": model.bootstrap or model.max_samples is not None,
        "features": min(theirs["max_features"], theirs["tree_features"]) < final.n_features_in_,
    }
    if drawn := " and ".join(name for name, is_drawn in draws.items() if is_drawn):
        return Comparison(
            "random",
            f"Each forest draws its own {drawn} at random, so their trees cannot be matched up.",
        )
    weights = {"class_weight": theirs["class_weight"]} if is_classifier(model) else {}
    if weights.get("class_weight") == "balanced_subsample":
        weights["class_weight"] = "balanced"
    ours, tree = (clone(f.estimators_[0]).set_params(**weights) for f in (model, final))
    first = compare(ours.fit(X, y), _with_final(sklearn_model, tree, X, y), X, y)
    sentence = f"Nothing is drawn at random, so the first trees are compared. {first.sentence}"
    return Comparison(first.verdict, sentence, first.partings)
