"""The G-computed distribution function (Westling, van der Laan and Carone, section 4.1)."""

from __future__ import annotations  # so that help() shows the types by their short names

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from monoband.arrays import Seed
from monoband.estimators.adjustment.analysis import Analysis
from monoband.estimators.adjustment.learners import Learner
from monoband.estimators.adjustment.methods import describe_estimate
from monoband.estimators.adjustment.result import Options
from monoband.estimators.counterfactual.nodes import estimate_through_nodes
from monoband.estimators.counterfactual.outcome import (
    MOST_NODES,
    aipw_terms,
    describe_outcome_model,
    fit_outcome,
    outcome_misfits,
    stores_predictions,
)
from monoband.estimators.counterfactual.result import CounterfactualCDF
from monoband.estimators.counterfactual.risk import CounterfactualRisk, higher_value
from monoband.estimators.distribution import choose_thresholds, known_range, outcome_axis
from monoband.estimators.fit import Trend, trend_direction
from monoband.estimators.settings import seeded, settings_of
from monoband.grids.grid import Axis, Grid, show
from monoband.inference.band import Kind
from monoband.isotonic.inputs import Bounds
from monoband.tables.dtypes import Table

OutcomeModel = Literal["auto", "linear", "logit-normal"] | Learner | Mapping[Hashable, ArrayLike]


