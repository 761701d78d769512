"""Correct a user's own gridded estimate."""

from __future__ import annotations  # so that help() shows the types by their short names

import warnings
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats, Seed, labels_of, real_array
from monoband.correction.inferred import InferredCorrection, from_influence, from_resamples
from monoband.correction.result import Correction, Method
from monoband.correction.summary import NOTHING_FITS, admits_monotone
from monoband.errors import contradicted_trend
from monoband.grids.grid import Band
from monoband.grids.layout import Directions, Layout, Orders, lay_out
from monoband.inference.band import Kind
from monoband.isotonic.inputs import Bounds, NanPolicy, check_values
from monoband.tables.dtypes import Table, as_frame, as_pandas
from monoband.tables.rows import check_columns, column_names
from monoband.tables.totals import check_no_total

OnGrid: TypeAlias = ArrayLike | Table | str  # the last names a column


def correct(
    estimate: OnGrid,
    lower: OnGrid | None = None,
    upper: OnGrid | None = None,
    *,
    grid: OnGrid | Sequence[ArrayLike] | Mapping[str, ArrayLike] | None = None,
    weights: OnGrid | None = None,
    increasing: Directions = True,
    bounds: Bounds = None,
    nan_policy: NanPolicy = "raise",
    method: Method = "projection",
    order: Orders | None = None,
    data: Table | None = None,
    influence: ArrayLike | Table | None = None,
    resamples: ArrayLike | Table | None = None,
    cluster: ArrayLike | None = None,
    band: Kind = "stabilized",
    level: float = 0.95,
    draws: int = 1000,
    force_trend: bool = False,
    rng: Seed = None,
) -> Correction:
    """Make an estimate on a grid monotone, and each limit of its band with it.

    You may give the band by its limits, have one built from `influence` or `resamples`, or do
    without.

    Parameters
    ----------
    estimate : array_like, Series, DataFrame or str
        An array has one array axis per grid axis. A DataFrame is a wide table. A Series or a single
        column is a long one, with an axis per level of its index: a combination without a row is a
        hole. With `data`, the name of a column. A long table's rows at one point are pooled by
        their weights, unless there is a band, so raw observations give an isotonic regression.
        Each row then gets its point's results, even if its own value was missing.
    lower : array_like, Series, DataFrame or str, optional
        The band's lower limit, laid out like `estimate`. If both have labels, they are matched.
    upper : array_like, Series, DataFrame or str, optional
        The upper limit, in the same way. A band may have one limit alone.
    grid : array_like, list, dict, DataFrame or str, optional
        The points of the one axis; a list or dict of them for several; or a DataFrame of
        coordinates with one row per entry. With `data`, the names of the axes' columns. By default,
        the estimate's labels or 0, 1, 2, ...
    weights : array_like, Series, DataFrame or str, optional
        How much each cell counts, such as its sample size, laid out like `estimate`. By default all
        count alike.
    increasing : bool or None, one per axis, or a dict by axis name
        True for non-decreasing, False for non-increasing, None for no order.
    bounds : (low, high), optional
        The range of the corrected values, as (0, 1) for probabilities. Either end may be None.
    nan_policy : {"raise", "omit"}
        With "omit", NaN and masked cells are holes. They stay NaN, and the order passes through
        them.
    method : {"projection", "rearrangement", "envelope", "block"}
        How the values are made monotone. Rearrangement and the envelope take no weights, and
        rearrangement no holes. "block" is the estimator of Fokianos, Leucht and Neumann, for at
        most 30,000 cells and positive weights.
    order : dict, optional
        For an axis with text labels, the labels from first to last. By default dates and labels
        such as "40-79" take their own order, and others stay as they are listed. Where that is in
        doubt, as for words in alphabetical order, you are asked for `order`.
    data : DataFrame, optional
        A long table, with a row for each grid point.
    influence : array_like, optional
        One row per observation, then the estimate's shape, scaled so that the estimate's error is
        about their mean over the rows. A DataFrame's columns are matched to the grid's points or to
        the estimate's labels.
    resamples : array_like, optional
        One row per bootstrap estimate, then the estimate's shape.
    cluster : array_like, optional
        A label for each observation. Those with the same label may be dependent. `resamples` must
        then have been drawn by whole clusters, and the band allows for how few those are.
    band : {"stabilized", "studentized", "fixed"}
        How the width of a built band varies. "studentized" follows the standard error, and misses
        where that collapses. "stabilized" pads it with the largest one. "fixed" is the same
        everywhere.
    level : float
        The chance that a built band holds the truth at all grid points at once.
    draws : int
        How many errors are simulated from `influence` to find the band's critical value. More make
        it depend less on `rng`.
    force_trend : bool
        Whether to impose the order, with no error or warning, even if no monotone function fits
        inside the band.
    rng : int or Generator, optional
        The source of the draws. Give a seed to get the same result each time.

    Returns
    -------
    Correction
        The values before and after. With a built band it also has `standard_error`, that of the
        initial estimate.

    Raises
    ------
    FitError
        If a built band rules out the order. Limits that you give may be pointwise, so they only
        bring a warning.

    References
    ----------
    Westling, T., van der Laan, M. J. and Carone, M. (2020). Correcting an estimator of a
    multivariate monotone function with isotonic regression. *Electronic Journal of Statistics* 14,
    3032–3069.

    Fokianos, K., Leucht, A. and Neumann, M. H. On integrated L1 convergence rate of an isotonic
    regression estimator for multivariate observations. arXiv:1710.04813.

    Examples
    --------
    >>> import monoband as mb
    >>> result = mb.correct([0.1, 0.4, 0.2, 0.9], grid={"dose": [1, 2, 4, 8]})
    >>> result.estimate
    array([0.1, 0.3, 0.3, 0.9])
    >>> float(result(6).round(2))
    0.6
    """
    given = [lower is not None or upper is not None, influence is not None, resamples is not None]
    if sum(given) > 1:
        raise ValueError("give only one of the limits, influence= and resamples=")
    if cluster is not None and not any(given[1:]):
        raise ValueError("clusters need influence values or resamples to build a band from")
    estimate, lower, upper, weights, grid = _from_table(
        data, grid, order or {}, estimate, lower, upper, weights
    )
    values = check_values(as_pandas(estimate), nan_policy, "estimate")
    layout = lay_out(estimate, grid, increasing, order or {})
    if weights is not None:
        weights = _usable_weights(weights, values, layout)
    if repeat := layout.find_repeat():
        if any(given) or not layout.is_column or method in ("rearrangement", "envelope"):
            obstacle = "a band" if any(given) else method if layout.is_column else "a wide table"
            raise ValueError(
                f"{repeat}, and {obstacle} cannot pool them; add the axis that tells these rows "
                "apart, or pool them first"
            )
        initial, weights = layout.pool(
            values, np.ones(values.shape) if weights is None else weights
        )
    else:
        initial = layout.to_grid(values)
        weights = None if weights is None else layout.to_grid(weights)

    def limit(given: Any, name: str) -> Floats | None:
        if given is None:
            return None
        return layout.to_grid(check_values(layout.align(given, name), nan_policy, name))

    before = Band(initial, limit(lower, "lower"), limit(upper, "upper"))
    if (crossed := np.greater(*before.limits())).any():
        raise ValueError(f"lower exceeds upper at {layout.grid.describe_cell(crossed.argmax())}")
    options: dict[str, Any] = {
        "weights": weights, "bounds": bounds, "method": method, "layout": layout,
    }  # fmt: skip
    if influence is not None:
        errors = from_influence(influence, cluster, layout, values, band, level, draws, rng)
    elif resamples is not None:
        errors = from_resamples(resamples, cluster, layout, values, band, level)
    else:
        if not force_trend and not admits_monotone(layout.grid, before):
            # Given limits may be pointwise, or known to cover too rarely, so they prove nothing.
            warnings.warn(f"{NOTHING_FITS}; check the direction of each axis", stacklevel=2)
        notes = (f"The {values.size:,} entries were pooled by grid point.",) if repeat else ()
        return Correction(layout.grid, before, notes=notes, **options)
    if not force_trend and not admits_monotone(layout.grid, errors.band):
        raise contradicted_trend(
            f"no function in the stated order fits inside the {100 * level:g}% band"
        )
    return InferredCorrection(
        layout.grid, errors.band, deviation=errors.standard_error, notes=errors.notes, **options
    )


