"""What the Forest page says about its results. All of it is plain text."""

import math
from typing import Any

import numpy as np
import pandas as pd

from treeviz.analysis.forest.importance import Importances
from treeviz.analysis.forest.trace import Trace
from treeviz.analysis.forest.voting import Ballot, Committees, majority_accuracy
from treeviz.analysis.scores import score_text
from treeviz.data.problem import Problem
from treeviz.data.wording import counted, listed, quoted
from treeviz.engine.nodes import Ints
from treeviz.figures.text import number_text
from treeviz.models.forests import ForestModel
from treeviz.models.parameters import feature_count


def step_sentence(scores: Trace, number: int, problem: Problem) -> tuple[str, str]:
    """A headline and a detail, about the trees up to this one."""
    part = "training" if problem.is_train.all() else "test"
    alone = (scores.member_train if part == "training" else scores.member_test)[: number + 1]
    together = (scores.train if part == "training" else scores.test)[number]
    low, mean, high, joint = (
        score_text(problem.task, value)
        for value in (alone.min(), alone.mean(), alone.max(), together)
    )
    headline = f"One tree scores {joint} on {part} rows."
    if number:
        spread = f"{mean} each" if low == high else f"{low} to {high}, {mean} on average"
        headline = f"{number + 1:,} trees score {joint} on {part} rows; alone, {spread}."
    covered, rows = scores.out_of_bag_rows[number], len(problem.y_train)
    if not covered:
        return headline, "No row was left out of any tree, so there is no out-of-bag score."
    share = f"all {rows:,}" if covered == rows else f"{covered:,} of {rows:,}"
    return (
        headline,
        f"Out-of-bag scores {share} training rows, each by the trees that never saw it.",
    )


def draws_sentence(draws: Ints) -> str:
    """Rows and draws are different counts: a row may be drawn several times, or never."""
    rows = int(np.count_nonzero(draws))
    return (
        f"{counted(int(draws.sum()), 'draw')} picked {counted(rows, 'different row')}"
        f" ({np.count_nonzero(draws > 1):,} more than once) and left {len(draws) - rows:,}"
        f" of the {len(draws):,} training rows out of bag."
    )


def node_draws_sentence(draws: Ints) -> str:
    """`draws` are those of the training rows that reach a node."""
    return (
        f"This node was grown on {counted(int(draws.sum()), 'draw')} of "
        f"{counted(int(np.count_nonzero(draws)), 'different row')}. "
        "Its label counts rows; its shares and sums count draws."
    )


def features_sentence(forest: ForestModel, number: int) -> str:
    allowed = [forest.schema_.names[feature] for feature in forest.allowed_features(number)]
    total = forest.n_features_in_
    if len(allowed) == total:
        return f"It was allowed every feature: {listed(allowed, most=8)}."
    return f"It was allowed {len(allowed):,} of the {total:,} features: {listed(allowed, most=40)}."


def ballot_sentence(votes: Ballot, classes: list[Any] | None, actual: Any) -> str:
    trees = counted(len(votes.values), "tree")
    if classes is None:
        low, high, mean = votes.values.min(), votes.values.max(), votes.soft[0]
        low, high, mean, actual = (number_text(v, high - low) for v in (low, high, mean, actual))
        return f"Mean of {trees}: {mean}. They range from {low} to {high}. The row has {actual}."
    hard, soft = int(votes.hard.argmax()), int(votes.soft.argmax())
    tie = " (a tie, which goes to the first class)" * int(
        (votes.hard == votes.hard[hard]).sum() > 1
    )
    return (
        f"Hard vote: {quoted(classes[hard])}, by {votes.hard[hard]:,} of {trees}{tie}. "
        f"Soft vote: {quoted(classes[soft])}, with a mean probability of {votes.soft[soft]:.1%}. "
        f"The row is {quoted(actual)}."
    )


def importance_sentences(found: Importances) -> list[str]:
    table = found.table
    if not table.impurity.any():
        return ["No tree gained anything from a split, so no feature matters."]
    lead = f"{quoted(table.index[0])} gained the most in training."
    if not found.rows:
        lead += " Permutation importance needs test rows: raise the test share in the sidebar."
    elif table.permutation.max() <= 0:
        lead += " No feature lowers the test score when it alone is shuffled."
    else:
        lead += f" Shuffling {quoted(table.permutation.idxmax())} lowers the test score the most."
    idle = table.index[(table.impurity >= 0.05) & (table.permutation <= table.spread)]
    if len(idle):
        lead += f" Used in training, but not missed on test rows: {listed(idle)}."
    flagged = table.warning[table.warning != ""]
    return [lead, *(f"⚠ {quoted(name)} is flagged ({why})." for name, why in flagged.items())]


def majority_sentence(accuracy: float, voters: int) -> str:
    return (
        f"If {voters:,} independent voters are each right {accuracy:.0%} of the time, "
        f"their majority is right {majority_accuracy(accuracy, voters):.1%} of the time."
    )


def committee_sentence(found: Committees, task: str) -> str:
    count, alone, together = int(found.sizes[-1]), found.reached[0], found.reached[-1]
    if count == 1:
        return "This forest has one tree, so there is no vote to measure."
    if task == "classification":
        text = (
            f"These trees are right {alone:.1%} of the time alone. {count:,} independent ones "
            f"would reach {majority_accuracy(alone, count):.1%}; these reach {together:.1%}."
        )
    else:
        text = (
            f"One tree's mean squared error is {number_text(alone)}. With independent errors the "
            f"mean of {count:,} would have {number_text(alone / count)}; "
            f"this one has {number_text(together)}."
        )
    if math.isnan(found.correlation):
        return text
    return f"{text} Two trees' errors have a correlation of {found.correlation:.2f} on average."


def recipe(forest: ForestModel) -> tuple[str, str]:
    """How each tree gets its rows, and its features."""
    draws, total = int(forest.draws(0).sum()), forest.n_features_in_
    rows = f"all {draws:,}" if draws == forest.n_rows_ else f"{draws:,} without replacement"
    if forest.bootstrap:
        rows = f"{counted(draws, 'draw')} with replacement"
    allowed = len(forest.allowed_features(0))
    tried = feature_count(forest.get_params()["max_features"], allowed)
    limits = [f"{allowed:,} of {total:,} for each tree"] * (allowed < total)
    limits += [f"{tried:,} of {allowed:,} at each node"] * (tried < allowed)
    return rows, ", ".join(limits) or f"all {total:,}"


def ensembles_sentence(test: "pd.Series[float]", problem: Problem) -> str:
    """`test` has the single tree's score, and then each ensemble's."""
    if test.isna().all():
        return "With no test rows, only the out-of-bag scores say how the ensembles do on new rows."
    single, others, rows = test.iloc[0], test.iloc[1:], len(problem.y_test)
    best = others.index[others == others.max()]
    names = "every ensemble" if len(best) == len(others) else ", ".join(best).lower()
    text = (
        f"On {counted(rows, 'test row')} the single tree scores {score_text(problem.task, single)}"
        f". The best ensemble score is {score_text(problem.task, others.max())} ({names})."
    )
    if problem.task == "classification":
        ahead = round((others.max() - single) * rows)
        lead = f"{counted(abs(ahead), 'row')} {'better' if ahead > 0 else 'worse'}"
        text += f" That is {lead if ahead else 'no better'}."
    return text
