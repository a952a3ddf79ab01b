"""The few lines of Python that fit a model again."""

from typing import Any

from treeviz.data.datasets import DATASETS
from treeviz.data.options import Options
from treeviz.data.problem import Choices
from treeviz.data.table import Table
from treeviz.exporters.spelling import plain
from treeviz.models.base import Model

_WIDTH = 66


def dataset_source(key: str, size: int, noise: float, seed: int) -> tuple[str, str]:
    """The import, and the line that loads a bundled table."""
    shape = {"size": size, "noise": noise, "seed": seed} if DATASETS[key].generated else {}
    return (
        "from treeviz.data.datasets import load_dataset\n",
        _call("table = load_dataset", key, **shape),
    )


def file_source(table: Table) -> tuple[str, str]:
    options = _changed(vars(table.options), vars(Options()))
    return "", _call("table = treeviz.read_table", table.name, **options)


def script(model: Model, source: tuple[str, str], choices: Choices) -> str:
    """Only what differs from the defaults is spelled out."""
    imports, loading = source
    scored = "test" if choices.test_share else "train"
    parameters = _changed(model.get_params(), type(model)().get_params())
    lines = [
        f"import treeviz\n{imports}from treeviz.data.problem import Choices, prepare\n",
        loading,
        _call("choices = Choices", **_changed(vars(choices), vars(Choices()))),
        "rows = prepare(table.frame, choices)",
        _call(f"model = treeviz.{type(model).__name__}", **parameters),
        "model.fit(rows.X_train, rows.y_train)",
        f"print(model.score(rows.X_{scored}, rows.y_{scored}))",
    ]
    return "\n".join(lines) + "\n"


def _changed(values: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    # As text, because a count of 1 and a share of 1.0 are equal in Python.
    return {name: value for name, value in values.items() if _code(value) != _code(defaults[name])}


def _call(start: str, /, *arguments: Any, **keywords: Any) -> str:
    parts = [*map(_code, arguments), *(f"{key}={_code(value)}" for key, value in keywords.items())]
    line = f"{start}({', '.join(parts)})"
    if len(line) <= _WIDTH:
        return line
    return f"{start}(\n" + "".join(f"    {part},\n" for part in parts) + ")"


def _code(value: Any) -> str:
    return repr(value if isinstance(value, tuple | list | dict | None) else plain(value))
