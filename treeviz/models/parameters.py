"""Which parameter values are allowed, and what they mean to the engine."""

import math
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from sklearn.utils import check_random_state

from treeviz.engine.state import UNLIMITED, Limits


class Rule(NamedTuple):
    allows: Callable[[Any], bool]
    wording: str

    def __or__(self, other: "Rule") -> "Rule":
        return Rule(
            lambda value: self.allows(value) or other.allows(value),
            f"{self.wording} or {other.wording}",
        )


def one_of(*options: str | bool | None) -> Rule:
    return Rule(
        lambda value: isinstance(value, str | bool | np.bool_ | None) and value in options,
        " or ".join(map(repr, options)),
    )


def whole(least: int) -> Rule:
    return Rule(
        lambda value: isinstance(value, Integral) and int(value) >= least,
        f"a whole number of at least {least}",
    )


def between(low: float, high: float) -> Rule:
    return Rule(
        lambda value: isinstance(value, Real) and low <= float(value) <= high,
        f"a number of at least {low}" if high == math.inf else f"a number from {low} to {high}",
    )


def share(most: float = 1) -> Rule:
    return Rule(
        lambda value: isinstance(value, float | np.floating) and bool(0 < value <= most),
        f"a share above 0.0 and up to {most:.1f}",
    )


NOTHING = one_of(None)
FEATURE_COUNT = whole(1) | share() | one_of("sqrt", "log2", None)
TREE_RULES = {
    "max_depth": whole(1) | NOTHING,
    "min_samples_split": whole(2) | share(),
    "min_samples_leaf": whole(1) | share(),
    "min_weight_fraction_leaf": between(0, 0.5),
    "max_features": FEATURE_COUNT,
    "max_leaf_nodes": whole(2) | NOTHING,
    "min_impurity_decrease": between(0, math.inf),
    "ccp_alpha": between(0, math.inf),
    "random_state": whole(0)
    | Rule(lambda value: isinstance(value, np.random.RandomState), "a RandomState")
    | NOTHING,
}
CLASSIFIER_RULES = {
    "criterion": one_of("gini", "entropy", "log_loss"),
    "class_weight": Rule(lambda value: isinstance(value, dict), "a dict")
    | one_of("balanced", None),
    "algorithm": one_of("cart", "id3", "c4.5"),
    "confidence": share(0.5),
}
REGRESSOR_RULES = {"criterion": one_of("squared_error", "absolute_error")}
FOREST_RULES = {
    "n_estimators": whole(1),
    "bootstrap": one_of(True, False),
    "max_samples": whole(1) | share() | NOTHING,
    "tree_features": FEATURE_COUNT,
    "oob_score": one_of(True, False),
    "warm_start": one_of(True, False),
    "n_jobs": Rule(lambda value: isinstance(value, Integral), "a whole number") | NOTHING,
}


def check_parameters(model: Any, rules: dict[str, Rule]) -> None:
    for name, rule in rules.items():
        if not rule.allows(value := getattr(model, name)):
            raise ValueError(
                f"The {name!r} parameter must be {rule.wording}. Got {value!r} instead."
            )


def feature_count(wanted: float | str | None, n_features: int) -> int:
    """How many features `max_features` or `tree_features` stands for."""
    if wanted is None:
        return n_features
    if isinstance(wanted, str):
        return max(1, int(math.sqrt(n_features) if wanted == "sqrt" else math.log2(n_features)))
    return min(
        n_features,
        int(wanted) if isinstance(wanted, Integral) else max(1, int(wanted * n_features)),
    )


def row_count(wanted: float, n_rows: int) -> int:
    """How many rows a count or a share stands for."""
    return (
        min(int(wanted), UNLIMITED) if isinstance(wanted, Integral) else math.ceil(wanted * n_rows)
    )


def seed_from(random_state: Any) -> int:
    if isinstance(random_state, Integral):
        return int(random_state) % 2**63
    return int(check_random_state(random_state).randint(2**31))


def limits_of(model: Any, n_rows: int, n_features: int, total_weight: float) -> Limits:
    """A tree's parameters as counts and weights."""
    algorithm = getattr(model, "algorithm", "cart")
    return Limits(
        max_depth=int(min(model.max_depth or UNLIMITED, UNLIMITED)),
        min_samples_split=row_count(model.min_samples_split, n_rows),
        min_samples_leaf=row_count(model.min_samples_leaf, n_rows),
        min_weight_leaf=float(model.min_weight_fraction_leaf * total_weight),
        min_weighted_gain=float(model.min_impurity_decrease * total_weight),
        max_leaves=int(min(model.max_leaf_nodes or UNLIMITED, UNLIMITED)),
        max_features=feature_count(model.max_features, n_features),
        branch_per_level=algorithm != "cart",
        gain_ratio=algorithm == "c4.5",
    )
