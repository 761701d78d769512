"""Isotonic regression by methods that share nothing with the package's."""

from fractions import Fraction

import numpy as np
from scipy import sparse
from scipy.optimize import linprog, nnls


def exact_projection(values, weights):
    """Peel off the lower set of smallest mean, in rational arithmetic. For tiny arrays only."""
    sums = {frozenset(): (0, 0)}  # of weighted values and of weights, for each lower set
    for cell in np.ndindex(values.shape):
        before = {(*cell[:k], i - 1, *cell[k + 1 :]) for k, i in enumerate(cell) if i}
        weight = Fraction(weights[cell])
        term = weight * Fraction(values[cell]) if weight else 0
        for lower, (total, mass) in list(sums.items()):
            if before <= lower:
                sums[lower | {cell}] = total + term, mass + weight
    fit, peeled = np.full(values.shape, np.nan), frozenset()
    while True:
        peeled_total, peeled_mass = sums[peeled]
        means = {
            lower: (total - peeled_total) / (mass - peeled_mass)
            for lower, (total, mass) in sums.items()
            if lower > peeled and mass > peeled_mass
        }
        if not means:
            return np.where(weights > 0, fit, np.nan)
        lowest = min(means, key=means.get)
        for cell in lowest - peeled:
            fit[cell] = means[lowest]
        peeled = lowest


def best_upper_sum(residuals):
    """The largest sum over an upper set, by a linear programme whose vertices are those sets."""
    number = np.arange(residuals.size).reshape(residuals.shape)
    identity = sparse.eye_array(residuals.size, format="csr")
    falls = [
        identity[np.delete(number, -1, axis).ravel()] - identity[np.delete(number, 0, axis).ravel()]
        for axis in range(residuals.ndim)
    ]
    falls = sparse.vstack(falls)
    return -linprog(-residuals.ravel(), falls, np.zeros(falls.shape[0]), bounds=(0, 1)).fun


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
