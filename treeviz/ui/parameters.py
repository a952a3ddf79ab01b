"""From the settings to the arguments of `prepare` and of the estimators."""

from dataclasses import fields
from typing import Any

from treeviz.data.datasets import DATASETS
from treeviz.data.problem import Choices, Problem
from treeviz.data.target import Task
from treeviz.ui.settings import CRITERIA, Settings

_OF_EVERY_TREE = (
    *("max_depth", "min_samples_split", "min_samples_leaf", "min_weight_fraction_leaf"),
    *("max_leaf_nodes", "min_impurity_decrease", "ccp_alpha", "random_state"),
)
_OF_THE_FOREST = ("n_estimators", "bootstrap", "max_samples")

SKLEARN_NAMES = {
    name: name
    for name in (*_OF_EVERY_TREE, *_OF_THE_FOREST, "criterion", "max_features", "class_weight")
} | {"forest_max_features": "max_features", "test_share": "test_size", "seed": "random_state"}


def choices(settings: Settings) -> Choices:
    """A bundled table keeps its own target and features until the user picks others."""
    chosen = settings.pick(*(field.name for field in fields(Choices)))
    if dataset := DATASETS.get(settings.data):
        chosen["target"] = settings.target or dataset.target
        if dataset.features and not settings.features:
            chosen["features"] = (*dataset.features, dataset.target)
    return Choices(**chosen)


def criterion(settings: Settings, task: Task) -> str:
    usable = CRITERIA[task]
    return settings.criterion if settings.criterion in usable else next(iter(usable))


def tree_parameters(settings: Settings, problem: Problem) -> dict[str, Any]:
    """The settings that apply to a tree on this problem. The others wait for one they suit."""
    parameters = _shared(settings, problem)
    parameters["max_features"] = _at_most(settings.max_features, problem.X.shape[1])
    if problem.task == "classification" and settings.algorithm != "cart":
        parameters |= {"algorithm": settings.algorithm, "criterion": "entropy"}
        if settings.algorithm == "c4.5":
            parameters["confidence"] = settings.confidence
    return parameters


def forest_parameters(settings: Settings, problem: Problem) -> dict[str, Any]:
    rows, features = problem.X_train.shape
    parameters = _shared(settings, problem) | settings.pick(*_OF_THE_FOREST)
    parameters["max_samples"] = _at_most(settings.max_samples, rows)
    parameters["max_features"] = _at_most(settings.forest_max_features, features)
    parameters["tree_features"] = _at_most(settings.tree_features, features)
    if problem.task == "classification":
        parameters["voting"] = settings.voting
    return parameters


def _shared(settings: Settings, problem: Problem) -> dict[str, Any]:
    parameters = settings.pick(*_OF_EVERY_TREE) | {"criterion": criterion(settings, problem.task)}
    if problem.task == "classification":
        parameters["class_weight"] = settings.class_weight
    return parameters


def _at_most(portion: str | float | None, count: int) -> str | float | None:
    return min(portion, count) if isinstance(portion, int) else portion
