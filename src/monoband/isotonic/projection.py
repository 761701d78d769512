"""The weighted least-squares projection onto monotone arrays."""

from __future__ import annotations  # so that help() shows the types by their short names

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import isotonic_regression

from monoband.arrays import Floats, align, labels_of
from monoband.isotonic.closure import project_lattices
from monoband.isotonic.inputs import (
    Bounds,
    Increasing,
    NanPolicy,
    check_bounds,
    check_directions,
    check_values,
    check_weights,
)
from monoband.isotonic.order import (
    correct_where_needed,
    count_violations,
    map_increasing,
    running_maximum,
    running_minimum,
)
from monoband.isotonic.staircase import project_matrices

# Values are scaled to just under 2 to this power. Sums over the largest grid then stay finite,
# and the smallest values are as far as they can be from underflow.
WORKING_EXPONENT = 995


def project(
    values: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    increasing: Increasing = True,
    bounds: Bounds = None,
    nan_policy: NanPolicy = "raise",
) -> Floats:
    """Return the monotone array closest to `values` in weighted least squares.

    This is isotonic regression on a rectangular grid. The algorithm is finite in any dimension:
    there is no convergence tolerance, and the result is exactly monotone.

    Parameters
    ----------
    values : array_like
        Values on a rectangular grid, one array axis per grid axis.
    weights : array_like, optional
        Non-negative, of the same shape, and matched by label if both have labels. By default they
        are equal. Cells of zero weight move no other cell. They are projected among themselves with
        equal weights, then clipped to what the others allow.
    increasing : bool or None, or one per axis
        True for non-decreasing, False for non-increasing, None for no order along the axis.
    bounds : (low, high), optional
        The range of the result, to which the projection is clipped. Either end may be None.
    nan_policy : {"raise", "omit"}
        With "omit", NaN and masked cells are missing. They come back as NaN, and the order passes
        through them.

    Returns
    -------
    ndarray
        The projection, in the shape of `values`.

    References
    ----------
    Robertson, T., Wright, F. T. and Dykstra, R. L. (1988). *Order Restricted Statistical
    Inference*. Wiley.

    Examples
    --------
    >>> import monoband as mb
    >>> mb.project([[3, 1], [2, 4]])
    array([[2., 2.],
           [2., 4.]])
    """
    array = check_values(values, nan_policy)
    masses = check_weights(align(weights, labels_of(values), "weights and values"), array)
    directions = check_directions(increasing, array.ndim)
    low, high = check_bounds(bounds)
    if masses is None and not np.isnan(array).any():
        fit = map_increasing(_project_increasing, directions, array)
    else:
        masses = np.isfinite(array) * 1.0 if masses is None else masses / masses.max()
        fit = map_increasing(_project_with_gaps, directions, array, masses)
    return np.ascontiguousarray(fit if bounds is None else np.clip(fit, low, high))


def _project_with_gaps(stack: Floats, weights: Floats) -> Floats:
    """Fit the weighted cells, then fill those of zero weight. Missing cells stay NaN."""
    weighted = weights > 0
    if weighted.all():
        return _project_increasing(stack, weights)
    fit = correct_where_needed(_project_weighted_cells, np.where(weighted, stack, np.nan), weights)
    weightless = ~weighted & ~np.isnan(stack)
    if weightless.any():
        alone = correct_where_needed(
            _project_weighted_cells, np.where(weightless, stack, np.nan), weightless * 1.0
        )
        upward = [None] + [True] * (stack.ndim - 1)
        np.fmax(alone, running_maximum(fit, upward), out=alone)
        np.fmin(alone, running_minimum(fit, upward), out=alone)
        np.copyto(fit, alone, where=weightless)
    return fit


def _project_weighted_cells(stack: Floats, weights: Floats) -> Floats:
    """Return the projection of the cells that have weight. The others are NaN before and after."""
    fit = _project_increasing(stack, weights)
    fit[weights == 0] = np.nan
    return fit


def _project_increasing(stack: Floats, weights: Floats | None = None) -> Floats:
    within = tuple(range(1, stack.ndim))
    low = np.fmin.reduce(stack, within, keepdims=True)
    high = np.fmax.reduce(stack, within, keepdims=True)
    offset, scale = _exact_standardization(low, high)
    standard = stack - offset
    standard *= scale
    if weights is not None:
        standard[weights == 0] = 0.0
    fit = _solve(standard, weights)
    if scale.min() < 1:  # a mean rounded past the largest value could overflow
        np.clip(fit, (low - offset) * scale, (high - offset) * scale, out=fit)
    fit /= scale
    fit += offset
    return fit


def _solve(stack: Floats, weights: Floats | None) -> Floats:
    """Choose the algorithm. May overwrite `stack`."""
    if stack.ndim > 3:
        return project_lattices(stack, weights)
    if stack.ndim == 2 and len(stack) == 1:
        return _project_line(stack[0], None if weights is None else weights[0])[None]
    if stack.ndim == 2:  # as matrices of one row, which spares a call to SciPy for each
        return project_matrices(stack[:, None], None if weights is None else weights[:, None])[:, 0]
    # Rows are swept fastest when they are long and hold most of the violations.
    down, across = (count_violations(stack, axis) * stack.shape[axis] for axis in (1, 2))
    if down > 2 * across:
        return project_matrices(stack.mT, None if weights is None else weights.mT).mT
    return project_matrices(stack, weights)


def _project_line(values: Floats, weights: Floats | None) -> Floats:
    if weights is None:
        return isotonic_regression(values).x
    weighted = weights > 0
    values[weighted] = isotonic_regression(values[weighted], weights=weights[weighted]).x
    return values


def _exact_standardization(low: Floats, high: Floats) -> tuple[Floats, Floats]:
    """Return an offset and a power of two for each range, which keep sums accurate and finite.

    Numbers within a factor of two subtract exactly, and others need no offset.
    """
    offset = np.where((high / 2 <= low) | (low / 2 >= high), low, 0.0)
    _, exponent = np.frexp(np.maximum(high - offset, offset - low))
    return offset, np.ldexp(1.0, WORKING_EXPONENT - np.maximum(exponent, 0))
