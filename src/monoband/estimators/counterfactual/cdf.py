"""The G-computed distribution function (Westling, van der Laan and Carone, section 4.1)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Seed
from monoband.estimators.counterfactual.aipw import BANDS, fit_aipw
from monoband.estimators.counterfactual.learners import CrossFitting
from monoband.estimators.counterfactual.outcome import MOST_NODES, fit_outcome, stores_predictions
from monoband.estimators.counterfactual.propensity import assess_overlap, fit_propensity
from monoband.estimators.counterfactual.result import CounterfactualCDF
from monoband.estimators.counterfactual.sample import make_sample, two_levels
from monoband.estimators.distribution import (
    Trend,
    band_note,
    choose_thresholds,
    outcome_axis,
    precision_weights,
)
from monoband.estimators.options import check_flags
from monoband.formulas.design import make_design
from monoband.grids.grid import Grid, show
from monoband.inference.critical import check_band, process_memory
from monoband.limits import check_memory
from monoband.tables.dtypes import as_frame
from monoband.tables.rows import take_rows

Covariates = str | Sequence[str]


def counterfactual_cdf(
    data: pd.DataFrame,
    outcome: str,
    exposure: str,
    covariates: Covariates,
    *,
    thresholds: ArrayLike | None = None,
    trend: Trend = None,
    band: str | None = "stabilized",
    level: float = 0.95,
    draws: int = 1000,
    joint: bool = True,
    clip: bool = True,
    weighted: bool = True,
    outcome_model: Any = "linear",
    propensity: Any = "logistic",
    propensity_covariates: Covariates | None = None,
    propensity_bound: float | None = None,
    folds: int = 5,
    rng: Seed = None,
) -> CounterfactualCDF:
    """Estimate the outcome's distribution function had everyone had each level of the exposure.

    Parameters
    ----------
    data, outcome, exposure
        A pandas or Polars DataFrame, its numeric outcome column, and a column that takes two
        values. Rows with a missing value are dropped and counted.
    covariates : list of str, or str
        Column names, or the right-hand side of a formula. Text columns are factors.
    thresholds : array_like, optional
        By default, the outcome's quantiles from 2% to 98%, in steps of 0.5%.
    trend : {None, "up", "down"}
        "up" if the outcome tends to be higher at the second level of the exposure.
    band : {"stabilized", "studentized", "fixed", None}
        "studentized" is the paper's band, which covers too rarely in the tails.
    joint : bool
        Whether the level holds for both arms together.
    clip : bool
        Whether the corrected values are kept in [0, 1].
    weighted : bool
        Whether, under a trend, the arms count in the projection by their effective size.
    outcome_model : {"linear", "logit-normal"}, learner or dict
        "linear" is a regression per arm with the distribution of its residuals. A regressor
        takes the regression's place, and a classifier is fitted at each threshold. A dict gives,
        for each level of the exposure, predictions of P(Y ≤ t) as rows × thresholds.
    propensity : "logistic", classifier or array_like
        An array gives each row's probability of the second level.
    propensity_covariates : optional
        If they differ from `covariates`.
    propensity_bound : float, optional
        Propensities are kept at least this far from 0 and 1. By default 0.01, or a twentieth of
        the smaller arm's share if that is less.
    folds : int
        For cross-fitting learners.

    Examples
    --------
    >>> rng = np.random.default_rng(1)
    >>> data = pd.DataFrame({"w": rng.normal(size=5000)})
    >>> data["a"] = data.w + rng.logistic(size=5000) > 0
    >>> data["y"] = 2 * data.a + data.w + rng.normal(size=5000)
    >>> fit = counterfactual_cdf(data, "y", "a", ["w"], rng=1)
    >>> round(fit.quantile_effects([0.5])["estimate"][0])
    2
    """
    if band is not None:
        check_band(band, BANDS, level, draws)
    check_flags(joint=joint, clip=clip, weighted=weighted)
    if propensity_bound is not None and not 0 <= propensity_bound < 0.5:
        raise ValueError(f"propensity_bound must be in [0, 0.5), not {propensity_bound!r}")
    data, generator = as_frame(data), np.random.default_rng(rng)
    designs = [make_design(covariates, data)]
    if propensity_covariates is not None:
        designs.append(make_design(propensity_covariates, data))
    rows = take_rows(
        data, [outcome], [exposure], (name for each in designs for name in each.columns)
    )
    y, levels = rows.numbers(outcome), two_levels(rows, exposure)
    points = choose_thresholds(thresholds, rows, outcome, 193)
    if isinstance(outcome_model, Mapping) and (
        thresholds is None or (np.diff(np.ravel(thresholds)) <= 0).any()
    ):
        raise ValueError("predictions need thresholds=, distinct and in increasing order")
    grid = Grid((levels.axis(trend), outcome_axis(outcome, points, y)))
    terms = sum(design.width(rows) for design in designs)
    _check_memory(len(rows), len(points), terms, draws if band else 0, outcome_model)

    sample = make_sample(rows, y, levels, designs)
    if propensity_bound is None:  # a fixed one would clip every unit if the exposure is rare
        propensity_bound = min(0.01, *(arm.mean() / 20 for arm in sample.arms))
    cross_fitting = CrossFitting(sample.exposed, folds, generator)
    scores = fit_propensity(propensity, sample, cross_fitting)
    overlap = assess_overlap(scores, sample, propensity_bound)
    predictions = fit_outcome(outcome_model, sample, points, cross_fitting)
    aipw = fit_aipw(
        sample, points, scores, propensity_bound, predictions, draws if band else 0, generator
    )

    sizes = zip(sample.levels, aipw.effective_sizes, strict=True)
    notes = (
        band_note(band, level, draws),
        rows.note(),
        "Effective size of each arm: "
        + ", ".join(f"{show(arm)}: {size:,.0f}" for arm, size in sizes),
        *overlap.notes(),
    )
    return CounterfactualCDF(
        grid,
        aipw.band(band, level, joint),
        weights=precision_weights(grid, aipw.effective_sizes) if weighted else None,
        bounds=(0, 1) if clip else None,
        notes=notes,
        rows=len(rows),
        dropped=rows.dropped,
        smallest_outcome=sample.outcome[0],
        aipw=aipw,
        overlap=overlap,
        band=band,
        level=level,
        joint=joint,
        weighted=weighted,
        levels=levels,
    )


def _check_memory(rows: int, thresholds: int, terms: int, draws: int, outcome_model: Any) -> None:
    cells = 2 * thresholds
    per_row = 30 + 7 * terms + (1.75 * cells if stores_predictions(outcome_model) else 0)
    # The last part is for the result, and for the nodes of an interpolated outcome model.
    check_memory(
        rows * per_row + process_memory(rows, cells, draws) + (25 + MOST_NODES) * cells,
        f"{rows:,} rows, {thresholds:,} thresholds, {terms:,} terms and {draws:,} draws",
    )
