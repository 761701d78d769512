"""The conditional CDF: ours, and that of Westling, van der Laan and Carone (section 4.2)."""

from __future__ import annotations  # so that help() shows the types by their short names

import math
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from monoband.arrays import Floats, Seed
from monoband.errors import FitError
from monoband.estimators.conditional.band import Limits, bootstrap_limits, score_limits
from monoband.estimators.conditional.exposures import Exposure, per_exposure, plan_exposures
from monoband.estimators.conditional.methods import span
from monoband.estimators.conditional.result import ConditionalCDF
from monoband.estimators.conditional.sample import Sample
from monoband.estimators.conditional.trend import check_trends
from monoband.estimators.conditional.tuning import (
    BOOTSTRAP_BANDS,
    DEGREES,
    Tuning,
    choose_smoother,
    tune,
)
from monoband.estimators.distribution import choose_thresholds, known_range, outcome_axis
from monoband.estimators.fit import Trend, precision_weights
from monoband.estimators.options import check_flags
from monoband.estimators.settings import seeded, settings_of
from monoband.grids.grid import Band, Grid, show
from monoband.inference.critical import band_note, check_band
from monoband.inference.estimate import holding
from monoband.inference.units import Units
from monoband.isotonic.inputs import Bounds
from monoband.limits import check_memory
from monoband.smoothing.kernel import Smoother, centres_of, cumulate
from monoband.tables.dtypes import Table
from monoband.tables.rows import Rows, column_names, take_rows

BANDS = ("score", *BOOTSTRAP_BANDS)
THRESHOLDS = 97

Option = TypeVar("Option")
ByExposure: TypeAlias = Option | Sequence[Option] | Mapping[str, Option]


