"""What each demonstration of overfitting shows, in words. Markdown, with no text of the user's."""

from functools import partial
from typing import Any

import numpy as np

from treeviz.analysis.bias_variance import BiasVariance
from treeviz.analysis.scores import Scores, score_text
from treeviz.analysis.tuning import LearningCurve, Tuning
from treeviz.data.target import Task
from treeviz.data.wording import counted

PARAMETERS = {
    "max_depth": "Depth",
    "max_leaf_nodes": "Leaves",
    "min_samples_leaf": "Leaf size",
    "ccp_alpha": "Pruning strength",
}


def value_label(value: Any) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:g}"


def setting_text(tuning: Tuning, place: int) -> str:
    """`depth 3`, `8 leaves`."""
    name, value = PARAMETERS[tuning.over].lower(), value_label(tuning.values[place])
    return f"{value} {name}" if tuning.over == "max_leaf_nodes" else f"{name} {value}"


def verdict(tuning: Tuning, place: int) -> str:
    if place < tuning.recommended:
        return "Too simple"
    if tuning.validation[place] < tuning.good_enough:
        return "Too complex" if place > tuning.best else "In a dip of the curve"
    if place <= tuning.best or tuning.leaves[place] == tuning.leaves[tuning.recommended]:
        return "About right"
    return "Needlessly complex"


def curve_sentence(tuning: Tuning, task: Task, place: int) -> str:
    """The tree at one place, and on a second line the recommended one."""
    shown, chosen = partial(score_text, task), tuning.recommended
    here = (
        f"**{verdict(tuning, place)}.** At {_sized(tuning, place)} the tree scores "
        f"**{shown(tuning.train[place])}** on rows that it has seen, and "
        f"**{shown(tuning.validation[place])}** in cross-validation (on rows held back)."
    )
    score = shown(tuning.validation[chosen])
    if place == chosen:
        advice = "No simpler tree comes within the margin of error of the best."
    elif tuning.validation[place] < tuning.good_enough:
        advice = f"At {_sized(tuning, chosen)} it does better in cross-validation: **{score}**."
    else:
        advice = (
            f"At {_sized(tuning, chosen)} it does as well, within the margin of error: **{score}**."
        )
    return f"{here}  \n{advice}"


def summary(tuning: Tuning, task: Task, place: int) -> str:
    score = score_text(task, tuning.validation[place])
    size = "" if tuning.over == "max_leaf_nodes" else f"{_leaves(tuning, place)}, "
    return f"{size}{score} in cross-validation"


def memorising_sentence(
    task: Task, n_noisy: int, n_memorising: int, leaves: tuple[int, int], scores: list[Scores]
) -> str:
    """`leaves` and `scores` are the unlimited tree's, without the noise and with it."""
    shown, (clean, noisy) = partial(score_text, task), scores
    spoiled = counted(n_noisy, "flipped label" if task == "classification" else "noisy target")
    tested = f", and its test score from {shown(clean.test)} to **{shown(noisy.test)}**"
    return (
        f"With {spoiled}, the unlimited tree goes from {leaves[0]:,} to "
        f"**{counted(leaves[1], 'leaf', 'leaves')}**{'' if np.isnan(noisy.test) else tested}.  \n"
        f"It scores {shown(noisy.train)} on its training rows, and keeps "
        f"**{counted(n_memorising, 'leaf', 'leaves')}** for nothing but noise."
    )


def pruning_sentence(tuning: Tuning, task: Task) -> str:
    chosen, shown = tuning.recommended, partial(score_text, task)
    whole = f"{_leaves(tuning, -1)} ({shown(tuning.validation[-1])})"
    if tuning.leaves[chosen] == tuning.leaves[-1]:
        return f"The weakest branch goes first. Cross-validation would keep all {whole}."
    return (
        f"The weakest branch goes first. Cross-validation would prune {whole} "
        f"to **{_leaves(tuning, chosen)}** ({shown(tuning.validation[chosen])})."
    )


def instability_sentence(task: Task, gap: float, rows: str) -> str:
    if task == "classification":
        return f"Two of these trees disagree on **{gap:.1%}** of the {rows}, on average."
    return f"Two of these trees are **{gap:.3g}** apart on the {rows}, on average."


def bias_variance_sentence(parts: BiasVariance, task: Task) -> str:
    shown = ("{:.1%}" if task == "classification" else "{:.3g}").format
    return (
        f"From depth {parts.depths[0]} to {parts.depths[-1]}, bias² goes from "
        f"{shown(parts.bias[0])} to {shown(parts.bias[-1])} and variance from "
        f"{shown(parts.variance[0])} to {shown(parts.variance[-1])}. "
        f"Their sum is least at **depth {parts.depths[parts.total.argmin()]}**."
    )


def learning_sentence(curve: LearningCurve, which: int, task: Task) -> str:
    gaps = (curve.train - curve.validation)[which].mean(axis=1)
    shown = ("{:.1f} points" if task == "classification" else "{:.3f}").format
    first, last = gaps[[0, -1]] * (100 if task == "classification" else 1)
    return (
        f"The gap between the curves is **{shown(first)}** with {counted(curve.sizes[0], 'row')} "
        f"and **{shown(last)}** with {curve.sizes[-1]:,}."
    )


def _leaves(tuning: Tuning, place: int) -> str:
    return counted(int(tuning.leaves[place]), "leaf", "leaves")


def _sized(tuning: Tuning, place: int) -> str:
    size = "" if tuning.over == "max_leaf_nodes" else f" ({_leaves(tuning, place)})"
    return setting_text(tuning, place) + size
