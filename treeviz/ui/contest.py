"""Both libraries' results for the visitor's settings, each computed once and with progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter

import pandas as pd
import streamlit as st

from treeviz.analysis.comparison import Comparison, compare
from treeviz.analysis.contest import Side, disagree, over_seeds, tolerance
from treeviz.analysis.timing import Progress, fit_ours, fit_twin
from treeviz.engine.nodes import Flags
from treeviz.ui import controls
from treeviz.ui.forest import drawing_controls, preset_control, preset_of
from treeviz.ui.limits import check_work
from treeviz.ui.workspace import Workspace

OURS, THEIRS = "treeviz", "scikit-learn"
N_SEEDS = 5
_NOTICEABLE_SECONDS = 0.5


@contextmanager
def _progress_bar(text: str) -> Iterator[Progress]:
    """A bar that appears only if the work is slow. A changed setting stops the work at its next
    report."""
    slot, start = st.empty(), perf_counter()

    def report(share: float) -> None:
        if perf_counter() - start > _NOTICEABLE_SECONDS:
            slot.progress(share, text)

    yield report
    slot.empty()


def forest_menu(work: Workspace) -> None:
    menu = st.popover(preset_of(work.settings), key="compared_forest", on_change="rerun")
    if menu.open:
        with menu:
            preset_control()
            controls.number("n_estimators", step=10)
            drawing_controls(work)


def our_side(work: Workspace) -> Side:
    problem = work.problem
    model = work.new_tree() if work.settings.model == "tree" else work.new_forest()
    chosen = model.get_params()
    check_work(
        len(problem.y_train),
        problem.X.shape[1],
        chosen["max_depth"],
        trees=chosen.get("n_estimators", 1),
    )
    with _progress_bar("treeviz is fitting") as progress:

        def fit() -> Side:
            return Side.of(
                model, fit_ours(model, problem.X_train, problem.y_train, progress), problem
            )

        return work.cached("our side", model, compute=fit, doing="Fitting…")


@dataclass(frozen=True)
class Contest:
    work: Workspace
    ours: Side
    theirs: Side
    comparison: Comparison

    @property
    def sides(self) -> dict[str, Side]:
        return {OURS: self.ours, THEIRS: self.theirs}

    @cached_property
    def differs(self) -> Flags:
        """For each test row, whether the two predictions differ."""
        return disagree(self.ours.predicted, self.theirs.predicted, self._tolerance)

    @property
    def seeds_are_quick(self) -> bool:
        return self.theirs.seconds * N_SEEDS < _NOTICEABLE_SECONDS * 2

    def seeds(self, name: str) -> pd.DataFrame:
        side, problem = self.sides[name], self.work.problem
        with _progress_bar(f"{name}: {N_SEEDS} seeds") as progress:
            return self.work.cached(
                f"seeds of {name}",
                self.ours.model,
                compute=lambda: over_seeds(side, problem, N_SEEDS, self._tolerance, progress),
                doing="Trying other seeds…",
            )

    @property
    def _tolerance(self) -> float:
        return tolerance(self.work.problem, self.ours.model)


def contest_with(work: Workspace, ours: Side, meanwhile: Callable[[], object]) -> Contest:
    """Fit scikit-learn's side. `meanwhile` is called first if there will be a wait."""
    problem = work.problem
    X, y = problem.X_train, problem.y_train
    with _progress_bar("scikit-learn is fitting") as progress:

        def fit() -> tuple[Side, Comparison]:
            if ours.seconds * 20 > _NOTICEABLE_SECONDS:  # it can take 20 times as long as ours
                meanwhile()
            theirs = Side.of(*fit_twin(ours.model, X, y, progress), problem)
            return theirs, compare(ours.model, theirs.model, X, y, problem.X_test)

        found = work.cached("their side", ours.model, compute=fit, doing="Comparing…")
    return Contest(work, ours, *found)
