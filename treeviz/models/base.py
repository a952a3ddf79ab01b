"""What trees and forests share: reading X and y, and turning leaf values into predictions."""

import copy
from abc import ABCMeta, abstractmethod
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags, check_array, column_or_1d
from sklearn.utils.class_weight import compute_class_weight

from treeviz.data.errors import DataError
from treeviz.data.remembered import attached_notes
from treeviz.data.schema import Schema, as_table, natural_order
from treeviz.data.table import Note
from treeviz.engine.grower import Training
from treeviz.engine.nodes import Floats
from treeviz.engine.state import Criterion
from treeviz.models.parameters import Rule, check_parameters

MOST_CLASSES = 2**16
# Squares of weighted sums must neither overflow nor vanish.
LARGEST_TARGET = 1e100
LARGEST_WEIGHT = 1e40


class Model(BaseEstimator, metaclass=ABCMeta):
    """A tree or a forest."""

    rules: ClassVar[dict[str, Rule]]
    criterion: str
    schema_: Schema
    classes_: NDArray[Any]
    target_name_: str
    reading_notes_: tuple[Note, ...] | None  # how `read_table` read the training file, if it did

    def _store(self, arguments: dict[str, Any]) -> None:
        """Keep each constructor argument as an attribute, as scikit-learn requires."""
        self.__dict__.update({name: arguments[name] for name in self.rules})

    @abstractmethod
    def predict_encoded(self, encoded: Floats) -> Floats:
        """For each encoded row, the probability of each class, or the one predicted number."""

    def predictions_from(self, values: Floats) -> NDArray[Any]:
        """Class labels or numbers, from rows as `predict_encoded` gives them."""
        return self.classes_[values.argmax(axis=1)] if is_classifier(self) else values[:, 0]

    def predict(self, X: Any) -> NDArray[Any]:
        """The predicted class or number for each row. Columns are matched by name."""
        return self.predictions_from(self.predict_encoded(self.encode(X)))

    def encode(self, X: Any) -> Floats:
        """Rows as the engine reads them."""
        self._require_fit()
        return self.schema_.encode(X, type(self).__name__)

    def encode_target(self, y: Any) -> Floats:
        """Labels as places in `classes_` (-1 for one that training never saw), or the numbers."""
        if not is_classifier(self):
            return np.asarray(y, np.float64)
        places, labels = pd.Series(y).factorize()
        known = {label: place for place, label in enumerate(self.classes_.tolist())}
        return np.array([*(known.get(label, -1) for label in labels.tolist()), -1], np.float64)[
            places
        ]

    def row_weights(self, y: Floats, sample_weight: Any = None) -> Floats | None:
        """Each training row's weight, its class's included, from the encoded target."""
        weight = None if sample_weight is None else _checked_weights(sample_weight, y)
        class_weight = getattr(self, "class_weight", None)
        if class_weight in (None, "balanced_subsample"):
            return weight
        if isinstance(class_weight, dict):
            by_class = compute_class_weight(class_weight, classes=self.classes_, y=self.classes_)
            of_class = by_class[y.astype(np.intp)]
        else:
            of_class = balanced_weights(y, weight, len(self.classes_))
        return _checked_weights(
            of_class if weight is None else of_class * weight, y, "class_weight"
        )

    def set_columns(self, schema: Schema, classes: Any = None, target_name: str = "y") -> None:
        """Record what the model reads and what it predicts."""
        self.schema_, self.n_features_in_, self.target_name_ = (
            schema,
            len(schema.columns),
            target_name,
        )
        self.reading_notes_ = None
        self.__dict__.pop("feature_names_in_", None)
        if schema.has_names:
            self.feature_names_in_ = np.array(schema.names, object)
        if classes is not None:
            self.classes_, self.n_classes_ = classes, len(classes)

    def read_training(self, X: Any, y: Any, sample_weight: Any) -> tuple[Training, Floats | None]:
        """Check the parameters, learn the columns and classes, and encode the rows."""
        check_parameters(self, self.rules)
        if y is None:
            raise DataError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        table = as_table(X)
        schema = Schema.of(table)
        encoded = schema.encode(table)
        name = getattr(y, "name", None)
        target, classes = _read_classes(y) if is_classifier(self) else (_read_numbers(y), None)
        if len(target) != len(encoded):
            raise DataError(f"X has {len(encoded):,} rows, but y has {len(target):,}.")
        described = schema, classes, "y" if name is None else str(name)
        trial = copy.copy(self)  # a refusal of the weights must leave a fitted model as it was
        trial.set_columns(*described)
        weight = trial.row_weights(target, sample_weight)
        self.set_columns(*described)
        self.reading_notes_ = attached_notes(table, schema.names)
        return self.training_of(encoded, target), weight

    def training_of(self, encoded: Floats, y: Floats) -> Training:
        """Encoded rows and their encoded target, as the grower takes them."""
        n_classes = len(self.classes_) if is_classifier(self) else 0
        criterion = Criterion[self.growing_criterion.upper()]
        return Training(encoded, self.schema_.is_categorical, y, n_classes, criterion)

    @property
    def growing_criterion(self) -> str:
        """The impurity in use: ID3 and C4.5 know only entropy, which `log_loss` also means."""
        uses_entropy = self.criterion == "log_loss" or getattr(self, "algorithm", "cart") != "cart"
        return "entropy" if uses_entropy else self.criterion

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def __sklearn_is_fitted__(self) -> bool:
        return "tree_" in vars(self) or "estimators_" in vars(self)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


