"""One tree as named lists.

The compiled code checks no index, so every index that it will follow is checked here, and all
that can be worked out (parents, depths, places in arrays) is worked out and not read.
"""

from typing import Any

import numpy as np

from treeviz.data.schema import Schema
from treeviz.engine.nodes import (
    CUT,
    LEVEL,
    NO_CUT,
    NONE,
    NOT_TRIED,
    Floats,
    Ints,
    Stop,
    Structs,
    blank_nodes,
)
from treeviz.engine.split import levels_of
from treeviz.engine.tree import Tree
from treeviz.exporters.model_json.fields import Fields, or_null

# These names are part of the format. The engine's numbers for them are not.
STOPS = {
    None: Stop.NOT_STOPPED,
    "pure": Stop.PURE,
    "max_depth": Stop.MAX_DEPTH,
    "min_samples_split": Stop.MIN_SAMPLES_SPLIT,
    "min_leaf": Stop.MIN_LEAF,
    "identical_rows": Stop.IDENTICAL_ROWS,
    "small_gain": Stop.SMALL_GAIN,
    "max_leaves": Stop.MAX_LEAVES,
    "pruned": Stop.PRUNED,
    "by_hand": Stop.BY_HAND,
    "unrecorded": Stop.UNRECORDED,
}
CRITERIA = {
    "classification": ("gini", "entropy"),
    "regression": ("squared_error", "absolute_error", "friedman_mse", "poisson"),
}


def tree_json(tree: Tree) -> dict[str, Any]:
    splits, names = ~tree.is_leaf, {stop: name for name, stop in STOPS.items()}
    return {
        "criterion": tree.criterion,
        "first_child": or_null(tree.first_child, splits),
        "n_children": tree.n_children.tolist(),
        "feature": or_null(tree.feature, splits),
        "threshold": or_null(tree.threshold, splits & np.isfinite(tree.threshold)),
        **_levels_json(tree.nodes, splits, tree.levels),
        "missing_branch": or_null(tree.missing_branch, splits),
        "larger_branch": or_null(tree.nodes["heavier_branch"], splits),
        "saw_missing": (tree.saw_missing & splits).tolist(),
        "rows": tree.rows.tolist(),
        "weight": tree.weight.tolist(),
        "impurity": tree.impurity.tolist(),
        "gain": np.where(splits, tree.gain, 0).tolist(),
        "stop": [names[stop] for stop in tree.stop.tolist()],
        "value": tree.value.tolist(),
        "record": None if tree.record is None else _record_json(tree, tree.record),
    }


def _record_json(tree: Tree, record: Structs) -> dict[str, Any]:
    searched = np.flatnonzero(tree.nodes["record_row"] != NONE)
    cuts = record[tree.nodes["record_row"][searched]].ravel()
    found = cuts["gain"] >= 0
    on_numbers = found & (cuts["n_levels"] == 0)
    return {
        "nodes": searched.tolist(),
        "tried": (cuts["gain"] != NOT_TRIED).tolist(),
        "gain": or_null(cuts["gain"], found),
        "below": or_null(cuts["below"], on_numbers),
        "above": or_null(cuts["above"], on_numbers & np.isfinite(cuts["above"])),
        "missing_branch": or_null(cuts["missing_branch"], found & (cuts["missing_branch"] != NONE)),
        **_levels_json(cuts, found, tree.levels),
    }


def _levels_json(holders: Structs, in_use: Any, levels: Structs) -> dict[str, Any]:
    codes: list[tuple[int, ...]] = [()] * len(holders)
    branches = codes.copy()
    for place in np.flatnonzero(in_use & (holders["n_levels"] > 0)).tolist():
        codes[place], branches[place] = levels_of(holders[place], levels)
    return {"levels": codes, "level_branches": branches}


def read_tree(fields: Fields, schema: Schema, n_classes: int) -> Tree:
    nodes = _read_shape(fields)
    levels = _read_splits(fields, nodes, schema)
    for name in ("weight", "impurity", "gain"):
        nodes[name] = fields.numbers(name, len(nodes))
    fields.require(nodes["weight"] > 0, "weight", "must be above 0")
    stops = fields.items("stop", len(nodes), str, type(None))
    fields.require(set(stops) <= STOPS.keys(), "stop", "has an unknown reason")
    nodes["stop"] = [STOPS[name] for name in stops]
    record = None
    if fields.get("record", dict, type(None)) is not None:
        record, levels = _read_record(fields.part("record"), nodes, schema, levels)
    criterion = fields.choice(
        "criterion", CRITERIA["classification" if n_classes else "regression"]
    )
    return Tree(criterion, nodes, _read_values(fields, len(nodes), n_classes), levels, record)


def _read_shape(fields: Fields) -> Structs:
    """Every node but the root is the child of one earlier node, so every walk down ends."""
    n_children = fields.counts("n_children", None)
    count, splits = len(n_children), np.flatnonzero(n_children)
    fields.require(n_children.sum() == count - 1, "n_children", "does not add up to a tree")
    first, rows = fields.counts("first_child", count, nullable=True), fields.counts("rows", count)
    splits = splits[np.argsort(first[splits])]
    sizes = n_children[splits]
    is_tree = (first[splits] == 1 + np.cumsum(sizes) - sizes) & (first[splits] > splits)
    fields.require(is_tree, "first_child", "does not form a tree")

    nodes = blank_nodes(count)
    nodes["n_children"], nodes["rows"] = n_children, rows
    nodes["first_child"][splits], nodes["parent"][1:] = first[splits], np.repeat(splits, sizes)
    below = np.bincount(nodes["parent"][1:], rows[1:], count)
    fields.require((rows > 0) & ((below == rows) | (n_children == 0)), "rows", "do not add up")

    before = np.cumsum(rows) - rows
    start, depth = (before - before[nodes["first_child"][nodes["parent"]]]).tolist(), [0] * count
    start[0] = 0  # the others hold their older siblings' rows so far
    for node, parent in enumerate(nodes["parent"].tolist()[1:], 1):
        start[node] += start[parent]
        depth[node] = depth[parent] + 1
    nodes["start"], nodes["depth"] = start, depth
    return nodes


