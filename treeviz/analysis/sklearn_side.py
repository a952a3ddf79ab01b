"""Look inside a fitted scikit-learn model: what it reads, and how its settings differ from ours."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import ensemble
from sklearn.pipeline import Pipeline
from sklearn.tree import BaseDecisionTree

from treeviz.data.errors import DataError
from treeviz.data.schema import Column, Schema
from treeviz.engine.nodes import NONE, Flags, Floats
from treeviz.models.base import Model
from treeviz.models.from_sklearn import as_tree_model, is_twin, with_blanks_noted
from treeviz.models.parameters import TREE_RULES, feature_count
from treeviz.models.reference import BAGGING, RANDOM_FOREST, sklearn_twin
from treeviz.models.trees import TreeModel

SMALLEST_GAP = np.float32(1e-7)  # scikit-learn never cuts between values as close as this

_FORESTS = (*RANDOM_FOREST.values(), ensemble.ExtraTreesClassifier, ensemble.ExtraTreesRegressor)
_BAGGING = tuple(BAGGING.values())
_OF_A_TREE = sorted({*TREE_RULES, "criterion", "class_weight", "monotonic_cst"} - {"random_state"})
_SAME_CRITERION = {"log_loss": "entropy", "friedman_mse": "squared_error"}


def final_estimator(fitted: Any) -> Any:
    """The tree or the forest, bare or at the end of a pipeline."""
    final = fitted[-1] if isinstance(fitted, Pipeline) else fitted
    bags_trees = isinstance(final, _BAGGING) and isinstance(
        final.estimator, BaseDecisionTree | None
    )
    if not (bags_trees or isinstance(final, (BaseDecisionTree, *_FORESTS))):
        raise TypeError(
            "Expected a scikit-learn tree, forest or bagging of trees, or a Pipeline that ends "
            f"in one, not {type(final).__module__}.{type(final).__name__}."
        )
    return final


def settings_of(final: Any, n_columns: int) -> dict[str, Any]:
    """The settings that shape a model, each spelled one way."""
    tree = getattr(final, "estimator_", final.estimator) if isinstance(final, _BAGGING) else final
    settings = {name: getattr(tree, name, None) for name in _OF_A_TREE}
    settings["criterion"] = _SAME_CRITERION.get(tree.criterion, tree.criterion)
    settings["max_features"] = feature_count(tree.max_features, n_columns)
    settings["splitter"] = getattr(getattr(tree, "estimator", tree), "splitter", "best")
    if not isinstance(final, BaseDecisionTree):
        is_all = final.max_samples == 1 and isinstance(final.max_samples, float)
        per_tree = final.max_features if isinstance(final, _BAGGING) else None
        settings |= {
            "n_estimators": final.n_estimators,
            "bootstrap": final.bootstrap,
            "max_samples": None if is_all else final.max_samples,
            "tree_features": feature_count(per_tree, n_columns),
            "voting": "soft",
        }
    return settings


def differing_settings(model: Model, final: Any) -> dict[str, tuple[Any, Any]]:
    """Name -> (our value, scikit-learn's)."""
    ours = settings_of(sklearn_twin(model)[-1], final.n_features_in_)
    ours["voting"] = getattr(model, "voting", "soft")
    return {
        name: (ours[name], value)
        for name, value in settings_of(final, final.n_features_in_).items()
        if not np.array_equal(ours[name], value)
    }


def final_input(fitted: Any, X: Any) -> NDArray[np.float32]:
    """The matrix that the tree or forest itself reads."""
    final = final_estimator(fitted)
    names = list(getattr(final, "feature_names_in_", []))
    if isinstance(fitted, Pipeline) and len(fitted) > 1:
        X = fitted[:-1].transform(X)
    elif names and isinstance(X, pd.DataFrame):
        X = (
            X[names]
            if set(names) <= set(X)
            else pd.get_dummies(X).reindex(columns=names, fill_value=0)
        )
    try:
        matrix = np.asarray(X.toarray() if hasattr(X, "toarray") else X, np.float32)
    except (TypeError, ValueError) as error:
        raise DataError(f"{_CANNOT_READ} ({error})") from error
    if matrix.shape[1] != final.n_features_in_:
        raise DataError(f"{_CANNOT_READ} (it expects {final.n_features_in_} columns)")
    return matrix


_CANNOT_READ = "The scikit-learn model cannot read X. Put its encoder before it in a Pipeline."


@dataclass(frozen=True)
class TheirTree:
    """scikit-learn's tree as one of ours, with a table as it sees it."""

    model: TreeModel
    values: Floats  # the rows, encoded for `model`
    matrix: NDArray[np.float32]  # the rows, as scikit-learn read them
    origins: list[int]  # for each of `model`'s columns, the one of ours that it comes from, or NONE

    @classmethod
    def of(cls, fitted: Any, schema: Schema, tables: list[Any]) -> Self:
        """With the rows of the tables one after the other, the training rows first."""
        matrix = np.concatenate([final_input(fitted, X) for X in tables])
        if is_twin(fitted):
            model = as_tree_model(fitted)
            values = np.concatenate([model.encode(X) for X in tables])
        else:
            model, values = as_tree_model(final_estimator(fitted)), matrix.astype(np.float64)
            model.set_columns(Schema(tuple(map(Column, _input_names(fitted, model, schema)))))
        model = with_blanks_noted(model, values[: len(tables[0])])
        return cls(model, values, matrix, [_origin(name, schema) for name in model.schema_.names])

    def could_part(self, rows: NDArray[Any], goes_left: Flags) -> bool:
        """Whether one of scikit-learn's columns has a cut that parts the rows in this way."""
        left, right = self.matrix[rows[goes_left]], self.matrix[rows[~goes_left]]
        blanks_together = ~(np.isnan(left).any(axis=0) & np.isnan(right).any(axis=0))
        return bool((blanks_together & (_all_below(left, right) | _all_below(right, left))).any())


def _all_below(lower: NDArray[np.float32], upper: NDArray[np.float32]) -> Flags:
    highest = np.fmax.reduce(lower, initial=-np.inf)
    return np.asarray(highest + SMALLEST_GAP < np.fmin.reduce(upper, initial=np.inf))


def _input_names(fitted: Any, model: TreeModel, schema: Schema) -> list[str]:
    has_encoders = isinstance(fitted, Pipeline) and len(fitted) > 1
    if has_encoders and all(hasattr(step, "get_feature_names_out") for step in fitted[:-1]):
        return list(fitted[:-1].get_feature_names_out())
    by_position = not model.schema_.has_names and model.n_features_in_ == len(schema.columns)
    return schema.names if by_position else model.schema_.names


def _origin(name: str, schema: Schema) -> int:
    """Encoders name their output `step__column`, and indicators `column_category`."""
    for bare in (name, name.partition("__")[2]):
        if bare in schema.names:
            return schema.names.index(bare)
        indicated = [
            (len(column.name), feature)
            for feature, column in enumerate(schema.columns)
            if column.is_categorical and bare.startswith(f"{column.name}_")
        ]
        if indicated:
            return max(indicated)[1]
    return NONE
