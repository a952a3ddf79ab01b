"""Forests. Bagging, pasting, feature bagging and random forests are settings of this one class."""

import copy
from collections.abc import Iterator
from numbers import Integral
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import is_classifier
from sklearn.metrics import accuracy_score, r2_score

from treeviz.engine.grower import Grower, Training
from treeviz.engine.nodes import Floats, Ints
from treeviz.engine.sampling import draw_rows
from treeviz.models.base import Classifier, Model, Regressor, balanced_weights
from treeviz.models.parameters import FOREST_RULES, feature_count, one_of, seed_from
from treeviz.models.trees import DecisionTreeClassifier, DecisionTreeRegressor, TreeModel

ROWS_AT_ONCE = 32_768  # few enough to stay in the cache while every tree reads them


class ForestModel(Model):
    """Many trees, each on its own sample, that vote or are averaged."""

    member_type: type[TreeModel]
    estimators_: list[TreeModel]
    seed_: int
    n_rows_: int
    row_weight_: Floats | None
    n_estimators: int
    bootstrap: bool
    max_samples: float | None
    tree_features: float | str | None
    oob_score: bool
    n_jobs: int | None
    random_state: Any
    warm_start: bool

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the trees. With `warm_start`, those already grown are kept."""
        for _ in self.fit_stepwise(X, y, sample_weight):
            pass
        return self

    def fit_stepwise(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[int]:
        """`fit`, yielding the number of trees after each one. Stop iterating to abandon it."""
        fresh = self._without_trees()  # this model changes only once all its trees have grown
        training, fresh.row_weight_ = fresh.read_training(X, y, sample_weight)
        fresh.n_rows_ = len(training.y)
        if self.oob_score and not self.bootstrap and self.max_samples is None:
            raise ValueError("oob_score needs rows to be left out: set bootstrap or max_samples.")
        members = self._members_to_keep(fresh)
        fresh.seed_ = self.seed_ if members else seed_from(self.random_state)

        lists = training.sorted_lists()
        tasks = (
            delayed(fresh._grow_member)(number, training, lists)
            for number in range(len(members), self.n_estimators)
        )
        for member in Parallel(self.n_jobs, prefer="threads", return_as="generator")(tasks):
            members.append(member)
            yield len(members)
        self.__dict__ = fresh.__dict__ | {"estimators_": members}
        if self.oob_score:
            self._score_out_of_bag(training)

    def draws(self, number: int) -> Ints:
        """How often one tree drew each training row."""
        if not self.bootstrap and self.max_samples is None:
            return np.ones(self.n_rows_, np.int64)
        row_seed = self._seeds(number)[0]
        return draw_rows(row_seed, self.n_rows_, self._n_draws(), self.bootstrap, self.row_weight_)

    def allowed_features(self, number: int) -> Ints:
        """The columns that one tree may use."""
        count = feature_count(self.tree_features, self.n_features_in_)
        generator = np.random.default_rng(self._seeds(number)[1])
        return np.sort(generator.choice(self.n_features_in_, count, replace=False))

    def member_weights(self, number: int, y: Floats) -> Floats:
        """The weight that one tree gave each training row, from the encoded target."""
        weight = self.draws(number).astype(np.float64)
        if self.row_weight_ is not None and not self.bootstrap:  # a bootstrap draws by weight
            weight *= self.row_weight_
        if getattr(self, "class_weight", None) == "balanced_subsample":
            weight *= balanced_weights(y, weight, len(self.classes_))
        return weight

    def regrow(self, number: int, X: Any, y: Any) -> TreeModel:
        """One tree again, from its seed and the training rows, this time with its record."""
        training = self.training_of(self.encode(X), self.encode_target(y))
        if len(training.y) != self.n_rows_:
            raise ValueError(
                f"regrow needs the {self.n_rows_:,} rows that the forest was fitted on."
            )
        return self._grow_member(number, training, None, keep_record=True)

    def votes(self, member: TreeModel, encoded: Floats) -> Floats:
        """What one tree adds to the forest's answer for each encoded row."""
        values = member.predict_encoded(encoded)
        if getattr(self, "voting", "soft") == "hard":
            return np.eye(values.shape[1])[values.argmax(axis=1)]
        return values

    def predict_encoded(self, encoded: Floats) -> Floats:
        if len(encoded) <= ROWS_AT_ONCE:
            return self._mean_vote(encoded)
        starts = range(0, len(encoded), ROWS_AT_ONCE)
        tasks = (delayed(self._mean_vote)(encoded[at : at + ROWS_AT_ONCE]) for at in starts)
        return np.concatenate(Parallel(self.n_jobs, require="sharedmem")(tasks))

    def apply(self, X: Any) -> Ints:
        """The leaf that each row reaches in each tree."""
        encoded = self.encode(X)
        return np.column_stack([member.tree_.apply(encoded) for member in self.estimators_])

    @property
    def feature_importances_(self) -> Floats:
        """The trees' impurity importances, averaged."""
        self._require_fit()
        total = np.sum([member.feature_importances_ for member in self.estimators_], axis=0)
        return np.asarray(total / (total.sum() or 1))

    def new_member(self, number: int) -> TreeModel:
        """One tree with its parameters, seed and columns, before it grows."""
        parameters = {name: getattr(self, name) for name in self.member_type.rules}
        parameters.pop("class_weight", None)  # it is in the rows' weights already
        member = self.member_type(**parameters | {"random_state": self._seeds(number)[2]})
        member.set_columns(self.schema_, getattr(self, "classes_", None), self.target_name_)
        member.reading_notes_ = self.reading_notes_
        return member

    def _grow_member(
        self, number: int, training: Training, lists: Ints | None, keep_record: bool = False
    ) -> TreeModel:
        weight, allowed = self.member_weights(number, training.y), self.allowed_features(number)
        return self.new_member(number).grow(Grower(training, weight, allowed, lists), keep_record)

    def _seeds(self, number: int) -> list[int]:
        """For rows, features and growth. No other tree affects them, so neither does n_jobs."""
        return list(map(int, np.random.SeedSequence([self.seed_, number]).generate_state(3)))

    def _n_draws(self) -> int:
        if self.max_samples is None or isinstance(self.max_samples, Integral):
            return int(self.max_samples or self.n_rows_)
        return max(1, int(self.max_samples * self.n_rows_))

    def _members_to_keep(self, fresh: Self) -> list[TreeModel]:
        if not self.warm_start or not self.__sklearn_is_fitted__():
            return []
        if self.n_estimators < len(self.estimators_):
            raise ValueError(f"warm_start needs n_estimators of at least {len(self.estimators_)}.")
        same_classes = np.array_equal(getattr(fresh, "classes_", []), getattr(self, "classes_", []))
        if not same_classes or (fresh.schema_, fresh.n_rows_) != (self.schema_, self.n_rows_):
            raise ValueError("warm_start needs the same rows, columns and classes as before.")
        return list(self.estimators_)

    def _without_trees(self) -> Self:
        """A copy that is light enough to send to a cluster's workers."""
        plain = copy.copy(self)
        plain.__dict__ = {
            name: value
            for name, value in vars(self).items()
            if name != "estimators_" and not (name.startswith("oob_") and name.endswith("_"))
        }
        return plain

    def _mean_vote(self, encoded: Floats) -> Floats:
        total = self.votes(self.estimators_[0], encoded)
        for member in self.estimators_[1:]:
            total += self.votes(member, encoded)
        return total / len(self.estimators_)

    def _score_out_of_bag(self, training: Training) -> None:
        """Each row is predicted by the trees that never drew it. Rows that all drew get NaN."""
        total = np.zeros((self.n_rows_, max(training.n_classes, 1)))
        voters = np.zeros(self.n_rows_)
        for number, member in enumerate(self.estimators_):
            left_out = np.flatnonzero(self.draws(number) == 0)
            total[left_out] += self.votes(member, training.values[left_out])
            voters[left_out] += 1
        mean, scored = total / np.where(voters, voters, np.nan)[:, None], voters > 0
        self.oob_rows_, self.oob_score_, y = int(scored.sum()), np.nan, training.y[scored]
        if is_classifier(self):
            self.oob_decision_function_ = mean
            if self.oob_rows_:
                self.oob_score_ = accuracy_score(y, mean[scored].argmax(axis=1))
        else:
            self.oob_prediction_ = mean[:, 0]
            if self.oob_rows_ > 1:
                self.oob_score_ = r2_score(y, mean[scored, 0])


