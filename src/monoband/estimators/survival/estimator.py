"""The steps from a table to the corrected curves, for survival and for incidence alike."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from numbers import Real
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats
from monoband.errors import FitError
from monoband.estimators.adjustment.analysis import Adjusted, Analysis
from monoband.estimators.adjustment.methods import describe_estimate
from monoband.estimators.adjustment.propensity import TOLERATED_SHARE, OverlapWarning
from monoband.estimators.adjustment.result import Options
from monoband.estimators.adjustment.sample import arms_of
from monoband.estimators.fit import trend_direction
from monoband.estimators.options import grid_points
from monoband.estimators.survival import notes
from monoband.estimators.survival.curves import Curves
from monoband.estimators.survival.events import Coding, read_follow_up
from monoband.estimators.survival.followup import FollowUp
from monoband.estimators.survival.hazards import hazard_misfits
from monoband.estimators.survival.result import CounterfactualSurvival, EventCurves
from monoband.estimators.survival.times import choose_times, default_start
from monoband.grids.grid import Axis, Grid, show
from monoband.tables.dtypes import Table
from monoband.tables.rows import Rows
from monoband.tables.ties import onto

Result = TypeVar("Result", bound=EventCurves)


def estimate_curves(
    result: type[Result],
    data: Table,
    time: str,
    event: str,
    exposure: str | None,
    covariates: str | Sequence[str],
    read_events: Callable[[Rows, str], Coding],
    settings: Mapping[str, Any],
    rng: np.random.Generator,
) -> Result:
    """Return a fit of the class `result`. `settings` are the public function's options."""
    of_survival, entry = result is CounterfactualSurvival, settings["entry"]
    options = Options(*(settings[name] for name in Options._fields)).checked()
    analysis = _analysis(data, time, event, exposure, covariates, settings)
    coding = read_events(analysis.rows, event)
    follow_up = read_follow_up(analysis.rows, time, entry, coding)
    if follow_up.is_delayed:
        follow_up = _from_start(analysis, follow_up, settings["start"])
    default, knots = choose_times(follow_up, _by_arm(analysis, follow_up))
    times = settings["times"]
    points = default if times is None else _given_times(analysis, time, follow_up.start, times)
    arms = analysis.levels.axis(trend_direction(settings["trend"], of_cdf=False))
    analysis.check_memory(len(points), options.draws)

    adjusted = analysis.adjust(
        follow_up.exits,
        follow_up.entries,
        follow_up.endings,
        misfits=partial(hazard_misfits, follow_up),
        propensity=settings["propensity"],
        bound=settings["propensity_bound"],
        folds=settings["folds"],
        for_band=options.band is not None,
        rng=rng,
    )
    sample, knots = adjusted.sample, np.union1d(knots, points)
    follow_up = follow_up[sample.order]
    curves = Curves.of(sample, adjusted.weighting, follow_up, knots, of_survival=of_survival)
    if times is None:
        points = _while_followed(points, curves, adjusted)
    # Between a few chosen times a curve goes on changing, so it must not be drawn in steps.
    steps = follow_up.steps[1:]
    in_steps = np.array_equal(points, default[: len(points)]) or bool(
        np.isin(steps[steps <= points[-1]], points).all()
    )
    axis = Axis(str(time), pd.Index(points), increasing=not of_survival, steps=in_steps)
    grid = Grid((arms, axis))
    if (beyond := points > curves.last_time[:, None]).all():
        raise FitError(
            f"every time is beyond the follow-up, which ends at {curves.last_time.max():g}"
        )
    estimate = curves.estimate_at(points).with_draws(options.band, settings["draws"], rng)

    is_adjusted = _is_adjusted(adjusted)
    lost = np.where(beyond, 0, curves.lost_to_censoring[:, knots.searchsorted(points)])
    adjusted.notes.extend(notes.event_notes(coding, sample, follow_up))
    if follow_up.is_delayed:
        adjusted.notes.extend(notes.entry_notes(grid, curves, is_adjusted=is_adjusted))
    adjusted.notes.extend(notes.follow_up_notes(grid, beyond, lost))
    if lost.max() > TOLERATED_SHARE:
        warnings.warn(adjusted.notes[-1], OverlapWarning, stacklevel=3)
    if extrapolation := notes.extrapolation_note(grid, curves):
        adjusted.notes.append(extrapolation)
        warnings.warn(extrapolation, OverlapWarning, stacklevel=3)
    description = describe_estimate(
        f"the {'survival curve' if of_survival else 'cumulative incidence'} over {time}",
        notes.describe_estimator(follow_up, of_survival=of_survival, is_adjusted=is_adjusted),
        notes.describe_events(coding, follow_up, entry)
        + f" {notes.describe_models(sample, follow_up)}" * is_adjusted,
        adjusted,
        settings,
    )
    return result.of(
        grid,
        estimate,
        adjusted,
        options,
        first_settings=settings,
        description=description,
        imputations=(curves,),
        event=event,
        is_adjusted=is_adjusted,
    )


