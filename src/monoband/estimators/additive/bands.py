"""Simultaneous bands for the curves. docs/method/additive.md says which are the paper's."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from monoband.arrays import Floats, Integers, evenly
from monoband.errors import FitError
from monoband.estimators.additive.first_stage import CurveInfluence, FirstStage
from monoband.estimators.additive.second_stage import Curve, with_atoms
from monoband.grids.grid import Axis, Grid
from monoband.inference.band import Simultaneous
from monoband.inference.influence import Influence, simulate_apart
from monoband.inference.process import Process, has_few_rows, normal_process, process_memory
from monoband.inference.trend import MOST_TESTED, check_trend
from monoband.inference.units import Index, Units
from monoband.limits import check_memory
from monoband.smoothing.penalized import SplineFit
from monoband.smoothing.polynomial import LocalPolynomial, local_polynomial

# ∫K′² / ∫K² for the Epanechnikov kernel, and for its local quadratic equivalent.
LINEAR_ROUGHNESS, QUADRATIC_ROUGHNESS = 2.5, 7.5


BandName = Literal["multiplier", "wild", "bootstrap", "gumbel", "gumbel-rice", "gumbel-corrected"]


class CurveBand(NamedTuple):
    centre: Floats
    scale: Floats
    critical_value: float
    errors: Floats  # the standard deviation that the band takes each row's error to have


class Linearised(NamedTuple):
    """A band's centre, whose error is noise @ ξ + shift for standard normal ξ."""

    centre: Floats
    influence: CurveInfluence
    errors: Floats  # each row's standard deviation
    shift: Floats
    bias: Floats | float = 0.0  # how large an unknown bias the band's scale allows for
    degrees: float = math.inf  # of the errors' variance, for independent rows

    def noise(self, rows: Index = slice(None)) -> Floats:
        """Grid points × rows."""
        noise = self.influence.at(rows)
        noise *= self.errors[rows]
        return noise


class Options(NamedTuple):
    level: float
    joint: bool
    draws: int
    rng: np.random.Generator