class RandomForestClassifier(Classifier, ForestModel):
    """A forest of classification trees. The parameters are scikit-learn's and the tree's, and:

    max_samples with bootstrap=False: draw rows without replacement (pasting).
    tree_features: how many features each tree may use, drawn once for it (feature bagging).
    voting: "soft" averages the trees' probabilities; "hard" counts their predictions.
    """

    member_type = DecisionTreeClassifier
    rules = DecisionTreeClassifier.rules | FOREST_RULES | {"voting": one_of("soft", "hard")}
    rules["class_weight"] |= one_of("balanced_subsample")

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_weight_fraction_leaf: float = 0.0,
        max_features: float | str | None = "sqrt",
        max_leaf_nodes: int | None = None,
        min_impurity_decrease: float = 0.0,
        bootstrap: bool = True,
        oob_score: bool = False,
        n_jobs: int | None = None,
        random_state: Any = None,
        warm_start: bool = False,
        class_weight: dict[Any, float] | str | None = None,
        ccp_alpha: float = 0.0,
        max_samples: float | None = None,
        tree_features: float | str | None = None,
        voting: str = "soft",
        algorithm: str = "cart",
        confidence: float = 0.25,
    ) -> None:
        self._store(locals())


class RandomForestRegressor(Regressor, ForestModel):
    """A forest of regression trees, averaged. See RandomForestClassifier for the parameters."""

    member_type = DecisionTreeRegressor
    rules = DecisionTreeRegressor.rules | FOREST_RULES

    def __init__(
        self,
        n_estimators: int = 100,
        *,
        criterion: str = "squared_error",
        max_depth: int | None = None,
        min_samples_split: float = 2,
        min_samples_leaf: float = 1,
        min_weight_fraction_leaf: float = 0.0,
        max_features: float | str | None = 1.0,
        max_leaf_nodes: int | None = None,
        min_impurity_decrease: float = 0.0,
        bootstrap: bool = True,
        oob_score: bool = False,
        n_jobs: int | None = None,
        random_state: Any = None,
        warm_start: bool = False,
        ccp_alpha: float = 0.0,
        max_samples: float | None = None,
        tree_features: float | str | None = None,
    ) -> None:
        self._store(locals())
