"""Critical values of simultaneous bands, from simulated maxima."""

import math
from collections.abc import Collection
from numbers import Integral, Real

import numpy as np
from scipy.special import ndtr, ndtri, stdtrit

from monoband.arrays import Floats

MAX_DRAWS = 100_000


def check_band(
    band: str, kinds: Collection[str], level: float, draws: int, noun: str = "draws"
) -> None:
    if band not in kinds:
        raise ValueError(f"band must be one of {', '.join(map(repr, kinds))}, not {band!r}")
    if not isinstance(level, Real) or not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level!r}")
    if not isinstance(draws, Integral) or not 2 <= draws <= MAX_DRAWS:
        raise ValueError(f"{noun} must be a whole number from 2 to {MAX_DRAWS:,}, not {draws!r}")
    if _rank(level, draws) > draws:
        raise ValueError(f"{draws} {noun} are too few for level {level}")


def band_note(band: str | None, level: float, draws: int, noun: str = "draws") -> str:
    count = f", {draws:,} {noun}" if draws else ""
    return f"Band: {band}, {100 * level:g}% simultaneous{count}" if band else "No band"


def critical_value(maxima: Floats, level: float) -> float:
    """Return the ⌈level (B + 1)⌉-th smallest of B simulated maxima."""
    position = _rank(level, len(maxima)) - 1
    return float(np.partition(maxima, position)[position])


def pointwise_value(level: float) -> float:
    return float(ndtri((1 + level) / 2))


def within_bounds(critical: Floats | float, level: float, cells: int) -> Floats:
    """Return a simulated critical value, kept between the pointwise one and Bonferroni's.

    That makes it exact for one cell, and safe where no draw varies because there were no events.
    """
    return np.clip(critical, pointwise_value(level), pointwise_value(1 - (1 - level) / cells))


def student(critical: Floats | float, degrees: Floats | None) -> Floats:
    """Return a normal critical value, moved to the same quantile of Student's t if it has any."""
    return np.asarray(critical) if degrees is None else -stdtrit(degrees.clip(1), ndtr(-critical))


def _rank(level: float, draws: int) -> int:
    return math.ceil(round(level * (draws + 1), 9))