def conditional_cdf(
    data: Table,
    outcome: str,
    exposure: str | Sequence[str],
    *,
    thresholds: ArrayLike | None = None,
    at: ByExposure[ArrayLike | None] = None,
    smoother: Literal["local-quadratic", "local-linear"] | None = None,
    bandwidth: ByExposure[ArrayLike | Literal["mean-plugin"] | None] = None,
    sample_weight: str | None = None,
    cluster: str | list[str] | None = None,
    outcome_bounds: Bounds = None,
    trend: ByExposure[Trend] = None,
    force_trend: bool = False,
    band: Literal["score", "studentized", "fixed"] | None = "score",
    level: float = 0.95,
    draws: int = 1000,
    clip: bool = True,
    weighted: bool = True,
    tighten: bool = True,
    sparse: Literal["omit", "extrapolate"] = "omit",
    rng: Seed = None,
) -> ConditionalCDF:
    """Estimate P(outcome ≤ t | exposure) by kernel smoothing, and from it the outcome's centiles.

    With two exposures, `at`, `bandwidth` and `trend` take a dict by name, or a list with an entry
    for each.

    Parameters
    ----------
    data : DataFrame
        A pandas or Polars DataFrame, or an Arrow table. Rows with a missing value in a column that
        is used are dropped and counted.
    outcome : str
        The numeric column whose distribution is wanted, such as height.
    exposure : str, or a list of two
        The column that it depends on, such as age. One that is text, or has at most ten values and
        no `bandwidth`, is discrete, and gets a distribution function per level. Except for the
        paper's smoother, an end of its range with many rows, such as a dose of zero, is a level of
        its own, and a long tail is drawn in by a change of scale with slope 1 at the median.
    thresholds : array_like, optional
        The grid of the outcome. By default, its percentiles from 2 to 98, or every value if there
        are at most 20.
    at : array_like, optional
        The grid of the exposure. By default about 25 round values among the data, from their 1st to
        their 99th percentile, or about 10 for each of two.
    smoother : "local-quadratic" or "local-linear", optional
        Ours, or the paper's. The paper's is the default only with what is made for it: a bootstrap
        band, or "mean-plugin".
    bandwidth : float, dict or "mean-plugin", optional
        The standard deviation of the Gaussian kernel, in the exposure's units. By default our
        smoother chooses one at each grid point, and `fit.bandwidths` can be passed back. The
        paper's takes "mean-plugin", the mean of the plug-in rule over all thresholds. One bandwidth
        for the whole grid serves the centiles too, which otherwise choose their own.
    sample_weight : str, optional
        The column of sampling weights, such as a survey's.
    cluster : str or list of str, optional
        The column that tells which rows may be dependent, such as one child's visits.
    outcome_bounds : (low, high), optional
        What the outcome cannot pass. Either may be None. It closes quantiles' intervals.
    trend : {None, "up", "down"}
        "up" if the outcome is known to tend higher as the exposure rises, so that the distribution
        function falls; "down" for the reverse.
    force_trend : bool
        Whether to impose a trend that a test rejects at the 1% level, and not to refuse it.
    band : {"score", "studentized", "fixed", None}
        "score" needs no estimated standard error, like Wilson's interval. "studentized" is the
        paper's bootstrap band, which covers far too rarely in small samples, and "fixed" a
        bootstrap band of one width. None builds no band.
    level : float
        The chance that the band holds the truth at all grid points at once.
    draws : int
        How many resamples a bootstrap band takes. More make it depend less on `rng`.
    clip : bool
        Whether the corrected values are kept in [0, 1].
    weighted : bool
        Whether, under a trend, grid points count in the projection by their effective size.
    tighten : bool
        Whether, under a trend, the score band is cut down to the monotone functions inside it.
        Otherwise its limits are projected, which leaves it wider.
    sparse : {"omit", "extrapolate"}
        What to do at an unsupported grid point: one with no row within two bandwidths, or whose fit
        would vary more than a single observation does. "omit" leaves it NaN.
    rng : int or Generator, optional
        The source of those resamples. The default band has no randomness.

    Returns
    -------
    ConditionalCDF
        The surface and its band on the grid exposures × outcome, with quantiles and centile charts.

    Raises
    ------
    FitError
        If no grid point has enough data nearby, or the data contradict the trend.

    References
    ----------
    Westling, T., van der Laan, M. J. and Carone, M. (2020). Correcting an estimator of a
    multivariate monotone function with isotonic regression. *Electronic Journal of Statistics* 14,
    3032–3069. Section 4.2 has the estimator of `smoother="local-linear"`.

    Examples
    --------
    >>> import monoband as mb
    >>> import numpy as np
    >>> import pandas as pd
    >>> rng = np.random.default_rng(1)
    >>> data = pd.DataFrame({"dose": rng.uniform(0, 10, 2000)})
    >>> data["y"] = data.dose + rng.normal(size=2000)
    >>> fit = mb.conditional_cdf(data, "y", "dose", at=[3, 7], trend="up")
    >>> fit.quantiles([0.5])["estimate"].round().tolist()
    [3.0, 7.0]
    """
    generator, seed = seeded(rng)
    settings = settings_of(conditional_cdf, locals(), rng=seed if band in BOOTSTRAP_BANDS else None)
    if band is not None:
        check_band(band, BANDS, level, draws)
    check_flags(clip=clip, weighted=weighted, tighten=tighten, force_trend=force_trend)
    if sparse not in ("omit", "extrapolate"):
        raise ValueError(f"sparse must be 'omit' or 'extrapolate', not {sparse!r}")
    names = column_names(exposure)
    if len(names) not in (1, 2):
        raise ValueError(f"give one or two exposures, not {len(names)}")
    roles = [outcome], *([name] for name in names)
    rows = take_rows(data, *roles, sample_weight=sample_weight, cluster=cluster)
    bounds = known_range(outcome_bounds, rows, outcome)
    points = choose_thresholds(thresholds, rows, outcome, THRESHOLDS)
    given = per_exposure(bandwidth, names, "bandwidth")
    name = choose_smoother(smoother, given, band)
    exposures = plan_exposures(rows, names, at, trend, given, adapts=name == "local-quadratic")
    across = Grid(tuple(each.axis for each in exposures))
    grid = Grid((*across.axes, outcome_axis(outcome, points, rows.numbers(outcome))))
    resamples = draws if band in BOOTSTRAP_BANDS else 0
    _check_memory(len(rows), grid.shape, resamples, cluster is not None)
    sample = _sorted_sample(rows, outcome, exposures, for_band=band is not None)

    tuning = tune(sample, centres_of([each.points for each in exposures]), points, name, given)
    windows = tuning.windows
    weights = sample.smoother.weights(windows, DEGREES[name], supported_only=sparse == "omit")
    effective_size = 1 / np.vecdot(weights, weights).reshape(across.shape)
    if not (is_supported := ~np.isnan(effective_size)).any():
        raise FitError(
            "no grid point has enough data nearby; check at=, or widen the bandwidth"
            + "; or the two exposures lie on one line" * (sum(sample.smoother.is_continuous) == 2)
        )
    if not force_trend:
        check_trends(sample, grid, weights)
    rows_below = np.searchsorted(sample.outcomes, points, "right")
    estimate = cumulate(weights, rows_below)

    limits = Limits()
    if band == "score":
        if name == "local-linear":  # a quadratic in the same windows has less bias
            weights = sample.smoother.weights(windows, 2)
        limits = score_limits(sample, weights[is_supported.ravel()], points, is_supported, level)
    elif band is not None:
        limits = bootstrap_limits(
            sample, windows, weights, estimate, rows_below, band, level, draws, generator
        )
    # The estimate need not be the score band's centre, nor lie in [0, 1].
    initial = holding(Band(estimate, limits.lower, limits.upper), estimate)
    return ConditionalCDF(
        grid,
        initial.map(lambda values: values.reshape(grid.shape)),
        weights=precision_weights(grid, effective_size) if weighted else None,
        bounds=(0, 1) if clip else None,
        tighten=tighten and band == "score" and any(way is not None for way in across.directions),
        centre=None if limits.centre is None else limits.centre.reshape(grid.shape),
        notes=(
            band_note(band, level, resamples),
            rows.note(),
            *_notes(exposures, tuning, effective_size, limits),
        ),
        rows=len(rows),
        dropped=rows.dropped,
        dropped_by_column=rows.missing,
        outcome_bounds=bounds,
        force_trend=force_trend,
        band=band,
        level=level,
        effective_size=effective_size,
        critical_value=limits.critical_value,
        degenerate_resamples=limits.degenerate_resamples,
        deviation=limits.deviation,
        table=rows,
        exposures=exposures,
        tuning=tuning,
        options=settings | {"smoother": name},
    )


