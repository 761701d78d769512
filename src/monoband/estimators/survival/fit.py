"""The G-computed survival curve and cumulative incidence."""

from __future__ import annotations  # so that help() shows the types by their short names

from collections.abc import Hashable, Sequence
from copy import copy
from functools import partial
from typing import Literal

from numpy.typing import ArrayLike

from monoband.arrays import Seed
from monoband.estimators.adjustment.learners import Learner
from monoband.estimators.fit import Trend
from monoband.estimators.settings import seeded, settings_of
from monoband.estimators.survival.estimator import estimate_curves
from monoband.estimators.survival.events import incidence_coding, survival_coding
from monoband.estimators.survival.result import CounterfactualIncidence, CounterfactualSurvival
from monoband.inference.band import Kind
from monoband.tables.dtypes import Table


def counterfactual_survival(
    data: Table,
    time: str,
    event: str,
    exposure: str | None = None,
    covariates: str | Sequence[str] = (),
    *,
    times: ArrayLike | None = None,
    event_value: Hashable | Sequence[Hashable] | None = None,
    censored: Hashable | Sequence[Hashable] | None = None,
    entry: str | None = None,
    start: float | None = None,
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
    With none, the curves are Kaplan and Meier's. If other events compete with this one, use
    `counterfactual_incidence`.

    Parameters
    ----------
    data : DataFrame
        With a row for each subject, in pandas, Polars or Arrow. Incomplete rows are dropped and
        counted.
    time : str
        The column with the time at which each row's follow-up ends, in the event or by censoring.
        It must not be negative.
    event : str
        The column that tells which. The event is 1, true, "yes", "dead", "event", "failure",
        "relapse" or the like, beside 0, false, "no", "alive" or "censored". Anything else needs
        `event_value`. So do 1 and 2, which mean censored and dead in R but yes and no in many
        surveys; and a column with a name such as `CNSR` or `alive`. The summary says how the column
        was read.
    exposure : str, optional
        The column that gives each subject's arm, with 2 to 20 levels. Without one, there is one
        curve for all.
    covariates : list of str, or str
        Column names, or the right-hand side of a formula, for the Cox models and the propensity.
    times : array_like, optional
        The grid, on which the band is built. By default the start and up to 200 event times, until
        some arm has only a tenth of its largest risk set, or ten rows, at risk, or until over 1% of
        the target could hardly have been followed further. A time beyond an arm's follow-up is left
        NaN. The default grid is drawn in steps, and a coarser one in straight lines.
    event_value : value or list of values, optional
        What marks the event in `event`. If one other value is left, it means censoring.
    censored : value or list of values, optional
        What marks censoring in `event`. If one other value is left, it means the event. In a column
        with a third value, each must be named here or in `event_value`.
    entry : str, optional
        The column with the time after which each row was at risk, on the scale of `time`: such as
        the age at entry, beside the age at exit. It must be before `time`, and cannot also be a
        covariate. The curves are averaged over the covariates of those who entered, who may be
        hardier than their cohort.
    start : float, optional
        With `entry`, the curves are for those who have had no event by this time. By default it
        opens the longest stretch in which every arm has at risk ten rows or more, and at least the
        square root of its largest risk set.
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
        Whether the regressions on listed covariates are corrected, as in `counterfactual_cdf`.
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
        As in `counterfactual_cdf`; if over 1% of the target could hardly have been followed to one
        of the given `times`; or if the covariates all but give the `entry`.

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
    read = partial(survival_coding, event_value=event_value, censored=censored)
    return estimate_curves(
        CounterfactualSurvival, data, time, event, exposure, covariates, read, settings, generator
    )


def counterfactual_incidence(
    data: Table,
    time: str,
    event: str,
    exposure: str | None = None,
    covariates: str | Sequence[str] = (),
    *,
    cause: Hashable | Sequence[Hashable],
    censored: Hashable | Sequence[Hashable] = 0,
    entry: str | None = None,
    start: float | None = None,
    times: ArrayLike | None = None,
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
) -> CounterfactualIncidence:
    """Estimate the chance of one cause of failure by each time, had everyone had each exposure.

    Other causes compete: whoever has one of them first never has this one. The covariates must
    account for confounding, and for any link between censoring and the events. With none, the
    curves are Aalen and Johansen's. `counterfactual_survival` says more of the options they share.

    Parameters
    ----------
    data : DataFrame
        With a row for each subject. Incomplete rows are dropped and counted.
    time : str
        The column with the time of each row's first event, or of its censoring.
    event : str
        The column that tells which kind of event that was, or that it was censoring.
    exposure : str, optional
        The column that gives each subject's arm. Without one, there is one curve for all.
    covariates : list of str, or str
        Column names, or the right-hand side of a formula, for the Cox models and the propensity.
    cause : value or list of values
        What marks the wanted event in `event`.
    censored : value or list of values
        What marks censoring, or [] if nothing does. All other values compete.
    entry : str, optional
        The column with the time after which each row was at risk, on the scale of `time`.
    start : float, optional
        With `entry`, the curves are for those who have had no event of any cause by this time.
    times : array_like, optional
        The grid, on which the band is built. By default the start and up to 200 times of the wanted
        event, while enough rows are at risk.
    target : level of the exposure, optional
        The arm whose members the curves are for. By default, everyone.
    sample_weight : str, optional
        The column with each subject's inverse chance of being sampled.
    cluster : str or list of str, optional
        The column that groups subjects who may be dependent.
    trend : {None, "up", "down"}
        "up" if the incidence is known to be higher at each further level of the exposure, and
        "down" if lower.
    force_trend : bool
        Whether to impose that order even if a test rejects it at the 1% level.
    band : {"stabilized", "studentized", "fixed", None}
        As in `counterfactual_survival`.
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
        As in `counterfactual_survival`.
    propensity : "logistic", learner or array_like
        The model of each subject's chance of each arm, or those chances.
    propensity_covariates : list of str, or str, optional
        What the arm depends on, if that differs from `covariates`.
    censoring_covariates : list of str, or str, optional
        What censoring depends on, if that differs from `covariates`.
    propensity_bound : float, optional
        The least distance of a propensity from 0 and 1.
    folds : int
        How many folds a learner for the propensity is cross-fitted on.
    rng : int or Generator, optional
        The source of the draws and the folds. Give a seed to get the same result each time.

    Returns
    -------
    CounterfactualIncidence
        The curves and bands on the grid exposure × time, with their differences and the restricted
        mean time lost to the cause. Its `settings` include `cause`.

    Raises
    ------
    FitError
        If the sample allows no curve, or contradicts the trend.

    Warns
    -----
    OverlapWarning
        As in `counterfactual_survival`.

    References
    ----------
    Westling, T., Luedtke, A., Gilbert, P. B. and Carone, M. (2024). Inference for
    treatment-specific survival curves using machine learning. *Journal of the American Statistical
    Association* 119, 1541–1553.

    Examples
    --------
    >>> import monoband as mb
    >>> import pandas as pd
    >>> data = pd.DataFrame({"years": [1, 2, 3, 4] * 2, "arm": [0] * 4 + [1] * 4})
    >>> data["end"] = ["relapse", "death", "lost", "relapse", "lost", "death", "relapse", "lost"]
    >>> fit = mb.counterfactual_incidence(
    ...     data, "years", "end", "arm", [], cause="relapse", censored="lost"
    ... )
    >>> fit([0, 1], 4).round(3).tolist()
    [0.75, 0.333]
    """
    generator, seed = seeded(rng)
    settings = settings_of(counterfactual_incidence, locals(), rng=seed)
    settings["cause"] = copy(cause)
    read = partial(incidence_coding, cause=cause, censored=censored)
    return estimate_curves(
        CounterfactualIncidence, data, time, event, exposure, covariates, read, settings, generator
    )
