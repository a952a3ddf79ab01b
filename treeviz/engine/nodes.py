"""What is stored about each node, and about each cut that was tried there."""

from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Structs: TypeAlias = NDArray[Any]  # an array of NODE, CUT or LEVEL
Struct: TypeAlias = Any  # one element of it, with its fields as attributes

NONE = -1  # no feature, no parent, no branch

# Gains closer than this share of the node's impurity differ only by rounding.
TIE = 1e-12


class Stop(IntEnum):
    """Why a node has no children."""

    NOT_STOPPED = 0
    PURE = 1
    MAX_DEPTH = 2
    MIN_SAMPLES_SPLIT = 3
    MIN_LEAF = 4
    IDENTICAL_ROWS = 5
    SMALL_GAIN = 6
    MAX_LEAVES = 7
    PRUNED = 8
    BY_HAND = 9
    UNRECORDED = 10


def struct(**fields: type) -> np.dtype[Any]:
    return np.dtype((np.record, list(fields.items())))


NODE = struct(
    weight=np.float64,
    impurity=np.float64,
    gain=np.float64,  # impurity minus the children's weighted impurity
    threshold=np.float64,  # NaN for categories; infinity parts present from missing
    feature=np.int32,
    first_child=np.int32,  # the children are first_child ... first_child + n_children - 1
    n_children=np.int32,
    missing_branch=np.int32,
    heavier_branch=np.int32,  # for categories that the node never saw
    first_level=np.int32,  # the node's categories, as a slice of an array of LEVEL
    n_levels=np.int32,
    parent=np.int32,
    depth=np.int32,
    start=np.int32,  # the node's rows are start ... start + rows - 1 in every sorted list
    rows=np.int32,
    record_row=np.int32,  # where its cuts are in the record
    saw_missing=np.bool_,
    stop=np.int8,
)

# One feature's best cut at one node.
CUT = struct(
    gain=np.float64,  # NOT_TRIED, NO_CUT or the gain
    below=np.float64,  # the two values that the cut falls between
    above=np.float64,
    missing_branch=np.int32,  # NONE when no value was missing
    first_level=np.int32,
    n_levels=np.int32,
)
NOT_TRIED = -2.0
NO_CUT = -1.0

# The branch that one category takes. A node's levels are in order of code.
LEVEL = struct(code=np.int32, branch=np.int32)


def blank_nodes(count: int) -> Structs:
    """Leaves with nothing known about them yet."""
    nodes = np.zeros(count, NODE)
    nodes["parent"] = nodes["feature"] = nodes["record_row"] = NONE
    nodes["threshold"] = np.nan
    return nodes