def _read_splits(fields: Fields, nodes: Structs, schema: Schema) -> Structs:
    count, is_split = len(nodes), nodes["n_children"] > 0
    feature = fields.counts("feature", count, nullable=True)
    fits = np.where(is_split, (feature >= 0) & (feature < len(schema.columns)), feature == NONE)
    fields.require(fits, "feature", "must be a column at each split, and null at each leaf")
    nodes["feature"], nodes["saw_missing"] = feature, fields.flags("saw_missing", count)
    for name, slot in (("missing_branch", "missing_branch"), ("larger_branch", "heavier_branch")):
        branch = fields.counts(name, count, nullable=True)[is_split]
        fits = (branch >= 0) & (branch < nodes["n_children"][is_split])
        fields.require(fits, name, "is not one of the node's branches")
        nodes[slot][is_split] = branch

    levels, n_branches = _read_levels(fields, nodes, np.where(is_split, feature, NONE), schema, 0)
    fits = (n_branches == nodes["n_children"])[is_split]
    fields.require(fits, "n_children", "does not match the split's branches")
    threshold = fields.numbers("threshold", count, nullable=True)
    on_numbers = is_split & (nodes["n_levels"] == 0)
    fields.require(on_numbers | np.isnan(threshold), "threshold", "is set where none is used")
    nodes["threshold"] = np.where(on_numbers & np.isnan(threshold), np.inf, threshold)
    _check_dates(fields, "threshold", threshold, feature, schema)
    return levels


def _read_levels(
    fields: Fields, holders: Structs, feature: Ints, schema: Schema, offset: int
) -> tuple[Structs, Ints]:
    """The categories of nodes or of cuts, and how many branches each has. NONE marks no split."""
    joined, sizes = fields.flattened("levels", len(holders))
    codes = joined.counts("levels", None)
    joined, branch_sizes = fields.flattened("level_branches", len(holders))
    branches = joined.counts("level_branches", None)
    fields.require(sizes == branch_sizes, "level_branches", "does not match the levels")
    is_categorical = np.append(schema.is_categorical, False)[feature]
    fields.require((sizes > 0) == is_categorical, "levels", "does not match the column's kind")

    owner = np.repeat(np.arange(len(holders)), sizes)
    known = np.array([len(column.levels) for column in schema.columns])[feature[owner]]
    fields.require(codes < known, "levels", "names a level that the column lacks")
    fields.require((np.diff(codes) > 0) | (np.diff(owner) > 0), "levels", "is out of order")
    n_branches = np.maximum(holders["missing_branch"].astype(np.int64), 1) + 1
    np.maximum.at(n_branches, owner, branches + 1)
    fields.require(
        n_branches <= np.maximum(sizes + 1, 2), "level_branches", "has too many branches"
    )

    holders["first_level"], holders["n_levels"] = offset + np.cumsum(sizes) - sizes, sizes
    levels = np.zeros(len(codes), LEVEL)
    levels["code"], levels["branch"] = codes, branches
    return levels, n_branches


def _read_record(
    fields: Fields, nodes: Structs, schema: Schema, levels: Structs
) -> tuple[Structs, Structs]:
    searched, width = fields.counts("nodes", None), len(schema.columns)
    fits = (searched < len(nodes)) & (np.diff(searched, prepend=NONE) > 0)
    fields.require(fits, "nodes", "must be nodes of the tree, in order")
    nodes["record_row"][searched] = np.arange(len(searched))

    count = len(searched) * width
    tried, gain = fields.flags("tried", count), fields.numbers("gain", count, nullable=True)
    found = ~np.isnan(gain)
    fields.require(gain[found] >= 0, "gain", "must not be negative")
    feature = np.where(found, np.arange(count) % width, NONE)
    cuts = np.zeros(count, CUT)
    cuts["gain"] = np.where(found, gain, np.where(tried, NO_CUT, NOT_TRIED))
    cuts["missing_branch"] = fields.counts("missing_branch", count, nullable=True)
    own_levels, _ = _read_levels(fields, cuts, feature, schema, len(levels))
    for name in ("below", "above"):
        cuts[name] = fields.numbers(name, count, nullable=True)
        _check_dates(fields, name, cuts[name], feature, schema)
    ordered = ~np.isnan(cuts["below"]) & ~(cuts["below"] >= cuts["above"])
    fields.require(ordered[found & (cuts["n_levels"] == 0)], "below", "must be less than above")
    return cuts.reshape(len(searched), width), np.concatenate([levels, own_levels]).view(LEVEL)


def _check_dates(fields: Fields, name: str, values: Floats, feature: Ints, schema: Schema) -> None:
    is_date = np.array([*(column.kind == "date" for column in schema.columns), False])[feature]
    fields.require(~(np.abs(values[is_date]) > 1e12), name, "is not a date")


def _read_values(fields: Fields, count: int, n_classes: int) -> Floats:
    joined, sizes = fields.flattened("value", count)
    fields.require(sizes == max(n_classes, 1), "value", "does not match the classes")
    values = joined.numbers("value", None).reshape(count, -1)
    if n_classes:
        are_shares = (np.abs(values - 0.5) < 0.5 + 1e-6).all() and np.allclose(values.sum(1), 1)
        fields.require(are_shares, "value", "must hold shares that add up to 1")
    return values
