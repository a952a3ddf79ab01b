"""Both libraries on the same test rows: scores, disagreements, and the spread of seeds."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from treeviz.analysis.comparison import Comparison
from treeviz.analysis.scores import SCORE_NAMES, score, score_text
from treeviz.analysis.timing import Progress
from treeviz.data.problem import Problem
from treeviz.data.schema import natural_order
from treeviz.data.wording import counted
from treeviz.engine.nodes import Flags
from treeviz.models.base import Model
from treeviz.models.forests import ForestModel

ROW_REASONS = {
    "": "",
    "tie": "Equal gains",
    "precision": "Rounding",
    "encoding": "One-hot encoding",
    "random": "Random draws",
    "algorithm": "Not CART",
    "different": "A real difference",
    "unseen": "A value that the node never saw",
}


@dataclass(frozen=True, eq=False)
class Side:
    """One library's fitted model, and how it did."""

    model: Any
    seconds: float
    train_score: float
    predicted: NDArray[Any]  # for the test rows
    scores: dict[str, float]  # likewise

    @classmethod
    def of(cls, model: Any, seconds: float, problem: Problem) -> Self:
        predicted, is_train = np.asarray(model.predict(problem.X)), problem.is_train
        train = score(problem.task, problem.y_train, predicted[is_train])
        return cls(
            model, seconds, train, predicted[~is_train], scores(problem, predicted[~is_train])
        )


def scores(problem: Problem, predicted: NDArray[Any]) -> dict[str, float]:
    """On the test rows. F1 is the plain mean over the classes that occur or are predicted."""
    actual = problem.y_test.to_numpy()
    main = {SCORE_NAMES[problem.task]: score(problem.task, actual, predicted)}
    if not len(actual):
        return main
    if problem.task == "regression":
        error = np.abs(actual - predicted)
        return main | {"RMSE": float(np.sqrt(np.mean(error**2))), "MAE": float(error.mean())}
    counts = confusion(problem, predicted).to_numpy()
    right, present, called = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    return main | {
        "Balanced": float(np.mean(right[present > 0] / present[present > 0])),
        "F1": float(
            np.mean(2 * right[present + called > 0] / (present + called)[present + called > 0])
        ),
    }


def confusion(problem: Problem, predicted: NDArray[Any]) -> pd.DataFrame:
    """Counts of test rows: a row for each actual class, a column for each predicted one."""
    labels = pd.Index(natural_order(problem.y.unique().tolist()))
    counts = np.zeros((len(labels), len(labels)), np.int64)
    places = (labels.get_indexer(pd.Index(column)) for column in (problem.y_test, predicted))
    np.add.at(counts, tuple(places), 1)
    return pd.DataFrame(counts, labels, labels)


def baseline(problem: Problem) -> tuple[Any, dict[str, float]]:
    """The training rows' commonest class or their mean, and how it scores as the only answer."""
    y = problem.y_train
    answer = y.mean() if problem.task == "regression" else y.mode().tolist()[0]
    return answer, scores(problem, np.full(len(problem.y_test), answer))


def tolerance(problem: Problem, model: Model) -> float:
    """How far apart two amounts may be and still agree. Two forests' averages never match."""
    if problem.task == "classification":
        return 0.0
    if isinstance(model, ForestModel):
        return float(f"{0.1 * problem.y_train.std(ddof=0):.1g}")
    return float(1e-12 * problem.y_train.abs().max())


def disagree(one: NDArray[Any], other: NDArray[Any], within: float) -> Flags:
    return np.asarray(np.abs(one - other) > within if within else one != other)


def row_table(
    problem: Problem, ours: Side, theirs: Side, comparison: Comparison, differs: Flags
) -> pd.DataFrame:
    """For each test row: the truth, both answers, why they differ, and then its features."""
    found = comparison.test_rows
    reasons = np.full(len(differs), comparison.verdict) if found is None else found["reason"]
    answers = {
        "Actual": problem.y_test.to_numpy(),
        "treeviz": ours.predicted,
        "scikit-learn": theirs.predicted,
        "Why": pd.Series(np.where(differs, reasons, "")).map(ROW_REASONS).to_numpy(),
    }
    features = problem.X_test.rename(columns={name: f"{name} (feature)" for name in answers})
    return pd.concat([pd.DataFrame(answers, features.index), features], axis=1)


def over_seeds(
    side: Side, problem: Problem, n_seeds: int, within: float, progress: Progress
) -> pd.DataFrame:
    """The model under its own seed and the next few: its test score, and the test rows on which
    it then disagrees with itself."""
    name = "random_state" if isinstance(side.model, Model) else "model__random_state"
    first, lines = side.model.get_params()[name] or 0, []
    for step in range(n_seeds):
        seed, predicted = (first + step) % 2**32, side.predicted
        if step:
            again = clone(side.model).set_params(**{name: seed})
            predicted = again.fit(problem.X_train, problem.y_train).predict(problem.X_test)
        differing = int(disagree(predicted, side.predicted, within).sum())
        lines.append((seed, score(problem.task, problem.y_test, predicted), differing))
        progress((step + 1) / n_seeds)
    return pd.DataFrame(lines, columns=["seed", "score", "disagreements"])


def agreement_text(problem: Problem, differs: Flags, model: Model) -> str:
    if not len(differs):
        return "No rows are held out for testing."
    is_loose = problem.task == "regression" and isinstance(model, ForestModel)
    rows = counted(len(differs), "test row")
    if not differs.any():
        return f"They agree on {'all ' * (len(differs) > 1)}{rows}."
    margin = f" by more than {tolerance(problem, model):g}" if is_loose else ""
    return f"They disagree{margin} on {differs.sum():,} of {rows}."


def spread_text(problem: Problem, seeds: pd.DataFrame, whose: str = "scikit-learn") -> str:
    """What the seed alone is worth."""
    start, most = f"Over {len(seeds)} seeds {whose}", seeds["disagreements"].max()
    if not most:
        return f"{start} always gives the same answers."
    low, high = (score_text(problem.task, value) for value in seeds["score"].agg(["min", "max"]))
    scored = low if low == high else f"{low} to {high}"
    return f"{start} scores {scored}, and disagrees with itself on up to {counted(most, 'row')}."
