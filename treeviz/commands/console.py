"""Notes and progress go to standard error, so that the result can be piped."""

import sys
from collections.abc import Iterable
from pathlib import Path

from treeviz.data.errors import DataError
from treeviz.exporters.text import one_line


def progress(what: str) -> None:
    """One line that the next replaces, on a terminal only."""
    if sys.stderr.isatty():
        print(f"\r{what:<60}\r", end="", file=sys.stderr, flush=True)


def reading_progress(share: float, what: str) -> None:
    progress(f"{what}…" if share < 1 else "")


def tell(lines: Iterable[object]) -> None:
    progress("")
    for line in lines:
        warning = "Check: " if getattr(line, "warning", False) else ""
        print(warning + one_line(line), file=sys.stderr)


def check_output(path: str, *inputs: str) -> None:
    """Refuse a path before the work, not after it."""
    target = Path(path)
    if not target.parent.is_dir():
        raise DataError(f"Cannot write {path}: there is no folder {target.parent}.")
    if target.exists() and any(Path(one).exists() and target.samefile(one) for one in inputs):
        raise DataError(f"The output would replace the input {path}. Choose another name.")