def _usable_weights(given: Any, values: Floats, layout: Layout) -> Floats:
    weights = real_array(layout.align(given, "weights"), "weights")
    if (unusable := ~np.isnan(values) & ~(np.isfinite(weights) & (weights >= 0))).any():
        raise ValueError(
            f"weights must be finite and not negative, but one is {weights[unusable][0]:g} "
            f"at {layout.grid.describe_cell(layout.cells[unusable][0])}"
        )
    return weights


def _from_table(
    data: Table | None, grid: Any, order: Orders, estimate: Any, *others: Any
) -> list[Any]:
    """Return the estimate, the others and the grid, with columns in place of their names."""
    labelled, estimate = bool(labels_of(estimate)), as_pandas(estimate)
    is_table = isinstance(estimate, pd.DataFrame)
    if is_table and estimate.shape[1] > 1 and not labelled and grid is None:
        raise ValueError(
            "this table has no row labels, so a column of them would be taken for estimates; name "
            "the columns of a long table with data= and grid=, or give a wide one's points as grid="
        )
    roles: list[Any] = [estimate, *others]
    if data is not None:
        if grid is None:
            raise ValueError("with data=, grid must name the columns that hold the axes")
        table, axes = as_frame(data), column_names(grid)
        names: list[Any] = [given for given in roles if np.isscalar(given)]
        check_columns(table, axes + names)
        check_no_total(table.drop(columns=list(order), errors="ignore"))
        return [*(table[given] if np.isscalar(given) else given for given in roles), table[axes]]
    if is_table and isinstance(grid, str | list):
        names = [grid] if isinstance(grid, str) else grid
        if all(isinstance(name, str) and name in estimate for name in names):
            raise ValueError(
                "for a long table, name its columns: correct('estimate', data=table, grid=[...])"
            )
    return [*roles, grid]
