"""Dates as people write them: `2024-01-31`, `31/01/24`, `31 Jan 2024`, with or without a time."""

import pandas as pd

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY = "[0-9]{1,2}(?:st|nd|rd|th)?"
_YEAR = "(?:[0-9]{4}|[0-9]{2})"
_TIME = (
    r"(?:(?:T|,? +)[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?: ?[ap]m)?"
    "(?: ?(?:Z|UTC|GMT|[-+][0-9]{2}(?::?[0-9]{2})?))?)?"
)
_YEAR_FIRST = "[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{4}-(?:0[1-9]|1[0-2])"
# With dots and a short year, only 01.02.24 is a date: 1.2.24 is a version.
_YEAR_LAST = (
    rf"[0-9]{{1,2}}[-/][0-9]{{1,2}}[-/]{_YEAR}|[0-9]{{1,2}}\.[0-9]{{1,2}}\.[0-9]{{4}}"
    r"|[0-9]{2}\.[0-9]{2}\.[0-9]{2}"
)
_NAMED = (
    rf"{_WEEKDAY}(?:{_DAY}\.?[- /]?{_MONTH},?[- /]?{_YEAR}|{_MONTH}[- ]{_DAY},?[- ]{_YEAR})"
    rf"|{_MONTH}[- ][0-9]{{4}}"
)


def is_date(texts: pd.Series) -> pd.Series:
    """Whether each text is written like a date."""
    return texts.str.fullmatch(f"(?:{_YEAR_FIRST}|{_YEAR_LAST}|{_NAMED}){_TIME}", case=False)


def has_year_last(texts: pd.Series) -> pd.Series:
    """Whether each text is a date whose day and month could be taken for each other."""
    return texts.str.fullmatch(f"(?:{_YEAR_LAST}){_TIME}", case=False)


def has_zone(texts: pd.Series) -> pd.Series:
    return texts.str.contains(":[0-9.]+ ?[-+][0-9:]+$")


def day_first_shown(texts: pd.Series) -> bool | None:
    """Whether the day comes first, or None if no number above 12 tells."""
    dates = texts[has_year_last(texts)]
    above_12 = "(?:1[3-9]|[23][0-9])[-/.]"
    first, second = (dates.str.match(lead + above_12).sum() for lead in ("", "[0-9]+[-/.]"))
    return None if first == second else bool(first > second)


def parse_dates(texts: pd.Series, day_first: bool) -> pd.Series:
    """Each text as a moment, or NaT where it is not one. Times with a zone become UTC."""
    texts = texts.where(is_date(texts) | texts.str.fullmatch("[0-9]{8}"))
    year_last = has_year_last(texts)
    moments = _parse(texts.mask(year_last), "ISO8601")
    if (rest := texts[moments.isna()].dropna()).empty:
        return moments
    # Days and times of day repeat where moments do not, so each is parsed by itself.
    days = rest.str.replace(f"(?i){_TIME}$", "", regex=True)
    times = rest.str.replace(r"^.*?(?:T|,? +)([0-9]{1,2}:.*)$|^.*$", r"2000-01-01 \1", regex=True)
    since_midnight = _parse(times.str.strip(), "mixed") - pd.Timestamp("2000-01-01")
    return moments.fillna(_parse_days(days, day_first) + since_midnight)


def from_serials(days: pd.Series) -> pd.Series:
    """Spreadsheets count days from the end of 1899."""
    return pd.to_datetime(days, unit="D", origin="1899-12-30").dt.round("s").dt.as_unit("us")


def _parse_days(days: pd.Series, day_first: bool) -> pd.Series:
    year_last = has_year_last(days)
    order = "%d/%m/" if day_first else "%m/%d/"
    slashed = days.where(year_last).str.replace("[-.]", "/", regex=True)
    in_digits = _parse(slashed, order + "%Y").fillna(_parse(slashed, order + "%y"))
    year_first = days.str.match("[0-9]{4}")
    return in_digits.fillna(_parse(days.where(year_first), "ISO8601")).fillna(
        _parse(days.mask(year_last | year_first), "mixed")
    )


def _parse(texts: pd.Series, pattern: str) -> pd.Series:
    codes, distinct = pd.factorize(texts)
    moments = pd.to_datetime(distinct, format=pattern, errors="coerce", utc=True)
    moments = moments.tz_localize(None).as_unit("us")
    return pd.Series(moments.take(codes, allow_fill=True, fill_value=pd.NaT), texts.index)
