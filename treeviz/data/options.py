"""The keywords of `read_table`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any

from treeviz.data.errors import DataError
from treeviz.data.wording import listed, quoted

KINDS = ("number", "category", "boolean", "date")


@dataclass(frozen=True)
class Options:
    """How to read a file. None means "work it out"."""

    encoding: str | None = None
    separator: str | None = None  # one character; a space stands for any run of white space
    quote: str = '"'  # empty where quotation marks are ordinary text
    sheet: str | None = None
    header: int | None = None  # the line or row with the names, from 1; 0 if there is none
    skip_rows: Sequence[int] | None = None  # lines or rows under the header that are not data
    missing: Sequence[str | float] = ()  # more marks of a missing value, such as -999
    not_missing: Sequence[str] = ()  # usual marks that are real labels here
    decimal: str | None = None
    day_first: bool | None = None
    merge_labels: bool = True  # whether `Yes` and `YES` are one label
    kinds: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for keyword in ("missing", "not_missing"):
            if isinstance(marks := getattr(self, keyword), str | int | float):
                object.__setattr__(self, keyword, (marks,))
        if self.separator is not None and not _is_mark(self.separator):
            raise DataError(f"separator must be one character, not {quoted(self.separator)}.")
        if self.quote and (not _is_mark(self.quote) or self.quote in (self.separator, " ")):
            raise DataError("quote must be empty, or one character other than the separator.")
        if self.decimal not in (None, ".", ","):
            raise DataError(f"decimal must be “.” or “,”, not {quoted(self.decimal)}.")
        if self.header is not None and (type(self.header) is not int or self.header < 0):
            raise DataError("header must be a line's number, from 1, or 0 for no header.")
        if words := [place for place in self.skip_rows or () if not isinstance(place, Integral)]:
            raise DataError(f"Lines are left out by their numbers, not by {listed(words)}.")
        if unknown := set(self.kinds.values()) - set(KINDS):
            raise DataError(f"A column's kind is one of {listed(KINDS)}, not {listed(unknown)}.")

    def changed(self, **changes: Any) -> "Options":
        """A copy with the changes. What named the old rows or columns is worked out afresh."""
        outdated: dict[str, Any] = {}
        if changes.keys() & {"encoding", "separator", "quote", "sheet", "header"}:
            outdated["kinds"] = {}
        if "sheet" in changes:
            outdated |= {"header": None, "skip_rows": None}
        return replace(self, **outdated | changes)


def _is_mark(text: str) -> bool:
    return len(text) == 1 and text not in "\r\n"
