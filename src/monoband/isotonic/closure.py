"""Exact isotonic regression in any dimension, by splitting blocks at maximum closures.

As in two dimensions, a block is split at its mean by the upper set with the largest sum of
weighted residuals. Here that set comes from Hochbaum's lowest-label pseudoflow algorithm.

Each cell starts with its residual as *excess*, and excess may flow upward in the order. The
cells form a forest whose edges carry that flow and whose roots hold all that is left. A tree is
*strong* if its root's excess is positive. Strong trees are hung on weaker cells above them until
none can be; the strong cells are then the upper set. The two sides of a split keep their trees,
which leaves little to do at the next level.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled, inlined

Records = Any  # structured arrays, whose fields Numba reads as attributes

# Direction 2k steps up along axis k and 2k + 1 steps down. A set of directions is a bit mask.
UPWARD = 0x5555_5555_5555_5555
NONE = -1
CELL = np.dtype(
    [
        ("excess", "f8"),
        ("flow", "f8"),  # upward along the edge to the parent
        ("links", "i8"),  # directions that stay inside the cell's block
        ("children", "i8"),
        ("unsearched", "i8"),  # children that the current search has yet to visit
        ("label", "i4"),  # a lower bound on the number of steps to a weak cell
        ("next_root", "i4"),
        ("parent", "i1"),  # its direction, or NONE at a root
        ("above", "?"),
        ("placed", "?"),
    ],
    align=True,
)
# For each label, its number of cells and a queue of its strong roots.
BUCKET = np.dtype([("cells", "i4"), ("head", "i4"), ("tail", "i4")])


class Block(NamedTuple):
    """A stretch of the list of cells, whose fit lies between `floor` and `ceiling`."""

    first: int
    last: int
    floor: float
    ceiling: float
    level: float  # about which its cells' excesses were last computed


def project_lattice(values: Floats, weights: Floats | None) -> Floats:
    """Project onto arrays that increase along every axis."""
    flat = values.flatten()
    masses = np.ones(values.size) if weights is None else weights.flatten()
    cells = np.zeros(values.shape, CELL)
    cells["parent"] = NONE
    cells["excess"] = (masses * flat).reshape(values.shape)
    steps = []
    for axis in range(values.ndim):
        links = np.moveaxis(cells["links"], axis, 0)
        links[:-1] |= 1 << 2 * axis
        links[1:] |= 2 << 2 * axis
        stride = cells.strides[axis] // CELL.itemsize
        steps += [stride, -stride]
    buckets = np.zeros(values.size + 3, BUCKET)
    _split_blocks(flat, masses, cells.ravel(), buckets, np.array(steps, np.int64))
    return flat.reshape(values.shape)


@compiled
def _split_blocks(
    values: Floats, weights: Floats, cells: Records, buckets: Records, steps: Integers
) -> None:
    """Replace the values by their fit. Pending blocks are disjoint and never overwritten."""
    order = np.arange(values.size).astype(np.uint32)
    queue = np.empty(values.size, np.uint32)
    pending = [Block(0, values.size, -np.inf, np.inf, 0.0)]
    while pending:
        block = pending.pop()
        members = order[block.first : block.last]
        level = _mean(values, weights, members, block)
        for member in members:
            cells[member].excess += weights[member] * (block.level - level)
        _list_parents_first(cells, steps, members, queue)
        _settle_excess(cells, steps, queue[: members.size])
        gap = _merge_strong_trees(cells, buckets, steps, queue[: members.size])
        above = 0
        for member in members:
            cells[member].above = cells[member].label >= gap
            cells[member].placed = False
            above += cells[member].above
        if above == 0 or above == members.size:
            for member in members:
                values[member] = level
            continue
        listed = 0
        for member in members:
            if not cells[member].placed:
                first, listed = listed, _list_piece(cells, steps, member, queue, listed)
                floor = level if cells[member].above else block.floor
                ceiling = block.ceiling if cells[member].above else level
                pending.append(
                    Block(block.first + first, block.first + listed, floor, ceiling, level)
                )
        for position in range(listed):
            members[position] = queue[position]


@inlined
def _mean(values: Floats, weights: Floats, members: Integers, block: Block) -> float:
    """The weighted mean, clamped to the block's bounds so that rounding cannot break the order."""
    reference = values[members[0]]
    total, mass = 0.0, 0.0
    for member in members:
        total += weights[member] * (values[member] - reference)
        mass += weights[member]
    return min(max(reference + total / mass if mass > 0 else reference, block.floor), block.ceiling)


@inlined
def _neighbour(steps: Integers, index: np.uint32, direction: int) -> np.uint32:
    """Unsigned indices spare every access a check for negative ones."""
    return np.uint32(index + steps[np.uint32(direction)])


@inlined
def _list_parents_first(
    cells: Records, steps: Integers, members: Integers, queue: Integers
) -> None:
    listed = 0
    for member in members:
        if cells[member].parent == NONE:
            queue[listed] = member
            listed += 1
    for position in range(members.size):
        children = cells[queue[position]].children
        while children:
            queue[listed] = _neighbour(steps, queue[position], trailing_zeros(children))
            listed += 1
            children &= children - 1


@inlined
def _pass_to_parent(cells: Records, steps: Integers, index: np.uint32) -> None:
    """Move a cell's excess to its parent, and cut the edge if its flow would turn negative."""
    cell = cells[index]
    parent = cells[_neighbour(steps, index, cell.parent)]
    sign = -1.0 if cell.parent & 1 else 1.0
    flow = cell.flow + sign * cell.excess
    if flow >= 0:
        parent.excess += cell.excess
        cell.flow, cell.excess = flow, 0.0
    else:
        parent.excess -= sign * cell.flow
        parent.children &= ~(1 << (cell.parent ^ 1))
        cell.flow, cell.excess, cell.parent = 0.0, sign * flow, NONE


