"""Ready lessons, in the order of a lecture. Each is a page, its settings and what to watch."""

from dataclasses import dataclass, replace
from typing import Any

from treeviz.ui.settings import Settings

# Moving these is following a lesson, not leaving it.
_PLAYED = ("presenting", "step", "point", "hand")


@dataclass(frozen=True)
class Lesson:
    key: str  # its name in a link
    title: str
    page: str
    watch: str
    chosen: dict[str, Any]
    played: tuple[str, ...] = ()  # further settings that the class is meant to move

    def settings(self, presenting: bool = False) -> Settings:
        opening = Settings.opening(self.chosen.get("data", Settings.data))
        return replace(opening, **self.chosen, lesson=self.key, presenting=presenting)

    def describes(self, settings: Settings) -> bool:
        """Whether what it says to watch still holds."""
        return replace(self.settings(), **settings.pick(*_PLAYED, *self.played)) == settings


_XOR = {"data": "xor", "noise": 0.0, "max_depth": None}
_NOISY = {"data": "moons", "size": 400, "data_seed": 3, "label_noise": 0.1, "max_depth": None}
_BY_LEAVES = _NOISY | {"over": "max_leaf_nodes"}
_A_FIFTH = {"split": "random", "test_share": 0.2, "seed": 33}
_TWO_SPECIES = _A_FIFTH | {"classes": ("Adelie", "Gentoo"), "complete_rows": True}
_BOSTON = _A_FIFTH | {"data": "boston"}
_CANCER = _A_FIFTH | {
    "data": "breast_cancer",
    "seed": 1234,
    "plot": ("mean concave points", "worst area"),
}

_GROWING = (
    Lesson(
        "split",
        "How a split is chosen",
        "grow",
        "Each step takes the cut that gains most. Click a node to see the cuts that lost.",
        {"max_depth": 2, "step": 0},
    ),
    Lesson(
        "entropy",
        "Entropy against Gini",
        "grow",
        "Gini cut on bill length first. Entropy starts with bill depth, and ends up about as good.",
        {"max_depth": 2, "criterion": "entropy", "step": 0},
    ),
    Lesson(
        "steps",
        "Regression steps",
        "grow",
        "A leaf predicts the mean of its rows, so each split adds one step to a staircase.",
        {"data": "sine", "step": 0},
    ),
    Lesson(
        "xor",
        "Why XOR defeats greed",
        "grow",
        "The right first cut gains almost nothing, so the tree wastes three splits on chance.",
        _XOR | {"max_leaf_nodes": 8, "step": 0},
    ),
    Lesson(
        "hand",
        "Beat the greedy tree",
        "by_hand",
        "Cut x1 at 0, then both halves at x2 = 0: your four leaves beat the greedy four.",
        _XOR,
    ),
)
_OVERFITTING = (
    Lesson(
        "noise",
        "Overfitting on noise",
        "overfitting",
        "Go deeper: the training score climbs to 100%, while the other two peak and fall.",
        _NOISY | {"point": 1.0},
    ),
    Lesson(
        "three",
        "Too simple, too complex",
        "overfitting",
        "The largest tree is best on its training rows, the middle one on the test rows.",
        _BY_LEAVES | {"demo": "three"},
    ),
    Lesson(
        "memorising",
        "Memorising",
        "overfitting",
        "Flip more labels: the tree grows leaves to fit every one, and its test score pays.",
        _NOISY | {"demo": "memorising", "label_noise": 0.0},
        played=("label_noise",),
    ),
    Lesson(
        "pruning",
        "Pruning",
        "overfitting",
        "As weak branches go, the training score falls but the test score rises, up to a point.",
        _NOISY | {"demo": "pruning", "size": 120, "data_seed": 4},
    ),
    Lesson(
        "instability",
        "Instability",
        "overfitting",
        "On slightly different rows, large trees disagree more than small ones.",
        _BY_LEAVES | {"demo": "instability"},
    ),
    Lesson(
        "bias",
        "Bias and variance",
        "overfitting",
        "Depth trades bias for variance, so their sum is least in between.",
        _NOISY | {"demo": "bias"},
    ),
    Lesson(
        "rows",
        "More rows",
        "overfitting",
        "More rows narrow the small tree's gap. The large tree goes on memorising them all.",
        _BY_LEAVES | {"demo": "learning"},
    ),
    Lesson(
        "forest",
        "From tree to forest",
        "forest",
        "Every tree overfits in its own way. Add trees, and their vote beats the average tree.",
        _NOISY | {"n_estimators": 15, "step": 0},
    ),
)
_KNOWN = (
    Lesson(
        "penguins",
        "Penguins",
        "grow",
        "Adelie against Gentoo: a tree of depth 2 gets all 53 test rows right.",
        _TWO_SPECIES | {"max_depth": 2},
    ),
    Lesson(
        "penguin_forest",
        "Penguins, 11 trees",
        "forest",
        "Some trees slip on their own, but together they get all 53 test rows right.",
        _TWO_SPECIES | {"max_depth": None, "max_leaf_nodes": 16, "n_estimators": 11},
    ),
    Lesson(
        "boston",
        "Boston",
        "grow",
        "House prices from lstat alone: depth 5 reaches a test R² of 0.645.",
        _BOSTON | {"features": ("lstat",), "max_depth": 5},
    ),
    Lesson(
        "boston_forest",
        "Boston, 11 trees",
        "forest",
        "With every feature, the mean of 11 trees beats each one of them.",
        _BOSTON | {"max_depth": None, "n_estimators": 11},
    ),
    Lesson(
        "cancer",
        "Breast cancer",
        "grow",
        "scikit-learn breaks ties by chance and scores 87.7% to 92.1%. treeviz lands in between.",
        _CANCER | {"criterion": "entropy", "max_depth": 10},
    ),
)
CHAPTERS = {"Growing": _GROWING, "Overfitting": _OVERFITTING, "Known results": _KNOWN}
LESSONS = {lesson.key: lesson for chapter in CHAPTERS.values() for lesson in chapter}
