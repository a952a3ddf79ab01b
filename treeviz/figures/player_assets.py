"""The player's script and styles, as text to put in a page."""

import re
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

PLOTLY_VERSION = version("plotly")
PLOTLY_SCRIPT = Path(str(files("plotly") / "package_data" / "plotly.min.js"))

_FOLDER = Path(__file__).with_name("web")
_IMPORT = re.compile(r'^import .* from "\./(.+)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


@cache
def script(entry: str) -> str:
    """An entry module and all that it imports, as one. They share their top-level names."""
    return "\n".join(_NAMED_EXPORT.sub("", _IMPORT.sub("", source(name))) for name in _needs(entry))


@cache
def stylesheet(*extra: str) -> str:
    return "\n".join(source(name) for name in ("player.css", "tree.css", *extra))


def _needs(module: str) -> list[str]:
    """The module, after everything that it imports."""
    imported = [name for direct in _IMPORT.findall(source(module)) for name in _needs(direct)]
    return list(dict.fromkeys([*imported, module]))


@cache
def source(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")
