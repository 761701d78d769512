"""Exact isotonic regression in any dimension, by splitting blocks at maximum closures.

As in two dimensions, a block is split at its mean by the upper set with the largest sum of
weighted residuals. Here that set comes from Hochbaum's lowest-label pseudoflow algorithm.

Each cell starts with its residual as *excess*, and excess may flow upward in the order. The
cells form a forest whose edges carry that flow and whose roots hold all that is left. A tree is
*strong* if its root's excess is positive. Strong trees are hung on weaker cells above them until
none can be; the strong cells are then the upper set. The two sides of a split keep their trees,
which leaves little to do at the next level.

On a long grid the plain algorithm is quadratic, for three reasons that each have a remedy:

- Trees grow a cell at a time. So the first trees are whole lines along the longest axis.
- Many small amounts take the same long path to a root. So excess is *parked* after a few steps,
  and all that is parked moves on together.
- Labels rise by one at a time. So now and then all are raised as far as they can go.
"""

from typing import Any, NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.compiling import compiled, inlined, lowest_bit, run_interruptibly

Records = Any  # structured arrays, whose fields Numba reads as attributes

# Direction 2k steps up along axis k and 2k + 1 steps down. A set of directions is a bit mask.
UPWARD = 0x5555_5555_5555_5555
DOWNWARD = UPWARD >> 1
NONE = -1
CUT_OFF = 2**30  # the label of a cell from which no weak cell can be reached
CANCELLATION = 1e-6  # a mean under this share of its terms' magnitude is no safe level to cut at

# These three affect only the speed.
STEPS_BEFORE_PARKING = 32
SEARCHES_BEFORE_MOVING = 3  # for each edge that parked excess last crossed
SEARCHES_BEFORE_RELABELLING = 4  # for each cell still in play

# For each label, its number of cells and a queue of its strong roots.
BUCKET = np.dtype([("cells", "i4"), ("head", "i4"), ("tail", "i4")])


def _cell_type(axes: int) -> np.dtype:
    """Return the record of a cell. Fetching these takes most of the time, so it is kept small."""
    directions = "u2" if axes <= 8 else "i8"
    fields = [
        ("excess", "f8"),
        ("flow", "f8"),  # upward along the edge to the parent
        ("label", "i4"),  # a lower bound on the number of steps to a weak root
        ("next_root", "i4"),
        ("links", directions),  # those that stay inside the cell's block
        ("children", directions),
        ("parent", "i1"),  # its direction, or NONE at a root
        ("awaited", "i1"),  # the number of children with parked excess still to pass on
        ("on_route", "?"),  # between parked excess and its root
        ("above", "?"),  # in the upper set
    ]
    return np.dtype(fields, align=True)


class Block(NamedTuple):
    """A stretch of the list of cells, whose fit lies between `floor` and `ceiling`."""

    first: int
    last: int
    floor: float
    ceiling: float


def project_lattices(stack: Floats, weights: Floats | None) -> Floats:
    """Project each of a stack of arrays onto those that increase along every axis."""
    longest_last = [0, *(1 + np.argsort(stack.shape[1:], kind="stable"))]
    fit = np.ascontiguousarray(stack.transpose(longest_last))
    masses = np.ones(fit.size) if weights is None else weights.transpose(longest_last).flatten()
    cells, steps = _plant_lines(fit.shape)
    buckets = np.zeros(fit[0].size + 3, BUCKET)
    run_interruptibly(
        _split_blocks, fit.ravel(), masses, len(fit), cells, buckets, steps, size=fit.size
    )
    return fit.transpose(np.argsort(longest_last))


def _plant_lines(shape: tuple[int, ...]) -> tuple[Records, Integers]:
    """Return the cells, with a tree on each line of the last axis, and each direction's step.

    Directions count the axes from the last, so that searches try the long axis first.
    """
    cells = np.zeros(shape, _cell_type(len(shape) - 1))
    steps = []
    for number, axis in enumerate(range(len(shape) - 1, 0, -1)):
        links = np.moveaxis(cells["links"], axis, 0)
        links[:-1] |= 1 << 2 * number
        links[1:] |= 2 << 2 * number
        stride = cells.strides[axis] // cells.itemsize
        steps += [stride, -stride]
    up, down = 0, 1
    cells["parent"][..., :-1], cells["parent"][..., -1] = up, NONE
    cells["children"][..., 1:] = 1 << down
    return cells.ravel(), np.array(steps, np.int64)


