"""Split a tree's error into bias and variance, where the truth is known."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import is_classifier

from treeviz.engine.nodes import Floats
from treeviz.models.trees import TreeModel


@dataclass(frozen=True)
class BiasVariance:
    """By depth. The two parts add up to the trees' mean error against the truth."""

    depths: tuple[int, ...]
    bias: Floats  # squared: how far the average tree is from the truth
    variance: Floats  # how far the trees are from their average

    @property
    def total(self) -> Floats:
        return self.bias + self.variance


def bias_variance(
    models: list[TreeModel], points: pd.DataFrame, truth: NDArray[Any], depths: Iterable[int]
) -> BiasVariance:
    """`models` were fitted on separate draws of the data, and are cut at each depth.

    A class counts as a vector of zeros with a one. Half the squared distance between two classes
    is then 1, so the parts add up to the share of wrong answers.
    """
    depths = tuple(depths)
    answers = np.array([_by_depth(model, points, depths) for model in models])
    if not is_classifier(models[0]):
        return BiasVariance(depths, *_parts(answers, truth))
    labels = {*np.unique(truth), *(label for model in models for label in model.classes_)}
    bias, variance = np.sum([_parts(answers == c, truth == c) for c in sorted(labels)], axis=0)
    return BiasVariance(depths, bias / 2, variance / 2)


def _parts(answers: NDArray[Any], truth: NDArray[Any]) -> tuple[Floats, Floats]:
    """`answers` is trees x depths x points."""
    return ((answers.mean(axis=0) - truth) ** 2).mean(axis=1), answers.var(axis=0).mean(axis=1)


def _by_depth(model: TreeModel, points: pd.DataFrame, depths: tuple[int, ...]) -> NDArray[Any]:
    """Depths x points: the answer of the last node that each point passes within the depth."""
    tree, nodes = model.tree_, model.apply(points)
    reached = {}
    for depth in range(max(tree.depth.max(), *depths), 0, -1):
        nodes = reached[depth] = np.where(tree.depth[nodes] > depth, tree.parent[nodes], nodes)
    predictions = np.array(model.node_predictions().tolist())  # text compares slowly as objects
    return predictions[np.array([reached[depth] for depth in depths])]
