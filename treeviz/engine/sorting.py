"""Sort every column once, before the tree grows.

A sorted list holds one *entry* a row: the rank of the row's value and the row's number, packed in
64 bits. Equal values share a rank, and missing values come last. Growth only compares ranks, so a
column's unit or offset cannot change the tree.
"""

import numpy as np

from treeviz.engine.compiling import inlined, kernel
from treeviz.engine.nodes import Flags, Floats, Ints

MISSING_RANK = 2**31 - 1
LARGEST_KEY = 2**63 - 1


@inlined
def entry_of(rank: int, row: int) -> int:
    return (rank << 32) | row


@inlined
def rank_of(entry: int) -> int:
    return entry >> 32


@inlined
def row_of(entry: int) -> int:
    return entry & 0xFFFFFFFF


@inlined
def is_constant(entries: Ints) -> bool:
    return rank_of(entries[0]) == rank_of(entries[len(entries) - 1])


def sort_columns(values: Floats, lists: Ints) -> None:
    """Fill lists[c] with the sorted entries of column c.

    Sorting plain integers is several times faster than an argsort. So each value gives up its
    last few bits to carry its row number, and the rare rows that this misplaces are put right.
    """
    row_mask = (1 << len(values).bit_length()) - 1
    _pack_keys(values, values.view(np.int64), row_mask, lists)
    lists.sort(axis=1)
    for column in np.flatnonzero(~_rank_keys(values, row_mask, lists)):
        # Values that differ only in their last bits, such as close timestamps.
        ranks = np.unique(values[:, column], return_inverse=True)[1]
        ranks[np.isnan(values[:, column])] = MISSING_RANK
        lists[column] = np.sort((ranks << 32) | np.arange(len(values)))


@kernel
def _pack_keys(values: Floats, bits: Ints, row_mask: int, keys: Ints) -> None:
    """Turn floats into integers that sort the same way."""
    n_rows, n_columns = values.shape
    for block in range(0, n_rows, 256):  # a block of rows stays in the cache
        for column in range(n_columns):
            for row in range(block, min(block + 256, n_rows)):
                size = bits[row, column] & LARGEST_KEY
                key = -size if bits[row, column] < 0 else size
                key = LARGEST_KEY if np.isnan(values[row, column]) else key
                keys[column, row] = (key & ~row_mask) | row


@kernel
def _rank_keys(values: Floats, row_mask: int, keys: Ints) -> Flags:
    """Turn sorted keys into entries. Says for each column whether that worked."""
    ranked = np.empty(len(keys), np.bool_)
    for column in range(len(keys)):
        ranked[column] = _settle(values[:, column], row_mask, keys[column])
        _rank(values[:, column], row_mask, keys[column])
    return ranked


@inlined
def _settle(column: Floats, row_mask: int, keys: Ints) -> bool:
    """Insertion-sort the keys that look equal by their true values, unless that takes long."""
    moves_left = len(keys)
    for i in range(1, len(keys)):
        key, place = keys[i], i
        while (
            place > 0
            and keys[place - 1] | row_mask == key | row_mask
            and column[keys[place - 1] & row_mask] > column[key & row_mask]
        ):
            keys[place - 1], keys[place] = key, keys[place - 1]
            place -= 1
        moves_left -= i - place
        if moves_left < 0:
            return False
    return True


@inlined
def _rank(column: Floats, row_mask: int, keys: Ints) -> None:
    rank, previous = 0, keys[0]
    for i in range(len(keys)):
        key = keys[i]
        if key | row_mask == LARGEST_KEY:
            rank = MISSING_RANK
        elif key | row_mask != previous | row_mask:
            rank += 1
        else:
            rank += column[key & row_mask] != column[previous & row_mask]
        keys[i], previous = entry_of(rank, key & row_mask), key
