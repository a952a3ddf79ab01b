"""From a table and the user's choices to the rows that a model trains and is tested on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from pandas.api import types

from treeviz.data.cells.text import text_of
from treeviz.data.errors import DataError
from treeviz.data.screening import guess_target, unfit_features
from treeviz.data.split import Mask, ordered_split, random_split, stratified_split
from treeviz.data.target import (
    TASKS,
    Task,
    add_noise,
    as_amounts,
    as_classes,
    check_class_count,
    infer_task,
)
from treeviz.data.wording import counted, listed, quoted

Split = Literal["stratified", "random", "order"]
SPLITS: tuple[Split, ...] = ("stratified", "random", "order")


@dataclass(frozen=True)
class Choices:
    """What to predict, from what, and on which rows. None means "decide for me"."""

    target: str | None = None
    features: tuple[str, ...] | None = None
    left_out: tuple[str, ...] = ()  # exceptions to `features`, so that a wide table needs no list
    put_back: tuple[str, ...] = ()
    as_labels: tuple[str, ...] = ()  # columns whose numbers are to be taken for categories
    task: Task | None = None
    classes: tuple[Any, ...] | None = None  # keep only these: labels, or the labels as text
    complete_rows: bool = False  # keep only rows with no blank in any column of the table
    test_share: float = 0.25
    split: Split = "stratified"
    order_by: str | None = None  # what an "order" split follows; None is the rows' own order
    seed: int = 0
    label_noise: float = 0.0  # the share of training targets to spoil


@dataclass(frozen=True, eq=False)
class Problem:
    """Features and target, in the table's order and with its index."""

    X: pd.DataFrame
    y: pd.Series
    task: Task
    is_train: Mask
    is_noisy: Mask
    notes: tuple[str, ...] = ()
    feature_notes: tuple[str, ...] = ()  # those of the notes that are about columns, not rows

    @cached_property
    def X_train(self) -> pd.DataFrame:
        return self.X[self.is_train]

    @cached_property
    def y_train(self) -> pd.Series:
        return self.y[self.is_train]

    @cached_property
    def X_test(self) -> pd.DataFrame:
        return self.X[~self.is_train]

    @cached_property
    def y_test(self) -> pd.Series:
        return self.y[~self.is_train]


def prepare(frame: pd.DataFrame, choices: Choices | None = None) -> Problem:
    """Apply the choices to a table. The result's notes say what was left out or changed."""
    choices = choices or Choices()
    _check_choices(choices)
    _check_table(frame, choices)
    frame = with_labels(frame, choices.as_labels)
    notes: list[str] = []
    target = guess_target(frame) if choices.target is None else choices.target
    task = choices.task or infer_task(frame[target])
    features = _features(frame, target, choices, notes)
    feature_notes = tuple(notes)
    frame = _usable_rows(frame, target, choices.complete_rows, notes)
    _check_finite(frame[[*features, target]])
    if task == "regression":
        y = as_amounts(frame[target])
    else:
        frame = _rows_of_classes(frame, target, choices.classes, notes)
        y = as_classes(frame[target])
        check_class_count(y)
    if y.nunique() == 1:
        notes.append(f"Every row has the same {quoted(target)}, so there is nothing to split.")
    is_train = _split(frame, y, task, choices, notes)
    y, is_noisy = add_noise(y, task, is_train, choices.label_noise, choices.seed)
    if is_noisy.any():
        notes.append(f"Added noise to the target of {counted(is_noisy.sum(), 'training row')}.")
    return Problem(frame[features], y, task, is_train, is_noisy, tuple(notes), feature_notes)


def with_labels(frame: pd.DataFrame, names: Iterable[str]) -> pd.DataFrame:
    """The table with the numbers of some columns as labels."""
    frame = frame.copy(deep=False)
    for name in frame.columns.intersection(list(names)):
        frame[name] = frame[name].astype("category").cat.rename_categories(text_of)
    return frame


def _check_choices(choices: Choices) -> None:
    if not 0 <= choices.test_share < 1:
        raise DataError(f"test_share must be at least 0 and below 1, not {choices.test_share}.")
    if not 0 <= choices.label_noise <= 1:
        raise DataError(f"label_noise must be between 0 and 1, not {choices.label_noise}.")
    if not 0 <= choices.seed < 2**32:
        raise DataError(f"seed must be between 0 and {2**32 - 1}, not {choices.seed}.")
    if choices.split not in SPLITS:
        raise DataError(f"split must be one of {listed(SPLITS)}, not {quoted(choices.split)}.")
    if choices.task not in (None, *TASKS):
        raise DataError(f"task must be one of {listed(TASKS)}, not {quoted(choices.task)}.")


