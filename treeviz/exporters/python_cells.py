"""The functions that an exported Python module reads its cells with, as source code."""

from collections.abc import Collection

from treeviz.data.cells.numbers import GAP, PATTERNS, UNIT

_READ = """

def _read(cell, kind, missing, style=None, strays_are_missing=False):
    if cell is None or (not isinstance(cell, str) and str(cell) in ("nan", "NaT", "<NA>")):
        return None
    if kind == "label":
        if cell in missing:
            return None
        return cell if isinstance(cell, str) or hasattr(cell, "__float__") else str(cell)
    text = str(cell).strip()
    if text in missing:
        return None
    if kind == "number":
        number = _number(cell, style)
        if number is None and not strays_are_missing:
            raise ValueError(f"{cell!r} is not a number with the decimal mark {style!r}.")
        return None if number != number or number in missing else number
    if kind == "date":
        moment = _moment(text, style)
        return (moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)).timestamp()
    if kind == "boolean":
        return TRUTHS.get(text.lower(), text)
    return " ".join(text.lower().split()) if kind == "text in any case" else text
"""

_NUMBER = (
    f"""

UNIT = {UNIT!r}
GAP = {GAP!a}
NUMBERS = {PATTERNS!a}
"""
    + r'''

def _number(cell, decimal):
    """Text may have a unit, grouped digits or an accountant's minus. None if it is no number."""
    if not isinstance(cell, str):
        return cell.total_seconds() if isinstance(cell, timedelta) else float(cell)
    text = re.sub("[−–]", "-", cell.strip())
    text = re.sub(rf"^([-+(]?)(?:{UNIT}){GAP}*|{GAP}*(?:{UNIT})(\)?)$", r"\1\2", text)
    text = re.sub(r"^\(([0-9.,][^()]*)\)$|^([0-9][0-9.,]*)-$", r"-\1\2", text)
    if not re.fullmatch(NUMBERS[decimal], text):
        return None
    text = re.sub(GAP, "", text).replace("," if decimal == "." else ".", "")
    return float(text.replace(",", "."))
'''
)

_MOMENT = r'''

def _moment(text, order):
    """`order` is that of the day and the month, where both are numbers before the year."""
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    day, time = re.fullmatch("(.*?)(?:(?:T|,? +)([0-9]{1,2}:.*))?", text).groups("0:0")
    parts = re.sub("[-/., ]+", "/", day) + " " + re.sub(" |UTC|GMT", "", time)
    starts = ["%d/%b", "%d/%B", "%b/%d", "%B/%d", *([order] if order else [])]
    days = ["%Y/%m/%d", "%Y/%m", "%b/%Y", "%B/%Y", *(f"{s}/%{y}" for s in starts for y in "Yy")]
    times = ["%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M%p", "%I:%M:%S%p"]
    for zone, time, day in product(["", "%z"], times, days):
        with suppress(ValueError):
            return datetime.strptime(parts, f"{day} {time}{zone}")
    raise ValueError(f"{text!r} is not a date as the training file wrote them.")
'''


def reading_code(kinds: Collection[str]) -> str:
    """Only what these kinds of column need."""
    return _READ + _NUMBER * ("number" in kinds) + _MOMENT * ("date" in kinds)