def _sorted_sample(
    rows: Rows, outcome: str, exposures: Sequence[Exposure], *, for_band: bool
) -> Sample:
    """Return the rows sorted by outcome, then by every other column so that no tie is left."""
    y, values = rows.numbers(outcome), np.array([each.values for each in exposures])
    order = np.lexsort((*rows.tie_breakers, *values, y))
    smoother = Smoother(
        np.ascontiguousarray(values[:, order]),
        np.ones(len(y)) if rows.weights is None else rows.weights[order],
        tuple(each.is_continuous for each in exposures),
        tuple(each.atoms for each in exposures),
    )
    units = Units.of(len(y), None if rows.clusters is None else rows.clusters[order])
    units.check_enough(for_band=for_band)
    for own, (axis, _, points, levels, _) in zip(smoother.exposures, exposures, strict=True):
        for number, label in () if levels is None else zip(points, axis.points, strict=True):
            who = f"the level {axis.name} = {show(label)}"
            units.check_enough(for_band=for_band, among=own == number, who=who)
    return Sample(y[order], smoother, units)


def _check_memory(rows: int, shape: tuple[int, ...], resamples: int, has_clusters: bool) -> None:
    points, thresholds = math.prod(shape[:-1]), shape[-1]
    # A resample's counts take a byte a row, twice over.
    per_row = 45 + (4 + 2 * has_clusters) * points + resamples * (2 + has_clusters) / 8
    check_memory(
        rows * per_row + thresholds * (25 * points + 3 * resamples),
        f"{rows:,} rows, {points:,} exposure points and {thresholds:,} thresholds"
        + f", with {resamples:,} draws" * bool(resamples),
    )


def _notes(
    exposures: Sequence[Exposure], tuning: Tuning, effective_size: Floats, limits: Limits
) -> list[str]:
    notes = []
    for exposure, own in zip(exposures, tuning.windows.bandwidths.T, strict=True):
        if not exposure.is_continuous:
            notes.append(f"{exposure.axis.name} is discrete, with a distribution per level")
            continue
        notes.append(f"Bandwidth for {exposure.axis.name}: {span(own)}")
        notes[-1] += ", on a scale that draws in its long tail" * bool(exposure.warp)
        for atom, place in zip(exposure.axis.atoms, exposure.atoms, strict=True):
            count = (exposure.values == place).sum()
            notes[-1] += f"; the {count:,} rows at {atom + 0:g} are a level of their own"
    if tuning.skipped_thresholds:
        notes.append(f"Thresholds skipped in choosing the bandwidth: {tuning.skipped_thresholds}")
    notes.append(
        f"Effective size near a grid point: {np.nanmin(effective_size):,.0f} "
        f"to {np.nanmax(effective_size):,.0f}"
    )
    if (unsupported := np.isnan(effective_size)).any():
        grid = Grid(tuple(each.axis for each in exposures))
        notes.append(
            f"Unsupported for lack of data nearby, and left empty: {unsupported.sum()} grid "
            f"points, the first at {grid.describe_cell(unsupported.argmax())}"
        )
    if limits.degenerate_resamples:
        notes.append(f"Resamples left out where they have no fit: {limits.degenerate_resamples}")
    return notes
