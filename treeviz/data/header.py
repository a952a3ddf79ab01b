"""Tell names, titles and footnotes from rows of data."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from treeviz.data.cells.dates import is_date
from treeviz.data.cells.numbers import is_number
from treeviz.data.cells.text import VALUE_MARKS, as_text

_TOTAL = r"(?:grand )?(?:totals?|sum|summe|gesamt):?"


class Sample:
    """A few rows of cells, each cell known as blank, a value (a number or a date) or a word."""

    def __init__(self, cells: pd.DataFrame) -> None:
        flat = as_text(pd.Series(cells.to_numpy(dtype=object).ravel(), dtype=object))
        is_value = is_number(flat) | is_date(flat) | flat.str.lower().isin(("true", "false"))
        self.places = [int(place) for place in cells.index]
        self.texts = flat.to_numpy(dtype=object).reshape(cells.shape)
        self.filled = self.texts != ""
        self.values = is_value.to_numpy().reshape(cells.shape)
        self.words = (
            self.filled & ~self.values & ~flat.isin(VALUE_MARKS).to_numpy().reshape(cells.shape)
        )

    def value_columns(self, start: int) -> np.ndarray:
        """Which columns hold mostly values, from a row on."""
        return self.values[start:].sum(axis=0) > self.words[start:].sum(axis=0)


def find_header(sample: Sample, expected: Collection[str] = ()) -> tuple[int, int]:
    """The place of the header (0 for none) and the first place that can hold data."""
    places = sample.places
    known = np.isin(sample.texts, list(expected)).sum(axis=1)
    row = int(known.argmax()) if known.any() else _likeliest_row(sample)
    if known.any() or _is_header(sample, row):
        return places[row], places[row] + 1
    # A header with few names, or rows of data with many blanks, may come first.
    while row > 0 and sample.filled[row - 1, 1:].any() and places[row - 1] + 1 == places[row]:
        row -= 1
        if _is_header(sample, row):
            return places[row], places[row] + 1
    return 0, places[row]


def find_other_rows(body: pd.DataFrame, names: list[str]) -> list[int]:
    """The places of rows that are not data: units, the header again, totals and footnotes."""
    if len(body) < 3 or sum(map(bool, names)) < 2:
        return []
    repeats = body
    for position, name in enumerate(names):
        if not repeats.empty:
            repeats = repeats[as_text(repeats.iloc[:, position]) == name]
    head = Sample(body.iloc[:100])
    of_values = head.value_columns(1) & ~head.words[1:-5].any(axis=0)
    # One odd word among the values of a full row is a slip, not a row of units.
    n_units = head.words[0, of_values].sum()
    is_sparse = head.filled[0].sum() <= sum(map(bool, names)) / 2
    has_units = n_units >= (1 if is_sparse else 2) and not head.values[0].any()
    units = head.places[:1] if has_units else []
    return sorted({*units, *map(int, repeats.index), *_footer(Sample(body.iloc[-100:]))})


def _likeliest_row(sample: Sample) -> int:
    """Titles and comments aside, the first well-filled row, unless better names follow it."""
    counts = sample.filled.sum(axis=1)
    is_comment = np.cumprod([row[0].startswith("# ") for row in sample.texts])
    if is_comment.sum() > 1 or counts[0] != np.median(counts):  # a name may start with # too
        counts = np.where(is_comment, 0, counts)
    first = best = int(np.argmax(counts > np.median(counts[len(counts) // 2 :]) / 2))
    for row in range(first + 1, min(first + 10, len(counts) - 1)):
        if sample.values[row].any():
            continue
        after_gap = sample.places[row] > sample.places[row - 1] + 1
        of_values = sample.value_columns(row + 1)
        heads_values = sample.words[row, of_values].sum() > of_values.sum() / 2
        lead = counts[row] - counts[first:row].max()
        # Lines such as `Year, 2024` can be as wide as a narrow table.
        follows_preamble = (sample.texts[row] != sample.texts[best]).any() and (
            after_gap or (sample.values[best].any() and sample.words[best, of_values].any())
        )
        if (lead > 0 and (after_gap or heads_values)) or (
            lead == 0 and heads_values and follows_preamble
        ):
            best = row
    return best


def _is_header(sample: Sample, row: int) -> bool:
    texts, below = sample.texts[row], sample.texts[row + 1 :]
    of_values = sample.value_columns(row + 1)
    if sample.words[row, of_values].any():
        return True
    if not len(below):
        return not sample.values[row].any()
    recurs = (below == texts).any(axis=0)
    if not sample.values[row].any():
        # In files joined end to end, the names come again, but only ever all together.
        again = (below == texts)[:, sample.filled[row]]
        only_together = (again.any(axis=1) == again.all(axis=1)).all() and again.shape[1] > 2
        return bool(recurs[sample.filled[row]].mean() <= 0.5 or only_together)
    numbered = sample.values[row]
    return (
        _are_numbered_names(texts[numbered], at_top=row == 0)
        and not any(_are_numbered_names(other[numbered]) for other in below[:3])
        and not recurs[sample.words[row]].any()
    )


def _are_numbered_names(texts: np.ndarray, at_top: bool = True) -> bool:
    """Names can be numbers too: a run of years, or 0, 1, 2 on a file's first line."""
    if not all(text.isascii() and text.isdigit() and len(text) <= 4 for text in texts):
        return False
    numbers = texts.astype(int)
    steps = set(np.diff(numbers))
    are_years = len(steps) == 1 and steps <= {1, 5, 10} and 1900 <= numbers[0] <= 2100
    return bool(are_years or (at_top and steps == {1} and len(numbers) >= 3 and numbers[0] <= 1))


def _footer(tail: Sample) -> list[int]:
    """Last rows that are a total, or a lone remark where the rows above have several cells."""
    counts = tail.filled.sum(axis=1)
    leads = tail.filled.argmax(axis=1)
    first_texts = pd.Series(tail.texts[np.arange(len(leads)), leads], dtype="str")
    is_total = first_texts.str.fullmatch(_TOTAL, case=False).to_numpy()
    of_values = tail.value_columns(0)
    places = []
    for row in range(len(counts) - 1, max(len(counts) - 10, 1), -1):
        is_lone = counts[row] == 1 and tail.words[row, leads[row]] and np.median(counts) > 1
        is_remark = is_lone and (
            of_values[leads[row]]
            or first_texts[row].count(" ") >= 3
            or first_texts[row].startswith("#")
            or ": " in first_texts[row]
            or tail.places[row] > tail.places[row - 1] + 1
        )
        if not (is_remark or (is_total[row] and is_total.sum() == 1)):
            break
        places.append(tail.places[row])
    return places
