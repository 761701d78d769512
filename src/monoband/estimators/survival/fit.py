"""The G-computed survival curve (Westling, Luedtke, Gilbert and Carone, 2024)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Flags, Floats, Seed
from monoband.errors import FitError
from monoband.estimators.counterfactual.aipw import fit_aipw, residual_inflation
from monoband.estimators.counterfactual.curves import Misfit
from monoband.estimators.counterfactual.sample import Sample
from monoband.estimators.counterfactual.study import Covariates, Study
from monoband.estimators.fit import Trend, precision_weights, trend_direction
from monoband.estimators.options import check_flags, grid_points
from monoband.estimators.survival.curves import Curves, at_knots
from monoband.estimators.survival.events import follow_up, had_event
from monoband.estimators.survival.onestep import ArmCurve, FollowUp
from monoband.estimators.survival.result import CounterfactualSurvival
from monoband.grids.grid import Axis, Grid, show
from monoband.inference.band import KINDS, Kind
from monoband.inference.critical import band_note, check_band

MOST_DEFAULT_TIMES = 200
# Knots up to the default grid's end, and beyond it. A small sample can afford more, up to this many
# rows × knots, and so has one at every event.
EARLY_KNOTS, LATE_KNOTS, AFFORDABLE = 200, 60, 400_000
# The default grid ends where an arm has no more at risk than this share of its rows, or this many.
LAST_SHARE, LAST_COUNT = 0.1, 10


def counterfactual_survival(
    data: pd.DataFrame,
    time: str,
    event: str,
    exposure: str,
    covariates: Covariates,
    *,
    times: ArrayLike | None = None,
    event_value: Any = None,
    target: Any = None,
    sample_weight: str | None = None,
    cluster: str | None = None,
    trend: Trend = None,
    force_trend: bool = False,
    band: Kind | None = "stabilized",
    level: float = 0.95,
    draws: int = 1000,
    joint: bool = True,
    clip: bool = True,
    weighted: bool = True,
    splines: bool = True,
    propensity: Any = "logistic",
    propensity_covariates: Covariates | None = None,
    propensity_bound: float | None = None,
    folds: int = 5,
    rng: Seed = None,
) -> CounterfactualSurvival:
    """Estimate the survival curve had everyone had each level of the exposure.

    The covariates must account for confounding, and for any link between censoring and the event.
    With none, the curves are Kaplan and Meier's. Options that are not listed here are those of
    `counterfactual_cdf`.

    Parameters
    ----------
    data, exposure, covariates
        As in `counterfactual_cdf`.
    time : str
        The column with each row's follow-up, which ends in the event or is censored.
    event : str
        The column that tells which: 1 and 0, true and false, "yes" and "no", "dead" and "alive", or
        the like. Any other coding needs `event_value`.
    times : array_like, optional
        By default 0 and up to 200 event times, until some arm has only a tenth of its rows, or ten,
        at risk.
    event_value : optional
        The value of `event` that marks the event, or a list of them. All others count as censored.
    trend : {None, "up", "down"}
        "up" if survival is longer at each further level of the exposure.

    Examples
    --------
    >>> rng = np.random.default_rng(1)
    >>> data = pd.DataFrame({"w": rng.normal(size=4000), "left": rng.uniform(0, 6, 4000)})
    >>> data["a"] = data.w + rng.logistic(size=4000) > 0
    >>> data["died"] = rng.exponential(np.exp(data.w / 2))
    >>> data = data.assign(years=data[["died", "left"]].min(axis=1), dead=data.died < data.left)
    >>> fit = counterfactual_survival(data, "years", "dead", "a", ["w"], times=[1], rng=1)
    >>> fit.difference().p_value > 0.05  # the exposure has no effect, but w has
    True
    """
    if band is not None:
        check_band(band, KINDS, level, draws)
    check_flags(joint=joint, clip=clip, weighted=weighted, splines=splines, force_trend=force_trend)
    study = Study.of(
        data, [time, event], exposure, covariates, propensity_covariates,
        sample_weight=sample_weight, cluster=cluster, target=target, splines=splines,
    )  # fmt: skip
    rows, generator = study.rows, np.random.default_rng(rng)
    y, events = follow_up(rows, time), had_event(rows, event, event_value)
    end = _end_of_data(y, rows.factor(exposure).array.codes)
    early, late = _knots(np.unique(y[events]), end, len(y))
    if times is None:
        points = np.union1d([0, end], _thinned(early, MOST_DEFAULT_TIMES))
    elif (points := rows.onto_values(time, grid_points(times, "times")))[0] < 0:
        raise ValueError(f"times must not be negative, but one is {points[0]:g}")
    arms = study.levels.axis(trend_direction(trend, of_survival=True))
    grid = Grid((arms, Axis(str(time), pd.Index(points), increasing=False, steps=True)))
    study.check_memory(len(points), draws if band else 0, 25, 0)

    sample, _, weighting, overlap, notes = study.adjust(
        y,
        ~events,
        misfits=partial(_hazard_misfits, events),
        propensity=propensity,
        bound=propensity_bound,
        folds=folds,
        for_band=band is not None,
        rng=generator,
    )
    followed = FollowUp.of(sample.outcome, events[sample.order])
    knots = np.unique(np.concatenate([[0], early, late, points]))
    curves = Curves(
        [ArmCurve(followed, arm, *followed.hazards(sample, arm), knots) for arm in sample.arms],
        weighting,
        sample.units,
        residual_inflation(sample, weighting),
    )
    if (beyond := points > curves.reach[:, None]).all():
        raise FitError(f"every time is beyond the follow-up, which ends at {y.max():g}")
    on_grid = np.searchsorted(knots, points)
    aipw = fit_aipw(
        curves.terms(partial(_followed_at, on_grid, beyond), len(points)),
        lambda: curves.inflated,
        partial(curves.unknown_at, on_grid),
        band,
        draws,
        generator,
    )
    estimate, error = np.where(beyond, np.nan, [aipw.estimate, aipw.standard_error])
    aipw = replace(aipw, estimate=estimate, standard_error=error)
    return CounterfactualSurvival(
        grid,
        aipw.band(level, joint),
        weights=precision_weights(grid, weighting.effective_sizes) if weighted else None,
        bounds=(0, 1) if clip else None,
        notes=(band_note(band, level, draws), *notes, *_notes(grid, sample, curves, beyond)),
        rows=len(rows),
        dropped=rows.dropped,
        band=band,
        level=level,
        force_trend=force_trend,
        aipw=aipw,
        overlap=overlap,
        joint=joint,
        weighted=weighted,
        levels=study.levels,
        effective_sizes=weighting.effective_sizes,
        curves=curves,
    )


def _end_of_data(y: Floats, arm: np.ndarray) -> float:
    def last_time(own: Floats) -> float:
        # An arm too small to keep ten at risk for long keeps half of its rows.
        fewest = min(max(LAST_SHARE * len(own), LAST_COUNT), len(own) / 2)
        return np.sort(own)[-int(np.ceil(fewest))]

    return min(last_time(y[arm == number]) for number in np.unique(arm))


def _knots(event_times: Floats, end: float, rows: int) -> tuple[Floats, Floats]:
    early, late = event_times[event_times <= end], event_times[event_times > end]
    most = max(EARLY_KNOTS, AFFORDABLE // rows)
    return _thinned(early, most), _thinned(late, max(LATE_KNOTS, most - len(early)))


def _thinned(times: Floats, most: int) -> Floats:
    """Evenly through their ranks, with the last."""
    kept = min(most, len(times))
    return times[np.arange(1, kept + 1) * len(times) // max(kept, 1) - 1]


def _followed_at(knots: np.ndarray, beyond: Flags, arm: int, values: Floats) -> Floats:
    """Zero beyond the arm's follow-up, so that those cells take no part in the band."""
    return at_knots(knots, arm, values) * ~beyond[arm]


def _hazard_misfits(events: Flags, sample: Sample) -> Iterator[Misfit]:
    """Martingale residuals, of the event's model and of the censoring's."""
    followed = FollowUp.of(sample.outcome, events[sample.order])
    expected = np.empty((2, len(events)))
    for arm in sample.arms:
        for own, hazard in zip(expected, followed.hazards(sample, arm), strict=True):
            own[arm] = hazard.expected(followed.moments)[arm]
    for ends, own in zip([followed.events, ~followed.events], expected, strict=True):
        if ends.any():
            yield Misfit(sample.for_outcome, ends - own, own)


def _notes(grid: Grid, sample: Sample, curves: Curves, beyond: Flags) -> list[str]:
    counts = zip(grid.axes[0].points, sample.arms @ (1 * curves.follow_up.events), strict=True)
    notes = ["Events in each arm: " + ", ".join(f"{show(arm)}: {count:,}" for arm, count in counts)]
    if beyond.any():
        notes.append(
            f"Beyond an arm's follow-up, and left empty: {beyond.sum()} grid points, the first at "
            f"{grid.describe_cell(beyond.argmax())}"
        )
    return notes
