"""Cut a grown tree back."""

import heapq
from statistics import NormalDist

import numpy as np

from treeviz.engine.compiling import kernel
from treeviz.engine.nodes import NONE, TIE, Flags, Floats, Ints, Stop
from treeviz.engine.tree import Tree


def cut_back(
    tree: Tree,
    max_depth: int | None = None,
    min_samples_split: int = 2,
    max_leaf_nodes: int | None = None,
    ccp_alpha: float = 0.0,
) -> Tree:
    """The tree that growth under these limits would have given."""
    too_deep = tree.depth >= (len(tree) if max_depth is None else max_depth)
    stopped = too_deep | (tree.rows < min_samples_split)
    if (stopped & ~tree.is_leaf).any():
        tree = tree.keeping(~stopped, np.where(too_deep, Stop.MAX_DEPTH, Stop.MIN_SAMPLES_SPLIT))
    if max_leaf_nodes is not None:
        tree = tree.keeping(leaves_after(tree) <= max_leaf_nodes, Stop.MAX_LEAVES)
    return prune_by_cost(tree, ccp_alpha)


def leaves_after(tree: Tree) -> Ints:
    """For each split, how many leaves best-first growth has once it is made."""
    order, leaves = tree.split_order("best"), np.zeros(len(tree), np.int64)
    leaves[order] = 1 + np.cumsum(tree.n_children[order] - 1)
    return leaves


def prune_by_cost(tree: Tree, ccp_alpha: float, spared: Flags | None = None) -> Tree:
    """Cost-complexity pruning. The `spared` splits always stay."""
    if not ccp_alpha:
        return tree
    return tree.keeping(survives(_prune_weakest_links(tree, spared)[0], ccp_alpha))


def survives(alphas: Floats, ccp_alpha: float) -> Flags:
    """Which splits stay, given their `pruning_alphas`. A `ccp_alpha` of 0 prunes nothing."""
    return np.asarray((alphas > ccp_alpha * (1 + TIE)) | (ccp_alpha == 0))


def pruning_alphas(tree: Tree) -> Floats:
    """For each node, the `ccp_alpha` from which cost-complexity pruning removes its split.

    With R = share of the weight · impurity, a subtree is worth
    alpha = (R(node) - R(its leaves)) / (leaves - 1), and the least worth goes first.
    """
    return _prune_weakest_links(tree)[0]


def weakest_links(tree: Tree) -> tuple[Ints, Floats]:
    """Every split in the order that pruning removes them, children first, with its alpha."""
    alphas, turn = _prune_weakest_links(tree)
    splits = np.flatnonzero(~tree.is_leaf)
    splits = splits[np.lexsort((-tree.depth[splits], turn[splits]))]
    return splits, alphas[splits]


def pruning_path(tree: Tree) -> tuple[Floats, Floats]:
    """The alpha of each weakest link in turn, from 0, and R of all leaves once it is gone."""
    alphas, turn = _prune_weakest_links(tree)
    splits, share = ~tree.is_leaf, tree.weight / tree.weight[0]
    regained = np.bincount(turn[splits], (tree.gain * share)[splits])
    steps = np.zeros(len(regained))
    steps[turn[splits]] = alphas[splits]
    return np.append(0, steps), np.cumsum(
        np.append((tree.impurity * share)[~splits].sum(), regained)
    )


def _prune_weakest_links(tree: Tree, spared: Flags | None = None) -> tuple[Floats, Ints]:
    gain = tree.gain if spared is None else np.where(spared, np.inf, tree.gain)
    gained = tree.totals(gain * tree.weight / tree.weight[0])
    return _weakest_first(tree.parent.copy(), gained, tree.totals(tree.is_leaf) - 1)


@kernel
def _weakest_first(parent: Ints, gained: Floats, extra_leaves: Floats) -> tuple[Floats, Ints]:
    """Each split's alpha, and the turn at which it goes, alone or with an ancestor."""
    alphas, turn = np.zeros(len(parent)), np.zeros(len(parent), np.int64) + len(parent)
    links = [
        (gained[node] / extra_leaves[node], node)
        for node in range(len(parent))
        if extra_leaves[node]
    ]
    heapq.heapify(links)
    alpha, n_turns = 0.0, 0
    while links:
        queued_at, node = heapq.heappop(links)
        ancestor = parent[node]
        while ancestor != NONE and turn[ancestor] == len(parent):
            ancestor = parent[ancestor]
        if ancestor != NONE:
            continue  # already gone with that ancestor
        if gained[node] / extra_leaves[node] > queued_at:  # it has lost a weaker link since
            heapq.heappush(links, (gained[node] / extra_leaves[node], node))
            continue
        alpha = max(alpha, queued_at)
        alphas[node], turn[node] = alpha, n_turns
        n_turns += 1
        ancestor = parent[node]
        while ancestor != NONE:
            gained[ancestor] -= gained[node]
            extra_leaves[ancestor] -= extra_leaves[node]
            ancestor = parent[ancestor]
    for node in range(1, len(parent)):
        if extra_leaves[node] and turn[node] > turn[parent[node]]:
            alphas[node], turn[node] = alphas[parent[node]], turn[parent[node]]
    return alphas, turn


def prune_by_error(tree: Tree, confidence: float, spared: Flags | None = None) -> Tree:
    """C4.5's pruning: from the bottom up, a leaf replaces a subtree that promises no better."""
    as_leaf = estimated_errors(tree.weight, tree.weight * (1 - tree.value.max(axis=1)), confidence)
    best, kept = as_leaf.tolist(), np.zeros(len(tree), np.bool_)
    for node in np.flatnonzero(~tree.is_leaf)[::-1].tolist():
        as_subtree = sum(best[child] for child in tree.children(node))
        if as_subtree + 0.1 < best[node]:  # C4.5's margin in favour of the leaf
            best[node], kept[node] = as_subtree, True
    return tree.keeping(kept if spared is None else kept | spared)


def estimated_errors(rows: Floats, errors: Floats, confidence: float) -> Floats:
    """Rows times the upper confidence limit of the error rate, as C4.5 approximates it."""
    z = NormalDist().inv_cdf(1 - confidence)
    at_least_one = np.maximum(errors, 1)
    rate = np.minimum((at_least_one + 0.5) / rows, 1)
    spread = z * np.sqrt(rate * (1 - rate) / rows + z**2 / (4 * rows**2))
    with_errors = rows * (rate + z**2 / (2 * rows) + spread) / (1 + z**2 / rows)
    with_none = rows * (1 - confidence ** (1 / rows))
    return with_none + np.minimum(errors, 1) * (with_errors - with_none)
