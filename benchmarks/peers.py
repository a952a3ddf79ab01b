"""Other fast libraries. `make bench` installs them; treeviz itself needs none."""

from collections.abc import Iterator
from typing import Any

import lightgbm
import sklearnex.ensemble
import xgboost
import ydf

from benchmarks.forests import TREES
from benchmarks.measure import Row, continuous, race
from treeviz import DecisionTreeClassifier, RandomForestClassifier

DEPTH = 12


class YdfTree:
    """YDF's single tree, with the two methods that `race` calls."""

    def fit(self, X: Any, y: Any) -> None:
        learner = ydf.DecisionTreeLearner(
            label="y",
            max_depth=DEPTH + 1,  # it counts the root
            min_examples=1,
            num_candidate_attributes=-1,
            validation_ratio=0.0,
            num_threads=1,
        )
        self.model = learner.train({"x": X, "y": y}, verbose=0)

    def score(self, X: Any, y: Any) -> float:
        return float(((self.model.predict({"x": X}) > 0.5) == y).mean())


def single_trees() -> dict[str, Any]:
    """Each is set up to grow one plain tree, with no shrinking and no penalty."""
    boosted = {"n_estimators": 1, "max_depth": DEPTH, "learning_rate": 1.0, "n_jobs": 1}
    boosted |= {"reg_lambda": 0, "min_child_weight": 0}
    return {
        "XGBoost exact": xgboost.XGBClassifier(tree_method="exact", **boosted),
        "LightGBM (binned)": lightgbm.LGBMClassifier(
            num_leaves=2**DEPTH, min_child_samples=1, verbose=-1, **boosted
        ),
        "YDF": YdfTree(),
    }


def rows() -> Iterator[Row]:
    for n_rows in (10**4, 10**5, 10**6):
        X, y = continuous(n_rows)
        for peer, theirs in single_trees().items():
            ours = DecisionTreeClassifier(max_depth=DEPTH)
            yield race(f"{n_rows:,} × 20, depth {DEPTH}", ours, theirs, X, y, 3, peer)
    ours = RandomForestClassifier(TREES, random_state=0)
    theirs = sklearnex.ensemble.RandomForestClassifier(TREES, n_jobs=1, random_state=0)
    peer = "scikit-learn-intelex (binned)"
    yield race(f"{TREES} trees, 100,000 × 20", ours, theirs, *continuous(100_000), 2, peer)
