"""Critical values of simultaneous bands, from simulated maxima."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats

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


class Process(NamedTuple):
    """Draws of a normal error in each cell. Any leading axes are separate groups of cells."""

    standardized: Floats  # ... × draws × cells
    deviation: Floats  # ... × cells

    def maxima(self, scale: Floats, shift: Floats | None = None) -> Floats:
        """... × draws: the largest |error + shift| / scale, over the cells of positive scale."""
        inverse = np.divide(1, scale, out=np.zeros(scale.shape), where=scale > 0)[..., None, :]
        real = self.standardized.dtype
        ratios = self.standardized * (self.deviation[..., None, :] * inverse).astype(real)
        if shift is not None:
            ratios += (shift[..., None, :] * inverse).astype(real)
        return np.abs(ratios, out=ratios).max(axis=-1).astype(float)


def multiplier_process(
    influence: Floats, draws: int, rng: np.random.Generator, precision: type = np.float32
) -> Process:
    """Draws of Σᵢ ξᵢ influence[..., i, :] for standard normal ξ.

    Each group of cells gets its own law, but nothing is promised of the law across groups.
    Columns are scaled to unit length first, so single precision moves a draw by about 1e-6 of
    its standard deviation whatever the units.
    """
    rows, cells = influence.shape[-2:]
    deviation = np.sqrt(np.einsum("...ij,...ij->...j", influence, influence))
    if draws == 0:
        return Process(influence[..., :0, :].copy(), deviation)
    scale = np.where(deviation > 0, deviation, 1.0)[..., None, :]
    factor: Floats
    if rows > 2 * cells:
        # The draws are normal, so any factor of their covariance gives the same law with fewer
        # multipliers. The ridge keeps the factorisation going where cells are collinear.
        correlation = influence.mT @ influence / (scale.mT * scale)
        factor = np.linalg.cholesky(correlation + 1e-10 * np.eye(cells), upper=True).astype(
            precision
        )
    else:
        factor = np.divide(
            influence, scale, out=np.empty_like(influence, precision), casting="same_kind"
        )
    return Process(rng.standard_normal((draws, factor.shape[-2]), np.float32) @ factor, deviation)


def process_memory(rows: int, cells: int, draws: int) -> float:
    """How many double-precision numbers the draws and their maxima take, beside the influence."""
    factor = 4 * cells**2 if rows > 2 * cells else rows * cells / 2
    return (factor + 1.5 * draws * cells) if draws else 0


def _rank(level: float, draws: int) -> int:
    return math.ceil(round(level * (draws + 1), 9))
