"""How a table's columns become the matrix of floats that the engine reads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype
from sklearn.utils import check_array

from treeviz.data.errors import DataError

Kind: TypeAlias = Literal["number", "category", "boolean", "date"]
Floats: TypeAlias = NDArray[np.float64]

UNSEEN = -1  # the code of a category that is not among a column's levels

_KINDS: dict[str, Kind] = {
    "boolean": "boolean",
    **dict.fromkeys(("datetime64", "datetime", "date"), "date"),
    **dict.fromkeys(("floating", "integer", "mixed-integer-float", "decimal", "empty"), "number"),
    **dict.fromkeys(("timedelta64", "timedelta", "complex"), "number"),
}


def natural_order(labels: Iterable[Any]) -> list[Any]:
    """Sorted as people sort: 2 before 10, also inside text."""

    def key(label: Any) -> tuple[Any, ...]:
        if isinstance(label, Real):
            return 0, label
        parts = re.split(r"([0-9]{1,30})", str(label).casefold())
        return 1, [int(part) if i % 2 else part for i, part in enumerate(parts)], str(label)

    return sorted(labels, key=key)


@dataclass(frozen=True)
class Column:
    """One feature. A category's code is its place in `levels`; a date is seconds since 1970."""

    name: str
    kind: Kind = "number"
    levels: tuple[Any, ...] = ()

    @classmethod
    def of(cls, name: str, values: "pd.Series[Any]") -> "Column":
        kind = _KINDS.get(infer_dtype(values, skipna=True), "category")
        if kind == "boolean":
            return cls(name, kind, (False, True))
        if kind != "category":
            return cls(name, kind)
        try:
            places, distinct = _factorized(values)
        except TypeError as error:
            raise TypeError(
                f"Column {name!r}: each argument must be a string or a number."
            ) from error
        levels = [distinct[place] for place in np.flatnonzero(np.bincount(places + 1)[1:])]
        is_ordered = isinstance(values.dtype, pd.CategoricalDtype) and values.dtype.ordered
        return cls(name, kind, tuple(levels if is_ordered else natural_order(levels)))

    @property
    def is_categorical(self) -> bool:
        return self.kind in ("category", "boolean")

    @cached_property
    def _codes(self) -> dict[Any, int]:
        return {level: code for code, level in enumerate(self.levels)}

    def encode(self, values: Any) -> Floats:
        """Values as floats, with NaN for missing."""
        series = values if isinstance(values, pd.Series) else pd.Series(values)
        if self.is_categorical:
            places, distinct = _factorized(series)
            codes = [self._codes.get(value, UNSEEN) for value in distinct]
            return np.array([*codes, np.nan])[places]
        try:
            return _seconds(series) if self.kind == "date" else _numbers(series)
        except (ValueError, TypeError) as error:
            raise DataError(f"Column {self.name!r} must hold {self.kind}s: {error}") from error

    def decode(self, code: float) -> Any:
        """The value that a float stands for; None for a missing or an unseen one."""
        if np.isnan(code) or (self.is_categorical and code == UNSEEN):
            return None
        if self.is_categorical:
            return self.levels[int(code)]
        if self.kind == "date":
            return pd.Timestamp(np.datetime64(round(code * 1e6), "us"))
        return float(code)


def _factorized(series: "pd.Series[Any]") -> tuple[NDArray[np.intp], list[Any]]:
    """Each value's place in a list of the distinct ones, or -1 if it is missing."""
    array = series.array
    is_coded = isinstance(array, pd.Categorical)
    places, distinct = (array.codes, array.categories) if is_coded else array.factorize()
    return places.astype(np.intp, copy=False), distinct.tolist()


def _numbers(series: "pd.Series[Any]") -> Floats:
    if series.dtype.kind in "cM":
        raise ValueError("Complex data not supported" if series.dtype.kind == "c" else "got dates")
    if infer_dtype(series, skipna=True).startswith("timedelta"):
        series = pd.to_timedelta(series).dt.total_seconds()
    return series.to_numpy(np.float64, na_value=np.nan)


