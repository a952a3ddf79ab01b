"""Cells as text, and the marks that stand for a missing value."""

from collections.abc import Collection, Iterable

import pandas as pd
from pandas.api import types

from treeviz.data.cells.labels import is_code_list

# Missing in any column, in any case. The others can be labels, so they are missing only among
# numbers, dates and booleans.
_ALWAYS = ("?", ".", "n/a", "#n/a", "<na>", "nan", "nat", "null", "\\n")
_AMONG_VALUES = (
    *("na", "n.a.", "none", "nil", "missing", "unknown", "-", "--", "---", "–", "—", "..", "..."),
    *("#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
)


def _in_any_case(marks: Iterable[str]) -> frozenset[str]:
    return frozenset(case for mark in marks for case in (mark, mark.upper(), mark.title()))


LABEL_MARKS = (_in_any_case(_ALWAYS) | {"NaN", "NaT"}) - {"Nan", "Nat", "NAT", "nat"}
VALUE_MARKS = _in_any_case(_ALWAYS + _AMONG_VALUES) | LABEL_MARKS


def as_text(cells: pd.Series) -> pd.Series:
    """Cells of any type as text without padding. A blank is the empty text."""
    if not isinstance(cells.dtype, pd.StringDtype):
        if types.is_datetime64_any_dtype(cells):
            cells = cells.astype("str")
        else:
            cells = cells.astype(object).map(text_of, na_action="ignore").astype("str")
    texts = cells.fillna("").str.strip()
    # macOS writes an accent as a character of its own.
    return texts if texts.str.isascii().all() else texts.str.normalize("NFC")


def text_of(value: object) -> str:
    """One cell as text. Spreadsheets keep the whole number 7 as 7.0."""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def label_marks(texts: pd.Series, known: Collection[str] | None = None) -> frozenset[str]:
    """The marks of a missing value among these labels. Beside `EU` and `APAC`, `NA` is a place."""
    if known is not None:
        return (LABEL_MARKS | {"NA"}).difference(known)
    if not (texts == "NA").any():
        return LABEL_MARKS
    others = texts[~texts.isin(VALUE_MARKS | {""})].drop_duplicates()
    about_places = any(
        word in str(texts.name).lower() for word in ("region", "continent", "country", "territory")
    )
    spelled_out = (others.str.lower() == "north america").any() or len(others) > 20
    is_label = is_code_list(others) or (about_places and not spelled_out)
    return LABEL_MARKS if is_label else LABEL_MARKS | {"NA"}
