"""The decimal mark and the order of dates: a file's habits, which one column may not show."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from treeviz.data.cells import dates, numbers
from treeviz.data.cells.text import VALUE_MARKS, as_text
from treeviz.data.table import Note

_TESTS: dict[str, tuple[Callable[[pd.Series], pd.Series], Callable[[pd.Series], Any]]] = {
    "decimal": (numbers.is_number, numbers.decimal_shown),
    "day_first": (dates.is_date, dates.day_first_shown),
}


@dataclass
class Habits:
    """What an earlier table's columns showed, and what this file's show between them."""

    cells: pd.DataFrame
    separator: str | None = None
    earlier: Sequence[Note] = ()
    known: Collection[str] = ()  # the earlier table's columns

    def of(self, column: Hashable, keyword: str) -> Any:
        """The "decimal" or "day_first" for a column that does not show its own, or None."""
        before = self.before(keyword)
        usual = _only(before.values())
        if not before and keyword == "decimal":
            usual = "."  # a point gets no note
        shown = self._shown[keyword]
        is_resaved = any(
            shown.get(name) not in (None, before.get(name, usual)) for name in self.known
        )
        if column in before and not is_resaved:
            return before[column]
        here = set(shown.values()) - {None}
        return _only(here or before.values())

    def before(self, keyword: str) -> dict[Hashable, Any]:
        return {note.column: note.value for note in self.earlier if note.keyword == keyword}

    @property
    def likely_decimal(self) -> str:
        """For want of any evidence. An earlier table with commas would have left a note."""
        return "," if self.seem_continental and not self.known else "."

    @property
    def seem_continental(self) -> bool:
        """Semicolons go with decimal commas, and both with the day before the month."""
        decimal = self.of("", "decimal")
        return bool(decimal == "," or (decimal is None and self.separator == ";"))

    @cached_property
    def _shown(self) -> dict[str, dict[Hashable, Any]]:
        """By keyword and column. Cells that the file itself typed show no habit."""
        found: dict[str, dict[Hashable, Any]] = {keyword: {} for keyword in _TESTS}
        for name, column in self.cells.iloc[:: len(self.cells) // 1000 + 1].items():
            texts = as_text(column[[isinstance(cell, str) for cell in column]])
            texts = texts[~texts.isin(VALUE_MARKS | {""})]
            for keyword, (fits, shows) in _TESTS.items():
                if fits(texts).sum() > len(texts) / 2:
                    found[keyword][name] = shows(texts)
        return found


def _only(values: Iterable[Any]) -> Any:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None
