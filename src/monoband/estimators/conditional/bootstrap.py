"""The nonparametric bootstrap of the local linear conditional CDF, at a fixed bandwidth.

With rows sorted by outcome, a resample's estimates at one grid point are running sums over the
rows, so all thresholds cost one pass. Every inner loop runs over the resamples, and vectorises.
"""

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.compiling import compiled, inlined
from monoband.estimators.conditional.smoother import Smoother
from monoband.progress import batches
from monoband.smoothing.local import SINGULAR, LocalDesign

# A smaller deviation is too near the rounding error to enter the studentized maximum.
NO_VARIATION = 1e-10


class Bootstrap(NamedTuple):
    deviation: Floats  # grid points × thresholds: the standard deviation over the resamples
    studentized: Floats  # per resample, the largest |resampled - original| / deviation
    absolute: Floats  # per resample, the largest |resampled - original|
    degenerate: int  # resamples left out at one or more grid points, where they have no fit


def resample_counts(rows: int, draws: int, rng: np.random.Generator) -> Integers:
    """Rows × resamples: how often each row is drawn."""
    counts = np.zeros((draws, rows), np.uint8)
    for batch in batches(draws, 250_000 // rows, "resampling"):
        _tally(rng.integers(rows, size=counts[batch].shape, dtype=np.uint32), counts[batch])
    return np.ascontiguousarray(counts.T)


def sufficient_precision(estimate: Floats, effective_size: Floats) -> type:
    """Single precision, which is twice as fast, where its rounding cannot matter.

    That needs enough observations at every grid point for all resamples to be well conditioned,
    and no estimate so near 0 or 1 that its deviation is comparable with the rounding.
    """
    safe = effective_size.min() >= 25 and np.abs(estimate - 0.5).max() <= 0.499
    return np.float32 if safe else np.float64


def bootstrap(
    smoother: Smoother, rows_below: Integers, estimate: Floats, counts: Integers, precision: type
) -> Bootstrap:
    """Refit each resample at every grid point where `estimate` is not NaN."""
    draws = counts.shape[1]
    deviation = np.full(estimate.shape, np.nan)
    maxima: Floats = np.zeros((2, draws), precision)
    degenerate = np.zeros(draws, bool)
    for batch in smoother.batches("bootstrap"):
        design = smoother.design(batch)
        products, terms = _moment_terms(design, precision), design.terms.shape[1]
        _refit(
            products,
            terms,
            counts,
            rows_below,
            estimate[batch],
            deviation[batch],
            maxima,
            degenerate,
        )
    return Bootstrap(deviation, maxima[0], maxima[1], int(degenerate.sum()))


def _moment_terms(design: LocalDesign, precision: type) -> Floats:
    """Kernel × term r × term s for r ≤ s in order, padded with zeros to a multiple of three."""
    points, terms, rows = design.terms.shape
    products: Floats = np.zeros((points, 3 if terms < 3 else 6, rows), precision)
    for number, (r, s) in enumerate(combinations_with_replacement(range(terms), 2)):
        products[:, number] = design.kernel * design.terms[:, r] * design.terms[:, s]
    # Subnormal numbers are slow, and are nothing beside the nearest observation's weight.
    products[np.abs(products) < np.finfo(products.dtype).tiny * 1e10] = 0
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
    deviation: Floats,
    maxima: Floats,
    degenerate: Flags,
) -> None:
    """Fill in `deviation` and update `maxima` and `degenerate`, one grid point at a time."""
    rows, draws = counts.shape
    moments = np.empty((products.shape[1], draws), products.dtype)
    partial = np.empty((len(rows_below), terms, draws), products.dtype)
    errors = np.empty(draws, products.dtype)
    for point in range(len(products)):
        if np.isnan(estimate[point, 0]):
            continue
        moments.fill(0)
        start = 0
        for threshold, stop in enumerate(rows_below):
            _add_rows(moments, products[point], counts, start, stop)
            for term in range(terms):
                for draw in range(draws):
                    partial[threshold, term, draw] = moments[term, draw]
            start = stop
        _add_rows(moments, products[point], counts, start, rows)
        solution, usable = _intercept_coefficients(moments, terms)
        degenerate |= usable == 0
        count = usable.sum()
        for threshold, below in enumerate(rows_below):
            deviation[point, threshold] = 0.0
            if 0 < below < rows:  # otherwise every resample gives exactly 0 or 1
                _errors(errors, partial[threshold], solution, usable, estimate[point, threshold])
                deviation[point, threshold] = _record(errors, count, maxima)


