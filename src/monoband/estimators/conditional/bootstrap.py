"""The nonparametric bootstrap of the local linear conditional CDF, at a fixed bandwidth.

With rows sorted by outcome, a resample's estimates at one grid point are running sums over the
rows, so all thresholds cost one pass. Every inner loop runs over the resamples, and vectorises.
"""

from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.compiling import compiled, inlined
from monoband.progress import batches
from monoband.smoothing.kernel import Smoother, Windows
from monoband.smoothing.local import SINGULAR

# A smaller deviation is too near the rounding error to enter the studentized maximum.
NO_VARIATION = 1e-10


class Bootstrap(NamedTuple):
    deviation: Floats  # grid points × thresholds: the standard deviation over the resamples
    studentized: Floats  # per resample, the largest |resampled - original| / deviation
    absolute: Floats  # per resample, the largest |resampled - original|
    degenerate: int  # resamples left out at one or more grid points, where they have no fit


def resample_counts(rows: int, draws: int, rng: np.random.Generator) -> Integers:
    """Return how often each row is drawn, as rows × resamples."""
    counts = np.zeros((draws, rows), np.uint8)
    for batch in batches(draws, 250_000 // rows, "resampling"):
        _tally(rng.integers(rows, size=counts[batch].shape, dtype=np.uint32), counts[batch])
    return np.ascontiguousarray(counts.T)


def sufficient_precision(estimate: Floats, effective_size: Floats) -> type:
    """Return single precision, which is twice as fast, where its rounding cannot matter.

    That needs enough observations at every grid point for all resamples to be well conditioned,
    and no estimate so near 0 or 1 that its deviation is comparable with the rounding.
    """
    safe = effective_size.min() >= 25 and np.abs(estimate - 0.5).max() <= 0.499
    return np.float32 if safe else np.float64


def bootstrap(
    smoother: Smoother,
    windows: Windows,
    rows_below: Integers,
    estimate: Floats,
    counts: Integers,
    precision: type,
) -> Bootstrap:
    """Refit each resample at every grid point where `estimate` is not NaN."""
    draws = counts.shape[1]
    deviation = np.full(estimate.shape, np.nan)
    maxima: Floats = np.zeros((2, draws), precision)
    degenerate = np.zeros(draws, bool)
    for batch in smoother.batches(windows, "bootstrap"):
        design = smoother.design(windows.part(batch), 1)
        _refit(
            _moment_terms(design.kernel, design.terms, precision),
            design.terms.shape[1],
            counts,
            rows_below,
            estimate[batch],
            SINGULAR,
            deviation[batch],
            maxima,
            degenerate,
        )
    return Bootstrap(deviation, maxima[0], maxima[1], int(degenerate.sum()))


@compiled
def _moment_terms(kernel: Floats, terms: Floats, precision: type) -> Floats:
    """Return kernel × term r × term s for r ≤ s, padded with zeros to a multiple of three."""
    points, size, rows = terms.shape
    products: Floats = np.zeros((points, 3 if size < 3 else 6, rows), precision)
    # Subnormal numbers are slow, and are nothing beside the nearest observation's weight.
    negligible = np.finfo(products.dtype).tiny * 1e10
    for point in range(points):
        moment = 0
        for r in range(size):
            for s in range(r, size):
                for row in range(rows):
                    product = kernel[point, row] * terms[point, r, row] * terms[point, s, row]
                    products[point, moment, row] = product if abs(product) >= negligible else 0
                moment += 1
    return products


@compiled
def _tally(drawn: Integers, counts: Integers) -> None:
    for draw in range(len(drawn)):
        for row in drawn[draw]:
            counts[draw, row] += 1


@compiled
def _refit(
    products: Floats,
    terms: int,
    counts: Integers,
    rows_below: Integers,
    estimate: Floats,
    singular: float,
    deviation: Floats,
    maxima: Floats,
    degenerate: Flags,
) -> None:
    """Fill in `deviation` and update `maxima` and `degenerate`, one grid point at a time."""
    rows, draws = counts.shape
    moments = np.empty((products.shape[1], draws), products.dtype)
    # Room for three terms, used or not. Without it the compiler's check for overlap can see the
    # next array, and then sums in another order: the last digit would depend on addresses.
    partial = np.empty((len(rows_below), 3, draws), products.dtype)
    sizes = np.empty(draws, products.dtype)  # of the errors; zero for a resample with no fit
    real, studentized, absolute = products.dtype.type, maxima[0], maxima[1]
    for point in range(len(products)):
        if np.isnan(estimate[point, 0]):
            continue
        moments.fill(0)
        own, start = products[point], 0
        for threshold, stop in enumerate(rows_below):
            _add_rows(moments, own, counts, start, stop)
            for term in range(terms):
                for draw in range(draws):
                    partial[threshold, term, draw] = moments[term, draw]
            start = stop
        _add_rows(moments, own, counts, start, rows)
        solution, usable = _intercept_coefficients(moments, terms, singular)
        count = real(0)
        for draw in range(draws):
            count += usable[draw]
            degenerate[draw] |= not usable[draw]
        for threshold in range(len(rows_below) - 1, -1, -1):  # the last sums are still in the cache
            deviation[point, threshold] = 0.0
            if rows_below[threshold] in (0, rows):  # every resample gives exactly 0 or 1
                continue
            original, total, squares = real(estimate[point, threshold]), real(0), real(0)
            for draw in range(draws):
                error = solution[0, draw] * partial[threshold, 0, draw] - usable[draw] * original
                if terms > 1:
                    error += solution[1, draw] * partial[threshold, 1, draw]
                if terms > 2:
                    error += solution[2, draw] * partial[threshold, 2, draw]
                sizes[draw], total, squares = abs(error), total + error, squares + error * error
            spread = np.sqrt(max(float(squares - total * total / count), 0.0) / (count - 1))
            deviation[point, threshold] = spread
            inverse = real(1 / spread if spread > NO_VARIATION else 0)
            for draw in range(draws):
                studentized[draw] = max(studentized[draw], sizes[draw] * inverse)
                absolute[draw] = max(absolute[draw], sizes[draw])


@inlined
def _add_rows(moments: Floats, products: Floats, counts: Integers, start: int, stop: int) -> None:
    """Add products[:, start:stop] @ counts[start:stop] to the moments, four rows at a time."""
    real, last = moments.dtype.type, stop - 1
    for m in range(0, len(moments), 3):
        for row in range(start, stop, 4):
            a, b = _four_rows(products, m, row, last), _four_rows(products, m + 1, row, last)
            c = _four_rows(products, m + 2, row, last)
            i, j, k = min(row + 1, last), min(row + 2, last), min(row + 3, last)
            for draw in range(counts.shape[1]):
                n0, n1 = real(counts[row, draw]), real(counts[i, draw])
                n2, n3 = real(counts[j, draw]), real(counts[k, draw])
                moments[m, draw] += a[0] * n0 + a[1] * n1 + a[2] * n2 + a[3] * n3
                moments[m + 1, draw] += b[0] * n0 + b[1] * n1 + b[2] * n2 + b[3] * n3
                moments[m + 2, draw] += c[0] * n0 + c[1] * n1 + c[2] * n2 + c[3] * n3


@inlined
def _four_rows(products: Floats, moment: int, row: int, last: int) -> tuple[np.floating, ...]:
    """Return a moment's terms in four consecutive rows, with zeros past the last."""
    zero = products.dtype.type(0)
    return (
        products[moment, row],
        products[moment, row + 1] if row + 1 <= last else zero,
        products[moment, row + 2] if row + 2 <= last else zero,
        products[moment, row + 3] if row + 3 <= last else zero,
    )


@inlined
def _intercept_coefficients(moments: Floats, terms: int, singular: float) -> tuple[Floats, Floats]:
    """Return the first row of each resample's inverse moment matrix, and 1 if it exists, or 0."""
    solution = np.zeros((3, moments.shape[1]), moments.dtype)
    usable = np.zeros(moments.shape[1], moments.dtype)
    for draw in range(moments.shape[1]):
        # An absent term is stood in for by one that is orthogonal to the rest.
        s00, s01, s02, s11, s12, s22 = float(moments[0, draw]), 0.0, 0.0, 1.0, 0.0, 1.0
        if terms == 2:
            s01, s11 = moments[1, draw], moments[2, draw]
        elif terms == 3:
            s01, s02, s11 = moments[1, draw], moments[2, draw], moments[3, draw]
            s12, s22 = moments[4, draw], moments[5, draw]
        s11, s22 = s11 or 1.0, s22 or 1.0  # as is one that is zero in every row
        cofactors = s11 * s22 - s12 * s12, s02 * s12 - s01 * s22, s01 * s12 - s02 * s11
        determinant = s00 * cofactors[0] + s01 * cofactors[1] + s02 * cofactors[2]
        if determinant > max(singular * s00 * s11 * s22, 1e-290):
            usable[draw] = 1
            for term in range(3):
                solution[term, draw] = cofactors[term] / determinant
    return solution, usable
