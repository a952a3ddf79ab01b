"""Which columns suit a tree: a likely target, and the features that would fool it."""

import re

import pandas as pd
from pandas.api import types

from treeviz.data.errors import DataError
from treeviz.data.limits import MAX_CLASSES

# In fewer rows than this, values are often all different by chance.
_ENOUGH_ROWS = 20
_ID_WORDS = {"id", "uuid", "guid", "key", "rowid", "rownames"}
_TARGET_WORDS = (
    *("target", "label", "class", "outcome", "response", "survived", "churn", "diagnosis"),
    *("species", "fraud", "price", "salary"),
)
# These name features as often, so they count only for a first column with two values.
_VAGUE_WORDS = ("type", "category", "status", "result", "group", "decision", "y")


def unfit_features(frame: pd.DataFrame, target: str | None = None) -> dict[str, str]:
    """The columns to leave out by default, each with the reason."""
    reasons = {name: why_unfit(frame[name]) for name in frame.columns if name != target}
    return {name: reason for name, reason in reasons.items() if reason}


def why_unfit(column: pd.Series) -> str | None:
    """Say why a tree should not use this column, or return None."""
    present = column.dropna()
    if present.empty:
        return "empty: it has no values"
    if not (present != present.iloc[0]).any():
        # One value and blanks still tell two kinds of row apart.
        return "constant: every row has the same value" if len(present) == len(column) else None
    if types.is_bool_dtype(column) or types.is_datetime64_any_dtype(column):
        return None
    if types.is_numeric_dtype(column):
        return _why_numbers_unfit(present)
    return _why_text_unfit(present)


def guess_target(frame: pd.DataFrame) -> str:
    """A column that is named like a target, or else the last one that could be predicted."""
    last_first = frame.columns[::-1]
    by_promise = sorted(last_first, key=lambda name: _target_rank(frame, name))
    for name in by_promise:
        if _can_be_target(frame[name]):
            return name
    for name in by_promise:
        if frame[name].notna().any():
            return name
    raise DataError("The table has no values.")


def is_whole(numbers: pd.Series) -> bool:
    """Whether every number is an integer, whatever its dtype."""
    # The first rows settle most columns of a long table.
    return all((part % 1 == 0).all() for part in (numbers.iloc[:100], numbers))


def _why_numbers_unfit(numbers: pd.Series) -> str | None:
    if not is_whole(numbers):
        return None
    if _is_named_id(numbers):
        return "identifier: it is named like one, and few rows share a value"
    span = float(numbers.max()) - float(numbers.min()) + 1
    if _ENOUGH_ROWS <= len(numbers) <= span <= 2 * len(numbers) and numbers.is_unique:
        return "identifier: it numbers the rows"
    return None


def _why_text_unfit(texts: pd.Series) -> str | None:
    distinct = texts.nunique()
    counts = f"{distinct:,} different values in {len(texts):,} rows"
    words = texts.iloc[:1000].astype(str).str.split().str.len().mean()
    if distinct >= _ENOUGH_ROWS and words >= 3 and distinct > len(texts) / (5 if words > 6 else 2):
        return f"free text: {counts}"
    mostly_different = distinct >= _ENOUGH_ROWS and distinct > len(texts) / 2
    if mostly_different or distinct == len(texts) >= _ENOUGH_ROWS / 2 or _is_named_id(texts):
        return f"identifier: {counts}"
    return None


def _is_named_id(values: pd.Series) -> bool:
    words = _words(values.name)
    if not _ID_WORDS.intersection(words[:1] + words[-1:]):
        return False
    distinct = values.nunique()
    return distinct == len(values) or distinct > max(_ENOUGH_ROWS, len(values) / 5)


def _words(name: object) -> list[str]:
    """Split `customerID` or `customer_id` into lower-case words."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)).lower())


def _target_rank(frame: pd.DataFrame, name: str) -> int:
    # Only a whole name counts: `passenger class` is a feature.
    whole = " ".join(_words(name))
    if whole in _TARGET_WORDS:
        return _TARGET_WORDS.index(whole)
    leads = name == frame.columns[0] and whole in _VAGUE_WORDS and frame[name].nunique() == 2
    return len(_TARGET_WORDS) + (not leads)


def _can_be_target(column: pd.Series) -> bool:
    if types.is_datetime64_any_dtype(column) or why_unfit(column):
        return False
    distinct = column.nunique()
    return distinct > 1 and (types.is_numeric_dtype(column) or distinct <= MAX_CLASSES)
