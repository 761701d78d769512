"""Whether what is derived from the arms' curves holds its level too."""

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.correction.result import Correction
from monoband.estimators.adjustment.result import CounterfactualFit
from monoband.estimators.counterfactual.result import CounterfactualCDF
from monoband.estimators.survival.result import CounterfactualSurvival
from monoband.simulation import Row, Settings
from monoband.simulation.measures import misses
from studies.calibration import population, survival

# Fine enough for quantiles and areas to be exact to three decimals.
LATENT = np.linspace(-6, 8, 281)
TIMES = np.linspace(0, 1, 101)


def measure(fit: Correction, truth: Floats, data: pd.DataFrame, settings: Settings) -> Row:
    if not isinstance(fit, CounterfactualFit):
        return {}
    band = fit.difference().after
    row = {
        "unknown_share": fit.overlap.unknown.max(),
        "difference_covered": (misses(band, truth[1:] - truth[0]) <= 0).all(),
        "difference_width": band.widths().mean(),
    }
    arms = fit.grid.axes[0].points.to_numpy()[:, None]
    if isinstance(fit, CounterfactualSurvival):
        return row | _survival_summaries(fit, arms, settings)
    assert isinstance(fit, CounterfactualCDF)
    effects = fit.quantile_effects([0.25, 0.5, 0.75])
    true = _true_effects(arms, effects["probability"].unique(), settings)
    return row | {"effects_covered": _holds(effects, true.ravel()).all()}


def _true_effects(arms: np.ndarray, probabilities: Floats, design: Settings) -> Floats:
    if design["outcome_law"] == "earnings":
        return np.zeros(1)
    curves = population.cdf(arms, LATENT, {**design, "outcome_law": "normal"})
    latent = np.array([np.interp(probabilities, curve, LATENT) for curve in curves])
    quantiles = population.outcome(latent, design)
    return quantiles[1:] - quantiles[0]


def _survival_summaries(fit: CounterfactualSurvival, arms: np.ndarray, design: Settings) -> Row:
    """Each of these intervals holds on its own, so the measure is the share that cover."""
    means = fit.restricted_mean()
    times = TIMES * means["horizon"][0]
    areas = np.trapezoid(survival.curve(arms, times, design), times)
    curves = survival.curve(arms, 4 * TIMES, design)
    medians = np.array([np.interp(-0.5, -curve, 4 * TIMES) for curve in curves])
    return {
        "median_covered": _holds(fit.median_survival(), medians).mean(),
        "mean_covered": _holds(means, areas).mean(),
        "mean_effect_covered": _holds(fit.restricted_mean_effects(), areas[1:] - areas[0]).mean(),
    }


def _holds(table: pd.DataFrame, truth: Floats) -> np.ndarray:
    return (table["lower"].to_numpy() <= truth) & (truth <= table["upper"].to_numpy())
