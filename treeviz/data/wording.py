"""Small phrases that notes and errors share."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 row`, `1,200 rows`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def quoted(value: object) -> str:
    """A user's text in quotation marks, cut short if it is long."""
    text = str(value)
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def listed(values: Iterable[object], most: int = 5) -> str:
    """`“a”, “b” and 3 more`."""
    items = list(values)
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(quoted, items[:most])) + more
