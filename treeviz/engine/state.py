"""What the grower is given, and the memory that it works in."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from treeviz.engine.nodes import Flags, Floats, Ints, Struct, Structs, struct

UNLIMITED = 2**31 - 1

# Up to this many categories in a node (and missing), every way of parting them in two is tried.
MAX_LEVELS_TO_ENUMERATE = 10


class Criterion(IntEnum):
    GINI = 0
    ENTROPY = 1
    SQUARED_ERROR = 2
    ABSOLUTE_ERROR = 3


class Limits(NamedTuple):
    """When growth stops, and how it picks a split."""

    max_depth: int = UNLIMITED
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_weight_leaf: float = 0.0
    min_weighted_gain: float = 0.0  # gain times the node's weight
    max_leaves: int = UNLIMITED
    max_features: int = UNLIMITED
    branch_per_level: bool = False  # ID3 and C4.5
    gain_ratio: bool = False  # C4.5


class Target(NamedTuple):
    """What is to be predicted, by row."""

    criterion: int
    n_classes: int  # 0 for regression
    y: Floats
    label: Ints  # y as class numbers
    weight: Floats
    is_weighted: bool
    x_log_x: Floats  # x·log2(x) for 0, 1, 2, ...; empty unless all weights are whole


class Features(NamedTuple):
    """What the splits can ask about."""

    values: Floats  # rows x columns; categories as codes, missing as NaN
    is_categorical: Flags
    n_categorical: int
    allowed: Ints  # the columns that this tree may use, in order
    lists: Ints  # a sorted list for each allowed column, and last a list of the rows


class Sweep(NamedTuple):
    """Scratch memory for scoring all the cuts of one sorted list."""

    gains: Floats  # by position: the gain of cutting after it
    gain_bits: Ints  # the same memory, read as integers
    left_weight: Floats  # by position: the weight up to and including it
    error: Floats  # by row: weight times (y - the prediction of the row's node)
    sums: Floats  # two rows, left and right, of running sums by class
    links: Ints  # for medians: by row its place in order of y; by place, previous and next


class Leaf(NamedTuple):
    """The leaf that is being looked at, with all that it takes to score a cut there."""

    node: Struct
    rows: Ints  # its slice of the list of rows
    totals: Floats  # the weight of each class, or the prediction
    target: Target
    limits: Limits
    sweep: Sweep


class Scratch(NamedTuple):
    """Scratch memory for everything else."""

    spare: Ints  # room for a rearranged list
    side: Ints  # by row: 0 goes left, 1 goes right
    drawn: Ints  # the shuffled features
    run_start: Ints  # by level: where its rows start in the sorted list
    run_order: Ints
    run_branch: Ints
    run_key: Floats  # by level: what it is ordered by
    tallies: Floats  # by set of levels: its rows, its weight and its totals
    split_information: Floats  # by column


class Growing(NamedTuple):
    """The tree so far."""

    nodes: Structs
    totals: Floats  # by node: the weight of each class, or the prediction
    seeds: Ints  # by node: what its features are drawn from
    record: Structs  # by searched node and column: the best cut
    keeps_record: bool  # if not, every search reuses row 0
    plan: Structs  # nodes chosen by hand, which the tree starts with; usually none
    waiting: Structs  # the leaves that have a split to make, as a queue (see queue.py)
    counts: Structs  # one COUNTS


COUNTS = struct(
    nodes=np.int64,
    looked_at=np.int64,
    leaves=np.int64,
    waiting=np.int64,
    record_rows=np.int64,
    levels=np.int64,
)


def new_sweep(target: Target, n_rows: int) -> Sweep:
    needs_links = target.criterion == Criterion.ABSOLUTE_ERROR
    gains = np.empty(n_rows)
    return Sweep(
        gains=gains,
        gain_bits=gains.view(np.int64),
        left_weight=np.arange(1.0, n_rows + 1),  # already right if no row has a weight
        error=np.empty(0 if target.n_classes else len(target.y)),
        sums=np.empty((2, max(target.n_classes, 1))),
        links=np.empty((3, len(target.y) if needs_links else 0), np.int32),
    )


def new_scratch(features: Features, target: Target, n_rows: int) -> Scratch:
    n_runs = n_rows + 1 if features.n_categorical else 0
    return Scratch(
        spare=np.empty(n_rows, np.int64),
        side=np.empty(len(target.y), np.uint8),
        drawn=np.empty(len(features.allowed), np.int64),
        run_start=np.empty(n_runs, np.int64),
        run_order=np.empty(n_runs, np.int64),
        run_branch=np.empty(n_runs, np.int64),
        run_key=np.empty(n_runs),
        tallies=np.empty(
            (2 << MAX_LEVELS_TO_ENUMERATE if n_runs else 0, 2 + max(target.n_classes, 1))
        ),
        split_information=np.empty(features.values.shape[1]),
    )
