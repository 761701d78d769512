"""A value at an end of a column that is a level of its own, such as a dose of zero."""

import numpy as np

from monoband.arrays import Flags, Floats, Integers

FEWEST_ROWS, NEXT_VALUES = 10, 3
# With the other rows on the unit interval, an atom's lie at ± this, out of any kernel's reach.
APART = 1e12


def find_atoms(x: Floats, clusters: Integers | None) -> tuple[float, ...]:
    """Return the ends whose rows far outnumber those of each value near them, the lower first."""
    values, counts = np.unique(once_per_cluster(x, clusters), return_counts=True)
    fewest, atoms = min(FEWEST_ROWS, counts.sum() / 10), []
    for value, inward in [(values[0], counts), (values[-1], counts[::-1])]:
        beside = inward[1 : 1 + NEXT_VALUES].max(initial=0)
        if beside and inward[0] >= fewest and is_point_mass(inward[0], beside):
            atoms.append(float(value))
    return tuple(atoms)


def is_point_mass(count: Integers, beside: Integers) -> Flags:
    """Say whether a value has over twice the rows of those beside it, by more than chance."""
    return count >= 2 * beside + 3 * np.sqrt(beside)


def once_per_cluster(x: Floats, clusters: Integers | None) -> Floats:
    """Return the sorted values, with a cluster's rows at one value counted once."""
    return (
        np.sort(x) if clusters is None else np.unique(np.column_stack([x, clusters]), axis=0)[:, 0]
    )


def is_apart(u: Floats) -> Flags:
    return np.abs(u) == APART


def places_apart(u: Floats) -> Floats:
    """Return where these rows' atoms lie, the lower first."""
    return np.array([place for place in (-APART, APART) if (u == place).any()])
