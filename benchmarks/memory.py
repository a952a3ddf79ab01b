"""The most memory that a fit holds at once, on top of its input. Linux only."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.measure import HELD_OUT, continuous
from treeviz import DecisionTreeClassifier, DecisionTreeRegressor

HEADER = "| Work | Input | Added | Ratio | Target |\n" + "|---" * 5 + "|"
TARGET = 2.5


def _peak_bytes() -> int:
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024


def measure(n_rows: int, n_classes: int, depth: int | None) -> str:
    X, y = continuous(n_rows - HELD_OUT, n_classes=n_classes)
    model = (DecisionTreeClassifier if n_classes else DecisionTreeRegressor)(max_depth=depth)
    model.fit(X[:100], y[:100])
    Path("/proc/self/clear_refs").write_text("5")  # the peak starts again from here
    before = _peak_bytes()
    model.fit(X, y)
    added = _peak_bytes() - before
    ratio, work = (
        added / X.nbytes,
        f"{n_rows:,} × 20, {model.criterion}, depth {depth or 'unlimited'}",
    )
    target = f"at most {TARGET}×" + ", **short**" * (ratio > TARGET) if depth else ""
    return f"| {work} | {X.nbytes / 1e6:.0f} MB | {added / 1e6:.0f} MB | {ratio:.1f}× | {target} |"


def rows() -> Iterator[str]:
    cases = [(250_000, 2, 12), (10**6, 2, 12), (10**6, 0, 12), (10**6, 2, None), (10**6, 0, None)]
    for case in cases:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh_process:
            yield fresh_process.submit(measure, *case).result()
