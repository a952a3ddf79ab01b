"""The most work that one visitor may ask of a shared server."""

import math

from treeviz.data.errors import DataError

MAX_WORK = 5_000_000_000  # trees × rows × features × levels
MAX_NODES = 20_000_000  # over all the trees that are kept


def check_work(rows: int, features: int, max_depth: int | None, trees: int = 1) -> None:
    """Refuse a fit that is too large, before it starts. `trees` counts every tree to be grown."""
    # A tree with no limit puts the average row about twice as deep as a balanced one.
    levels = min(max_depth or rows, 2 * math.ceil(math.log2(max(rows, 2))))
    work = trees * rows * features * levels
    nodes = trees * 2 * min(rows, 2**levels)
    advice = "Use fewer trees, features or rows, or limit the depth. Python has no such limit."
    if work > MAX_WORK:
        raise DataError(
            f"This is too much work for the dashboard: trees × rows × features × levels is "
            f"{trees:,} × {rows:,} × {features:,} × {levels}, over the limit of {MAX_WORK:,}. "
            f"{advice}"
        )
    if nodes > MAX_NODES:
        raise DataError(
            f"This could grow {nodes:,} nodes, over the dashboard's limit of {MAX_NODES:,}. "
            f"{advice}"
        )
