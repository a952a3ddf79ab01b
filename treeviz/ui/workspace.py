"""The table, problem and models that the visitor's settings stand for."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import streamlit as st

from treeviz.analysis.regions import View, default_view
from treeviz.data.datasets import DATASETS, Dataset, load_dataset
from treeviz.data.errors import DataError
from treeviz.data.problem import Choices, Problem, prepare
from treeviz.data.schema import Column
from treeviz.data.table import Table
from treeviz.models.forests import RandomForestClassifier, RandomForestRegressor
from treeviz.models.trees import DecisionTreeClassifier, DecisionTreeRegressor, TreeModel
from treeviz.ui import holding, parameters, state
from treeviz.ui.cache import cached
from treeviz.ui.limits import check_work
from treeviz.ui.settings import Settings

T = TypeVar("T")

_SAMPLE_ROWS = 5000
_LAST_SECOND = 253_402_300_800  # of the year 9999


def current() -> "Workspace":
    """The visitor's workspace. Each part is computed when first used, and may raise ValueError."""
    settings = state.settings()
    return Workspace(settings, _table(settings))


def _table(settings: Settings) -> Table:
    if settings.data not in DATASETS:
        if (table := state.upload()) is None:
            raise DataError("Bring a table on the Data page first.")
        return table
    shape = (settings.size, settings.noise, settings.data_seed)
    key = ("table", settings.data, shape if DATASETS[settings.data].generated else None)
    return _remember(key, lambda: load_dataset(settings.data, *shape), "Loading the table…")


@dataclass(frozen=True)
class Workspace:
    """Its results are shared between visitors with the same table and settings: never edit them.

    `replace(work, settings=...)` gives the results of other settings on the same table.
    """

    settings: Settings
    table: Table

    @property
    def dataset(self) -> Dataset | None:
        """None for the visitor's own table."""
        return DATASETS.get(self.settings.data)

    @property
    def choices(self) -> Choices:
        return parameters.choices(self.settings)

    @cached_property
    def full_problem(self) -> Problem:
        """With all the chosen features, even where the model trains on the plotted ones."""
        return _remember(
            ("full problem", *self._rows_key),
            lambda: _with_parts(prepare(self.table.frame, self.choices)),
            "Preparing the rows…",
        )

    @cached_property
    def plotted(self) -> tuple[str, ...]:
        """The one or two features on the axes."""
        features = self.full_problem.X.columns
        wanted = self.settings.plot or (self.dataset.plotted if self.dataset else ())
        usable = tuple(name for name in wanted if name in features)[:2]
        if usable and len(usable) == len(wanted):
            return usable
        ranked = cached(("ranked", *self._rows_key), lambda: _most_useful(self.full_problem))
        return tuple(dict.fromkeys([*usable, *ranked]))[:2]

    @cached_property
    def problem(self) -> Problem:
        """What the models train and are tested on."""
        full = self.full_problem
        if not self.settings.train_on_plot:
            return full
        return _remember(
            ("problem", *self.key),
            lambda: _with_parts(replace(full, X=full.X[list(self.plotted)])),
            "Preparing the rows…",
        )

    @cached_property
    def view(self) -> View:
        x, *rest = self.plotted
        others = self.problem.X.columns.difference(self.plotted)
        held = [(self.column(name), code) for name, code in self.settings.held if name in others]
        values = [(column.name, column.decode(code)) for column, code in held if _has(column, code)]
        return View(x, rest[0] if rest else None, tuple(values))

    def column(self, name: str) -> Column:
        """A feature as the models see it. The held values in the settings are its codes."""
        return Column.of(name, self.problem.X_train[name])

    @property
    def key(self) -> tuple[Hashable, ...]:
        """Identifies `problem`."""
        return (*self._rows_key, self.plotted if self.settings.train_on_plot else None)

    @property
    def tree_parameters(self) -> dict[str, Any]:
        return parameters.tree_parameters(self.settings, self.problem)

    @property
    def forest_parameters(self) -> dict[str, Any]:
        return parameters.forest_parameters(self.settings, self.problem)

    def new_tree(self, **overrides: Any) -> TreeModel:
        """An unfitted tree with the current settings."""
        return _TREES[self.problem.task](**self.tree_parameters | overrides)

    @cached_property
    def tree(self) -> TreeModel:
        return self.fitted(self.new_tree())

    def new_forest(self, **overrides: Any) -> Any:
        """An unfitted forest with the current settings."""
        return _FORESTS[self.problem.task](**self.forest_parameters | overrides)

    @cached_property
    def forest(self) -> Any:
        return self.fitted(self.new_forest(), "Growing the forest…")

    @property
    def model(self) -> Any:
        """The tree or the forest, as the `model` setting says."""
        return self.forest if self.settings.model == "forest" else self.tree

    def fitted(self, model: Any, doing: str = "Growing the tree…") -> Any:
        """The model, or an equal one from the cache, fitted on the training rows."""
        X, y, chosen = self.problem.X_train, self.problem.y_train, model.get_params()
        check_work(len(X), X.shape[1], chosen["max_depth"], trees=chosen.get("n_estimators", 1))
        return self.cached(
            type(model).__name__, model, compute=lambda: model.fit(X, y), doing=doing
        )

    def cached(
        self, name: str, *depends_on: Any, compute: Callable[[], T], doing: str = "Working…"
    ) -> T:
        """A page's own result on `problem`. It depends on hashable values, and on estimators."""
        parts = (_identity(part) for part in depends_on)
        return _remember((name, *self.key, *parts), compute, doing)

    @property
    def _rows_key(self) -> tuple[Hashable, ...]:
        return self.table.digest, self.choices


_TREES: dict[str, type[TreeModel]] = {
    "classification": DecisionTreeClassifier,
    "regression": DecisionTreeRegressor,
}
_FORESTS = {"classification": RandomForestClassifier, "regression": RandomForestRegressor}


def _remember(key: tuple[Hashable, ...], compute: Callable[[], T], doing: str) -> T:
    # The visitor keeps their latest result of each name, however full the shared cache is.
    slot = f"latest {key[0]}"
    latest = holding.held(slot)
    if latest is None or latest[0] != key:
        with st.spinner(doing, show_time=True):
            latest = st.session_state[slot] = key, cached(key, compute)
    return latest[1]


def _identity(part: Any) -> Hashable:
    if hasattr(part, "get_params"):
        # As text, because a count of 1 and a share of 1.0 are equal in Python.
        return type(part).__qualname__, repr(part.get_params())
    return part


def _with_parts(problem: Problem) -> Problem:
    """Cut the training and test parts now, so that the cache counts their bytes."""
    _ = problem.X_train, problem.y_train, problem.X_test, problem.y_test
    return problem


def _has(column: Column, code: float) -> bool:
    if column.is_categorical:
        return 0 <= code < len(column.levels)
    return column.kind == "number" or abs(code) < _LAST_SECOND


def _most_useful(problem: Problem) -> list[str]:
    """The two features that a small tree uses most: no setting of the model moves this choice."""
    every = max(1, len(problem.y_train) // _SAMPLE_ROWS)
    probe = _TREES[problem.task](max_depth=3)
    probe.fit(problem.X_train.iloc[::every], problem.y_train.iloc[::every])
    return default_view(probe).plotted
