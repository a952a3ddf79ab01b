"""Two answers to "which features matter?": the gain in training, and the loss when shuffled."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from treeviz.analysis.forest.voting import sample_of_test_rows
from treeviz.analysis.scores import score
from treeviz.data.problem import Problem
from treeviz.data.screening import why_unfit
from treeviz.engine.nodes import Floats, Ints
from treeviz.models.forests import ForestModel

MAX_FEATURES = 20
SHUFFLES = 5


@dataclass(frozen=True, eq=False)
class Importances:
    """`table` has a row a feature, by falling impurity importance:

    impurity     its share of all the gain in training
    permutation  how far the test score falls when it is shuffled; NaN without test rows
    spread       the standard deviation of that fall over the shuffles
    warning      why a tree should not use it, or ""
    """

    table: pd.DataFrame
    n_features: int
    rows: int  # the test rows that were used


def importances(forest: ForestModel, problem: Problem, most: int = MAX_FEATURES) -> Importances:
    """For the `most` features with the highest impurity importance."""
    impurity, rows = forest.feature_importances_, sample_of_test_rows(problem)
    features = np.argsort(-impurity, kind="stable")[:most]
    falls = np.full((len(features), SHUFFLES), np.nan)
    if len(rows):
        falls = _falls(forest, problem, rows, features)
    names = [forest.schema_.names[feature] for feature in features]
    columns = {
        "impurity": impurity[features],
        "permutation": falls.mean(axis=1),
        "spread": falls.std(axis=1),
        "warning": [why_unfit(problem.X[name]) or "" for name in names],
    }
    return Importances(pd.DataFrame(columns, names), len(impurity), len(rows))


def _falls(forest: ForestModel, problem: Problem, rows: Ints, features: Ints) -> Floats:
    """Features by shuffles. A feature's shuffles are stacked, so that the trees are run once."""
    encoded, actual = forest.encode(problem.X.iloc[rows]), problem.y.iloc[rows].to_numpy()

    def scores(values: Floats) -> Floats:
        predicted = forest.predictions_from(forest.predict_encoded(values)).reshape(-1, len(rows))
        return np.array([score(problem.task, actual, each) for each in predicted])

    random = np.random.default_rng(0)
    shuffled = np.concatenate([random.permutation(len(rows)) for _ in range(SHUFFLES)])
    intact, stacked, falls = scores(encoded), np.tile(encoded, (SHUFFLES, 1)), []
    for feature in features:
        stacked[:, feature] = encoded[shuffled, feature]
        falls.append(intact - scores(stacked))
        stacked[:, feature] = np.tile(encoded[:, feature], SHUFFLES)
    return np.array(falls)
