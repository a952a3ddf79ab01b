"""Decide what one column is, and convert it."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from treeviz.data.cells import dates, labels, numbers
from treeviz.data.cells.habits import Habits
from treeviz.data.cells.text import VALUE_MARKS, as_text, label_marks, text_of
from treeviz.data.errors import DataError
from treeviz.data.options import KINDS, Options
from treeviz.data.screening import is_whole
from treeviz.data.table import Note
from treeviz.data.wording import counted, listed, quoted

# A column of numbers or dates survives a few stray words, if it is plainly not a list of labels.
_LEAST_SHARE = 0.9
_MOST_STRAYS = 5
_FEW_VALUES = 10


@dataclass
class ColumnReader:
    """Reads one column. `cells` has the column's name, and the rows' places as its index."""

    cells: pd.Series
    options: Options
    habits: Habits
    unit: str = "line"
    notes: list[Note] = field(default_factory=list)
    known_labels: Collection[str] | None = None  # those of a training table

    def read(self, kind: str | None = None) -> pd.Series:
        """The typed column, of the given kind or else of the one that fits."""
        values = self._already_typed(kind)
        if values is None:
            values = self._from_text(kind)
        if types.is_float_dtype(values):
            values = self._tidy_numbers(values)
        elif types.is_bool_dtype(values) and values.notna().all():
            values = values.astype(bool)
        return values

    def _already_typed(self, kind: str | None) -> pd.Series | None:
        """Numbers that the file stores as numbers are not text to interpret."""
        cells = self.cells
        if kind in (None, "date") and types.is_datetime64_any_dtype(cells):
            if cells.dt.tz is not None:
                self._note("times are converted to UTC.")
                cells = cells.dt.tz_convert(None)
            return cells.dt.as_unit("us")
        if kind not in (None, "number"):
            return None
        if types.is_timedelta64_dtype(cells):
            self._note("durations are in seconds.")
            return cells.dt.total_seconds()
        if cells.dtype == object and types.infer_dtype(cells, skipna=True).startswith(
            ("mixed", "string")
        ):
            cells = cells.mask(
                [isinstance(cell, str) and not cell.strip() for cell in cells.tolist()]
            )
        stored = types.infer_dtype(cells, skipna=True)
        if stored not in ("integer", "floating", "mixed-integer-float", "decimal"):
            return None
        values = cells.astype(np.float64)
        return None if stored == "integer" and values.abs().max() > 2**53 else values

    def _from_text(self, kind: str | None) -> pd.Series:
        texts = as_text(self.cells)
        texts = texts if (filled := texts != "").all() else texts[filled]
        texts = self._without(texts, {text_of(mark).strip() for mark in self.options.missing})
        marked = texts.isin(VALUE_MARKS - set(self.options.not_missing))
        present = texts[~marked] if marked.any() else texts
        values = None if kind == "category" else self._values(present, kind)
        if values is None:
            return self._labels(texts).reindex(self.cells.index)
        self._note_marks(texts[marked])
        return values.reindex(self.cells.index)

    def _values(self, texts: pd.Series, kind: str | None) -> pd.Series | None:
        """The texts as numbers, dates or booleans, or None if they are labels."""
        if texts.empty:
            empty = {"date": "datetime64[us]", "boolean": "boolean", "number": "float64"}
            return pd.Series(dtype=empty[kind]) if kind else None
        if kind in (None, "number") and (quick := self._quick_numbers(texts, kind)) is not None:
            return quick
        codes, uniques = pd.factorize(texts)
        distinct = pd.Series(uniques, texts.index[~pd.Series(codes).duplicated()])
        found = kind or self._likely_kind(texts, distinct)
        if found == "category":
            return None
        before = len(self.notes)
        parse = {"number": self._numbers, "date": self._dates, "boolean": labels.parse_booleans}
        parsed = parse[found](distinct)
        values = parsed.iloc[codes].set_axis(texts.index)
        strays = texts[values.isna()]
        if strays.empty:
            return values
        problem = f"{self._first(strays)} is not a {found}"
        if kind and len(strays) == len(texts):
            raise DataError(f"{quoted(self.cells.name)} cannot be read as {found}s: {problem}.")
        few = strays.nunique() <= _MOST_STRAYS and parsed.count() > _FEW_VALUES
        nearly_all = bool(values.count() >= _LEAST_SHARE * len(texts))
        if kind or (few and nearly_all):
            lost = f"{problem}. Made {counted(len(strays), 'such value')} missing."
            self._note(lost, "kinds", found, KINDS, warning=True)
            return values
        del self.notes[before:]
        written_two_ways = bool((numbers.is_number(strays) | dates.is_date(strays)).all())
        reason = f"read as labels, because {problem}{' like the others' * written_two_ways}."
        self._note(reason, "kinds", "category", KINDS, warning=nearly_all or written_two_ways)
        return None

    def _quick_numbers(self, texts: pd.Series, kind: str | None) -> pd.Series | None:
        """Numbers as programs write them, with a point or a comma, or None if they need care."""
        head = texts.iloc[:100]
        with_commas = any("," in text for text in head.tolist())
        values = numbers.plain_numbers(texts, "," if with_commas else ".")
        if values is None or (kind is None and numbers.has_code(texts)):
            return None
        if not with_commas:
            return None if self.options.decimal == "," or numbers.may_be_grouped(texts) else values
        # The first rows, read with care, must show that the comma is the decimal mark.
        trial = replace(self, notes=[])
        if not trial._numbers(head).equals(values.iloc[:100]) or trial.notes[0].warning:
            return None
        self.notes += trial.notes
        return values

    def _likely_kind(self, texts: pd.Series, distinct: pd.Series) -> str:
        if labels.are_booleans(distinct):
            return "boolean"
        sample = texts.iloc[:: len(texts) // 1000 + 1]
        if dates.is_date(sample).mean() > 0.5:
            return "date"
        if numbers.is_number(sample).mean() <= 0.5:
            return "category"
        if (codes := distinct[numbers.is_code(distinct)]).empty:
            return "number"
        reason = f"read as labels, to keep every digit of {self._first(codes)}."
        self._note(reason, "kinds", "category", KINDS)
        return "category"

    def _numbers(self, distinct: pd.Series) -> pd.Series:
        marked = distinct[distinct.str.contains("[.,]")]
        decimal = self.options.decimal or numbers.decimal_shown(marked)
        if not marked.empty:
            decimal = decimal or self.habits.of(self.cells.name, "decimal")
            guessed = decimal is None
            decimal = decimal or self.habits.likely_decimal
            example = marked.iloc[:1]
            # Between commas, `1.234` has a decimal point and needs no remark.
            doubtful = guessed and self.habits.separator != ","
            if doubtful or decimal == "," or marked.str.contains(",").any():
                value = numbers.parse_numbers(example, decimal).iloc[0]
                text = f"the decimal mark is {quoted(decimal)}"
                text += "" if np.isnan(value) else f", so {self._first(example)} is {value:.15g}"
                doubt = ". Nothing in the file settles this." if guessed else "."
                self._note(text + doubt, "decimal", decimal, (".", ","), warning=guessed)
        if signs := numbers.units(distinct):
            mixed = len(signs) > 1
            text = f"dropped the sign {listed(signs)}, and kept the numbers as written."
            self._note(text, "kinds", "number", KINDS, warning=mixed)
        values = numbers.parse_numbers(distinct, decimal or ".")
        if not signs and not (odd := distinct[values.notna() & numbers.is_dressed(distinct)]).empty:
            text = f"{self._first(odd)} is read as {values[odd.index[0]]:.15g}."
            self._note(text, "kinds", "number", KINDS)
        return values

    def _dates(self, distinct: pd.Series) -> pd.Series:
        day_first = self.options.day_first
        if not (unclear := distinct[dates.has_year_last(distinct)]).empty:
            if day_first is None:
                day_first = dates.day_first_shown(unclear)
            if day_first is None:
                day_first = self.habits.of(self.cells.name, "day_first")
            if guessed := day_first is None:
                day_first = "." in unclear.iloc[0][:3] or self.habits.seem_continental
            order = "the day before the month" if day_first else "the month before the day"
            doubt = f" {self._first(unclear)} could be either." if guessed else ""
            if self.habits.before("day_first").get(self.cells.name, day_first) != day_first:
                doubt = " In training it was the other way round."
            text = f"dates have {order}.{doubt}"
            self._note(text, "day_first", day_first, (True, False), warning=bool(doubt))
        if distinct.str.fullmatch(r"[0-9]{5}(?:\.[0-9]+)?").all():
            self._note("numbers are read as a spreadsheet's count of days.")
            return dates.from_serials(distinct.astype(np.float64))
        if unclear.str.match(r"[0-9]+[-/.][0-9]+[-/.][0-9]{2}\b").any():
            self._note("two-digit years are read as 1969 to 2068.")
        if dates.has_zone(distinct).any():
            self._note("times are converted to UTC.")
        return dates.parse_dates(distinct, bool(day_first))

    def _labels(self, texts: pd.Series) -> pd.Series:
        marks = label_marks(texts, self.known_labels)
        texts = self._without(texts, marks - set(self.options.not_missing))
        if (texts == "NA").any():
            self._note("“NA” is kept as a label.", "missing", ())
        if self.options.merge_labels and (usual := labels.respellings(texts.value_counts())):
            rare = texts.isin(usual)
            example = f"{self._first(texts[rare])} is read as {quoted(usual[texts[rare].iloc[0]])}"
            text = f"{example}. Respelled {counted(rare.sum(), 'label')}."
            self._note(text, "merge_labels", True, (True, False))
            texts = texts.mask(rare, texts[rare].map(usual))
        return texts.astype("category")

    def _tidy_numbers(self, values: pd.Series) -> pd.Series:
        if self.options.missing:
            marks = as_text(pd.Series(list(self.options.missing), dtype=object))
            marked = values.isin(numbers.parse_numbers(marks, self.options.decimal or ".").dropna())
            self._note_marks(as_text(values[marked]))
            values = values.mask(marked)
        if (infinite := np.isinf(values)).any():
            first = self._first(as_text(self.cells[infinite]))
            text = f"{first} is infinite. Made {counted(infinite.sum(), 'such value')} missing."
            self._note(text, warning=True)
            values = values.mask(infinite)
        whole = values.notna().all() and is_whole(values) and values.abs().max() <= 2**53
        return values.astype(np.int64) if whole else values

    def _without(self, texts: pd.Series, marks: set[str] | frozenset[str]) -> pd.Series:
        if not marks or not (marked := texts.isin(marks)).any():
            return texts
        self._note_marks(texts[marked])
        return texts[~marked]

    def _note_marks(self, marked: pd.Series) -> None:
        if not marked.empty:
            marks = tuple(marked.unique())
            text = f"read {listed(marks)} as missing, in {counted(len(marked), 'row')}."
            self._note(text, "missing", marks)

    def _first(self, texts: pd.Series) -> str:
        return f"{quoted(texts.iloc[0])} ({self.unit} {texts.index[0]:,})"

    def _note(self, text: str, *change: Any, warning: bool = False) -> None:
        name = str(self.cells.name)
        note = Note(f"{quoted(name)}: {text}", *change)
        self.notes.append(replace(note, column=name, warning=warning))