def _analysis(
    data: Table,
    time: str,
    event: str,
    exposure: str | None,
    covariates: str | Sequence[str],
    settings: Mapping[str, Any],
) -> Analysis:
    entry = settings["entry"]
    if entry is None and settings["start"] is not None:
        raise ValueError("start needs entry, since without delayed entry the curves start at 0")
    by_model = {
        "outcome": covariates,
        "propensity": settings["propensity_covariates"],
        "censoring": settings["censoring_covariates"],
    }
    shared = {name: settings[name] for name in ("sample_weight", "cluster", "target", "splines")}
    columns = [time, event] if entry is None else [time, event, entry]
    return Analysis.of(data, columns, exposure, by_model, **shared)


def _by_arm(analysis: Analysis, follow_up: FollowUp) -> list[FollowUp]:
    arm = arms_of(analysis.rows, analysis.levels)
    return [follow_up[arm == number] for number in range(len(analysis.levels.labels))]


def _from_start(analysis: Analysis, follow_up: FollowUp, start: float | None) -> FollowUp:
    """Return delayed follow-up from the start of the curves on."""
    if start is None:
        return follow_up.from_time(default_start(_by_arm(analysis, follow_up)))
    if not isinstance(start, Real) or not np.isfinite(start):
        raise ValueError(f"start must be a finite number, not {start!r}")
    at = onto(np.append(follow_up.entries, follow_up.exits), np.array([start], float))
    follow_up = follow_up.from_time(float(at[0]))
    for label, own in zip(analysis.levels.labels, _by_arm(analysis, follow_up), strict=True):
        if not own.at_risk(at):
            raise FitError(
                f"no one with {analysis.levels.name} = {show(label)} is at risk just after start = "
                f"{start:g}; they enter from {own.entries.min():g} and leave by {own.exits.max():g}"
            )
    return follow_up


def _given_times(analysis: Analysis, time: str, start: float, times: ArrayLike) -> Floats:
    points = analysis.rows.onto_values(time, grid_points(times, "times"))
    if points[0] < 0:
        raise ValueError(f"times must not be negative, but one is {points[0]:g}")
    if points[0] < start:
        raise ValueError(
            f"times must not be before the start of the curves, {start:g}, but one is "
            f"{points[0]:g}; leave it out, or choose another time with start="
        )
    return points


def _while_followed(points: Floats, curves: Curves, adjusted: Adjusted) -> Floats:
    """Return the default times that nearly all could have been followed to, and note any cut."""
    is_followed = curves.lost_to_censoring.max(axis=0) <= TOLERATED_SHARE
    kept = points[points <= curves.knots[np.logical_and.accumulate(is_followed)][-1]]
    if len(kept) < len(points):
        adjusted.notes.append(
            f"The default times stop at {kept[-1]:g}, since over {TOLERATED_SHARE:.0%} of the "
            "units could hardly have been followed further. Give later ones with times=, or leave "
            "out a covariate such as the year of entry with censoring_covariates="
        )
    return kept


def _is_adjusted(adjusted: Adjusted) -> bool:
    """Return whether a model has covariates, or supplied propensities differ within an arm."""
    sample = adjusted.sample
    inverses = adjusted.weighting.weights / sample.weights
    return any(each.matrix.names for each in sample.covariates.values()) or not all(
        np.allclose(own[arm], own.max(), atol=0)
        for own, arm in zip(inverses, sample.arms, strict=True)
    )