@inlined
def _settle_excess(cells: Records, steps: Integers, parents_first: Integers) -> None:
    """Restore the rule that only roots hold excess, after the level has changed."""
    for index in parents_first[::-1]:
        if cells[index].parent != NONE:
            _pass_to_parent(cells, steps, index)


@inlined
def _enqueue(cells: Records, buckets: Records, root: np.uint32) -> None:
    bucket = buckets[np.uint32(cells[root].label)]
    cells[root].next_root = NONE
    if bucket.head == NONE:
        bucket.head = root
    else:
        cells[np.uint32(bucket.tail)].next_root = root
    bucket.tail = root


@inlined
def _merge_strong_trees(
    cells: Records, buckets: Records, steps: Integers, parents_first: Integers
) -> int:
    """Run pseudoflow to its end, and return the label from which cells are in the upper set.

    Labels never fall from a root toward its leaves, and fall by at most one along an upward step.
    So if no cell has the label just under the lowest strong root's, no excess can move further.
    """
    for label in range(3):
        buckets[label].cells, buckets[label].head = 0, NONE
    for index in parents_first:
        cell = cells[index]
        if cell.parent != NONE:
            cell.label = cells[_neighbour(steps, index, cell.parent)].label
        else:
            cell.label = cell.excess > 0
            if cell.label:
                _enqueue(cells, buckets, index)
        buckets[cell.label].cells += 1
    label, highest = 1, 2
    while label <= highest:
        if buckets[label].head == NONE:
            label += 1
            continue
        if label > 0 and buckets[label - 1].cells == 0:
            break
        if label == highest:
            highest += 1
            buckets[highest].cells, buckets[highest].head = 0, NONE
        root = np.uint32(buckets[label].head)
        buckets[label].head = cells[root].next_root
        index, direction = _find_merger(cells, buckets, steps, root)
        if direction == NONE:
            _enqueue(cells, buckets, root)
        else:
            _hang(cells, steps, index, direction)
            label = min(label, _push_from(cells, buckets, steps, root))
    return label


@inlined
def _find_merger(
    cells: Records, buckets: Records, steps: Integers, root: np.uint32
) -> tuple[np.uint32, int]:
    """Search a tree's cells of the root's label for an upward step to the next lower label.

    A cell whose branch has no such step gets a higher label. The direction is NONE if all do.
    """
    label = cells[root].label
    index, first_visit = root, True
    while True:
        cell = cells[index]
        if first_visit:
            upward = cell.links & UPWARD
            while upward:
                direction = trailing_zeros(upward)
                if cells[_neighbour(steps, index, direction)].label == label - 1:
                    return index, direction
                upward &= upward - 1
            cell.unsearched = cell.children
        first_visit = False
        while cell.unsearched and not first_visit:
            child = _neighbour(steps, index, trailing_zeros(cell.unsearched))
            cell.unsearched &= cell.unsearched - 1
            if cells[child].label == label:
                index, first_visit = child, True
        if not first_visit:
            cell.label += 1
            buckets[label].cells -= 1
            buckets[label + 1].cells += 1
            if index == root:
                return root, NONE
            index = _neighbour(steps, index, cell.parent)


@inlined
def _hang(cells: Records, steps: Integers, index: np.uint32, direction: int) -> None:
    """Hang a cell's tree on its neighbour, reversing the path from the cell to the old root."""
    flow = 0.0
    while True:
        cell = cells[index]
        old_direction, old_flow = cell.parent, cell.flow
        cell.parent, cell.flow = direction, flow
        cells[_neighbour(steps, index, direction)].children |= 1 << (direction ^ 1)
        if old_direction == NONE:
            return
        index = _neighbour(steps, index, old_direction)
        direction, flow = old_direction ^ 1, old_flow
        cells[index].children &= ~(1 << direction)


@inlined
def _push_from(cells: Records, buckets: Records, steps: Integers, index: np.uint32) -> int:
    """Push an old root's excess to the new root. Return the lowest label of a new strong root."""
    lowest = cells[index].label
    while cells[index].excess > 0:
        parent = _neighbour(steps, index, cells[index].parent)
        was_weak = cells[parent].excess <= 0
        _pass_to_parent(cells, steps, index)
        if cells[index].parent == NONE:
            _enqueue(cells, buckets, index)
            lowest = min(lowest, cells[index].label)
        if cells[parent].parent == NONE:
            if was_weak and cells[parent].excess > 0:
                _enqueue(cells, buckets, parent)
                lowest = min(lowest, cells[parent].label)
            break
        index = parent
    return lowest


@inlined
def _list_piece(
    cells: Records, steps: Integers, seed: np.uint32, queue: Integers, listed: int
) -> int:
    """Append the seed's connected piece of its side to the queue, and unlink the other side."""
    position = listed
    queue[listed] = seed
    cells[seed].placed = True
    listed += 1
    while position < listed:
        index = queue[position]
        position += 1
        links = cells[index].links
        while links:
            direction = trailing_zeros(links)
            links &= links - 1
            neighbour = _neighbour(steps, index, direction)
            if cells[neighbour].above != cells[seed].above:
                cells[index].links &= ~(1 << direction)
            elif not cells[neighbour].placed:
                cells[neighbour].placed = True
                queue[listed] = neighbour
                listed += 1
    return listed