def counterfactual_cdf(
    data: Table,
    outcome: str,
    exposure: str | None,
    covariates: str | Sequence[str],
    *,
    thresholds: ArrayLike | None = None,
    target: Hashable | None = None,
    sample_weight: str | None = None,
    cluster: str | list[str] | None = None,
    outcome_bounds: Bounds = None,
    trend: Trend = None,
    force_trend: bool = False,
    band: Kind | None = "stabilized",
    level: float = 0.95,
    draws: int = 1000,
    joint: bool = True,
    clip: bool = True,
    weighted: bool = True,
    splines: bool = True,
    outcome_model: OutcomeModel = "auto",
    propensity: Literal["logistic"] | Learner | ArrayLike = "logistic",
    propensity_covariates: str | Sequence[str] | None = None,
    propensity_bound: float | None = None,
    folds: int = 5,
    rng: Seed = None,
) -> CounterfactualCDF | CounterfactualRisk:
    """Estimate the outcome's distribution function had everyone had each level of the exposure.

    The estimate is the augmented inverse probability weighted (AIPW) one. It is consistent if the
    covariates remove all confounding, and either the outcome model or the propensity model is
    right.

    Parameters
    ----------
    data : DataFrame
        A pandas or Polars DataFrame, or an Arrow table. Rows with a missing value in a column that
        is used are dropped and counted.
    outcome : str
        The numeric column whose distribution is wanted. If it has two values and no `thresholds`
        are given, the result holds the risk of the higher one. Those may also be "no" and "yes",
        "alive" and "dead", or an ordered categorical.
    exposure : str or None
        The column that gives each row's arm, with 2 to 20 levels, or None for one group. Numbers,
        booleans and ordered categoricals carry their order. Other text is listed alphabetically,
        and allows no `trend`.
    covariates : list of str, or str
        The confounders: column names, or the right-hand side of a formula. Text columns are
        factors. The list may be empty, as in a trial.
    thresholds : array_like, optional
        The outcomes at which the function is estimated. By default, its quantiles from 2% to 98% in
        steps of 0.5%, or every value if there are at most 20. A grid that reaches the largest value
        has the next largest too.
    target : level of the exposure, optional
        The arm whose members the curves are for, so that 1 gives the effect on the treated. By
        default they are for everyone.
    sample_weight : str, optional
        The column of sampling weights: inverse chances of being sampled, on any scale.
    cluster : str or list of str, optional
        The column that tells which rows may be dependent, such as a village or a patient.
    outcome_bounds : (low, high), optional
        What the outcome cannot pass, as (0, None) for earnings. The band has no width beyond.
    trend : {None, "up", "down"}
        "up" if the outcome is known to tend higher at each further level of the exposure, and
        "down" if lower. The curves are then put in that order too.
    force_trend : bool
        Whether to impose a trend that a test rejects at the 1% level, and not to refuse it.
    band : {"stabilized", "studentized", "fixed", None}
        How the band's width varies. "studentized" is the paper's, which follows the standard error
        and covers too rarely in the tails. "stabilized" has binomial limits at an effective sample
        size, and allows for poor overlap. None builds no band.
    level : float
        The chance that the band holds the truth at all grid points at once.
    draws : int
        How many errors are simulated to find the band's critical value. More make it depend less on
        `rng`.
    joint : bool
        Whether the level holds for all arms together, or for each on its own.
    clip : bool
        Whether the corrected values are kept in [0, 1]. The initial ones never are.
    weighted : bool
        Whether, under a trend, the arms count in the projection by their effective size.
    splines : bool
        Whether the regressions on listed covariates are corrected for curves, thresholds and
        interactions, as far as cross-validation bears out. A formula is taken as written, and a
        learner gets the columns as they are.
    outcome_model : "auto", "linear", "logit-normal", learner or dict
        The model of P(outcome ≤ t) given the covariates. "linear" is a regression per arm with the
        distribution of its residuals. "auto" is the same, but of the outcome's normal scores if the
        covariates are a list. For a binary or tied outcome it is a logistic regression on the
        fitted score at each threshold. "logit-normal" is the paper's: one normal regression of the
        outcome's logit. A regressor takes the first regression's place, and a classifier is fitted
        at each threshold. A dict gives, for each level of the exposure, your own predictions as
        rows × thresholds.
    propensity : "logistic", learner or array_like
        The model of each row's chance of each arm. "logistic" is multinomial for over two arms. A
        learner must be a classifier, and its probabilities are calibrated. An array is used as it
        is: it gives each row's probability of the second of two levels, or is rows × levels.
    propensity_covariates : list of str, or str, optional
        The propensity model's covariates, if they differ from `covariates`.
    propensity_bound : float, optional
        Propensities are kept at least this far from 0 and 1. By default 0.01, or a twentieth of the
        smallest arm's share if that is less.
    folds : int
        Into how many parts the rows are split, so that a learner predicts only for rows that it was
        not fitted on.
    rng : int or Generator, optional
        The source of the draws, the folds and the learners' seeds. Give a seed to get the same
        result each time.

    Returns
    -------
    CounterfactualCDF or CounterfactualRisk
        The curves and bands on the grid exposure × outcome, with their differences, ratios and
        quantiles; or the risks, with their differences and ratios.

    Raises
    ------
    FitError
        If the sample allows no estimate, or contradicts the trend.

    Warns
    -----
    OverlapWarning
        If some row of the target had no chance of an arm, or an arm says nothing of over 1% of the
        target.

    References
    ----------
    Westling, T., van der Laan, M. J. and Carone, M. (2020). Correcting an estimator of a
    multivariate monotone function with isotonic regression. *Electronic Journal of Statistics* 14,
    3032–3069. Section 4.1.

    Examples
    --------
    >>> import monoband as mb
    >>> import numpy as np
    >>> import pandas as pd
    >>> rng = np.random.default_rng(1)
    >>> data = pd.DataFrame({"w": rng.normal(size=5000)})
    >>> data["a"] = data.w + rng.logistic(size=5000) > 0
    >>> data["y"] = 2 * data.a + data.w + rng.normal(size=5000)
    >>> fit = mb.counterfactual_cdf(data, "y", "a", ["w"], rng=1)
    >>> round(fit.quantile_effects([0.5])["estimate"][0])
    2
    """
    generator, seed = seeded(rng)
    settings = settings_of(counterfactual_cdf, locals(), rng=seed)
    options = Options(band, level, draws, joint, clip, weighted, force_trend).checked()
    analysis = Analysis.of(
        data, [outcome], exposure, {"outcome": covariates, "propensity": propensity_covariates},
        sample_weight=sample_weight, cluster=cluster, target=target, splines=splines,
    )  # fmt: skip
    rows, column = analysis.rows, analysis.rows.table[outcome]
    if is_binary := thresholds is None and column.nunique() == 2:
        # The risk of the higher value is what the distribution function lacks at the lower.
        higher = higher_value(column)
        y, points = (column == higher[0]).to_numpy(float), np.array([0.0])
        axis = Axis(str(outcome), higher, increasing=False)
    else:
        y, points = rows.numbers(outcome), choose_thresholds(thresholds, rows, outcome, 193)
        axis = outcome_axis(outcome, points, y)
    bounds = known_range(outcome_bounds, rows, outcome)
    if isinstance(outcome_model, Mapping) and (
        thresholds is None or (np.diff(np.ravel(thresholds)) <= 0).any()
    ):
        raise ValueError("predictions need thresholds=, distinct and in increasing order")
    grid = Grid((analysis.levels.axis(trend_direction(trend, of_cdf=not is_binary)), axis))
    held = 1.75 if stores_predictions(outcome_model) else 0
    analysis.check_memory(len(points), options.draws, per_cell=MOST_NODES, held_per_row=held)

    adjusted = analysis.adjust(
        y,
        misfits=partial(outcome_misfits, outcome_model),
        propensity=propensity,
        bound=propensity_bound,
        folds=folds,
        for_band=band is not None,
        rng=generator,
    )
    sample, weighting = adjusted.sample, adjusted.weighting
    predictions = fit_outcome(outcome_model, sample, points, adjusted.cross_fitting)
    terms = aipw_terms(sample, points, weighting, predictions)
    arms = estimate_through_nodes(sample, points, terms, predictions, band, draws, generator)
    description = describe_estimate(
        f"the risk of {outcome} = {show(axis.points[0])}"
        if is_binary
        else f"the distribution function of {outcome}",
        "augmented inverse probability weighting",
        describe_outcome_model(outcome_model, sample, folds),
        adjusted,
        settings,
    )
    arms = arms or terms.estimate().with_draws(band, draws, generator)
    told = {"first_settings": settings, "description": description}
    if is_binary:
        return CounterfactualRisk.of(grid, arms.complement(), adjusted, options, **told)
    arms = arms.known_at((points < bounds[0]) | (points >= bounds[1]))
    return CounterfactualCDF.of(
        grid, arms, adjusted, options, outcome_bounds=bounds, outcomes=sample.outcome, **told
    )
