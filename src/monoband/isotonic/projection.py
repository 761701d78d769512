"""The weighted least-squares projection onto monotone arrays."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import isotonic_regression

from monoband.arrays import Floats
from monoband.isotonic.closure import project_lattice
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
    count_violations,
    map_increasing,
    running_maximum,
    running_minimum,
)
from monoband.isotonic.staircase import project_matrix


def project(
    values: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    increasing: Increasing = True,
    bounds: Bounds = None,
    nan_policy: NanPolicy = "raise",
) -> Floats:
    """Return the monotone array closest to `values` in weighted least squares.

    The algorithm is finite in any dimension: there is no convergence tolerance, and the result
    is exactly monotone.

    Parameters
    ----------
    values : array_like
        Values on a rectangular grid, one array axis per grid axis.
    weights : array_like, optional
        Non-negative, of the same shape. Cells of zero weight move no other cell. They are
        projected among themselves with equal weights, then clipped to what the others allow.
    increasing : bool or None, or one per axis
        True for non-decreasing, False for non-increasing, None for no order along the axis.
    bounds : (low, high), optional
        The range of the result. Either end may be None.
    nan_policy : {"raise", "omit"}
        With "omit", NaN and masked cells are missing. They come back as NaN, and the order
        passes through them.

    Examples
    --------
    >>> project([[3, 1], [2, 4]])
    array([[2., 2.],
           [2., 4.]])
    """
    array = check_values(values, nan_policy)
    masses = check_weights(weights, array)
    directions = check_directions(increasing, array.ndim)
    low, high = check_bounds(bounds)
    if masses is None and not np.isnan(array).any():
        fit = map_increasing(_project_increasing, directions, array)
    else:
        masses = np.isfinite(array) * 1.0 if masses is None else masses / masses.max()
        fit = map_increasing(_project_with_gaps, directions, array, masses)
    return np.ascontiguousarray(fit if bounds is None else np.clip(fit, low, high))


def _project_with_gaps(values: Floats, weights: Floats) -> Floats:
    """Fit the weighted cells, then fill those of zero weight. Missing cells stay NaN."""
    weighted = weights > 0
    if weighted.all():
        return _project_increasing(values, weights)
    upward = [True] * values.ndim
    if not (values < running_maximum(values, upward)).any():
        return values.copy()
    fit = np.full(values.shape, np.nan)
    if weighted.any():
        # A cell of no weight may hold any value; one within the range keeps the scaling tight.
        padded = np.where(weighted, values, values[weighted][0])
        fit[weighted] = _project_increasing(padded, weights)[weighted]
    weightless = ~weighted & ~np.isnan(values)
    if weightless.any():
        alone = _project_with_gaps(np.where(weightless, values, np.nan), weightless * 1.0)
        allowed = np.fmin(
            np.fmax(alone, running_maximum(fit, upward)), running_minimum(fit, upward)
        )
        fit[weightless] = allowed[weightless]
    return fit


def _project_increasing(values: Floats, weights: Floats | None = None) -> Floats:
    violations = [count_violations(values, axis) for axis in range(values.ndim)]
    if not any(violations):
        return values.copy()
    offset, scale = _exact_standardization(values)
    standard = values - offset
    standard /= scale
    if values.ndim == 1:
        fit = _project_line(standard, weights)
    elif values.ndim > 2:
        fit = project_lattice(standard, weights)
    # Rows are swept fastest when they are long and hold most of the violations.
    elif violations[0] * values.shape[0] > 2 * violations[1] * values.shape[1]:
        fit = project_matrix(standard.T, None if weights is None else weights.T).T
    else:
        fit = project_matrix(standard, weights)
    fit *= scale
    fit += offset
    return fit


def _project_line(values: Floats, weights: Floats | None) -> Floats:
    if weights is None:
        return isotonic_regression(values).x
    fit, weighted = values.copy(), weights > 0
    fit[weighted] = isotonic_regression(values[weighted], weights=weights[weighted]).x
    return fit


def _exact_standardization(values: Floats) -> tuple[float, float]:
    """An offset and a scale that keep sums accurate and finite, and can be undone exactly.

    Numbers within a factor of two subtract without rounding, and others need no offset.
    """
    low, high = float(values.min()), float(values.max())
    offset = low if high / 2 <= low or low / 2 >= high else 0.0
    _, exponent = math.frexp(max(abs(low - offset), abs(high - offset)))
    return offset, math.ldexp(1.0, exponent - 1)
