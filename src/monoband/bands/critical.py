"""Critical values of simultaneous bands, from simulated maxima."""

import math
from collections.abc import Collection
from numbers import Integral, Real

import numpy as np

from monoband.arrays import Floats
from monoband.progress import batches

MAX_DRAWS = 100_000


def check_band(band: str, kinds: Collection[str], level: float, draws: int) -> None:
    if band not in kinds:
        raise ValueError(f"band must be one of {', '.join(map(repr, kinds))}, not {band!r}")
    if not isinstance(level, Real) or not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level!r}")
    if not isinstance(draws, Integral) or not 2 <= draws <= MAX_DRAWS:
        raise ValueError(f"draws must be a whole number from 2 to {MAX_DRAWS:,}, not {draws!r}")
    if _rank(level, draws) > draws:
        raise ValueError(f"{draws} draws are too few for level {level}")


def critical_value(maxima: Floats, level: float) -> float:
    """The ⌈level (B + 1)⌉-th smallest of B simulated maxima."""
    position = _rank(level, len(maxima)) - 1
    return float(np.partition(maxima, position)[position])


def multiplier_process(
    influence: Floats, draws: int, rng: np.random.Generator, precision: type = np.float32
) -> tuple[Floats, Floats]:
    """Draws of Σᵢ ξᵢ influence[i] for standard normal ξ, and the standard deviation of each cell.

    `influence` has a row per observation and a column per cell; the draws have a row each.
    Columns are scaled to unit length first, so single precision moves a draw by about 1e-6 of
    its standard deviation whatever the units.
    """
    rows, cells = influence.shape
    deviation = np.sqrt(np.einsum("ij,ij->j", influence, influence))
    if draws == 0:
        return np.empty((0, cells)), deviation
    scale = np.where(deviation > 0, deviation, 1.0)
    factor: Floats = np.empty((cells if rows > 2 * cells else rows, cells), precision)
    if len(factor) < rows:
        # The draws are normal, so any factor of their covariance gives the same law with fewer
        # multipliers. The ridge keeps the factorisation going where cells are collinear.
        correlation = influence.T @ influence / np.outer(scale, scale)
        factor[:] = np.linalg.cholesky(correlation + 1e-10 * np.eye(cells), upper=True)
    else:
        np.divide(influence, scale, out=factor, casting="same_kind")
    multipliers = rng.standard_normal((draws, len(factor)), np.float32)
    return (multipliers @ factor) * deviation, deviation


def largest_ratio(process: Floats, scale: Floats) -> Floats:
    """Each draw's maximum of |process| / scale along the last axis, where the scale is positive."""
    inverse = np.divide(1, scale, out=np.zeros(scale.shape), where=scale > 0)
    maxima = np.empty(process.shape[:-1])
    for some in batches(len(process), 32_000 // scale.size, "critical value"):  # stays in cache
        maxima[some] = np.abs(process[some] * inverse).max(axis=-1)
    return maxima


def _rank(level: float, draws: int) -> int:
    return math.ceil(round(level * (draws + 1), 9))