def check_band_memory(
    units: Units, curves: int, points: int, splines: int, parameters: int, options: Options
) -> None:
    """Of the whole fit, which is largest while it holds the design matrix and its inverse."""
    groups, terms = 1 if options.joint else curves, splines + parameters
    rows, per_row = units.rows, 15 + 10 * curves + 3 * splines + 8.5 * parameters
    per_row += 3 * terms * units.are_clusters  # for leaving each out, at each number of knots
    check_memory(
        rows * per_row
        + 8 * terms**2
        + curves * points * (terms + 1000)  # a block of the noise, twice over
        + groups * process_memory(rows, curves * points // groups, options.draws),
        f"{rows:,} rows, {curves} curves, {terms:,} terms and {options.draws:,} draws",
    )


def multiplier_band(
    stage: FirstStage, curves: Sequence[Curve], options: Options
) -> list[CurveBand]:
    """An undersmoothed spline as the centre, with an allowance for what bias is left."""
    linearised = [linearised_spline(stage, each, each.grid) for each in curves]
    if options.joint or stage.units.are_clusters:
        return _simulated(linearised, curves, options)
    # A spline's covariance takes a fraction of the time of a pass over rows × grid points.
    points = max(len(each.grid) for each in curves)
    covariances = [each.influence.covariance(each.errors) for each in linearised]
    filled = np.array([_filled(_filled(each, points).T, points) for each in covariances])
    drawn = zip(*normal_process(filled, options.draws, options.rng), strict=True)
    return [
        _bands([each], Process(*parts).in_groups(1), np.array(each.degrees), options.level)[0]
        for each, parts in zip(linearised, drawn, strict=True)
    ]


def linearised_spline(stage: FirstStage, curve: Curve, at: Floats) -> Linearised:
    """Only single residuals can tell how a cluster's errors agree."""
    centre, bias = curve.penalized.centre(at)
    errors = stage.inflated_residuals if stage.units.are_clusters else curve.penalized.errors
    return _around(centre, stage, curve, errors)._replace(
        bias=bias, degrees=curve.penalized.degrees
    )


def check_direction(stage: FirstStage, curve: Curve, axis: Axis) -> None:
    """Refuse a direction that the default band's centre contradicts, under any band."""
    tested = evenly(len(curve.grid), MOST_TESTED)
    centre, units = linearised_spline(stage, curve, curve.grid[tested]), stage.units
    influence = Influence(lambda rows: centre.noise(rows).T[:, None], (1, len(tested)), units)
    covariance = influence.covariance() + np.diag(np.square(centre.bias))
    degrees = influence.degrees_by_cell()[0] if units.are_clusters else centre.degrees
    check_trend(
        Grid((replace(axis, points=axis.points[tested]),)), centre.centre, covariance, degrees
    )


def wild_band(stage: FirstStage, curves: Sequence[Curve], options: Options) -> list[CurveBand]:
    """A local quadratic centre at h, with each row's own leave-one-out residual as its error."""
    errors = stage.inflated_residuals
    linearised = [_around(curve.fit(2), stage, curve, errors) for curve in curves]
    return _simulated(linearised, curves, options)


def bootstrap_band(stage: FirstStage, curves: Sequence[Curve], options: Options) -> list[CurveBand]:
    """What refitting both stages to normal errors would give to first order, with no resamples."""
    fitted = fitted_curves(curves)
    return _simulated([linearised_refit(stage, fitted, curve) for curve in curves], curves, options)


def linearised_refit(stage: FirstStage, fitted: Floats, curve: Curve) -> Linearised:
    """The shift is the smoothing bias, were `fitted` the true sum of the curves."""
    influence = stage.influence(curve.local_linear, curve.number)
    estimate = curve.local_linear.estimate
    shift = influence.applied_to(fitted) - estimate
    return Linearised(estimate, influence, stage.constant_errors, shift)


def gumbel_band(
    stage: FirstStage, curves: Sequence[Curve], options: Options, *, rice: bool
) -> list[CurveBand]:
    """The limit theorem's band, with the bias estimated from a local cubic."""
    constant = (
        math.sqrt(LINEAR_ROUGHNESS) / (2 * math.pi) if rice else LINEAR_ROUGHNESS / (4 * math.pi)
    )
    bands = []
    for curve in curves:
        linear = curve.local_linear
        cubic = curve.fit(3, widening=1.5 * len(curve.u) ** (2 / 35)).coefficients
        bias = cubic[:, 2] * linear.applied_to_power(2) + cubic[:, 3] * linear.applied_to_power(3)
        squares = sum(np.vecdot(block, block) for block in map(linear.smoother, linear.blocks()))
        scale = stage.sigma * np.sqrt(squares)
        critical = _gumbel(curve, constant, options, len(curves))
        bands.append(CurveBand(linear.estimate - bias, scale, critical, stage.constant_errors))
    return bands


def corrected_gumbel_band(
    stage: FirstStage, curves: Sequence[Curve], options: Options
) -> list[CurveBand]:
    """The wild band's centre and standard error, with a critical value that needs no draws."""
    constant = math.sqrt(QUADRATIC_ROUGHNESS) / (2 * math.pi)
    errors, bands = stage.inflated_residuals, []
    for curve in curves:
        centre, influence, *_ = _around(curve.fit(2), stage, curve, errors)
        critical = _gumbel(curve, constant, options, len(curves))
        bands.append(CurveBand(centre, influence.deviation(errors), critical, errors))
    return bands


BANDS: dict[str, Callable[[FirstStage, Sequence[Curve], Options], list[CurveBand]]] = {
    "multiplier": multiplier_band,
    "wild": wild_band,
    "bootstrap": bootstrap_band,
    "gumbel": partial(gumbel_band, rice=False),
    "gumbel-rice": partial(gumbel_band, rice=True),
    "gumbel-corrected": corrected_gumbel_band,
}


def check_clusters(clustered: bool, band: str, sandwich: bool) -> None:
    if clustered and band not in ("multiplier", "wild"):
        raise ValueError(f"the {band} band is for independent rows; with clusters, use the default")
    if clustered and not sandwich:
        raise ValueError("classical standard errors are for independent rows, not for clusters")


def fitted_curves(curves: Sequence[Curve]) -> Floats:
    """The sum of the local linear curves at each row, from 101 points on the unit interval."""
    total = np.zeros(len(curves[0].u))
    for curve in curves:
        knots = with_atoms(np.linspace(0, 1, 101), curve.grid)
        fit = local_polynomial(curve.u, curve.pseudo_responses, knots, curve.bandwidth, 1)
        total += _between(curve.u, knots, fit.estimate)
    return total


def gumbel_critical_value(relative_bandwidth: float, constant: float, level: float) -> float:
    a = math.sqrt(-2 * math.log(relative_bandwidth))
    return a + (math.log(constant) + math.log(2) - math.log(-math.log(level))) / a


def _gumbel(curve: Curve, constant: float, options: Options, curves: int) -> float:
    if curve.bandwidth >= np.ptp(curve.span):
        raise FitError(f"a Gumbel band needs a bandwidth for {curve.name!r} shorter than its grid")
    # In the limit the curves are independent, so their levels multiply.
    level = options.level ** (1 / curves) if options.joint else options.level
    return gumbel_critical_value(curve.bandwidth / float(np.ptp(curve.span)), constant, level)


def _around(
    centre: LocalPolynomial | SplineFit, stage: FirstStage, curve: Curve, errors: Floats
) -> Linearised:
    influence = stage.influence(centre, curve.number)
    return Linearised(centre.estimate, influence, errors, np.zeros(len(centre.estimate)))


def _simulated(
    linearised: Sequence[Linearised], curves: Sequence[Curve], options: Options
) -> list[CurveBand]:
    units, points = linearised[0].influence.units, max(len(each.grid) for each in curves)
    groups, order = [linearised] if options.joint else [[each] for each in linearised], None
    if units.are_clusters or has_few_rows(units.rows, points * len(groups[0])):
        # Each unit may get a multiplier, which must not go by the rows' order in the data.
        order = np.lexsort([curves[0].pseudo_responses, *(each.u for each in curves)])
        units = Units.of(units.rows, None if units.codes is None else units.codes[order])
    influences = [
        Influence(partial(_noise, group, order, points), (len(group), points), units)
        for group in groups
    ]
    processes, bands = simulate_apart(influences, options.draws, options.rng), []
    for group, influence, process in zip(groups, influences, processes, strict=True):
        degrees = influence.degrees_by_cell() if units.are_clusters else np.array(group[0].degrees)
        bands += _bands(group, process, degrees, options.level)
    return bands


def _bands(
    group: Sequence[Linearised], process: Process, degrees: Floats, level: float
) -> list[CurveBand]:
    """Return bands that hold together, from joint draws of the curves' noise."""
    shifts = np.array([_filled(each.shift, process.deviation.shape[1]) for each in group])
    simultaneous = Simultaneous.of(process, "studentized", degrees, shifts)
    critical, bands = simultaneous.critical_values(level, joint=True), []
    multiples = np.broadcast_to(critical, process.deviation.shape)
    for each, deviation, multiple in zip(group, process.deviation, multiples, strict=True):
        own, least = slice(len(each.centre)), float(multiple.min())
        # With clusters the critical value varies, and the scale takes that up.
        scale = np.hypot(deviation[own], each.bias) * multiple[own] / least
        bands.append(CurveBand(each.centre, scale, least, each.errors))
    return bands


def _noise(group: Sequence[Linearised], order: Integers | None, points: int, rows: Index) -> Floats:
    """Rows × curves × grid points."""
    rows = rows if order is None else order[rows]
    return np.array([_filled(each.noise(rows), points) for each in group]).transpose(2, 0, 1)


def _filled(values: Floats, points: int) -> Floats:
    """Repeat a short grid's points, so that all curves have as many and no maximum changes."""
    return values if len(values) == points else values[np.arange(points) % len(values)]


def _between(u: Floats, knots: Floats, values: Floats) -> Floats:
    """Linear interpolation that skips the knots whose window was too sparse for a fit."""
    known = ~np.isnan(values)
    return np.interp(u, knots[known], values[known])
