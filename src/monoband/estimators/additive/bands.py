"""Simultaneous bands for the curves. docs/additive-model.md says which parts are the paper's."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats
from monoband.bands.critical import critical_value, multiplier_process, process_memory
from monoband.errors import FitError
from monoband.estimators.additive.first_stage import FirstStage
from monoband.estimators.additive.second_stage import Curve
from monoband.limits import check_memory
from monoband.smoothing.polynomial import local_polynomial

# The default band smooths the squared residuals over this multiple of h.
VARIANCE_WIDENING = 2.5
# ∫K′² / ∫K² for the Epanechnikov kernel, and for its local quadratic equivalent.
LINEAR_ROUGHNESS, QUADRATIC_ROUGHNESS = 2.5, 7.5


class CurveBand(NamedTuple):
    centre: Floats
    scale: Floats
    critical_value: float


class Linearised(NamedTuple):
    """A band's centre, whose error is distributed as ξᵀ noise + shift for standard normal ξ."""

    centre: Floats
    noise: Floats  # rows × grid points
    shift: Floats | float = 0.0


class Options(NamedTuple):
    level: float
    joint: bool
    draws: int
    rng: np.random.Generator


def check_band_memory(rows: int, curves: int, points: int, terms: int, options: Options) -> None:
    """Of the whole fit, which is largest while it holds every row's effect on every grid point."""
    groups = 1 if options.joint else curves
    check_memory(
        rows * (20 + (curves + 3) * points + 7 * terms)
        + groups * process_memory(rows, curves * points // groups, options.draws),
        f"{rows:,} rows, {curves} curves, {terms:,} terms and {options.draws:,} draws",
    )


def multiplier_band(
    stage: FirstStage, curves: Sequence[Curve], options: Options
) -> list[CurveBand]:
    """A local quadratic centre, which corrects the bias, and a smooth error variance.

    Single residuals would tie each standard error to the noise in the estimate beside it, which
    costs coverage when the errors are skewed.
    """
    squares = stage.residuals**2 / (1 - stage.leverage)
    # A quadratic can afford a wider window than h, once there are rows enough to find a peak.
    widening = float(np.clip((len(squares) / 100) ** 0.15, 1, 1.25))

    def linearise(curve: Curve) -> Linearised:
        knots = np.linspace(0, 1, 41)
        width = VARIANCE_WIDENING * curve.bandwidth
        variance = local_polynomial(curve.u, squares, knots, width, 0).estimate
        return _bias_corrected(stage, curve, np.sqrt(_between(curve.u, knots, variance)), widening)

    return _simulated(linearise, curves, options)


def wild_band(stage: FirstStage, curves: Sequence[Curve], options: Options) -> list[CurveBand]:
    """A local quadratic centre at h, with each row's own leave-one-out residual as its error."""
    return _simulated(
        lambda curve: _bias_corrected(stage, curve, stage.inflated_residuals), curves, options
    )


def bootstrap_band(stage: FirstStage, curves: Sequence[Curve], options: Options) -> list[CurveBand]:
    """Both stages refitted to normal errors around the fitted model, in linearised form."""
    return _simulated(partial(linearised_refit, stage, fitted_curves(curves)), curves, options)


def linearised_refit(stage: FirstStage, fitted: Floats, curve: Curve) -> Linearised:
    """The shift is the smoothing bias, were `fitted` the true sum of the curves."""
    influence = stage.influence(curve.local_linear.smoother(), curve.number)
    estimate = curve.local_linear.estimate
    return Linearised(estimate, stage.sigma * influence.T, influence @ fitted - estimate)


def gumbel_band(
    stage: FirstStage, curves: Sequence[Curve], options: Options, *, rice: bool
) -> list[CurveBand]:
    """The limit theorem's band, with the bias estimated from a local cubic."""
    constant = (
        math.sqrt(LINEAR_ROUGHNESS) / (2 * math.pi) if rice else LINEAR_ROUGHNESS / (4 * math.pi)
    )
    bands = []
    for curve in curves:
        weights, offset = curve.local_linear.smoother(), curve.u - curve.grid[:, None]
        cubic = curve.fit(3, widening=1.5 * len(curve.u) ** (2 / 35)).coefficients
        bias = (weights * offset * offset * (cubic[:, 2:3] + cubic[:, 3:] * offset)).sum(axis=1)
        scale = stage.sigma * np.linalg.norm(weights, axis=1)
        critical = _gumbel(curve, constant, options, len(curves))
        bands.append(CurveBand(curve.local_linear.estimate - bias, scale, critical))
    return bands


def corrected_gumbel_band(
    stage: FirstStage, curves: Sequence[Curve], options: Options
) -> list[CurveBand]:
    """The wild band's centre and standard error, with a critical value that needs no draws."""
    constant = math.sqrt(QUADRATIC_ROUGHNESS) / (2 * math.pi)
    bands = []
    for curve in curves:
        centre, noise, _ = _bias_corrected(stage, curve, stage.inflated_residuals)
        critical = _gumbel(curve, constant, options, len(curves))
        bands.append(CurveBand(centre, np.linalg.norm(noise, axis=0), critical))
    return bands


BANDS: dict[str, Callable[[FirstStage, Sequence[Curve], Options], list[CurveBand]]] = {
    "multiplier": multiplier_band,
    "wild": wild_band,
    "bootstrap": bootstrap_band,
    "gumbel": partial(gumbel_band, rice=False),
    "gumbel-rice": partial(gumbel_band, rice=True),
    "gumbel-corrected": corrected_gumbel_band,
}


def fitted_curves(curves: Sequence[Curve]) -> Floats:
    """The sum of the local linear curves at each row, from 101 points on the unit interval."""
    knots, total = np.linspace(0, 1, 101), np.zeros(len(curves[0].u))
    for curve in curves:
        fit = local_polynomial(curve.u, curve.pseudo_responses, knots, curve.bandwidth, 1)
        total += _between(curve.u, knots, fit.estimate)
    return total


def gumbel_critical_value(relative_bandwidth: float, constant: float, level: float) -> float:
    a = math.sqrt(-2 * math.log(relative_bandwidth))
    return a + (math.log(constant) + math.log(2) - math.log(-math.log(level))) / a


def _gumbel(curve: Curve, constant: float, options: Options, curves: int) -> float:
    if curve.bandwidth >= np.ptp(curve.grid):
        raise FitError(f"a Gumbel band needs a bandwidth for {curve.name!r} shorter than its grid")
    # In the limit the curves are independent, so their levels multiply.
    level = options.level ** (1 / curves) if options.joint else options.level
    return gumbel_critical_value(curve.bandwidth / float(np.ptp(curve.grid)), constant, level)


def _bias_corrected(
    stage: FirstStage, curve: Curve, errors: Floats, widening: float = 1.0
) -> Linearised:
    quadratic = curve.fit(2, widening)
    noise = stage.influence(quadratic.smoother(), curve.number)
    noise *= errors
    return Linearised(quadratic.estimate, noise.T)


def _simulated(
    linearise: Callable[[Curve], Linearised], curves: Sequence[Curve], options: Options
) -> list[CurveBand]:
    centres, shifts = np.empty((2, len(curves), len(curves[0].grid)))
    noise = np.empty((*centres.shape, len(curves[0].u)))
    for k, curve in enumerate(curves):
        centres[k], noise[k].T[:], shifts[k] = linearise(curve)
    groups = 1 if options.joint else len(curves)
    if noise.shape[-1] <= 2 * centres.size:
        # Few rows get a multiplier each, which must not go by their order in the data.
        noise = noise[..., np.lexsort([curves[0].pseudo_responses, *(each.u for each in curves)])]
    process = multiplier_process(
        noise.reshape(groups, -1, noise.shape[-1]).mT, options.draws, options.rng
    )
    maxima = process.maxima(process.deviation, shifts.reshape(groups, -1))
    critical = np.resize([critical_value(group, options.level) for group in maxima], len(curves))
    return list(map(CurveBand, centres, process.deviation.reshape(centres.shape), critical))


def _between(u: Floats, knots: Floats, values: Floats) -> Floats:
    """Linear interpolation that skips the knots whose window was too sparse for a fit."""
    known = ~np.isnan(values)
    return np.interp(u, knots[known], values[known])
