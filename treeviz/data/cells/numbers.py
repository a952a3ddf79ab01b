"""Numbers as people write them: `1,234.5`, `1.234,5`, `$ 12`, `(3)`, `45%`."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

UNIT = r"(?:US|R|A|C|NZ|HK)?\$|[€£¥₹₩₽₺₪฿%]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|kr\.?|zł|Kč"
_CODE = "(?:0[0-9]+|[0-9]{17,}|9[0-9]{15})"
GAP = "[ '’\u00a0\u202f\u2009]"


def _pattern(point: str, comma: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:(?:{comma}|{GAP})[0-9]{{2,3}})*(?:{comma}|{GAP})[0-9]{{3}}"
    digits = rf"(?:(?:[0-9]+|{grouped})(?:{point}[0-9]*)?|{point}[0-9]+)"
    return rf"[-+]?(?:{digits}(?:[eE][-+]?[0-9]+)?|inf|Inf|INF|Infinity|infinity)"


PATTERNS = {".": _pattern(r"\.", ","), ",": _pattern(",", r"\.")}


def plain_numbers(texts: pd.Series, decimal: str) -> pd.Series | None:
    """The quick way: every text as a number, or None unless a program would write them all so."""
    cells = pa.array(texts)
    try:
        for part in (cells[:100], cells):
            if decimal == ",":
                if pc.any(pc.match_substring(part, ".")).as_py():
                    return None
                part = pc.replace_substring(part, ",", ".")
            numbers = part.cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    return pd.Series(numbers.to_numpy(zero_copy_only=False), texts.index)


def may_be_grouped(texts: pd.Series) -> bool:
    """Whether the points in plain numbers could be marking thousands, as in `1.234`."""
    grouped = re.compile(r"-?(?:[0-9]+|[1-9][0-9]{0,2}\.[0-9]{3})")
    looks_so = all(map(grouped.fullmatch, texts.iloc[:100].tolist()))
    return looks_so and bool(texts.str.contains(".", regex=False).any())


def parse_numbers(texts: pd.Series, decimal: str) -> pd.Series:
    """Each text as a number, or NaN where it is not one."""
    digits = bare(texts)
    digits = digits.where(digits.str.fullmatch(PATTERNS[decimal]))
    grouping = "," if decimal == "." else r"\."
    digits = digits.str.replace(f"{grouping}|{GAP}", "", regex=True).str.replace(",", ".")
    numbers = pa.array(digits).cast(pa.float64())
    return pd.Series(numbers.to_numpy(zero_copy_only=False), texts.index, dtype=np.float64)


def is_number(texts: pd.Series) -> pd.Series:
    """Whether each text is a number, with either decimal mark."""
    return bare(texts).str.fullmatch("(?:{})".format("|".join(PATTERNS.values())))


def decimal_shown(texts: pd.Series) -> str | None:
    """The decimal mark that fits more of the texts, or None if they do not tell."""
    digits = bare(texts)
    points, commas = (digits.str.fullmatch(PATTERNS[mark]).sum() for mark in ".,")
    return None if points == commas else "." if points > commas else ","


def units(texts: pd.Series) -> list[str]:
    """The currency and percent signs in the texts."""
    marked = texts[texts.str.contains(UNIT)]
    # Without their digits, a million amounts are a handful of texts.
    shapes = marked.str.replace("[0-9]", "", regex=True).drop_duplicates()
    return sorted(shapes.str.extract(f"({UNIT})")[0].dropna().unique())


def is_dressed(texts: pd.Series) -> pd.Series:
    """Whether each text has a gap between its digits, or a minus that programs do not write."""
    return texts.str.contains(f"[(−–]|-$|[0-9]{GAP}[0-9]")


def is_code(texts: pd.Series) -> pd.Series:
    """Digits that a number would spoil: `007`, or more of them than a float can hold."""
    return texts.str.fullmatch(_CODE)


def has_code(texts: pd.Series) -> bool:
    """Whether any text is a code. Cheap tests first spare a long column the pattern."""
    cells = pa.array(texts)
    suspects = cells.filter(
        pc.or_(pc.starts_with(cells, "0"), pc.greater(pc.binary_length(cells), 15))
    )
    return bool(pc.any(pc.match_substring_regex(suspects, f"^{_CODE}$")).as_py())


def bare(texts: pd.Series) -> pd.Series:
    """Texts without a unit, and with an accountant's minus written as a plain one."""
    if not texts.str.contains("[^0-9.,-]|-$").any():
        return texts
    if texts.str.contains("[０-９]").any():
        texts = texts.str.normalize("NFKC")
    for pattern, replacement in (
        ("[−–]", "-"),
        (rf"^([-+(]?)(?:{UNIT}){GAP}*|{GAP}*(?:{UNIT})(\)?)$", r"\1\2"),
        (r"^\(([0-9.,][^()]*)\)$|^([0-9][0-9.,]*)-$", r"-\1\2"),
    ):
        texts = texts.str.replace(pattern, replacement, regex=True)
    return texts
