"""Made-up data sets whose true pattern is known."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Labels = NDArray[np.int64]
CLASS_NAMES = np.array(["A", "B", "C"])


@dataclass(frozen=True)
class Curves:
    """Each class lies along a curve; `trace(t, labels)` is the point a share t along it."""

    trace: Callable[[Array, Labels], Array]
    n_classes: int = 2

    def sample(self, size: int, noise: float, rng: np.random.Generator) -> pd.DataFrame:
        labels = rng.permutation(size) % self.n_classes
        return _jittered(self.trace(rng.random(size), labels), labels, noise, rng)

    def truth(self, points: ArrayLike) -> NDArray[np.str_]:
        """The class whose curve is nearest to each point."""
        from scipy.spatial import KDTree

        along = np.linspace(0, 1, 1000 * self.n_classes)
        labels = np.arange(len(along)) % self.n_classes
        _, nearest = KDTree(self.trace(along, labels)).query(np.asarray(points))
        return CLASS_NAMES[labels[nearest]]


@dataclass(frozen=True)
class Areas:
    """A square is filled evenly; `is_second(x1, x2)` is where the second class lies."""

    is_second: Callable[[Array, Array], NDArray[np.bool_]]

    def sample(self, size: int, noise: float, rng: np.random.Generator) -> pd.DataFrame:
        points = rng.uniform(-1, 1, (size, 2))
        return _jittered(points, self.is_second(*points.T).astype(np.int64), noise, rng)

    def truth(self, points: ArrayLike) -> NDArray[np.str_]:
        """The class of the area that each point is in."""
        return CLASS_NAMES[self.is_second(*np.asarray(points).T).astype(np.int64)]


@dataclass(frozen=True)
class Sine:
    """One period of y = sin x."""

    def sample(self, size: int, noise: float, rng: np.random.Generator) -> pd.DataFrame:
        x = rng.uniform(0, 2 * np.pi, size)
        return pd.DataFrame({"x": x, "y": self.truth(x) + rng.normal(0, noise, size)})

    def truth(self, points: ArrayLike) -> Array:
        """The value of y at each x, without noise."""
        return np.sin(np.asarray(points, dtype=np.float64).ravel())


Shape = Curves | Areas | Sine


def _jittered(
    points: Array, labels: Labels, noise: float, rng: np.random.Generator
) -> pd.DataFrame:
    x1, x2 = (points + rng.normal(0, noise, points.shape)).T
    return pd.DataFrame({"x1": x1, "x2": x2, "class": pd.Categorical(CLASS_NAMES[labels])})


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(along: Array, labels: Labels) -> Array:
    return _polar(1.0, np.pi * (along + labels)) + np.outer(labels, [1.0, 0.5])


def _circles(along: Array, labels: Labels) -> Array:
    return _polar(1.4 - 0.8 * labels, 2 * np.pi * along)


def _blobs(along: Array, labels: Labels) -> Array:
    # Each class winds outwards from its centre, and so fills a disc even without noise.
    centres = _polar(0.7, 2 * np.pi * labels / 3 + 0.3)
    return centres + _polar(0.35 * np.sqrt(along), 400 * along)


def _spiral(along: Array, labels: Labels) -> Array:
    turned = np.sqrt(along)  # spaces the points evenly along the arm
    return _polar(0.2 + 2.8 * turned, np.pi * (3 * turned + labels))


MOONS = Curves(_moons)
CIRCLES = Curves(_circles)
BLOBS = Curves(_blobs, n_classes=3)
SPIRAL = Curves(_spiral)
XOR = Areas(lambda x1, x2: (x1 > 0) != (x2 > 0))
DIAGONAL = Areas(lambda x1, x2: x2 > x1)
SINE = Sine()
