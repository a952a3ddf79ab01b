"""The kinds of setting: how each is named, which values it allows, and how it reads in a link."""

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any


@dataclass(frozen=True)
class Field:
    """A piece of text, such as a column's name. `read` raises ValueError on a bad link."""

    link: str
    label: str = ""
    _: KW_ONLY
    help: str | None = None

    def write(self, value: Any) -> list[str]:
        return [str(value)]

    def read(self, texts: list[str]) -> Any:
        return texts[-1]


@dataclass(frozen=True)
class Names(Field):
    """Several names. The parameter is repeated, since a name may hold any separator."""

    def write(self, value: tuple[str, ...]) -> list[str]:
        return list(map(str, value))

    def read(self, texts: list[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(texts))


@dataclass(frozen=True)
class NamedNumbers(Field):
    """Pairs of a name and a number, each written `name:number`."""

    def write(self, value: tuple[tuple[str, float], ...]) -> list[str]:
        return [f"{name}:{number}" for name, number in value]

    def read(self, texts: list[str]) -> tuple[tuple[str, float], ...]:
        pairs = (text.rsplit(":", 1) for text in texts)
        numbers = {name: float(number) for name, number in pairs}
        if not all(map(math.isfinite, numbers.values())):
            raise ValueError("not finite")
        return tuple(numbers.items())


@dataclass(frozen=True)
class Flag(Field):
    def write(self, value: bool) -> list[str]:
        return ["yes" if value else "no"]

    def read(self, texts: list[str]) -> bool:
        return bool(("no", "yes").index(texts[-1]))


@dataclass(frozen=True)
class Number(Field):
    """A number of the same type as `low`. Where it may be None, `blank` says what that means."""

    _: KW_ONLY
    low: float
    high: float
    step: float = 1
    blank: str | None = None

    def write(self, value: float | None) -> list[str]:
        return [_word(value)]

    def read(self, texts: list[str]) -> float | None:
        if self.blank and texts[-1] == _word(None):
            return None
        number = type(self.low)(texts[-1])
        if not self.low <= number <= self.high:
            raise ValueError("out of range")
        return number


@dataclass(frozen=True)
class Option(Field):
    """One of a few values, each with its label."""

    _: KW_ONLY
    options: Mapping[Any, str]

    def write(self, value: Any) -> list[str]:
        return [_word(value)]

    def read(self, texts: list[str]) -> Any:
        return list(self.options)[[_word(value) for value in self.options].index(texts[-1])]

    def describe(self, value: Any) -> str:
        return self.options[value]


@dataclass(frozen=True)
class Portion(Option):
    """One of the options, or as in scikit-learn any count (an int) or share (a float)."""

    def read(self, texts: list[str]) -> Any:
        if texts[-1] in map(_word, self.options):
            return super().read(texts)
        number = int(texts[-1]) if texts[-1].isdigit() else float(texts[-1])
        if not 0 < number <= (10**9 if isinstance(number, int) else 1):
            raise ValueError("out of range")
        return number

    def describe(self, value: Any) -> str:
        if isinstance(value, int | float):
            return f"{value:,}" if isinstance(value, int) else f"{value:.0%}"
        return super().describe(value)


def _word(value: object) -> str:
    return "none" if value is None else str(value)
