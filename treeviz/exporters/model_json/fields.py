"""Typed values out of parsed JSON. Whatever does not fit is refused by name."""

import datetime
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from treeviz.engine.nodes import Flags, Floats, Ints

LARGEST_COUNT = 2**31 - 1  # the engine counts in 32 bits


class ModelFileError(ValueError):
    """A file is not a model that can be loaded."""


@dataclass(frozen=True)
class Fields:
    """A JSON object, and where it is in the file."""

    content: Any
    where: str = ""

    def require(self, holds: Any, name: str, problem: str) -> None:
        if not np.all(holds):
            raise ModelFileError(f"The model file is damaged: {self.where}{name} {problem}.")

    def get(self, name: str, *types: type) -> Any:
        self.require(isinstance(self.content, dict) and name in self.content, name, "is missing")
        self.require(type(self.content[name]) in types, name, "is of the wrong type")
        return self.content[name]

    def part(self, name: str) -> "Fields":
        return Fields(self.get(name, dict), f"{self.where}{name}.")

    def parts(self, name: str) -> list["Fields"]:
        found = enumerate(self.items(name, None, dict))
        return [Fields(item, f"{self.where}{name}[{place}].") for place, item in found]

    def choice(self, name: str, options: Any) -> Any:
        value = self.get(name, str)
        self.require(value in options, name, f"must be one of {', '.join(options)}")
        return value

    def items(self, name: str, length: int | None, *types: type) -> list[Any]:
        values = self.get(name, list)
        problem = f"has {len(values):,} entries instead of {length}"
        self.require(length in (None, len(values)), name, problem)
        self.require(set(map(type, values)) <= set(types), name, "has an entry of the wrong type")
        return list(values)

    def flags(self, name: str, length: int) -> Flags:
        return np.array(self.items(name, length, bool), np.bool_)

    def counts(self, name: str, length: int | None, nullable: bool = False) -> Ints:
        """Whole numbers from 0, with -1 for null."""
        values = self.items(name, length, int, *[type(None)] * nullable)
        fits = all(value is None or 0 <= value <= LARGEST_COUNT for value in values)
        self.require(fits, name, "has a number out of range")
        return np.array([-1 if value is None else value for value in values], np.int64)

    def numbers(self, name: str, length: int | None, nullable: bool = False) -> Floats:
        """Finite numbers, with NaN for null."""
        values = self.items(name, length, int, float, *[type(None)] * nullable)
        try:
            numbers = np.array(values, np.float64)
        except OverflowError:
            numbers = np.array([np.inf])
        self.require(~np.isinf(numbers), name, "has a number out of range")
        return numbers

    def flattened(self, name: str, length: int) -> tuple["Fields", Ints]:
        """A list of lists joined end to end under the same name, and the length of each."""
        lists = self.items(name, length, list)
        joined = Fields({name: [item for one in lists for item in one]}, self.where)
        return joined, np.array([len(one) for one in lists], np.int64)

    def label(self, name: str, written: Any) -> Any:
        try:
            return _label_from(written)
        except (ValueError, TypeError, KeyError, OverflowError):
            self.require(False, name, "has a label that cannot be read")

    def labels(self, name: str) -> list[Any]:
        labels = [self.label(name, written) for written in self.get(name, list)]
        self.require(len(set(labels)) == len(labels), name, "has a label twice")
        return labels


def or_null(values: Any, present: Any) -> list[Any]:
    """An array as a list, with None where it is not `present`."""
    return list(np.where(present, np.asarray(values).astype(object), np.array(None)).tolist())


def label_json(label: Any) -> Any:
    """A label as JSON. The types that JSON lacks become an object of one key."""
    if isinstance(label, np.datetime64 | datetime.datetime):
        return {"timestamp": pd.Timestamp(label).isoformat()}
    if isinstance(label, datetime.date):
        return {"date": label.isoformat()}
    if isinstance(label, datetime.time):
        return {"time": label.isoformat()}
    if isinstance(label, pd.Period):
        return {"period": [label.ordinal, label.freqstr]}
    if isinstance(label, pd.Interval):
        return {"interval": [label_json(label.left), label_json(label.right), label.closed]}
    value = label.item() if isinstance(label, np.generic) else label
    if isinstance(value, float) and math.isinf(value):
        return {"infinity": int(math.copysign(1, value))}
    if type(value) not in (str, int, float, bool):
        kind = type(label).__name__
        raise ValueError(f"A model file cannot hold {label!r}, a {kind}. Convert it to text first.")
    return value


def _label_from(written: Any) -> Any:
    if type(written) in (str, int, float, bool):
        return written
    ((kind, value),) = dict(written).items()
    readers: dict[str, Any] = {
        "timestamp": lambda: pd.Timestamp(pd.to_datetime([value], format="ISO8601")[0]),
        "date": lambda: datetime.date.fromisoformat(value),
        "time": lambda: datetime.time.fromisoformat(value),
        "period": lambda: _period(*value),
        "interval": lambda: _interval(*value),
        "infinity": lambda: {1: math.inf, -1: -math.inf}[value],
    }
    if pd.isna(label := readers[kind]()):
        raise ValueError("A label cannot be missing.")
    return label


def _period(ordinal: int, frequency: str) -> pd.Period:
    return pd.Period(ordinal=ordinal, freq=frequency)


def _interval(left: Any, right: Any, closed: Any) -> Any:
    return pd.Interval(_label_from(left), _label_from(right), closed)