def _seconds(series: "pd.Series[Any]") -> Floats:
    if series.dtype.kind in "iuf" and series.notna().any():
        raise ValueError("got numbers")
    if series.dtype.kind != "M" or series.dt.tz is not None:
        series = pd.to_datetime(series, utc=True, format="ISO8601").dt.tz_localize(None)
    microseconds = series.to_numpy().astype("datetime64[us]")
    return np.where(np.isnat(microseconds), np.nan, microseconds.view(np.int64) / 1e6)


@dataclass(frozen=True)
class Schema:
    """A model's columns. Tables are matched to them by name, and plain arrays by position."""

    columns: tuple[Column, ...]
    has_names: bool = True

    @classmethod
    def of(cls, X: Any) -> "Schema":
        table = as_table(X)
        if isinstance(table, np.ndarray):
            return cls(tuple(Column(f"x{i}") for i in range(table.shape[1])), has_names=False)
        has_names = not table.columns.equals(pd.RangeIndex(table.shape[1]))
        names = [str(name) if has_names else f"x{name}" for name in table.columns]
        _refuse_repeats(names)
        columns = (
            Column(name) if _is_plain(dtype) else Column.of(name, table.iloc[:, place])
            for place, (name, dtype) in enumerate(zip(names, table.dtypes, strict=True))
        )
        return cls(tuple(columns), has_names)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @cached_property
    def is_categorical(self) -> NDArray[np.bool_]:
        return np.array([column.is_categorical for column in self.columns])

    @cached_property
    def _all_numbers(self) -> bool:
        return all(column.kind == "number" for column in self.columns)

    def encode(self, X: Any, user: str = "the model") -> Floats:
        """The matrix for the engine. An array of floats is used as it is, without a copy."""
        table = as_table(X)
        if isinstance(table, pd.DataFrame) and self.has_names:
            table = self._by_name(table)
        if table.shape[1] != len(self.columns):
            raise DataError(
                f"X has {table.shape[1]} features, but {user} is expecting "
                f"{len(self.columns)} features as input."
            )
        is_plain = isinstance(table, np.ndarray) or all(map(_is_plain, table.dtypes.tolist()))
        if self._all_numbers and is_plain:
            matrix = np.ascontiguousarray(table, np.float64)
        else:
            items = zip(self.columns, pd.DataFrame(table).items(), strict=True)
            matrix = np.array([column.encode(values) for column, (_, values) in items]).T.copy()
        if np.isinf(matrix).any():
            name = self.names[np.isinf(matrix).any(axis=0).argmax()]
            raise DataError(
                f"Column {name!r} contains infinity. Make those values finite or missing."
            )
        return matrix

    def _by_name(self, table: pd.DataFrame) -> pd.DataFrame:
        names = [str(name) for name in table.columns]
        if names == self.names or table.columns.equals(pd.RangeIndex(len(names))):
            return table
        places = {name: place for place, name in enumerate(names)}
        if absent := [name for name in self.names if name not in places]:
            raise DataError(
                f"The model needs columns that are missing: {', '.join(map(repr, absent))}."
            )
        needed = set(self.names)
        _refuse_repeats([name for name in names if name in needed])
        return table.iloc[:, [places[name] for name in self.names]]


def as_table(X: Any) -> pd.DataFrame | NDArray[Any]:
    """A DataFrame, or a two-dimensional array of numbers, with at least one row and one column."""
    if type(X) is np.ndarray and X.ndim == 2 and X.size and X.dtype.kind in "biuf":
        return X
    if isinstance(X, pd.DataFrame) and X.size:
        return X
    if isinstance(X, pd.DataFrame):
        raise DataError(
            f"X has {len(X)} rows and {X.shape[1]} columns; it needs at least one of each."
        )
    array = check_array(X, dtype=None, ensure_all_finite=False, input_name="X")
    if array.dtype.kind in "biuf":
        return np.asarray(array)
    # Through objects, so that a list that mixes numbers and text keeps its numbers.
    return pd.DataFrame(array if isinstance(X, np.ndarray) else np.array(X, object))


def _is_plain(dtype: object) -> bool:
    """NumPy's own numbers need no look at their column, which takes longer than a small fit."""
    return isinstance(dtype, np.dtype) and dtype.kind in "iuf"


def _refuse_repeats(names: list[str]) -> None:
    if len(set(names)) < len(names):
        repeated = next(name for name in names if names.count(name) > 1)
        raise DataError(f"More than one column is named {repeated!r}.")
