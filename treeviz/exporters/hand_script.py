"""The lines of Python that give a hand-made tree again."""

from typing import Any

from treeviz.analysis.sketch import Sketch
from treeviz.exporters.spelling import plain
from treeviz.models.plan import HandSplit


def hand_script(script: str, sketch: Sketch) -> str:
    """An ordinary model's script, with the hand-made splits in place of its call of `fit`."""
    before, after = script.rsplit("model.fit(rows.X_train, rows.y_train)", 1)
    splits = "".join(f"    {_as_dict(split)!r},\n" for split in sketch.splits)
    return (
        f"{before}splits = [\n{splits}]\n"
        "model = treeviz.grow_by_hand(\n"
        f"    model, rows.X_train, rows.y_train, splits, finish={sketch.finish}\n){after}"
    )


def _as_dict(split: HandSplit) -> dict[str, Any]:
    parts = {"at": split.at or None} | {k: v for k, v in vars(split).items() if k != "at"}
    return {name: _spelled(value) for name, value in parts.items() if value is not None}


def _spelled(value: Any) -> Any:
    if isinstance(value, tuple):
        return [*map(_spelled, value)]
    return None if value is None else plain(value)
