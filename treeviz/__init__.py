"""Decision trees that show their working."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from treeviz.analysis.comparison import compare as compare
    from treeviz.analysis.complexity import complexity_curve as complexity_curve
    from treeviz.data.reading import read_table as read_table
    from treeviz.exporters.formats import export as export
    from treeviz.exporters.html import show as show
    from treeviz.exporters.model_file import load as load
    from treeviz.models.by_hand import grow_by_hand as grow_by_hand
    from treeviz.models.forests import RandomForestClassifier as RandomForestClassifier
    from treeviz.models.forests import RandomForestRegressor as RandomForestRegressor
    from treeviz.models.trees import DecisionTreeClassifier as DecisionTreeClassifier
    from treeviz.models.trees import DecisionTreeRegressor as DecisionTreeRegressor

# Imported on first use, so that `treeviz --help` need not load numba and scikit-learn.
_HOMES = {
    "DecisionTreeClassifier": "models.trees",
    "DecisionTreeRegressor": "models.trees",
    "RandomForestClassifier": "models.forests",
    "RandomForestRegressor": "models.forests",
    "grow_by_hand": "models.by_hand",
    "read_table": "data.reading",
    "complexity_curve": "analysis.complexity",
    "compare": "analysis.comparison",
    "export": "exporters.formats",
    "load": "exporters.model_file",
    "show": "exporters.html",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'treeviz' has no attribute {name!r}")
    return getattr(import_module(f"treeviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