@compiled
def _split_blocks(
    values: Floats,
    weights: Floats,
    arrays: int,
    cells: Records,
    buckets: Records,
    steps: Integers,
    cancelled: Flags,
) -> None:
    """Replace the values by their fit. Pending blocks are disjoint and never overwritten."""
    size = values.size // arrays
    order = np.arange(values.size).astype(np.uint32)
    queue, spare = np.empty(size, np.uint32), np.empty(size, np.uint32)
    pending = [Block(k * size, (k + 1) * size, -np.inf, np.inf) for k in range(arrays)]
    while pending and not cancelled[0]:
        block = pending.pop()
        members = order[block.first : block.last]
        mean, magnitude = _mean_and_magnitude(values, weights, members)
        level = min(max(mean, block.floor), block.ceiling)  # so rounding cannot break the order
        # Where huge values cancel, the flow between them would wipe out the residuals of small
        # ones about so small a mean. A cut further from zero parts the huge values first.
        trial = abs(level) < CANCELLATION * magnitude < block.ceiling
        if trial:
            level = CANCELLATION * magnitude
        # Only the trees' shapes are inherited: their flows were rounded at the parent's scale.
        for member in members:
            cells[member].excess = weights[member] * (values[member] - level)
            cells[member].flow = 0.0
        above = _mark_upper_set(cells, buckets, steps, members, queue, spare, cancelled)
        if 0 < above < members.size:
            _push_pieces(cells, steps, members, block, level, pending, queue, spare)
        elif trial and above == 0:
            pending.append(Block(block.first, block.last, block.floor, level))
        else:
            for member in members:
                values[member] = level


@inlined
def _mean_and_magnitude(values: Floats, weights: Floats, members: Integers) -> tuple[float, float]:
    """Return the weighted means of the values and of their absolute values."""
    total = absolute_total = mass = 0.0
    for member in members:
        total += weights[member] * values[member]
        absolute_total += weights[member] * abs(values[member])
        mass += weights[member]
    if mass == 0:
        return 0.0, 0.0
    rough, correction = total / mass, 0.0
    for member in members:  # so that equal values keep their value
        correction += weights[member] * (values[member] - rough)
    return rough + correction / mass, absolute_total / mass


@inlined
def _neighbour(steps: Integers, index: np.uint32, direction: int) -> np.uint32:
    """Return the next cell's index, unsigned so that no access checks for a negative one."""
    return np.uint32(index + steps[np.uint32(direction)])


@inlined
def _mark_upper_set(
    cells: Records,
    buckets: Records,
    steps: Integers,
    members: Integers,
    queue: Integers,
    spare: Integers,
    cancelled: Flags,
) -> int:
    """Mark the upper set of greatest excess, and return its size."""
    parents_first = queue[: members.size]
    _list_parents_first(cells, steps, members, parents_first)
    for index in parents_first[::-1]:
        if cells[index].parent != NONE:
            _pass_to_parent(cells, steps, index)
    _label_weak_and_strong(cells, buckets, steps, parents_first)
    gap = _merge_strong_trees(cells, buckets, steps, members, queue, spare, cancelled)
    above = 0
    for member in members:
        cells[member].above = cells[member].label >= gap
        above += cells[member].above
    return above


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
        children = np.int64(cells[queue[position]].children)
        while children:
            queue[listed] = _neighbour(steps, queue[position], lowest_bit(children))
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
def _enqueue(cells: Records, buckets: Records, root: np.uint32) -> None:
    bucket = buckets[np.uint32(cells[root].label)]
    cells[root].next_root = NONE
    if bucket.head == NONE:
        bucket.head = root
    else:
        cells[np.uint32(bucket.tail)].next_root = root
    bucket.tail = root


@inlined
def _label_weak_and_strong(
    cells: Records, buckets: Records, steps: Integers, parents_first: Integers
) -> None:
    """Give weak trees the label 0 and strong ones 1, and queue the strong roots."""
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


