"""The G-computed survival curve (Westling, Luedtke, Gilbert and Carone, 2024)."""

from __future__ import annotations  # so that help() shows the types by their short names

import warnings
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Flags, Floats, Seed
from monoband.errors import FitError
from monoband.estimators.adjustment.learners import Learner
from monoband.estimators.adjustment.methods import describe_estimate, describe_terms
from monoband.estimators.adjustment.propensity import TOLERATED_SHARE, OverlapWarning
from monoband.estimators.adjustment.result import Options
from monoband.estimators.adjustment.study import Study
from monoband.estimators.fit import Trend, trend_direction
from monoband.estimators.options import grid_points
from monoband.estimators.settings import seeded, settings_of
from monoband.estimators.survival.curves import Curves, at_knots
from monoband.estimators.survival.events import follow_up, had_event
from monoband.estimators.survival.followup import hazard_misfits
from monoband.estimators.survival.result import CounterfactualSurvival
from monoband.estimators.survival.times import choose_times
from monoband.grids.grid import Axis, Grid, show
from monoband.inference.band import Kind
from monoband.tables.dtypes import Table


def counterfactual_survival(
    data: Table,
    time: str,
    event: str,
    exposure: str,
    covariates: str | Sequence[str],
    *,
    times: ArrayLike | None = None,
    event_value: Hashable | Sequence[Hashable] | None = None,
    target: Hashable | None = None,
    sample_weight: str | None = None,
    cluster: str | list[str] | None = None,
    trend: Trend = None,
    force_trend: bool = False,
    band: Kind | None = "stabilized",
    level: float = 0.95,
    draws: int = 1000,
    joint: bool = True,
    clip: bool = True,
    weighted: bool = True,
    splines: bool = True,
    propensity: Literal["logistic"] | Learner | ArrayLike = "logistic",
    propensity_covariates: str | Sequence[str] | None = None,
    censoring_covariates: str | Sequence[str] | None = None,
    propensity_bound: float | None = None,
    folds: int = 5,
    rng: Seed = None,
) -> CounterfactualSurvival:
    """Estimate the survival curve had everyone had each level of the exposure.

    The covariates must account for confounding, and for any link between censoring and the event.
    With none, the curves are Kaplan and Meier's.

    Parameters
    ----------
    data : DataFrame
        With a row for each subject, in pandas, Polars or Arrow. Incomplete rows are dropped and
        counted.
    time : str
        The column with each row's follow-up, which ends in the event or is censored. It must not be
        negative.
    event : str
        The column that tells which. The event is 1, true, "yes", "dead", "event", "failure",
        "relapse" or the like, beside 0, false, "no", "alive" or "censored". Anything else needs
        `event_value`. So do 1 and 2, which mean censored and dead in R but yes and no in many
        surveys; and a column with a name such as `CNSR` or `alive`. The summary says how the column
        was read.
    exposure : str
        The column that gives each subject's arm, with 2 to 20 levels.
    covariates : list of str, or str
        Column names, or the right-hand side of a formula, for the Cox models and the propensity.
    times : array_like, optional
        The grid, on which the band is built. By default 0 and up to 200 event times, until some arm
        has only a tenth of its rows, or ten, at risk, or until over 1% of the target could hardly
        have been followed further. Later times widen the whole band, and one beyond an arm's
        follow-up is left NaN. The default grid is drawn in steps, and a coarser one in straight
        lines.
    event_value : value or list of values, optional
        What marks the event in `event`. All other values count as censored.
    target : level of the exposure, optional
        The arm whose members the curves are for, such as the treated. By default, everyone.
    sample_weight : str, optional
        The column with each subject's inverse chance of being sampled.
    cluster : str or list of str, optional
        The column that groups subjects who may be dependent, such as a hospital.
    trend : {None, "up", "down"}
        "up" if survival is known to be longer at each further level of the exposure, and "down" if
        shorter.
    force_trend : bool
        Whether to impose that order even if a test rejects it at the 1% level.
    band : {"stabilized", "studentized", "fixed", None}
        As in `counterfactual_cdf`. A "studentized" band is too narrow while events are few, and
        covers far too rarely.
    level : float
        The chance that the band holds the true curves at all times of the grid at once.
    draws : int
        How many simulated errors the band's critical value rests on.
    joint : bool
        Whether the level is for all arms' curves together.
    clip : bool
        Whether the corrected curves and limits are kept in [0, 1].
    weighted : bool
        Whether, under a trend, a larger arm counts for more in the projection.
    splines : bool
        Whether listed covariates get the splines and interactions that any of the models asks for.
    propensity : "logistic", learner or array_like
        The model of each subject's chance of each arm, or those chances, as in
        `counterfactual_cdf`.
    propensity_covariates : list of str, or str, optional
        What the arm depends on, if that differs from `covariates`.
    censoring_covariates : list of str, or str, optional
        What censoring depends on, if that differs from `covariates`. One that all but decides
        censoring, such as the year of entry, makes the band very wide. Leave it out here if it does
        not bear on the event.
    propensity_bound : float, optional
        The least distance of a propensity from 0 and 1, as in `counterfactual_cdf`.
    folds : int
        How many folds a learner for the propensity is cross-fitted on.
    rng : int or Generator, optional
        The source of the draws and the folds. Give a seed to get the same result each time.

    Returns
    -------
    CounterfactualSurvival
        The curves and bands on the grid exposure × time, with their differences, medians and
        restricted means.

    Raises
    ------
    FitError
        If the sample allows no curve, or contradicts the trend.

    Warns
    -----
    OverlapWarning
        If over 1% of the target could hardly have had some arm, or have been followed to one of
        the given `times`.

    References
    ----------
    Westling, T., Luedtke, A., Gilbert, P. B. and Carone, M. (2024). Inference for
    treatment-specific survival curves using machine learning. *Journal of the American Statistical
    Association* 119, 1541–1553.

    Examples
    --------
    >>> import monoband as mb
    >>> import numpy as np
    >>> import pandas as pd
    >>> rng = np.random.default_rng(1)
    >>> data = pd.DataFrame({"w": rng.normal(size=4000), "left": rng.uniform(0, 6, 4000)})
    >>> data["a"] = data.w + rng.logistic(size=4000) > 0
    >>> data["died"] = rng.exponential(np.exp(data.w / 2))
    >>> data = data.assign(years=data[["died", "left"]].min(axis=1), dead=data.died < data.left)
    >>> fit = mb.counterfactual_survival(data, "years", "dead", "a", ["w"], times=[1], rng=1)
    >>> fit.difference().p_value > 0.05  # the exposure has no effect, but w has
    True
    """
    generator, seed = seeded(rng)
    settings = settings_of(counterfactual_survival, locals(), rng=seed)
    options = Options(band, level, draws, joint, clip, weighted, force_trend).checked()
    by_model = {
        "outcome": covariates,
        "propensity": propensity_covariates,
        "censoring": censoring_covariates,
    }
    study = Study.of(
        data, [time, event], exposure, by_model,
        sample_weight=sample_weight, cluster=cluster, target=target, splines=splines,
    )  # fmt: skip
    rows = study.rows
    y, (events, reading) = follow_up(rows, time), had_event(rows, event, event_value)
    default, knots = choose_times(y, events, rows.factor(exposure).array.codes)
    points = default if times is None else rows.onto_values(time, grid_points(times, "times"))
    if points[0] < 0:
        raise ValueError(f"times must not be negative, but one is {points[0]:g}")
    arms = study.levels.axis(trend_direction(trend, of_cdf=False))
    study.check_memory(len(points), options.draws)

    adjusted = study.adjust(
        y,
        ~events,
        misfits=partial(hazard_misfits, events),
        propensity=propensity,
        bound=propensity_bound,
        folds=folds,
        for_band=band is not None,
        rng=generator,
    )
    curves = Curves.of(adjusted.sample, adjusted.weighting, events, np.union1d(knots, points))
    is_followed = curves.lost_to_censoring.max(axis=0) <= TOLERATED_SHARE
    last_followed = curves.knots[np.logical_and.accumulate(is_followed)][-1]
    if times is None and last_followed < points[-1]:
        points = points[points <= last_followed]
        adjusted.notes.append(
            f"The default times stop at {points[-1]:g}, since over {TOLERATED_SHARE:.0%} of the "
            "units could hardly have been followed further. Give later ones with times=, or leave "
            "out a covariate such as the year of entry with censoring_covariates="
        )
    # Between a few chosen times a curve goes on falling, so it must not be drawn in steps.
    in_steps = np.array_equal(points, default[: len(points)]) or bool(
        np.isin(y[events & (y <= points[-1])], points).all()
    )
    grid = Grid((arms, Axis(str(time), pd.Index(points), increasing=False, steps=in_steps)))
    if (beyond := points > curves.reach[:, None]).all():
        raise FitError(f"every time is beyond the follow-up, which ends at {y.max():g}")
    on_grid = np.searchsorted(curves.knots, points)
    terms = curves.terms(partial(at_knots, on_grid), is_wanted=~beyond)
    estimate = terms.estimate(band, draws, generator)
    lost = np.where(beyond, 0, curves.lost_to_censoring[:, on_grid])
    adjusted.notes.extend(_notes(grid, reading, curves, beyond, lost))
    if lost.max() > TOLERATED_SHARE:
        warnings.warn(adjusted.notes[-1], OverlapWarning, stacklevel=2)
    description = describe_estimate(
        f"the survival curve over {time}",
        "a doubly robust one-step estimator (Westling, Luedtke, Gilbert and Carone, 2024, Journal "
        "of the American Statistical Association 119, 1541–1553)",
        f"The number of events ({reading}) was {events.sum():,}, and all other times were taken as "
        "censored. In each arm, the hazard of the event came from a lightly penalized Cox "
        f"regression {describe_terms(adjusted.sample.for_outcome)}, and that of censoring from one "
        f"{describe_terms(adjusted.sample.for_censoring)}.",
        adjusted,
        settings,
    )
    return CounterfactualSurvival.of(
        grid,
        replace(estimate, values=np.where(beyond, np.nan, estimate.values)),
        adjusted,
        options,
        first_settings=settings,
        description=description,
        curves=curves,
    )


def _notes(grid: Grid, reading: str, curves: Curves, beyond: Flags, lost: Floats) -> list[str]:
    counts = (curves.follow_up.events[each.arm].sum() for each in curves.arms)
    by_arm = (
        f"{show(arm)}: {count:,}" for arm, count in zip(grid.axes[0].points, counts, strict=True)
    )
    notes = [f"Events ({reading}) in each arm: {', '.join(by_arm)}"]
    if beyond.any():
        notes.append(
            f"Beyond an arm's follow-up, and left empty: {beyond.sum()} grid points, the first at "
            f"{grid.describe_cell(beyond.argmax())}"
        )
    if lost.max() > TOLERATED_SHARE:
        notes.append(
            f"Overlap (positivity) fails for censoring: {100 * lost.max():.3g}% of the units could "
            f"hardly have been followed to ({grid.describe_cell(lost.argmax())}), and the default "
            "band allows any later outcome for them. Stop the times earlier, or leave a covariate "
            "that does not bear on the event, such as the year of entry, out with "
            "censoring_covariates="
        )
    return notes
