"""scikit-learn's matching estimator, with a fair encoding of the columns that it cannot read."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sklearn import ensemble
from sklearn.base import BaseEstimator, TransformerMixin, is_classifier
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.validation import check_is_fitted

from treeviz.data.errors import DataError
from treeviz.data.schema import Schema
from treeviz.data.wording import counted, listed, quoted
from treeviz.engine.nodes import Floats
from treeviz.models.base import Model
from treeviz.models.conditions import value_text
from treeviz.models.forests import ForestModel
from treeviz.models.parameters import feature_count

MOST_INDICATORS = 100  # for one column; rarer categories share the row of zeros
LARGEST_VALUE = float(np.finfo(np.float32).max)

# scikit-learn's estimators, by whether they classify.
DECISION_TREE = {True: DecisionTreeClassifier, False: DecisionTreeRegressor}
RANDOM_FOREST = {True: ensemble.RandomForestClassifier, False: ensemble.RandomForestRegressor}
BAGGING = {True: ensemble.BaggingClassifier, False: ensemble.BaggingRegressor}


class Origin(NamedTuple):
    """What one encoded column holds: a feature as it is, or 1 where it has a code (or NaN)."""

    feature: int
    code: float | None = None


class OneHot(TransformerMixin, BaseEstimator):
    """Numbers and booleans as they are, dates as seconds, and a 0/1 column for each category."""

    def fit(self, X: Any, y: Any = None) -> Self:
        self.schema_ = Schema.of(X)
        encoded = self.schema_.encode(X)
        self.origins_ = [
            Origin(feature, code)
            for feature, column in enumerate(self.schema_.columns)
            for code in (_indicated(encoded[:, feature]) if column.kind == "category" else [None])
        ]
        return self

    def transform(self, X: Any) -> NDArray[np.float32]:
        encoded = self.schema_.encode(X)
        if (too_large := (np.abs(encoded) > LARGEST_VALUE).any(axis=0)).any():
            raise DataError(
                f"scikit-learn cannot read {quoted(self.schema_.names[too_large.argmax()])}: "
                f"it works in float32, which ends at {LARGEST_VALUE:.1e}."
            )
        columns = np.empty((len(self.origins_), len(encoded)), np.float32)
        for place, (feature, code) in enumerate(self.origins_):
            values = encoded[:, feature]
            if code is not None:
                values = np.isnan(values) if np.isnan(code) else values == code
            columns[place] = values
        return columns.T

    def get_feature_names_out(self, input_features: Any = None) -> list[str]:
        names: dict[str, None] = {}
        for feature, code in self.origins_:
            column = self.schema_.columns[feature]
            name = column.name if code is None else f"{column.name} = {value_text(column, code)}"
            while name in names:
                name += "'"
            names[name] = None
        return list(names)

    def describe(self) -> str:
        """What was done to the columns, in words; empty if nothing was."""
        columns = self.schema_.columns
        text = [column for column in columns if column.kind == "category"]
        dates = [column.name for column in columns if column.kind == "date"]
        capped = [column.name for column in text if len(column.levels) > MOST_INDICATORS]
        n_indicators = sum(origin.code is not None for origin in self.origins_)
        sentences = []
        if text:
            sentences.append(
                f"scikit-learn gets {listed(column.name for column in text)} one-hot encoded, as "
                f"{counted(n_indicators, 'column')} fitted on the training rows."
            )
        if capped:
            sentences.append(f"Of {listed(capped)} it gets the {MOST_INDICATORS} commonest values.")
        if dates:
            sentences.append(f"scikit-learn gets {listed(dates)} as seconds since 1970.")
        return " ".join(sentences)


def _indicated(codes: Floats) -> list[float]:
    found, counts = np.unique(codes, return_counts=True)
    commonest = np.sort(found[np.argsort(-counts, kind="stable")[:MOST_INDICATORS]])
    # Of two categories, one column says everything.
    return list(commonest[-1:] if len(found) == 2 else commonest)


def sklearn_twin(model: Model, X: Any = None) -> Pipeline:
    """An unfitted pipeline, `encode` then `model`, with the same settings. It is always CART.

    X is needed only for an unfitted forest with `tree_features`.
    """
    if not isinstance(model, ForestModel):
        twin = _with_settings(DECISION_TREE[is_classifier(model)](), model)
    elif model.tree_features is None and (model.bootstrap or model.max_samples is None):
        twin = _with_settings(RANDOM_FOREST[is_classifier(model)](), model)
    else:
        twin = _bagging(model, model.n_features_in_ if X is None else np.shape(X)[1])
    return Pipeline([("encode", OneHot()), ("model", twin)])


def _with_settings(twin: Any, model: Model) -> Any:
    shared = (model.rules.keys() & twin.get_params().keys()) - {"oob_score", "warm_start"}
    settings = {name: getattr(model, name) for name in shared}
    return twin.set_params(**settings | {"criterion": model.growing_criterion})


def _bagging(forest: ForestModel, n_features: int) -> Any:
    """scikit-learn's forests can neither paste nor draw features once for a tree."""
    tree = _with_settings(DECISION_TREE[is_classifier(forest)](), forest)
    weights = getattr(forest, "class_weight", None)
    if isinstance(weights, dict):  # bagging hands its trees class numbers, not labels
        check_is_fitted(forest, msg="Fit the forest first: its class weights need its classes.")
        tree.class_weight = dict(enumerate(weights.get(label, 1) for label in forest.classes_))
    elif weights == "balanced_subsample":
        tree.class_weight = "balanced"
    # The same share of the encoded columns, nudged because scikit-learn rounds it down.
    share = feature_count(forest.tree_features, n_features) / n_features
    return BAGGING[is_classifier(forest)](
        tree,
        n_estimators=forest.n_estimators,
        max_samples=forest.max_samples,
        max_features=min(1.0, share + 1e-9),
        bootstrap=forest.bootstrap,
        n_jobs=forest.n_jobs,
        random_state=forest.random_state,
    )
