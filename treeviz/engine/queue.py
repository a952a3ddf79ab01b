"""Which leaf is split next. Growth and best-first replay share this queue, a binary heap."""

import numpy as np

from treeviz.engine.compiling import inlined, kernel, step
from treeviz.engine.nodes import TIE, Ints, Struct, Structs, struct

TICKET = struct(urgency=np.int64, start=np.int32, number=np.int32)


@inlined
def worth_of_split(node: Struct) -> int:
    """Gain times weight, as a whole number that keeps about 12 digits so that rounding ties."""
    worth = node.gain * node.weight if node.gain > TIE * node.impurity else 0.0
    return int((np.float64(worth).view(np.int64) + (1 << 13)) >> 14)


@inlined
def _comes_first(one: Struct, other: Struct) -> bool:
    """The more urgent; of equals, the one on the left."""
    return bool(
        one.start < other.start if one.urgency == other.urgency else one.urgency > other.urgency
    )


@step
def push(heap: Structs, size: int, urgency: int, node: Struct, number: int) -> None:
    """Add a node to a heap of `size` tickets. The place after it is used as spare room."""
    new, place = heap[size + 1], size
    new.urgency, new.start, new.number = urgency, node.start, number
    while place and _comes_first(new, heap[(place - 1) >> 1]):
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = new


@step
def pop(heap: Structs, size: int) -> int:
    """Take the first node's number from a heap of `size` tickets."""
    number, last, place = heap[0].number, heap[size - 1], 0
    while 2 * place + 2 < size:
        below = 2 * place + 1
        below += _comes_first(heap[below + 1], heap[below])
        if not _comes_first(heap[below], last):
            break
        heap[place], place = heap[below], below
    heap[place] = last
    return int(np.int64(number))


@kernel
def best_first(nodes: Structs) -> Ints:
    """The split nodes, in the order that best-first growth takes them."""
    order, heap = np.empty(len(nodes), np.int64), np.empty(len(nodes) + 1, TICKET)
    n_taken, n_waiting, first_new, n_new = 0, 0, 0, 1
    while True:
        for number in range(first_new, first_new + n_new):
            if nodes[number].n_children:
                push(heap, n_waiting, worth_of_split(nodes[number]), nodes[number], number)
                n_waiting += 1
        if not n_waiting:
            return order[:n_taken]
        order[n_taken] = number = pop(heap, n_waiting)
        n_taken, n_waiting = n_taken + 1, n_waiting - 1
        first_new, n_new = nodes[number].first_child, nodes[number].n_children