@inlined
def _merge_strong_trees(
    cells: Records,
    buckets: Records,
    steps: Integers,
    members: Integers,
    queue: Integers,
    parked: Integers,
    cancelled: Flags,
) -> int:
    """Run pseudoflow to its end, and return the label from which cells are in the upper set.

    Labels never fall from a root toward its leaves, and fall by at most one along an upward step.
    So if no cell has the label just under the lowest strong root's, no excess can move further.

    Moving parked excess and relabelling wait until searches have cost about as much as they do.
    """
    label, highest = 1, 2
    waiting = searched = move_at = 0
    relabel_at = SEARCHES_BEFORE_RELABELLING * members.size
    while not cancelled[0]:
        stuck = label > highest or (label > 0 and buckets[label - 1].cells == 0)
        if waiting and (stuck or waiting == parked.size or searched >= min(move_at, relabel_at)):
            lowest, moved = _move_parked(cells, buckets, steps, parked[:waiting])
            label, waiting = min(label, lowest), 0
            move_at = searched + SEARCHES_BEFORE_MOVING * moved
        elif stuck:
            break
        elif searched >= relabel_at:
            reached = _raise_labels(cells, steps, members, queue)
            label, highest = 1, _refill_buckets(cells, buckets, queue[:reached])
            relabel_at = searched + SEARCHES_BEFORE_RELABELLING * reached + members.size // 4
        elif buckets[label].head == NONE:
            label += 1
        else:
            if label == highest:
                highest += 1
                buckets[highest].cells, buckets[highest].head = 0, NONE
            root = np.uint32(buckets[label].head)
            buckets[label].head = cells[root].next_root
            index, direction, visits = _find_merger(cells, buckets, steps, root)
            searched += visits
            if direction == NONE:
                _enqueue(cells, buckets, root)
                continue
            _hang(cells, steps, index, direction)
            lowest, halt = _push_from(cells, buckets, steps, root)
            label = min(label, lowest)
            if halt != NONE:
                parked[waiting] = halt
                waiting += 1
    return label


@inlined
def _find_merger(
    cells: Records, buckets: Records, steps: Integers, root: np.uint32
) -> tuple[np.uint32, int, int]:
    """Search a tree's cells of the root's label for an upward step to the next lower label.

    Return its cell and direction, and the number of cells visited. A cell whose branch has no
    such step gets a higher label. The direction is NONE if all do.
    """
    label = cells[root].label
    index, first_visit, visits = root, True, 0
    while True:
        cell = cells[index]
        if first_visit:
            visits += 1
            upward = cell.links & UPWARD
            while upward:
                direction = lowest_bit(upward)
                if cells[_neighbour(steps, index, direction)].label == label - 1:
                    return index, direction, visits
                upward &= upward - 1
            unsearched = np.int64(cell.children)
        first_visit = False
        while unsearched and not first_visit:
            child = _neighbour(steps, index, lowest_bit(unsearched))
            unsearched &= unsearched - 1
            if cells[child].label == label:
                index, first_visit = child, True
        if not first_visit:
            cell.label += 1
            buckets[label].cells -= 1
            buckets[label + 1].cells += 1
            if index == root:
                return root, NONE, visits
            index = _neighbour(steps, index, cell.parent)
            later_directions = -2 << (cell.parent ^ 1)
            unsearched = cells[index].children & later_directions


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
def _push_from(
    cells: Records, buckets: Records, steps: Integers, index: np.uint32
) -> tuple[int, int | np.int64]:
    """Push an old root's excess toward the new root.

    Return the lowest label of a new strong root, and the cell where excess is parked, or NONE.
    """
    lowest = CUT_OFF
    for _ in range(STEPS_BEFORE_PARKING):
        parent = _neighbour(steps, index, cells[index].parent)
        lowest = min(lowest, _push_one_step(cells, buckets, steps, index, parent))
        if cells[parent].parent == NONE or cells[parent].excess <= 0:
            return lowest, NONE
        index = parent
    return lowest, np.int64(index)


@inlined
def _push_one_step(
    cells: Records, buckets: Records, steps: Integers, index: np.uint32, parent: np.uint32
) -> int:
    """Pass excess on, queue the strong roots that this makes, and return their lowest label."""
    lowest = CUT_OFF
    was_weak_root = cells[parent].parent == NONE and cells[parent].excess <= 0
    _pass_to_parent(cells, steps, index)
    if cells[index].parent == NONE:
        _enqueue(cells, buckets, index)
        lowest = cells[index].label
    if was_weak_root and cells[parent].excess > 0:
        _enqueue(cells, buckets, parent)
        lowest = cells[parent].label
    return lowest


