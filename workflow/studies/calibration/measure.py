"""Whether what is derived from the curves holds its level too."""

from dataclasses import replace

import numpy as np
import pandas as pd

from monoband import Correction
from monoband.arrays import Floats
from monoband.estimators.adjustment.result import CounterfactualFit
from monoband.estimators.conditional.result import ConditionalCDF
from monoband.estimators.counterfactual.result import CounterfactualCDF
from monoband.estimators.survival.result import CounterfactualSurvival
from monoband.simulation import Row, Settings
from monoband.simulation.measures import misses
from studies.calibration import population, survival
from studies.calibration.design import truth as true_curve
from studies.calibration.families import Additive, member_of

# Fine enough for quantiles and areas to be exact to three decimals.
LATENT = np.linspace(-6, 8, 281)
TIMES = np.linspace(0, 1, 101)


def measure(fit: Correction, truth: Floats, data: pd.DataFrame, settings: Settings) -> Row:
    if settings["member"] is not None:
        member = member_of(settings["estimator"], settings["member"])
        missed = misses(fit.after, truth) > 0
        if isinstance(member, Additive):
            missed &= member.is_judged(fit.grid.axes[0].points.to_numpy())
        return {"judged_covered": not missed.any()} | _comparisons(fit, truth)
    if isinstance(fit, ConditionalCDF):
        return _centiles(fit, data, settings) | _tightening(fit, truth)
    if not isinstance(fit, CounterfactualFit):
        return {}
    row = _comparisons(fit, truth)
    arms = fit.grid.axes[0].points.to_numpy()[:, None]
    if isinstance(fit, CounterfactualSurvival):
        return row | _survival_summaries(fit, arms, settings)
    if not isinstance(fit, CounterfactualCDF):
        return row
    effects = fit.quantile_effects([0.25, 0.5, 0.75])
    true = _true_effects(arms, effects["probability"].unique(), settings)
    return row | {"effects_covered": _holds(effects, true.ravel()).all()}


def _comparisons(fit: Correction, truth: Floats) -> Row:
    """Return how the bands for the arms' differences and ratios fare, if there are arms."""
    if not isinstance(fit, CounterfactualFit):
        return {}
    band = fit.difference().after
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios_missed = misses(fit.ratio().after, truth[1:] / truth[0]) > 0
    return {
        "unknown_share": fit.overlap.unknown.max(),
        "difference_covered": not (misses(band, truth[1:] - truth[0]) > 0).any(),
        "difference_width": np.nanmean(band.widths()),
        "ratio_covered": not ratios_missed.any(),
    }


def _centiles(fit: ConditionalCDF, data: pd.DataFrame, design: Settings) -> Row:
    """Shares over the grid: of pointwise intervals that cover, and of new outcomes beyond."""
    table = fit.quantiles([0.03, 0.5, 0.97], simultaneous=False)
    at = {name: table[name].to_numpy() for name in fit.grid.names[:-1]}
    reach = 100 * np.ptp(data["y"])

    def share_up_to(column: str, strictly: bool = False) -> Floats:
        y = table[column].to_numpy().clip(-reach, reach)
        return true_curve(at | {"y": y - 1e-9 * strictly}, data, design).reshape(-1, 3)

    p = table["probability"].unique()
    missed = (share_up_to("lower", strictly=True) >= p) | (share_up_to("upper") < p)
    return {
        "pointwise_covered": 1 - missed[table["lower"].notna().to_numpy().reshape(-1, 3)].mean(),
        "below_p3": 100 * pd.Series(share_up_to("estimate", strictly=True)[:, 0]).mean(),
        "above_p97": 100 * pd.Series(1 - share_up_to("estimate")[:, 2]).mean(),
    }


def _tightening(fit: ConditionalCDF, truth: Floats) -> Row:
    """Under a trend, how the band compares with one whose limits are projected."""
    if not fit.tighten:
        return {}
    projected = replace(fit, tighten=False).after
    return {
        "projected_covered": not (misses(projected, truth) > 0).any(),
        "width_saved": 100 * (1 - np.nanmean(fit.after.widths()) / np.nanmean(projected.widths())),
    }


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
