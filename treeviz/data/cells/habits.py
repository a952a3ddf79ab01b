"""The decimal mark and the order of dates: a file's habits, which one column may not show."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import pandas as pd

from treeviz.data.cells import dates, numbers
from treeviz.data.cells.text import VALUE_MARKS, as_text
from treeviz.data.table import Note

T = TypeVar("T")


@dataclass
class Habits:
    """What a file's columns show between them, or failing that, what an earlier table showed."""

    cells: pd.DataFrame
    separator: str | None = None
    earlier: Iterable[Note] = ()

    @cached_property
    def decimal(self) -> str | None:
        return self._shown("decimal", numbers.is_number, numbers.decimal_shown)

    @cached_property
    def day_first(self) -> bool | None:
        return self._shown("day_first", dates.is_date, dates.day_first_shown)

    @property
    def seem_continental(self) -> bool:
        """Semicolons go with decimal commas, and both with the day before the month."""
        return self.decimal == "," or (self.decimal is None and self.separator == ";")

    @cached_property
    def _written(self) -> list[pd.Series]:
        """A sample of each column's text. Cells that the file itself typed show no habit."""
        sample = self.cells.iloc[:: len(self.cells) // 1000 + 1]
        columns = (
            as_text(column[[isinstance(cell, str) for cell in column]])
            for _, column in sample.items()
        )
        return [texts[~texts.isin(VALUE_MARKS | {""})] for texts in columns]

    def _shown(
        self,
        keyword: str,
        fits: Callable[[pd.Series], pd.Series],
        shows: Callable[[pd.Series], T | None],
    ) -> T | None:
        here = {shows(texts) for texts in self._written if fits(texts).sum() > len(texts) / 2}
        found = here - {None} or {note.value for note in self.earlier if note.keyword == keyword}
        return found.pop() if len(found) == 1 else None
