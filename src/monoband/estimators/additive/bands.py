"""Simultaneous bands for the curves. docs/method/additive.md says which are the paper's."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from monoband.arrays import Floats, evenly
from monoband.errors import FitError
from monoband.estimators.additive.first_stage import Noise
from monoband.estimators.additive.second_stage import Curve, with_atoms
from monoband.grids.grid import Grid
from monoband.inference.band import Simultaneous
from monoband.inference.influence import Influence, simulate_apart
from monoband.inference.process import Process, has_few_rows, normal_process, process_memory
from monoband.inference.trend import MOST_TESTED, check_trend
from monoband.inference.units import Index, Units
from monoband.limits import check_memory
from monoband.smoothing.polynomial import local_polynomial

BandName = Literal["multiplier", "wild", "bootstrap", "gumbel", "gumbel-rice", "gumbel-corrected"]

# The constants of the Gumbel limit. ∫K′² / ∫K² is 2.5 for the Epanechnikov kernel, and 7.5 for its
# local quadratic equivalent.
FAN_ZHANG = 2.5 / (4 * math.pi)
RICE, RICE_QUADRATIC = math.sqrt(2.5) / (2 * math.pi), math.sqrt(7.5) / (2 * math.pi)


class CurveBand(NamedTuple):
    """The band centre ± critical value × scale."""

    centre: Floats
    scale: Floats
    critical_value: float
    errors: Floats  # the standard deviation that the band takes each row's error to have


class Centre(NamedTuple):
    """The law of the error of a band's centre, to first order."""

    noise: Noise
    shift: Floats | None = None  # a known bias, which is added to each draw
    bias: Floats | float = 0.0  # how large an unknown bias the band's scale allows for
    degrees: float = math.inf  # of the errors' variance, for independent rows


class Options(NamedTuple):
    level: float
    joint: bool
    draws: int
    rng: np.random.Generator


def multiplier_band(curves: Sequence[Curve], options: Options) -> list[CurveBand]:
    """Return bands around an undersmoothed spline, with an allowance for what bias is left."""
    centres = [_undersmoothed(each, each.grid) for each in curves]
    if options.joint or curves[0].stage.units.are_clusters:
        return _simulated(centres, curves, options)
    # A spline's covariance takes a fraction of the time of a pass over rows × grid points.
    points = max(len(each.grid) for each in curves)
    covariances = [_padded(_padded(each.noise.covariance(), points).T, points) for each in centres]
    drawn = zip(*normal_process(np.array(covariances), options.draws, options.rng), strict=True)
    return [
        _bands([each], Process(*parts).in_groups(1), np.array(each.degrees), options.level)[0]
        for each, parts in zip(centres, drawn, strict=True)
    ]


def wild_band(curves: Sequence[Curve], options: Options) -> list[CurveBand]:
    """Return bands around a local quadratic, with each leave-one-out residual as an error's SD."""
    return _simulated([Centre(_local_quadratic(each)) for each in curves], curves, options)


def bootstrap_band(curves: Sequence[Curve], options: Options) -> list[CurveBand]:
    """Return the bands that refitting both stages to normal errors would give, to first order."""
    fitted = fitted_curves(curves)
    return _simulated([linearised_refit(each, fitted) for each in curves], curves, options)


def gumbel_band(curves: Sequence[Curve], options: Options, constant: float) -> list[CurveBand]:
    """Return the limit theorem's bands, with the bias estimated from a local cubic."""
    bands = []
    for curve in curves:
        linear, stage = curve.local_linear, curve.stage
        cubic = curve.fit(3, widening=1.5 * len(curve.u) ** (2 / 35)).coefficients
        bias = cubic[:, 2] * linear.applied_to_power(2) + cubic[:, 3] * linear.applied_to_power(3)
        squares = sum(np.vecdot(block, block) for block in map(linear.smoother, linear.blocks()))
        scale = stage.sigma * np.sqrt(squares)
        critical = _gumbel(curve, constant, options, len(curves))
        bands.append(CurveBand(linear.estimate - bias, scale, critical, stage.constant_errors))
    return bands


def corrected_gumbel_band(curves: Sequence[Curve], options: Options) -> list[CurveBand]:
    """Return the wild bands, but with a critical value that needs no draws."""
    bands = []
    for curve in curves:
        noise = _local_quadratic(curve)
        critical = _gumbel(curve, RICE_QUADRATIC, options, len(curves))
        bands.append(CurveBand(noise.fit.estimate, noise.deviation(), critical, noise.errors))
    return bands


BANDS: dict[str, Callable[[Sequence[Curve], Options], list[CurveBand]]] = {
    "multiplier": multiplier_band,
    "wild": wild_band,
    "bootstrap": bootstrap_band,
    "gumbel": partial(gumbel_band, constant=FAN_ZHANG),
    "gumbel-rice": partial(gumbel_band, constant=RICE),
    "gumbel-corrected": corrected_gumbel_band,
}


def check_clusters(clustered: bool, band: str, sandwich: bool) -> None:
    if clustered and band not in ("multiplier", "wild"):
        raise ValueError(f"the {band} band is for independent rows; with clusters, use the default")
    if clustered and not sandwich:
        raise ValueError("classical standard errors are for independent rows, not for clusters")


