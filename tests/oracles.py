"""Isotonic regression by methods that share nothing with the package's."""

from fractions import Fraction
from itertools import combinations

import numpy as np
from scipy.optimize import nnls


def exact_projection(values, weights):
    """Peel off the lower set of smallest mean, in rational arithmetic. For tiny arrays only."""
    remaining = [cell for cell in np.ndindex(values.shape) if weights[cell] > 0]
    fit = np.full(values.shape, np.nan)

    def mean(cells):
        total = sum(Fraction(weights[cell]) * Fraction(values[cell]) for cell in cells)
        return total / sum(Fraction(weights[cell]) for cell in cells)

    while remaining:
        below = {c: {b for b in remaining if all(map(int.__le__, b, c))} for c in remaining}
        subsets = (
            set(s) for size in range(len(remaining)) for s in combinations(remaining, size + 1)
        )
        lowest = min((s for s in subsets if all(below[cell] <= s for cell in s)), key=mean)
        for cell in lowest:
            fit[cell] = mean(lowest)
            remaining.remove(cell)
    return fit


def qp_projection(values, weights):
    """Solve the dual quadratic programme with SciPy's active-set solver, which is finite."""
    cells = np.eye(values.size).reshape(*values.shape, values.size)
    rises = np.vstack(
        [np.diff(cells, axis=axis).reshape(-1, values.size) for axis in range(values.ndim)]
    )
    root, y = np.sqrt(weights.ravel()), values.ravel()
    multipliers, _ = nnls((rises / root).T, -root * y, maxiter=100 * len(rises))
    return (y + multipliers @ rises / root**2).reshape(values.shape)


def is_monotone(array):
    return all((np.diff(array, axis=axis) >= 0).all() for axis in range(array.ndim))
