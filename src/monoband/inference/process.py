"""Draws of an estimate's error over a grid."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from monoband.arrays import Floats
from monoband.compiling import compiled


class Process(NamedTuple):
    """Draws of an estimate's error in each cell. Any leading axes are separate groups of cells."""

    standardized: Floats  # ... × draws × cells
    deviation: Floats  # ... × cells

    def maxima(self, scale: Floats, shift: Floats | None = None) -> Floats:
        """Return each draw's largest |error + shift| / scale, over the cells of positive scale."""
        inverse = np.divide(1, scale, out=np.zeros(scale.shape), where=scale > 0)
        by_cell = self.standardized.mT
        slopes = (self.deviation * inverse).astype(by_cell.dtype)
        offsets = (inverse * (0 if shift is None else shift)).astype(by_cell.dtype)
        maxima = np.zeros(self.standardized.shape[:-1], by_cell.dtype)
        for group in np.ndindex(maxima.shape[:-1]):
            _raise_maxima(maxima[group], by_cell[group], slopes[group], offsets[group])
        return maxima.astype(float)

    @classmethod
    def of(cls, errors: Floats) -> "Process":
        """Standardize errors that are given as ... × draws × cells."""
        deviation = np.sqrt(np.mean(errors**2, axis=-2, dtype=float))
        return cls(errors / np.where(deviation > 0, deviation, 1.0)[..., None, :], deviation)

    @property
    def errors(self) -> Floats:
        return self.standardized * self.deviation[..., None, :]

    def in_groups(self, groups: int) -> "Process":
        """Return the same joint draws, with the cells cut into equal groups."""
        deviation, draws = self.deviation.reshape(groups, -1), len(self.standardized)
        return Process(self.standardized.T.reshape(*deviation.shape, draws).mT, deviation)


def has_few_rows(rows: int, cells: int) -> bool:
    """Return whether a multiplier for each row is cheaper than factoring the covariance."""
    return rows <= 2 * cells


def multiplier_process(influence: Floats, draws: int, rng: np.random.Generator) -> Process:
    """Return draws of Σᵢ ξᵢ influence[..., i, :] for standard normal ξ.

    Each group of cells gets its own law, but nothing is promised of the law across groups.
    Columns are scaled to unit length first, so single precision moves a draw by about 1e-6 of
    its standard deviation whatever the units.
    """
    deviation = np.sqrt(np.einsum("...ij,...ij->...j", influence, influence))
    scale = np.where(deviation > 0, deviation, 1.0)[..., None, :]
    factor: Floats = np.empty_like(influence, np.float32)
    np.divide(influence, scale, out=factor, casting="same_kind")
    return Process(_mix(factor, draws, rng), deviation)


def normal_process(covariance: Floats, draws: int, rng: np.random.Generator) -> Process:
    """Return normal draws with this covariance."""
    deviation = np.sqrt(np.einsum("...ii->...i", covariance))
    scale = np.where(deviation > 0, deviation, 1.0)[..., None, :]
    correlation = covariance / (scale.mT * scale)
    # The ridge keeps the factorisation going where cells are collinear.
    cells = np.arange(covariance.shape[-1])
    correlation[..., cells, cells] += 1e-10
    factor: Floats = np.linalg.cholesky(correlation).astype(np.float32).mT
    return Process(_mix(factor, draws, rng), deviation)


def multipliers(draws: int, rows: int, rng: np.random.Generator) -> Floats:
    """Return draws × rows of standard normal values, each one of 2¹⁶ equally likely quantiles.

    Looking them up by random bits is eight times as fast as drawing exact ones.
    """
    bits = rng.integers(2**64, size=(draws * rows + 3) // 4, dtype=np.uint64).view(np.uint16)
    return _normal_quantiles().take(bits[: draws * rows]).reshape(rows, draws).T


@cache
def _normal_quantiles() -> Floats:
    return ndtri((np.arange(2**16) + 0.5) / 2**16).astype(np.float32)


def process_memory(rows: int, cells: int, draws: int) -> float:
    """Return how many doubles the draws take, with their influence values or covariance."""
    if not draws:
        return 0
    if has_few_rows(rows, cells):
        return 1.5 * rows * cells + draws * (rows + cells) / 2
    return 4 * cells**2 + draws * cells


def _mix(factor: Floats, draws: int, rng: np.random.Generator) -> Floats:
    """Return multipliers times `factor`, with each cell's draws adjacent in memory."""
    return (factor.mT @ multipliers(draws, factor.shape[-2], rng).T).mT


@compiled
def _raise_maxima(maxima: Floats, by_cell: Floats, slopes: Floats, offsets: Floats) -> None:
    for cell in range(len(by_cell)):
        slope, offset = slopes[cell], offsets[cell]
        for draw in range(len(maxima)):
            maxima[draw] = np.maximum(maxima[draw], abs(slope * by_cell[cell, draw] + offset))
