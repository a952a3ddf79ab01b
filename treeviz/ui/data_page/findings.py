"""What the Data page works out about a table, kept so that a tick does not repeat the work."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from treeviz.analysis.profile import Profile, profile
from treeviz.data.giveaways import giveaways
from treeviz.data.problem import Problem, with_labels
from treeviz.data.screening import unfit_features
from treeviz.ui.cache import cached
from treeviz.ui.workspace import Workspace

T = TypeVar("T")


def about_table(work: Workspace, what: Hashable, compute: Callable[[], T]) -> T:
    """A result that depends on the table and on `what`, but not on the other choices."""
    return cached(("about table", work.table.digest, work.choices.as_labels, what), compute)


def profiles(work: Workspace) -> dict[str, Profile]:
    def compute() -> dict[str, Profile]:
        frame = with_labels(work.table.frame, work.choices.as_labels)
        return {name: profile(column) for name, column in frame.items()}

    with st.spinner("Looking at the columns…"):
        return about_table(work, "profiles", compute)


def unfit_columns(work: Workspace) -> dict[str, str]:
    return about_table(
        work, "unfit", lambda: unfit_features(with_labels(work.table.frame, work.choices.as_labels))
    )


def giveaways_in_use(work: Workspace, problem: Problem) -> dict[str, str]:
    return {name: why for name, why in all_giveaways(work, problem).items() if name in problem.X}


def all_giveaways(work: Workspace, problem: Problem) -> dict[str, str]:
    """Among all the columns, used or not. A generated set has no column recorded afterwards."""
    if work.dataset and work.dataset.generated:
        return {}
    target, choices = problem.y.name, work.choices

    def compute() -> dict[str, str]:
        rows = work.table.frame.loc[problem.y.index]
        return giveaways(rows.drop(columns=target), rows[target], problem.task)

    what = ("giveaways", target, problem.task, choices.classes, choices.complete_rows)
    return about_table(work, what, compute)
