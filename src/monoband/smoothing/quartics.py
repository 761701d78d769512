"""Quartics fitted to equal blocks of the rows, from which the plug-in bandwidth starts."""

import numpy as np

from monoband.arrays import Floats
from monoband.compiling import compiled, inlined

QUARTIC_TERMS = 5


@compiled
def fit_quartics(x: Floats, y: Floats, most_blocks: int) -> tuple[Floats, Floats]:
    """Σ m² and the mean of m″m⁗, for each number of blocks from 1 and each row of `y`.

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
    """Their values at `x`, the sum there of each one's second derivative, and the last's fourth.

    Each is the one before times x, less its parts along the earlier ones.
    """
    half = (x[-1] - x[0]) / 2
    u = (x - x[0]) / half - 1
    values, series = np.empty((QUARTIC_TERMS, len(x))), np.zeros((QUARTIC_TERMS, QUARTIC_TERMS))
    is_determined = np.count_nonzero(x[1:] != x[:-1]) + 1 >= QUARTIC_TERMS
    values[0] = series[0, 0] = len(x) ** -0.5 if is_determined else np.nan
    for degree in range(1, QUARTIC_TERMS):
        for row in range(len(x)):
            values[degree, row] = u[row] * values[degree - 1, row]
        for power in range(degree):
            series[degree, power + 1] = series[degree - 1, power]
        for earlier in range(degree):
            overlap = _dot(values[degree], values[earlier])
            _subtract(values[degree], overlap, values[earlier])
            _subtract(series[degree], overlap, series[earlier])
        length = np.sqrt(_dot(values[degree], values[degree]))
        values[degree] /= length
        series[degree] /= length
    second = 2 * len(u) * series[:, 2] + 6 * u.sum() * series[:, 3] + 12 * _dot(u, u) * series[:, 4]
    return values, second / half**2, 24 * series[4, 4] / half**4


@inlined
def _dot(first: Floats, second: Floats) -> float:
    total = 0.0
    for index in range(len(first)):
        total += first[index] * second[index]
    return total


@inlined
def _subtract(values: Floats, multiple: float, other: Floats) -> None:
    for index in range(len(values)):
        values[index] -= multiple * other[index]
