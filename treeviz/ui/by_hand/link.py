"""A hand-made tree as a part of a link, and back."""

import json

from treeviz.analysis.sketch import Sketch
from treeviz.models.plan import HandSplit

_LONGEST = 4000  # characters; servers refuse very long addresses


def to_link(sketch: Sketch) -> str | None:
    """None for an empty tree, and for one that is too large."""
    splits = [list(vars(split).values()) for split in sketch.splits]
    text = json.dumps([sketch.finish, *splits], separators=(",", ":"), default=str)
    return text if sketch != Sketch() and len(text) <= _LONGEST else None


def from_link(text: str | None) -> Sketch:
    """Raises ValueError on text that holds no tree."""
    if text is None:
        return Sketch()
    try:
        finish, *splits = json.loads(text[:_LONGEST])
        sketch = Sketch(tuple(map(_split, splits)), bool(finish))
        hash(sketch)  # only plain values pass
    except (TypeError, RecursionError) as error:
        raise ValueError("not a tree") from error
    return sketch


def _split(parts: list[object]) -> HandSplit:
    return HandSplit.of(dict(zip(vars(HandSplit("")), parts, strict=True)))
