"""The most work that one visitor may ask of a shared server."""

import math
import threading
from weakref import WeakKeyDictionary

from treeviz.data.errors import DataError
from treeviz.data.table import Table
from treeviz.ui.cache import size_of

MAX_WORK = 5_000_000_000  # trees × rows × features × levels
MAX_NODES = 20_000_000  # over all the trees that are kept
MAX_UPLOADED_BYTES = 4 * 2**30  # all visitors' tables together

# A table leaves this list when the session that holds it has ended.
_uploads: WeakKeyDictionary[Table, int] = WeakKeyDictionary()
_admitting = threading.Lock()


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


def admit(table: Table, replacing: Table | None) -> None:
    """Count a visitor's table against the server's memory, or refuse it."""
    size = size_of(table)
    with _admitting:
        taken = sum(each for other, each in _uploads.items() if other is not replacing)
        if taken + size > MAX_UPLOADED_BYTES:
            raise DataError(
                f"There is no room for this table's {size / 1e6:,.0f} MB: other visitors' tables "
                f"take {taken / 1e6:,.0f} MB of the limit of {MAX_UPLOADED_BYTES / 1e6:,.0f} MB. "
                "Bring fewer rows, or try again when others have left."
            )
        _uploads[table] = size
