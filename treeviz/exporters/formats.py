"""`export`: a fitted model in any of the formats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from treeviz.analysis.regions import View
from treeviz.data.errors import DataError
from treeviz.data.problem import Problem
from treeviz.data.table import Note
from treeviz.engine.nodes import Floats
from treeviz.engine.tree import ReplayOrder
from treeviz.exporters.files import sheet_text, write_whole
from treeviz.exporters.html import player_html, problem_of
from treeviz.exporters.model_file import model_json
from treeviz.exporters.python_module import python_module
from treeviz.exporters.sql.expression import sql_expression
from treeviz.exporters.text import outline, rules
from treeviz.figures.tree import tree_dot, tree_picture
from treeviz.models.forests import ForestModel
from treeviz.models.from_sklearn import as_tree_model


@dataclass(frozen=True)
class Subject:
    """A tree or a forest, with whatever else is known that some format can use."""

    model: Any
    problem: Problem | None = None
    notes: Sequence[Note] | None = None  # of the file that it was trained on
    view: View | None = None
    order: ReplayOrder = "best"
    include_rows: bool = True
    X: Any = None  # rows without a target, in place of a problem

    @property
    def encoded(self) -> Floats | None:
        rows = self.X if self.problem is None else self.problem.X
        return None if rows is None else self.model.encode(rows)


class Format(NamedTuple):
    ending: str
    mime: str
    write: Callable[[Subject], str | bytes]
    takes_forests: bool = False


def _picture(kind: Literal["svg", "png", "pdf"]) -> Callable[[Subject], bytes]:
    return lambda it: tree_picture(it.model, kind, it.encoded)


def _rules(it: Subject) -> str:
    if (rows := it.problem) is None:
        return sheet_text(rules(it.model))
    return sheet_text(rules(it.model, (rows.X_train, rows.y_train), (rows.X_test, rows.y_test)))


def _html(it: Subject) -> str:
    return player_html(it.model, it.problem, it.view, order=it.order, include_rows=it.include_rows)


FORMATS = {
    "text": Format(".txt", "text/plain", lambda it: outline(it.model), takes_forests=True),
    "rules": Format(".csv", "text/csv", _rules, takes_forests=True),
    "dot": Format(".dot", "text/vnd.graphviz", lambda it: tree_dot(it.model, it.encoded)),
    "svg": Format(".svg", "image/svg+xml", lambda it: _picture("svg")(it).decode()),
    "png": Format(".png", "image/png", _picture("png")),
    "pdf": Format(".pdf", "application/pdf", _picture("pdf")),
    "sql": Format(".sql", "application/sql", lambda it: sql_expression(it.model, it.notes)),
    "python": Format(".py", "text/x-python", lambda it: python_module(it.model, it.notes)),
    "json": Format(
        ".json", "application/json", lambda it: model_json(it.model, it.notes), takes_forests=True
    ),
    "html": Format(".html", "text/html", _html),
}


def export(
    model: Any,
    format: str | None = None,
    *,
    X: Any = None,
    y: Any = None,
    path: str | Path | None = None,
    X_test: Any = None,
    y_test: Any = None,
    notes: Sequence[Note] | None = None,
    include_rows: bool = True,
) -> str | bytes:
    """A fitted tree or forest, or a scikit-learn tree, as text (bytes for png and pdf).

    format: text, rules, dot, svg, png, pdf, sql, python, json or html. A forest has text, rules
        and json. Without a format, the ending of `path` decides.
    path: also write the result there, whole or not at all.
    X, y, X_test, y_test: rows that rules are scored on and that html plots. With X, a picture
        shortens its thresholds.
    notes: `read_table(...).notes` of the training file. With them, sql, python and a saved model
        take cells as that file spells them. A model fitted on `.frame` has them already.
    include_rows: False leaves the plotted rows out of html.
    """
    if isinstance(model, ForestModel):
        check_is_fitted(model)
    else:
        model = as_tree_model(model)
    chosen = choose_format(format, path, isinstance(model, ForestModel))
    problem = None
    if chosen in (FORMATS["rules"], FORMATS["html"]):
        problem = _joined(problem_of(model, X, y), problem_of(model, X_test, y_test))
    notes = model.reading_notes_ if notes is None else notes
    content = chosen.write(Subject(model, problem, notes, include_rows=include_rows, X=X))
    if path is not None:
        write_whole(path, content)
    return content


def choose_format(name: str | None, path: str | Path | None, is_forest: bool) -> Format:
    """The named format, or else the one that the path ends in."""
    if name is None and path is not None:
        by_ending = {format.ending: key for key, format in FORMATS.items()}
        if (name := by_ending.get(Path(path).suffix.lower())) is None:
            raise DataError(f"The name {path} must end in one of {' '.join(by_ending)}")
    if name not in FORMATS:
        raise DataError(f"format must be one of {', '.join(FORMATS)}. Got {name!r} instead.")
    if is_forest and not FORMATS[name].takes_forests:
        usable = ", ".join(key for key, format in FORMATS.items() if format.takes_forests)
        raise DataError(f"{name} is for a single tree. A forest can be exported as {usable}.")
    return FORMATS[name]


def _joined(train: Problem | None, test: Problem | None) -> Problem | None:
    if test is None:
        return train
    if train is None:
        raise DataError("X_test and y_test need X and y, the training rows.")
    is_train = np.append(train.is_train, ~test.is_train)
    return replace(
        train,
        X=pd.concat([train.X, test.X], ignore_index=True),
        y=pd.concat([train.y, test.y], ignore_index=True),
        is_train=is_train,
        is_noisy=np.zeros_like(is_train),
    )
