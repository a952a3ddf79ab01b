"""scikit-learn's matching estimator, with a fair encoding of the columns that it cannot read."""

from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
import sklearn.tree
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import Pipeline

from treeviz.data.schema import Schema
from treeviz.engine.nodes import Floats
from treeviz.models.conditions import value_text
from treeviz.models.trees import TreeModel

MOST_INDICATORS = 100  # for one column; rarer categories share the row of zeros


class Origin(NamedTuple):
    """What one encoded column holds: a feature as it is, or 1 where it has a code (NaN: missing)."""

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

    def transform(self, X: Any) -> pd.DataFrame:
        return self.transform_encoded(self.schema_.encode(X))

    def transform_encoded(self, encoded: Floats) -> pd.DataFrame:
        columns = np.empty((len(self.origins_), len(encoded)), np.float32)
        for place, (feature, code) in enumerate(self.origins_):
            values = encoded[:, feature]
            if code is not None:
                values = np.isnan(values) if np.isnan(code) else values == code
            columns[place] = values
        return pd.DataFrame(columns.T, columns=self.get_feature_names_out(), copy=False)

    def get_feature_names_out(self, input_features: Any = None) -> list[str]:
        names: dict[str, None] = {}
        for feature, code in self.origins_:
            column = self.schema_.columns[feature]
            name = column.name if code is None else f"{column.name} = {value_text(column, code)}"
            while name in names:
                name += "'"
            names[name] = None
        return list(names)


def _indicated(codes: Floats) -> list[float]:
    found, counts = np.unique(codes, return_counts=True)
    commonest = np.sort(found[np.argsort(-counts, kind="stable")[:MOST_INDICATORS]])
    # Of two categories, one column says everything.
    return list(commonest[-1:] if len(found) == 2 else commonest)


def sklearn_twin(model: TreeModel, X: Any = None) -> Pipeline:
    """An unfitted pipeline, `encode` then `model`, with the same settings. It is always CART."""
    twin = getattr(sklearn.tree, type(model).__name__)()
    shared = model.get_params().keys() & twin.get_params().keys()
    twin.set_params(**{name: getattr(model, name) for name in shared})
    return Pipeline(
        [("encode", OneHot()), ("model", twin.set_params(criterion=model.growing_criterion))]
    )
