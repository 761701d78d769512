"""Quartics fitted to equal blocks of the rows, from which the plug-in bandwidth starts.

The loops are written out, since Numba takes seconds to compile array expressions.
"""

import numpy as np

from monoband.arrays import Floats
from monoband.compiling import compiled, inlined

QUARTIC_TERMS = 5


@compiled
def fit_quartics(x: Floats, y: Floats, most_blocks: int) -> tuple[Floats, Floats]:
    """Return Σ m² and the mean of m″m⁗, for each number of blocks from 1 and each row of `y`.

    `x` is sorted. Both are NaN if ties leave a block's quartic m undetermined.
    """
    explained, theta24 = np.zeros((most_blocks, len(y))), np.zeros((most_blocks, len(y)))
    coefficients = np.empty(QUARTIC_TERMS)
    for split in range(most_blocks):
        size = len(x) // (split + 1)
        for block in range(split + 1):
            start, stop = block * size, (block + 1) * size if block < split else len(x)
            basis, second, fourth = _orthonormal_polynomials(x[start:stop])
            for response in range(len(y)):
                for degree in range(QUARTIC_TERMS):
                    coefficients[degree] = _dot(basis[degree], y[response, start:stop])
                explained[split, response] += _dot(coefficients, coefficients)
                products = _dot(coefficients, second) * coefficients[-1] * fourth
                theta24[split, response] += products / len(x)
    return explained, theta24


@inlined
def _orthonormal_polynomials(x: Floats) -> tuple[Floats, Floats, float]:
    """Return their values at `x`, the sums of their second derivatives, and the last one's fourth.

    Each is the one before times x, less its parts along the earlier ones.
    """
    n, half = len(x), (x[-1] - x[0]) / 2
    values, series = np.empty((QUARTIC_TERMS, n)), np.zeros((QUARTIC_TERMS, QUARTIC_TERMS))
    u, distinct, total = np.empty(n), 1, 0.0
    for row in range(n):
        u[row], values[0, row] = (x[row] - x[0]) / half - 1, n**-0.5
        distinct, total = distinct + (x[row] > x[row - 1]), total + u[row]
    series[0, 0] = n**-0.5
    for degree in range(1, QUARTIC_TERMS):
        for row in range(n):
            values[degree, row] = u[row] * values[degree - 1, row]
        for power in range(degree):
            series[degree, power + 1] = series[degree - 1, power]
        for earlier in range(degree):
            overlap = _dot(values[degree], values[earlier])
            _combine(1.0, values[degree], -overlap, values[earlier])
            _combine(1.0, series[degree], -overlap, series[earlier])
        factor = _dot(values[degree], values[degree]) ** -0.5 if distinct > degree else np.nan
        _combine(factor, values[degree], 0.0, values[0])
        _combine(factor, series[degree], 0.0, series[0])
    second, squares = np.empty(QUARTIC_TERMS), _dot(u, u)
    for degree, own in enumerate(series):
        second[degree] = (2 * n * own[2] + 6 * total * own[3] + 12 * squares * own[4]) / half**2
    return values, second, 24 * series[4, 4] / half**4


@inlined
def _dot(first: Floats, second: Floats) -> float:
    total = 0.0
    for index in range(len(first)):
        total += first[index] * second[index]
    return total


@inlined
def _combine(own: float, values: Floats, multiple: float, other: Floats) -> None:
    """Replace `values` by own × values + multiple × other."""
    for index in range(len(values)):
        values[index] = own * values[index] + multiple * other[index]