@inlined
def _move_parked(
    cells: Records, buckets: Records, steps: Integers, parked: Integers
) -> tuple[int, int]:
    """Push all parked excess to the roots, crossing each edge once.

    Return the lowest label of a new strong root, and the number of edges crossed.
    """
    for index in parked:
        while cells[index].parent != NONE and not cells[index].on_route:
            cells[index].on_route = True
            index = _neighbour(steps, index, cells[index].parent)
            cells[index].awaited += 1
    lowest, moved = CUT_OFF, 0
    for index in parked:
        while cells[index].on_route and not cells[index].awaited:
            parent = _neighbour(steps, index, cells[index].parent)
            lowest = min(lowest, _push_one_step(cells, buckets, steps, index, parent))
            cells[index].on_route = False
            cells[parent].awaited -= 1
            index = parent
            moved += 1
    return lowest, moved


@inlined
def _raise_labels(cells: Records, steps: Integers, members: Integers, queue: Integers) -> int:
    """Give each cell the highest label allowed, by a breadth-first search from the weak roots.

    The cells reached are listed in the queue by label. Return their number.
    """
    listed = 0
    for member in members:
        cell = cells[member]
        cell.label = CUT_OFF
        if cell.parent == NONE and cell.excess <= 0:
            cell.label = 0
            queue[listed] = member
            listed += 1
    position = 0
    while position < listed:
        cell = cells[queue[position]]
        senders = (cell.links & DOWNWARD) | cell.children
        while senders:
            sender = _neighbour(steps, queue[position], lowest_bit(senders))
            senders &= senders - 1
            # No ancestor's label may be higher than the sender's.
            while cells[sender].label == CUT_OFF:
                cells[sender].label = cell.label + 1
                queue[listed] = sender
                listed += 1
                if cells[sender].parent != NONE:
                    sender = _neighbour(steps, sender, cells[sender].parent)
        position += 1
    return listed


@inlined
def _refill_buckets(cells: Records, buckets: Records, by_label: Integers) -> int:
    """Count the cells and queue the strong roots afresh. Return the highest label with a bucket."""
    highest = cells[by_label[-1]].label + 1 if by_label.size else 1
    for label in range(highest + 1):
        buckets[label].cells, buckets[label].head = 0, NONE
    for index in by_label:
        cell = cells[index]
        buckets[cell.label].cells += 1
        if cell.parent == NONE and cell.excess > 0:
            _enqueue(cells, buckets, index)
    return highest


@inlined
def _push_pieces(
    cells: Records,
    steps: Integers,
    members: Integers,
    block: Block,
    level: float,
    pending: list[Block],
    queue: Integers,
    next_place: Integers,
) -> None:
    """Queue the connected pieces of both sides of a cut, and group the members by piece.

    Within a piece they stay in the order of memory, which is the fastest to visit.
    """
    for member in members:
        cells[member].label = NONE
    pieces, first = 0, block.first
    for member in members:
        if cells[member].label == NONE:
            last = first + _label_piece(cells, steps, member, pieces, queue)
            if cells[member].above:
                pending.append(Block(first, last, level, block.ceiling))
            else:
                pending.append(Block(first, last, block.floor, level))
            next_place[pieces] = first - block.first
            pieces, first = pieces + 1, last
    for member in members:
        piece = cells[member].label
        queue[next_place[piece]] = member
        next_place[piece] += 1
    for position in range(members.size):
        members[position] = queue[position]


@inlined
def _label_piece(
    cells: Records, steps: Integers, seed: np.uint32, piece: int, queue: Integers
) -> int:
    """Label the seed's connected piece of its side, unlink the other side, and return its size."""
    queue[0], cells[seed].label = seed, piece
    position, listed = 0, 1
    while position < listed:
        index = queue[position]
        position += 1
        links = np.int64(cells[index].links)
        while links:
            direction = lowest_bit(links)
            links &= links - 1
            neighbour = _neighbour(steps, index, direction)
            if cells[neighbour].above != cells[seed].above:
                cells[index].links &= ~(1 << direction)
            elif cells[neighbour].label == NONE:
                cells[neighbour].label = piece
                queue[listed] = neighbour
                listed += 1
    return listed
