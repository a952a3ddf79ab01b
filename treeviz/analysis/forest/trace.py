"""A forest's scores as its trees are added one by one, from a single pass over them."""

import math
from dataclasses import dataclass

import numpy as np

from treeviz.analysis.scores import score
from treeviz.data.problem import Problem
from treeviz.engine.nodes import Flags, Floats, Ints
from treeviz.models.forests import ForestModel


@dataclass(frozen=True, eq=False)
class Trace:
    """Entry k is about the first k + 1 trees. A score is NaN where there are no rows for it."""

    train: Floats
    test: Floats
    out_of_bag: Floats
    out_of_bag_rows: Ints  # the training rows that at least one of those trees left out
    member_train: Floats  # of tree k alone
    member_test: Floats
    wrong: Flags  # trees by watched rows: whether they are misclassified
    member_wrong: Flags


def trace(forest: ForestModel, problem: Problem, watched: Ints | None = None) -> Trace:
    """`watched` are positions in the problem."""
    encoded, target = forest.encode(problem.X), forest.encode_target(problem.y)
    train, test = np.flatnonzero(problem.is_train), np.flatnonzero(~problem.is_train)
    watched = train[:0] if watched is None else watched
    total = np.zeros((len(target), forest.estimators_[0].tree_.value.shape[1]))
    unseen_total, unseen_voters = np.zeros_like(total), np.zeros(len(target))

    def answers(values: Floats) -> np.ndarray:
        if problem.task != "classification":
            return values[:, 0]
        # numpy's argmax is slow over so short an axis.
        return values[:, 1] > values[:, 0] if values.shape[1] == 2 else values.argmax(axis=1)

    def scored(predicted: np.ndarray, rows: Ints) -> float:
        return score(problem.task, target[rows], predicted[rows])

    steps, left_out = [], np.zeros(len(target), np.bool_)
    for number, member in enumerate(forest.estimators_):
        votes = forest.votes(member, encoded)
        total += votes
        left_out[train] = forest.draws(number) == 0
        unseen_total += votes * left_out[:, None]
        unseen_voters += left_out
        covered = np.flatnonzero(unseen_voters)
        alone, together = answers(votes), answers(total / (number + 1))
        unseen = answers(unseen_total / unseen_voters.clip(1)[:, None])
        has_score = problem.task == "classification" or len(covered) > 1
        steps.append(
            {
                "train": scored(together, train),
                "test": scored(together, test),
                "out_of_bag": scored(unseen, covered) if has_score else math.nan,
                "out_of_bag_rows": len(covered),
                "member_train": scored(alone, train),
                "member_test": scored(alone, test),
                "wrong": together[watched] != target[watched],
                "member_wrong": alone[watched] != target[watched],
            }
        )
    return Trace(**{name: np.array([step[name] for step in steps]) for name in steps[0]})