def _check_table(frame: pd.DataFrame, choices: Choices) -> None:
    if frame.shape[1] < 2:
        raise DataError(
            "A tree needs a target and at least one feature, and the table has "
            f"{counted(frame.shape[1], 'column')}."
        )
    if len(frame) < 2:
        raise DataError(f"A tree needs at least 2 rows, and the table has {len(frame)}.")
    if frame.columns.has_duplicates:
        repeated = frame.columns[frame.columns.duplicated()]
        raise DataError(f"More than one column is named {listed(repeated)}.")
    named = [choices.target, choices.order_by, *(choices.features or ())]
    if unknown := [name for name in named if name is not None and name not in frame.columns]:
        raise DataError(
            f"The table has no column {listed(unknown)}. It has {listed(frame.columns, most=20)}."
        )


def _check_finite(frame: pd.DataFrame) -> None:
    for name, column in frame.select_dtypes("floating").items():
        if count := np.isinf(column).sum():
            raise DataError(
                f"{quoted(name)} is infinite in {counted(count, 'row')}. "
                "Leave the column out, or make those values missing."
            )


def _features(frame: pd.DataFrame, target: str, choices: Choices, notes: list[str]) -> list[str]:
    left_out = {target, *choices.left_out}
    others = [name for name in frame.columns if name not in left_out]
    if choices.features is None:
        features = _fit_features(frame[others], choices.put_back, notes)
    else:
        chosen = dict.fromkeys((*choices.features, *choices.put_back))
        features = [name for name in chosen if name in frame.columns and name not in left_out]
    if not features:
        raise DataError("Choose at least one feature other than the target.")
    return features


def _fit_features(columns: pd.DataFrame, put_back: tuple[str, ...], notes: list[str]) -> list[str]:
    unfit = {name: why for name, why in unfit_features(columns).items() if name not in put_back}
    if len(unfit) == columns.shape[1]:
        notes.extend(
            f"Used {quoted(name)} for want of a better feature ({reason})."
            for name, reason in unfit.items()
        )
        return list(columns)
    notes.extend(f"Left out {quoted(name)} ({reason})." for name, reason in unfit.items())
    return [name for name in columns if name not in unfit]


def _usable_rows(
    frame: pd.DataFrame, target: str, complete_rows: bool, notes: list[str]
) -> pd.DataFrame:
    frame = _keep(frame, frame[target].notna(), f"with no {quoted(target)}", notes)
    if complete_rows:
        frame = _keep(frame, frame.notna().all(axis="columns"), "with a blank", notes)
    return frame


def _rows_of_classes(
    frame: pd.DataFrame, target: str, classes: Iterable[Any] | None, notes: list[str]
) -> pd.DataFrame:
    if classes is None:
        return frame
    labels = as_classes(frame[target])
    as_text = set(map(str, classes))
    wanted = [label for label in labels.unique() if str(label) in as_text]
    is_wanted = labels.isin(wanted) | frame[target].isin(list(classes))
    return _keep(frame, is_wanted, "outside the chosen classes", notes)


def _keep(frame: pd.DataFrame, kept: pd.Series, others: str, notes: list[str]) -> pd.DataFrame:
    """Keep some rows, and count the others in the notes."""
    if kept.all():
        return frame
    if kept.sum() < 2:
        raise DataError(
            f"A tree needs at least 2 rows, and leaving out those {others} leaves {kept.sum()}."
        )
    notes.append(f"Left out {counted((~kept).sum(), 'row')} {others}.")
    return frame[kept]


def _split(
    frame: pd.DataFrame, y: pd.Series, task: Task, choices: Choices, notes: list[str]
) -> Mask:
    if choices.split == "order":
        is_train = ordered_split(_order_keys(frame, choices.order_by, notes), choices.test_share)
    elif choices.split == "stratified" and task == "classification":
        is_train = stratified_split(y, choices.test_share, choices.seed)
    else:
        is_train = random_split(len(y), choices.test_share, choices.seed)
    if task == "classification" and choices.test_share > 0:
        trained, tested = set(y[is_train].unique()), set(y[~is_train].unique())
        if untested := sorted(trained - tested):
            notes.append(f"Every row of {listed(untested)} stays in training, so none is tested.")
        if untrained := sorted(tested - trained):
            notes.append(f"No row of {listed(untrained)} is in training, so none is predicted.")
    return is_train


def _order_keys(frame: pd.DataFrame, order_by: str | None, notes: list[str]) -> pd.Series:
    if order_by is None:
        return pd.Series(np.arange(len(frame)))
    keys = frame[order_by]
    if not (types.is_numeric_dtype(keys) or types.is_datetime64_any_dtype(keys)):
        raise DataError(f"A split can follow dates or numbers, and {quoted(order_by)} is neither.")
    if blanks := keys.isna().sum():
        notes.append(f"Kept {counted(blanks, 'row')} with no {quoted(order_by)} in training.")
    return keys
