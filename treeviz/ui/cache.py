"""One cache for all visitors, bounded in bytes. Its values are shared: treat them as read-only."""

import sys
import threading
from collections.abc import Callable, Hashable
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import cachetools
import numpy as np
import pandas as pd

T = TypeVar("T")

CACHE_BYTES = 2**30
# No entry counts for less, so that what `size_of` cannot see is bounded too.
_ENTRY_BYTES = 2**20


def size_of(value: object) -> int:
    """Roughly the bytes that a value keeps alive."""
    total, seen, waiting = 0, set(), [value]
    while waiting:
        item = waiting.pop()
        if id(item) in seen or isinstance(item, type | ModuleType | FunctionType):
            continue
        seen.add(id(item))
        if isinstance(item, np.ndarray) and isinstance(item.base, np.ndarray):
            waiting.append(item.base)  # a view keeps the whole array alive
        elif isinstance(item, np.ndarray):
            total += item.nbytes
        elif isinstance(item, pd.DataFrame | pd.Series):
            total += int(np.sum(item.memory_usage(deep=True)))
        else:
            total += sys.getsizeof(item)
            waiting.extend(_parts(item))
    return total


def _parts(item: object) -> list[Any]:
    if isinstance(item, dict):
        return [*item, *item.values()]
    if isinstance(item, list | tuple | set | frozenset):
        return list(item)
    if hasattr(item, "node_count"):  # scikit-learn's tree keeps its arrays in C
        return [item.__getstate__()]
    return list(getattr(item, "__dict__", {}).values())


def bounded_cache(limit: int) -> Callable[[Hashable, Callable[[], T]], T]:
    """A function of a key and a computation. Threads that want one key compute it once."""
    store: cachetools.LRUCache[Hashable, Any] = cachetools.LRUCache(
        limit, getsizeof=lambda value: max(size_of(value), _ENTRY_BYTES)
    )

    @cachetools.cached(store, key=lambda key, _: key, condition=threading.Condition())
    def look_up(key: Hashable, compute: Callable[[], T]) -> T:
        return compute()

    return look_up


cached: Callable[[Hashable, Callable[[], Any]], Any] = bounded_cache(CACHE_BYTES)
