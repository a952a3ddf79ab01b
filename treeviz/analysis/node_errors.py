"""What some rows would lose at each node of a tree, if that node were a leaf."""

import numpy as np

from treeviz.engine.nodes import TIE, Flags, Floats, Ints
from treeviz.engine.tree import Tree


def node_errors(tree: Tree, leaves: Ints, y: Floats, has_classes: bool) -> Floats:
    """By node: how many of the rows that pass it gets wrong, or their squared error.

    `leaves` is where each row ends, and `y` its encoded target. The error of any smaller tree
    is then a sum over that tree's leaves, with no row to route again.
    """
    predicted = tree.value.argmax(axis=1) if has_classes else tree.value[:, 0]
    errors, parent, nodes = np.zeros(len(tree)), tree.parent.astype(np.intp), leaves
    while len(nodes):
        off_by = predicted[nodes] - y
        errors += np.bincount(nodes, off_by != 0 if has_classes else off_by**2, len(tree))
        below_root = nodes > 0
        nodes, y = parent[nodes[below_root]], y[below_root]
    return errors


def harmful_splits(tree: Tree, errors: Floats) -> Flags:
    """Marks the splits whose children have more error than the node had alone."""
    of_children = np.bincount(tree.parent[1:], errors[1:], len(tree))
    return np.asarray(of_children > errors * (1 + TIE))


def memorising_leaves(tree: Tree, leaves: Ints, is_noisy: Flags) -> Flags:
    """Marks the leaves whose training rows are all noisy. `leaves` is where each of them ends."""
    return np.asarray(tree.is_leaf & (np.bincount(leaves[~is_noisy], minlength=len(tree)) == 0))
