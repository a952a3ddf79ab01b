"""A tree as one flat SQL expression."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from treeviz.analysis.paths import leaf_conditions
from treeviz.data.schema import UNSEEN, Column
from treeviz.data.table import Note
from treeviz.exporters.spelling import TRUTHS, Spelling, plain, spelling_of, used_columns
from treeviz.exporters.text import one_line
from treeviz.models.conditions import Condition
from treeviz.models.trees import TreeModel


def sql_expression(model: TreeModel, notes: Sequence[Note] | None = None) -> str:
    """With the `notes` of the training file, it takes cells as that file spells them."""
    readers = {
        feature: _Reader(column, None if notes is None else spelling_of(column, notes))
        for feature, column in used_columns(model).items()
    }
    answers = _literals(model.node_predictions())
    *leaves, (last, _) = leaf_conditions(model, first_match=True)
    cases = [
        "  WHEN "
        + "\n   AND ".join(readers[condition.feature].test(condition) for condition in conditions)
        + f"\n  THEN {answers[leaf]}\n"
        for leaf, conditions in leaves
    ]
    body = f"CASE\n{''.join(cases)}  ELSE {answers[last]}\nEND" if cases else answers[last]
    return _heading(model, list(readers.values())) + body + "\n"


def _heading(model: TreeModel, readers: list["_Reader"]) -> str:
    lines = [
        f"Predicts {_name(model.target_name_)}. Use it as: SELECT *, <this> AS prediction FROM t",
        "The first WHEN that holds decides, so keep their order.",
        *(["It assumes these columns, with NULL for a missing value:"] if readers else []),
        *(f"  {_name(reader.column.name)}: {reader.assumption}" for reader in readers),
    ]
    if unhandled := [text for one in readers if one.spelling for text in one.spelling.unhandled]:
        lines.append("CHECK: the training file needed the following, which this SQL does not do.")
        lines.extend(f"  {text}" for text in unhandled)
    return "".join(f"-- {one_line(line)}\n" for line in lines)


class _Reader:
    """The SQL for one column: `value` is comparable, and NULL where the cell is missing."""

    def __init__(self, column: Column, spelling: Spelling | None) -> None:
        self.column, self.spelling, self.name = column, spelling, _name(column.name)
        self.text = f"TRIM(CAST({self.name} AS VARCHAR))"
        self.levels = _literals(column.levels)
        self.value, self.assumption = {
            "number": self._number,
            "category": self._category,
            "boolean": self._boolean,
            "date": self._date,
        }[column.kind]()
        if spelling and column.kind != "boolean":
            self._skip_blanks([_text(blank) for blank in spelling.blanks])

    def _skip_blanks(self, blanks: list[str]) -> None:
        if len(blanks) == 1 and self.text in self.value and "CASE" not in self.value:
            self.value = self.value.replace(self.text, f"NULLIF({self.text}, {blanks[0]})")
        elif blanks:
            self.value = f"CASE WHEN {self.text} NOT IN {_list(blanks)} THEN {self.value} END"
        self.assumption += f"; also missing: {', '.join(blanks)}" if blanks else ""

    def _number(self) -> tuple[str, str]:
        if not self.spelling:
            return self.name, "numbers, in a numeric column and not as text"
        value = f"CAST({self.name} AS DOUBLE PRECISION)"
        for sentinel in self.spelling.sentinels:
            value = f"NULLIF({value}, {_double(sentinel)})"
        return value, "numbers, or text such as 1234.5"

    def _category(self) -> tuple[str, str]:
        if not self.spelling:
            return self.name, "labels, spelled exactly as below"
        truths = [TRUTHS.get(str(level).lower()) for level in self.column.levels]
        if len(truths) == 2 and set(truths) == {False, True}:  # a database may store it as boolean
            self.levels = [str(int(bool(truth))) for truth in truths]
            return self._truth(" ELSE -1"), "yes or no, as a boolean or as text"
        if not self.spelling.any_case:
            self.levels = [_text(str(level)) for level in self.column.levels]
            return self.text, "labels as text, spelled as below but for padding"
        # SQLite's LOWER leaves accented letters as they are, so the database lowers both sides.
        spaced = (" ".join(str(level).split()) for level in self.column.levels)
        self.levels = [f"LOWER({_text(label)})" for label in spaced]
        value = f"LOWER(REPLACE({self.text}, '  ', ' '))"
        return value, "labels, spelled as below but for padding, double spaces and the case of A-Z"

    def _boolean(self) -> tuple[str, str]:
        self.levels = ["0", "1"]
        return (
            self._truth(),
            "a boolean, 1 and 0, or text such as Yes and false; all else is missing",
        )

    def _truth(self, otherwise: str = "") -> str:
        yes, no = (
            _list(_text(word) for word, truth in TRUTHS.items() if truth == wanted)
            for wanted in (True, False)
        )
        word = f"LOWER({self.text})"
        return f"CASE WHEN {word} IN {yes} THEN 1 WHEN {word} IN {no} THEN 0{otherwise} END"

    def _date(self) -> tuple[str, str]:
        # SQLite has no type for dates. As ISO text they sort in order of time in any database.
        value = f"REPLACE({self.text}, 'T', ' ')"
        return (
            value,
            "a date, a timestamp, or text such as 2024-01-31 13:00:00, without a time zone",
        )

    def test(self, condition: Condition) -> str:
        """A condition without a lower limit, as `first_match` gives them."""
        value, missing = self.value, f"{self.value} IS NULL"
        if not self.column.is_categorical:
            limit = _moment if self.column.kind == "date" else _double
            passes = f"{value} <= {limit(condition.high)}" if condition.high < math.inf else None
        elif UNSEEN in condition.codes:
            others = [text for code, text in enumerate(self.levels) if code not in condition.codes]
            passes = f"{value} NOT IN {_list(others)}" if others else None
        elif condition.codes:
            passes = f"{value} IN {_list(self.levels[code] for code in sorted(condition.codes))}"
        else:
            return missing if condition.missing else "1 = 0"
        passes = passes or f"{value} IS NOT NULL"
        return f"({passes} OR {missing})" if condition.missing else passes


def _list(items: Iterable[str]) -> str:
    return f"({', '.join(items)})"


def _name(name: str) -> str:
    return _text(name, '"')


def _text(text: str, quote: str = "'") -> str:
    if "\0" in text:
        raise ValueError(f"SQL cannot hold the null character in {text!r}.")
    return quote + text.replace(quote, quote * 2) + quote


def _literals(values: Iterable[Any]) -> list[str]:
    """All of one type, as the branches of a CASE and the items of an IN must be."""
    labels = [plain(value) for value in values]
    if any(isinstance(label, str) for label in labels):
        return [_text(str(label)) for label in labels]
    return [_double(label) if isinstance(label, float) else str(label).upper() for label in labels]


def _double(number: float) -> str:
    """With an exponent, or DuckDB would read a DECIMAL and round it another way."""
    text = repr(float(number))
    # SQLite's parser can miss by a bit when the shortest digits lie almost between two floats.
    if abs(Decimal(text) - Decimal(number)) > Decimal(math.ulp(number)) * Decimal("0.49"):
        text = f"{number:.19g}"
    return text if "e" in text else text.removesuffix(".0") + "e0"


def _moment(seconds: float) -> str:
    """The last microsecond that goes left, in full: a shorter spelling of it sorts before it."""
    microseconds = math.floor(Decimal(seconds) * 10**6)
    while (microseconds + 1) / 1e6 <= seconds:
        microseconds += 1
    return _text(str(np.datetime64(microseconds, "us")).replace("T", " "))
