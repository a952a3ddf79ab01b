"""The SQL that reads one column's cells, and asks a question of them."""

import math

from treeviz.data.schema import UNSEEN, Column
from treeviz.exporters.spelling import TRUTHS, Spelling
from treeviz.exporters.sql import conversions
from treeviz.exporters.sql.literals import double, in_list, literals, moment, name_of, quote
from treeviz.models.conditions import Condition


class Reader:
    """The SQL for one column: `value` is comparable, and NULL where the cell is missing."""

    def __init__(self, column: Column, spelling: Spelling | None) -> None:
        self.column, self.spelling, self.name = column, spelling, name_of(column.name)
        self.text = f"TRIM(CAST({self.name} AS VARCHAR))"
        self.levels = literals(column.levels)
        self.definition = ""  # of a name in `value`, if it has one
        self.unreadable = ""  # holds for a cell that `value` would get wrong
        self.value, self.assumption = {
            "number": self._number,
            "category": self._category,
            "boolean": self._boolean,
            "date": self._date,
        }[column.kind]()
        if spelling and column.kind != "boolean":
            self._skip_blanks([quote(blank) for blank in spelling.blanks])

    def _skip_blanks(self, blanks: list[str]) -> None:
        if self.unreadable:
            self.unreadable = f"{self.text} NOT IN {in_list(blanks)} AND {self.unreadable}"
        if len(blanks) == 1 and self.text in self.value and "CASE" not in self.value:
            self.value = self.value.replace(self.text, f"NULLIF({self.text}, {blanks[0]})")
        elif blanks:
            self.value = f"CASE WHEN {self.text} NOT IN {in_list(blanks)} THEN {self.value} END"
        self.assumption += f"; also missing: {', '.join(blanks)}" if blanks else ""

    def _number(self) -> tuple[str, str]:
        if not self.spelling:
            return self.name, "numbers, in a numeric column and not as text"
        value, example = f"CAST({self.name} AS DOUBLE PRECISION)", "1234.5"
        if self.spelling.formatted:
            from_text = conversions.number(self.text, self.spelling.decimal)
            is_text = f"LOWER(TYPEOF({self.name})) IN ('text', 'varchar')"
            value = self._once(f"CASE WHEN {is_text} THEN\n    {from_text}\n    ELSE {value} END")
            example = "$1,234.5" if self.spelling.decimal == "." else "1.234,5 €"
            self.unreadable = "" if self.spelling.strays_are_missing else f"{value} IS NULL"
        else:
            self.unreadable = f"TRIM({self.text}, '0123456789.eE+-') <> ''"
        for sentinel in self.spelling.sentinels:
            value = f"NULLIF({value}, {double(sentinel)})"
        return value, f"numbers, or text such as {example}"

    def _category(self) -> tuple[str, str]:
        if not self.spelling:
            return self.name, "labels, spelled exactly as below"
        truths = [TRUTHS.get(str(level).lower()) for level in self.column.levels]
        if len(truths) == 2 and set(truths) == {False, True}:  # a database may store it as boolean
            self.levels = [str(int(bool(truth))) for truth in truths]
            return self._truth(" ELSE -1"), "yes or no, as a boolean or as text"
        if not self.spelling.any_case:
            self.levels = [quote(str(level)) for level in self.column.levels]
            return self.text, "labels as text, spelled as below but for padding"
        # SQLite's LOWER leaves accented letters as they are, so the database lowers both sides.
        spaced = (" ".join(str(level).split()) for level in self.column.levels)
        self.levels = [f"LOWER({quote(label)})" for label in spaced]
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
            in_list(quote(word) for word, truth in TRUTHS.items() if truth == wanted)
            for wanted in (True, False)
        )
        word = f"LOWER({self.text})"
        return f"CASE WHEN {word} IN {yes} THEN 1 WHEN {word} IN {no} THEN 0{otherwise} END"

    def _date(self) -> tuple[str, str]:
        day_first = self.spelling.day_first if self.spelling else None
        if day_first is None:
            value, example = conversions.iso_date(self.text), "2024-01-31"
        else:
            value = self._once(conversions.iso_date(conversions.date(self.text, day_first)))
            example = "31/01/2024" if day_first else "01/31/2024"
        self.unreadable = conversions.is_no_iso_date(value)
        return value, f"a date, a timestamp, or text such as {example} 13:00, without a time zone"

    def _once(self, conversion: str) -> str:
        """A long conversion is written once, under a name that the conditions use."""
        alias = name_of(f"read {self.column.name}")
        self.definition = f"{conversion} AS {alias}"
        return alias

    def test(self, condition: Condition) -> str:
        """A condition without a lower limit, as `first_match` gives them."""
        value, missing = self.value, f"{self.value} IS NULL"
        if not self.column.is_categorical:
            limit = moment if self.column.kind == "date" else double
            passes = f"{value} <= {limit(condition.high)}" if condition.high < math.inf else None
        elif UNSEEN in condition.codes:
            others = [text for code, text in enumerate(self.levels) if code not in condition.codes]
            passes = f"{value} NOT IN {in_list(others)}" if others else None
        elif condition.codes:
            passes = f"{value} IN {in_list(self.levels[code] for code in sorted(condition.codes))}"
        else:
            return missing if condition.missing else "1 = 0"
        passes = passes or f"{value} IS NOT NULL"
        return f"({passes} OR {missing})" if condition.missing else passes
