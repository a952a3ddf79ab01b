"""Names and values as SQL spells them."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import numpy as np

from treeviz.exporters.spelling import plain


def in_list(items: Iterable[str]) -> str:
    return f"({', '.join(items)})"


def name_of(name: str) -> str:
    return quote(name, '"')


def quote(text: str, mark: str = "'") -> str:
    if "\0" in text:
        raise ValueError(f"SQL cannot hold the null character in {text!r}.")
    return mark + text.replace(mark, mark * 2) + mark


def literals(values: Iterable[Any]) -> list[str]:
    """All of one type, as the branches of a CASE and the items of an IN must be."""
    labels = [plain(value) for value in values]
    if any(isinstance(label, str) for label in labels):
        return [quote(str(label)) for label in labels]
    return [double(label) if isinstance(label, float) else str(label).upper() for label in labels]


def double(number: float) -> str:
    """With an exponent, or DuckDB would read a DECIMAL and round it another way."""
    text = repr(float(number))
    # SQLite's parser can miss by a bit when the shortest digits lie almost between two floats.
    if abs(Decimal(text) - Decimal(number)) > Decimal(math.ulp(number)) * Decimal("0.49"):
        text = f"{number:.19g}"
    return text if "e" in text else text.removesuffix(".0") + "e0"


def moment(seconds: float) -> str:
    """The last microsecond that goes left, in full: a shorter spelling of it sorts before it."""
    microseconds = math.floor(Decimal(seconds) * 10**6)
    while (microseconds + 1) / 1e6 <= seconds:
        microseconds += 1
    return quote(str(np.datetime64(microseconds, "us")).replace("T", " "))
