"""Study 1's estimate written out, so that its outcome model or its weights can be changed."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import root
from scipy.special import expit, logit, ndtr

from monoband.arrays import Floats
from monoband.correction.result import Correction
from monoband.estimators.fit import trend_direction
from monoband.grids.grid import Axis, Grid
from monoband.inference.band import Simultaneous
from monoband.inference.process import multiplier_process
from monoband.simulation import FitError, Settings
from studies.gcomp import fit as gcomp


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Arms(Correction):
    band: str
    joint: bool


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> dict[str, Arms]:
    thresholds = np.unique(gcomp.thresholds(data, settings))
    curves, influence = one_step(data, thresholds, settings)
    process = multiplier_process(np.hstack([*influence]), settings["draws"], rng).in_groups(2)
    simultaneous, fits = Simultaneous.of(process, settings["band"]), {}
    for variant, trend in [("d=1", None), ("d=2", gcomp.trend(settings))]:
        arms = Axis("a", pd.Index([0, 1]), trend_direction(trend))
        band = simultaneous.band(curves, settings["level"], joint=bool(trend))
        grid = Grid((arms, Axis("y", pd.Index(thresholds))))
        fits[variant] = Arms(grid, band, band=settings["band"], joint=bool(trend))
    return fits


def one_step(data: pd.DataFrame, thresholds: Floats, settings: Settings) -> tuple[Floats, Floats]:
    """Arms × thresholds, and each row's share of the error as arms × rows × thresholds."""
    exposed, below = _propensity(data, settings), data[["y"]].to_numpy() <= thresholds
    curves, influence = [], []
    for arm, chance in enumerate([1 - exposed, exposed]):
        weights = (data["a"].to_numpy() == arm) / chance
        predicted = _outcome_model(data, arm, logit(thresholds), settings)
        residuals = below - predicted
        if settings["choice"] == "normalised":
            weights /= weights.mean()
        correction = weights @ residuals / len(data)
        curves.append(predicted.mean(axis=0) + correction)
        if settings["choice"] == "normalised":  # the weights' own mean then adds no error
            terms = weights[:, None] * (residuals - correction) + predicted
        else:
            terms = weights[:, None] * residuals + predicted
        influence.append((terms - terms.mean(axis=0)) / len(data))
    return np.array(curves), np.array(influence)


def _propensity(data: pd.DataFrame, settings: Settings) -> Floats:
    x, a = _with_intercept(data, settings["propensity_covariates"]), data["a"].to_numpy()
    solution = root(lambda beta: x.T @ (a - expit(x @ beta)), np.zeros(x.shape[1]))
    if not np.ptp(a) or np.abs(solution.fun).max() > 1e-4:
        raise FitError("the propensity model has no maximum")
    return expit(x @ solution.x)


def _outcome_model(data: pd.DataFrame, arm: int, cuts: Floats, settings: Settings) -> Floats:
    """Rows × thresholds, from least squares of logit Y."""
    by_arm = settings["choice"] == "by arm"
    columns = [*settings["outcome_covariates"], *["a"] * (not by_arm)]
    fitted = data[data["a"] == arm] if by_arm else data
    x, z = _with_intercept(fitted, columns), logit(fitted["y"].to_numpy())
    coefficients = np.linalg.lstsq(x, z)[0]
    residuals = z - x @ coefficients
    gaps = cuts - (_with_intercept(data.assign(a=arm), columns) @ coefficients)[:, None]
    if settings["choice"] == "residuals":
        return np.searchsorted(np.sort(residuals), gaps, "right") / len(residuals)
    return ndtr(gaps / np.sqrt(residuals @ residuals / (len(z) - x.shape[1])))


def _with_intercept(data: pd.DataFrame, columns: list[str]) -> Floats:
    return np.column_stack([np.ones(len(data)), data[columns].to_numpy(float)])
