"""The best split of one node: find each feature's best cut, record it, and choose among them."""

import numpy as np

from treeviz.engine.categories import search_categories
from treeviz.engine.compiling import inlined
from treeviz.engine.cuts import search_thresholds
from treeviz.engine.draws import draw_next
from treeviz.engine.nodes import NO_CUT, NONE, NOT_TRIED, TIE, Floats, Ints, Stop, Structs
from treeviz.engine.sorting import is_constant
from treeviz.engine.state import Features, Leaf, Scratch


@inlined
def search(
    leaf: Leaf,
    features: Features,
    scratch: Scratch,
    seed: int,
    cuts: Structs,
    levels: Structs,
    first_level: int,
) -> int:
    """Fill `cuts`, by column, and set the node's feature or why it has none.

    Sets of categories are written to `levels` from `first_level` on; returns where they end.
    """
    node, limits, free_level = leaf.node, leaf.limits, first_level
    deck, start, end = scratch.drawn, node.start, node.start + node.rows
    _start_afresh(cuts, deck)
    node.stop = Stop.IDENTICAL_ROWS.value

    for n_drawn in range(len(deck)):
        if limits.max_features < len(deck):
            if n_drawn >= limits.max_features and node.stop == Stop.NOT_STOPPED:
                break  # while no feature has a cut, keep drawing
            draw_next(seed, deck, n_drawn)
        feature, entries = features.allowed[deck[n_drawn]], features.lists[deck[n_drawn]][start:end]
        column, cut = features.values[:, feature], cuts[feature]
        cut.gain, cut.below, cut.above = NO_CUT, np.nan, np.nan
        cut.missing_branch, cut.first_level, cut.n_levels = NONE, free_level, 0
        if is_constant(entries):
            continue

        if features.is_categorical[feature]:
            scratch.split_information[feature] = search_categories(
                leaf, scratch, entries, column, cut, levels
            )
            free_level += cut.n_levels
        else:
            left_weight = search_thresholds(leaf, entries, column, scratch.spare, cut)
            if limits.gain_ratio:
                scratch.split_information[feature] = _two_way_entropy(left_weight / node.weight)

        if cut.gain != NO_CUT:
            node.stop = Stop.NOT_STOPPED.value
        elif node.stop != Stop.NOT_STOPPED:
            node.stop = Stop.MIN_LEAF.value

    if node.stop == Stop.NOT_STOPPED:
        tolerance = TIE * node.impurity
        node.feature = (
            _best_ratio(cuts, scratch.split_information, tolerance)
            if limits.gain_ratio
            else _best_gain(cuts, tolerance)
        )
    return free_level


@inlined
def _start_afresh(cuts: Structs, deck: Ints) -> None:
    for cut in cuts:
        cut.gain = NOT_TRIED
    for place in range(len(deck)):
        deck[place] = place


@inlined
def _best_gain(cuts: Structs, tolerance: float) -> int:
    """CART and ID3: the leftmost feature that ties with the best."""
    best = 0.0
    for cut in cuts:
        best = cut.gain if cut.gain > best else best
    feature = 0
    while cuts[feature].gain < max(best - tolerance, 0.0):
        feature += 1
    return feature


@inlined
def _best_ratio(cuts: Structs, split_information: Floats, tolerance: float) -> int:
    """C4.5: the best gain / split information, among the cuts of at least average gain."""
    total, count = 0.0, 0
    for cut in cuts:
        if cut.gain >= 0:
            total, count = total + cut.gain, count + 1
    best, best_ratio = NONE, 0.0
    for feature in range(len(cuts)):
        if cuts[feature].gain >= max(total / count - tolerance, 0.0):
            ratio = cuts[feature].gain / split_information[feature]
            if best == NONE or ratio > best_ratio + tolerance:
                best, best_ratio = feature, ratio
    return best


@inlined
def _two_way_entropy(share: float) -> float:
    return -share * np.log2(share) - (1 - share) * np.log2(1 - share)