class Classifier(ClassifierMixin, Model):
    def predict_proba(self, X: Any) -> Floats:
        """The probability of each class, in the order of `classes_`."""
        return self.predict_encoded(self.encode(X))

    def predict_log_proba(self, X: Any) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))


class Regressor(RegressorMixin, Model):
    pass


def balanced_weights(y: Floats, weight: Floats | None, n_classes: int) -> Floats:
    """For each row, the factor that gives every class the same total weight."""
    totals = np.bincount(y.astype(np.intp), weight, n_classes)
    by_class = totals.sum() / np.count_nonzero(totals) / np.where(totals > 0, totals, np.inf)
    return np.asarray(by_class[y.astype(np.intp)])


def _as_column(y: Any) -> Any:
    is_column = isinstance(y, pd.Series) or (type(y) is np.ndarray and y.ndim == 1)
    return y if is_column and y.dtype.kind != "c" else column_or_1d(y, warn=True)


def _read_classes(y: Any) -> tuple[Floats, NDArray[Any]]:
    places, found = pd.factorize(_as_column(y))
    if (places < 0).any():
        raise DataError(f"y contains NaN: the class of row {np.argmin(places):,} is missing.")
    labels = np.asarray(found)
    if len(labels) > MOST_CLASSES:
        raise DataError(f"y has {len(labels):,} classes; the limit is {MOST_CLASSES:,}.")
    if labels.dtype.kind == "f" and not (np.isfinite(labels) & (labels == np.rint(labels))).all():
        raise DataError(
            "Unknown label type: y is continuous or infinite. Use a regressor for numbers."
        )
    if labels.dtype == object and all(isinstance(label, int | float) for label in labels):
        labels = np.array(labels.tolist())  # scikit-learn's scores refuse numbers held as objects
    # scikit-learn's scores and ensembles count on classes_ being in NumPy's order.
    try:
        order = np.argsort(labels)
    except TypeError:
        order = pd.Index(labels).get_indexer(pd.Index(natural_order(labels)))
    return np.argsort(order).astype(np.float64)[places], labels[order]


def _read_numbers(y: Any) -> Floats:
    column = _as_column(y)
    try:
        numbers = np.asarray(column, np.float64)
    except (TypeError, ValueError) as error:
        raise DataError(f"y must hold numbers for a regression: {error}") from error
    if not (np.abs(numbers) <= LARGEST_TARGET).all():
        raise DataError(f"y contains NaN, infinity or a value beyond {LARGEST_TARGET}.")
    return numbers


def _checked_weights(weights: Any, y: Floats, name: str = "sample_weight") -> Floats:
    if np.isscalar(weights):
        weights = np.full(len(y), weights)
    weight = check_array(weights, ensure_2d=False, dtype=np.float64, input_name=name)
    if weight.shape != y.shape:
        raise DataError(f"{name} has shape {weight.shape}, but there are {len(y):,} rows.")
    if (weight < 0).any() or not weight.any():
        raise DataError(
            f"{name} must not be negative, and must contain at least one non-zero weight."
        )
    if not 1 / LARGEST_WEIGHT <= weight.max() <= LARGEST_WEIGHT:
        raise DataError(f"The largest {name} is {weight.max()}. Scale the weights nearer to 1.")
    return np.asarray(weight)