def check_band_memory(
    units: Units, curves: int, points: int, splines: int, parameters: int, options: Options
) -> None:
    """Refuse a fit that is too large. It is largest while it holds the design and its inverse."""
    groups, terms = 1 if options.joint else curves, splines + parameters
    rows, per_row = units.rows, 15 + 10 * curves + 4 * splines + 8.5 * parameters
    per_row += 3 * terms * units.are_clusters  # for leaving each out, at each number of knots
    check_memory(
        rows * per_row
        + 8 * terms**2
        + curves * points * (terms + 1000)  # a block of the noise, twice over
        + groups * process_memory(rows, curves * points // groups, options.draws),
        f"{rows:,} rows, {curves} curves, {terms:,} terms and {options.draws:,} draws",
    )


def check_direction(curve: Curve) -> None:
    """Refuse a direction that the default band's centre contradicts, under any band."""
    tested, axis = evenly(len(curve.grid), MOST_TESTED), curve.scale.axis
    noise, _, bias, degrees = _undersmoothed(curve, curve.grid[tested])
    influence = noise.influence()
    check_trend(
        Grid((replace(axis, points=axis.points[tested]),)),
        noise.fit.estimate,
        influence.covariance() + np.diag(np.square(bias)),
        influence.degrees_by_cell()[0] if influence.units.are_clusters else degrees,
    )


def linearised_refit(curve: Curve, fitted: Floats) -> Centre:
    """Return the local line's error, with the bias that it would have if `fitted` were true."""
    noise = curve.noise(curve.local_linear, curve.stage.constant_errors)
    return Centre(noise, shift=noise.applied_to(fitted) - noise.fit.estimate)


def fitted_curves(curves: Sequence[Curve]) -> Floats:
    """Return the sum of the local lines at each row, interpolated from 101 points."""
    total = np.zeros(len(curves[0].u))
    for curve in curves:
        knots = with_atoms(np.linspace(0, 1, 101), curve.grid)
        fit = local_polynomial(curve.u, curve.pseudo_responses, knots, curve.bandwidth, 1).estimate
        total += np.interp(curve.u, knots[~np.isnan(fit)], fit[~np.isnan(fit)])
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


def _undersmoothed(curve: Curve, at: Floats) -> Centre:
    spline, stage = curve.penalized, curve.stage
    fit, bias = spline.centre(at)
    # Only single residuals can tell how a cluster's errors agree.
    errors = stage.inflated_residuals if stage.units.are_clusters else spline.errors
    return Centre(curve.noise(fit, errors), bias=bias, degrees=spline.degrees)


def _local_quadratic(curve: Curve) -> Noise:
    return curve.noise(curve.fit(2), curve.stage.inflated_residuals)


def _simulated(centres: list[Centre], curves: Sequence[Curve], options: Options) -> list[CurveBand]:
    units, points = curves[0].stage.units, max(len(each.grid) for each in curves)
    groups, order = [centres] if options.joint else [[each] for each in centres], None
    if units.are_clusters or has_few_rows(units.rows, points * len(groups[0])):
        # Each unit may get a multiplier, which must not go by the rows' order in the data.
        order = np.lexsort([curves[0].pseudo_responses, *(each.u for each in curves)])
        units = Units.of(units.rows, None if units.codes is None else units.codes[order])

    def noise(group: list[Centre], rows: Index) -> Floats:
        rows = rows if order is None else order[rows]
        return np.array([_padded(each.noise.at(rows), points) for each in group]).transpose(2, 0, 1)

    influences = [Influence(partial(noise, each), (len(each), points), units) for each in groups]
    processes, bands = simulate_apart(influences, options.draws, options.rng), []
    for group, influence, process in zip(groups, influences, processes, strict=True):
        degrees = influence.degrees_by_cell() if units.are_clusters else np.array(group[0].degrees)
        bands += _bands(group, process, degrees, options.level)
    return bands


def _bands(group: list[Centre], process: Process, degrees: Floats, level: float) -> list[CurveBand]:
    """Return bands that hold together, from joint draws of the curves' noise."""
    points = process.deviation.shape[1]
    shifts = [_padded(each.shift, points) for each in group if each.shift is not None]
    law = Simultaneous.of(process, "studentized", degrees, np.array(shifts) if shifts else None)
    multiples = np.broadcast_to(law.critical_values(level, joint=True), process.deviation.shape)
    bands = []
    for each, deviation, multiple in zip(group, process.deviation, multiples, strict=True):
        centre, least = each.noise.fit.estimate, float(multiple.min())
        # With clusters the critical value varies, and the scale takes that up.
        scale = np.hypot(deviation[: len(centre)], each.bias) * multiple[: len(centre)] / least
        bands.append(CurveBand(centre, scale, least, each.noise.errors))
    return bands


def _padded(values: Floats, points: int) -> Floats:
    """Repeat a short grid's points, so that all curves have as many and no maximum changes."""
    return values if len(values) == points else values[np.arange(points) % len(values)]
