"""Numbers and dates as people write them, converted in SQL that SQLite and DuckDB both run.

Each function takes an expression for a cell's trimmed text, and gives NULL where it cannot read it.
"""

from treeviz.exporters.sql.literals import quote

_UNITS = "$€£¥₹₩₽₺₪฿%ABCDEFGHIJKNPRSUYZkrzłč"  # the signs, and the letters of the currencies
_GAPS = " '’\u00a0\u202f\u2009"
_DATE_MARKS = "('/', '-', '.')"


def number(text: str, decimal: str) -> str:
    """From `1.234,5`, `$ 12`, `45%` or an accountant's `(3)`."""
    grouping = "," if decimal == "." else "."
    signed = _replaced(text, {"kr.": "", "−": "-", "–": "-"} | dict.fromkeys(_GAPS, ""))
    parts = (
        f"SELECT TRIM(t, {quote(_UNITS + '()+-')}) AS digits,\n"
        "        t LIKE '(%' OR REPLACE(LOWER(t), 'e-', '') LIKE '%-%' AS negative\n"
        f"      FROM (SELECT {signed} AS t) AS cell"
    )
    checks = (
        f"digits NOT IN ('', '.', ',') AND digits NOT LIKE '%{decimal}%{decimal}%'",
        "TRIM(REPLACE(REPLACE(REPLACE(LOWER(digits), 'e-', '0'), 'e+', '0'), 'e', '0'), "
        "'0123456789.,') = ''",
        "LOWER(digits) NOT LIKE 'e%' AND LOWER(digits) NOT LIKE '%e'",
        f"(digits NOT LIKE '%{grouping}%'"
        f" OR digits || '{decimal}' LIKE '%{grouping}___{decimal}%')",
    )
    plain = _replaced("digits", {grouping: ""} | ({",": "."} if decimal == "," else {}))
    return (
        "(SELECT CASE WHEN " + "\n      AND ".join(checks) + "\n"
        f"      THEN CAST({plain} AS DOUBLE PRECISION)"
        " * CASE WHEN negative THEN -1 ELSE 1 END END\n"
        f"    FROM ({parts}) AS parts)"
    )


def date(text: str, day_first: bool) -> str:
    """From `31/1/24 9:05` or an ISO date, to ISO text. Two-digit years are 1969 to 2068."""
    year_last = f"SUBSTR(t, 3, 1) IN {_DATE_MARKS}"
    first, second = "SUBSTR(t, 1, 2)", "SUBSTR(t, 4, 2)"
    month, day = (second, first) if day_first else (first, second)
    century = "CASE WHEN SUBSTR(t, 7, 2) < '69' THEN '20' ELSE '19' END"
    changes = {
        f"SUBSTR(t, 2, 1) IN {_DATE_MARKS}": _inserted(0, "'0'"),
        f"{year_last} AND SUBSTR(t, 5, 1) IN {_DATE_MARKS}": _inserted(3, "'0'"),
        f"{year_last} AND SUBSTR(t, 9, 1) IN ('', ' ')": _inserted(6, century),
        year_last: f"SUBSTR(t, 7, 4) || '-' || {month} || '-' || {day} || SUBSTR(t, 11)",
        "SUBSTR(t, 13, 1) = ':'": _inserted(11, "'0'"),
    }
    for condition, changed in changes.items():
        step = f"CASE WHEN {condition} THEN {changed} ELSE t END"
        text = f"(SELECT {step}\n    FROM (SELECT {text} AS t) AS cell)"
    return text


def iso_date(text: str) -> str:
    """SQLite has no type for dates. As ISO text they sort in order of time in any database."""
    return _replaced(text, {"T": " ", "/": "-"})


def is_no_iso_date(text: str) -> str:
    """A time with a zone or with AM or PM would not sort among the others either."""
    return (
        f"({text} NOT LIKE '____-__-__%' OR SUBSTR({text}, 6, 2) > '12'"
        f" OR TRIM(SUBSTR({text}, 11), '0123456789:. Z') <> '')"
    )


def _inserted(after: int, addition: str) -> str:
    return (
        f"SUBSTR(t, 1, {after}) || {addition} || SUBSTR(t, {after + 1})"
        if after
        else f"{addition} || t"
    )


def _replaced(text: str, changes: dict[str, str]) -> str:
    for old, new in changes.items():
        text = f"REPLACE({text}, {quote(old)}, {quote(new)})"
    return text