@inlined
def _add_rows(moments: Floats, products: Floats, counts: Integers, start: int, stop: int) -> None:
    """moments += products[:, start:stop] @ counts[start:stop], by three moments and four rows."""
    real, last = moments.dtype.type, stop - 1
    for m in range(0, len(moments), 3):
        first, second, third = moments[m], moments[m + 1], moments[m + 2]
        for row in range(start, stop, 4):
            a, b = _four(products, m, row, last), _four(products, m + 1, row, last)
            c = _four(products, m + 2, row, last)
            i, j, k = min(row + 1, last), min(row + 2, last), min(row + 3, last)
            for draw in range(counts.shape[1]):
                n0, n1 = real(counts[row, draw]), real(counts[i, draw])
                n2, n3 = real(counts[j, draw]), real(counts[k, draw])
                first[draw] += a[0] * n0 + a[1] * n1 + a[2] * n2 + a[3] * n3
                second[draw] += b[0] * n0 + b[1] * n1 + b[2] * n2 + b[3] * n3
                third[draw] += c[0] * n0 + c[1] * n1 + c[2] * n2 + c[3] * n3


@inlined
def _four(products: Floats, moment: int, row: int, last: int) -> tuple[np.floating, ...]:
    """A moment's terms in four consecutive rows, with zeros past the last."""
    zero = products.dtype.type(0)
    return (
        products[moment, row],
        products[moment, row + 1] if row + 1 <= last else zero,
        products[moment, row + 2] if row + 2 <= last else zero,
        products[moment, row + 3] if row + 3 <= last else zero,
    )


@inlined
def _intercept_coefficients(moments: Floats, terms: int) -> tuple[Floats, Floats]:
    """The first row of each resample's inverse moment matrix, and 1 if it has one, else 0."""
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
        if determinant > max(SINGULAR * s00 * s11 * s22, 1e-290):
            usable[draw] = 1
            for term in range(3):
                solution[term, draw] = cofactors[term] / determinant
    return solution, usable


@inlined
def _errors(
    errors: Floats, partial: Floats, solution: Floats, usable: Floats, estimate: float
) -> None:
    """Resampled minus original estimates, zero for the resamples that have no fit."""
    original = errors.dtype.type(estimate)
    for draw in range(len(errors)):
        errors[draw] = solution[0, draw] * partial[0, draw] - usable[draw] * original
    for term in range(1, len(partial)):
        for draw in range(len(errors)):
            errors[draw] += solution[term, draw] * partial[term, draw]


@inlined
def _record(errors: Floats, count: float, maxima: Floats) -> float:
    """Raise the studentized and absolute maxima by one cell's errors, and return its deviation."""
    real = errors.dtype.type
    total = squares = real(0)
    for draw in range(len(errors)):
        total += errors[draw]
        squares += errors[draw] * errors[draw]
    deviation = np.sqrt(max(float(squares - total * total / count), 0.0) / (count - 1))
    inverse = real(1 / deviation if deviation > NO_VARIATION else 0)
    _raise_to(maxima[0], errors, inverse)
    _raise_to(maxima[1], errors, real(1))
    return deviation


@inlined
def _raise_to(maxima: Floats, errors: Floats, factor: np.floating) -> None:
    for draw in range(len(errors)):
        maxima[draw] = np.maximum(maxima[draw], abs(errors[draw]) * factor)
