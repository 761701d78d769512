"""Local polynomial weights with a Gaussian kernel, at any values of one or two exposures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.progress import batches
from monoband.smoothing.local import invert_moments

# A point is supported if an observation lies within this many bandwidths.
SUPPORT_RADIUS = 2.0
# Working arrays of this many entries stay in the processor's cache.
BATCH_ENTRIES = 32_000


class Windows(NamedTuple):
    """Where to smooth, and how widely. Both arrays are windows × exposures."""

    centres: Floats
    bandwidths: Floats  # the Gaussian kernel's SD, which a discrete exposure ignores

    def part(self, which: slice) -> "Windows":
        return Windows(self.centres[which], self.bandwidths[which])


class LocalDesign(NamedTuple):
    """One weighted regression for each window."""

    kernel: Floats  # windows × rows
    terms: Floats  # windows × terms × rows: the intercept, the linear terms, then any others
    linear: int  # how many of the terms a line has
    nearest: Floats  # each window's squared distance to a row, in bandwidths

    def weights(self, counts: Floats | int = 1, *, supported_only: bool = False) -> Floats:
        """Return the intercept's weights as windows × rows, or NaN if not even a line fits.

        A line stands in for a quadratic that would vary as much as a single observation.
        `counts` says how many observations each row stands for. A window is supported if it has a
        row nearby, and its fit varies no more than one row does.
        """
        weights = _intercept_weights(self.kernel, self.terms)
        if self.terms.shape[1] > self.linear:
            # A quadratic through three rows has a variance of exactly 1, but for rounding.
            is_unstable = ~(np.vecdot(weights, weights / counts) < 1 - 1e-9)
            if is_unstable.any():
                line = self.terms[is_unstable, : self.linear]
                weights[is_unstable] = _intercept_weights(self.kernel[is_unstable], line)
        if supported_only:
            is_noisy = np.vecdot(weights, weights) > 1 + 1e-9
            weights[is_noisy | (self.nearest > SUPPORT_RADIUS**2)] = np.nan
        return weights


def _intercept_weights(kernel: Floats, terms: Floats) -> Floats:
    weighted = terms * kernel[:, None]
    return (invert_moments(weighted @ terms.mT)[:, :1] @ weighted)[:, 0]


@dataclass(frozen=True, eq=False)
class Smoother:
    """A product of Gaussian kernels in the continuous exposures, within levels of the others."""

    exposures: Floats  # exposures × rows; a discrete one has the numbers of its levels
    sample_weights: Floats
    is_continuous: tuple[bool, ...]
    atoms: tuple[tuple[float, ...], ...]  # each exposure's values that are levels of their own

    @property
    def rows(self) -> int:
        return self.exposures.shape[1]

    def batches(self, windows: Windows, description: str) -> Iterable[slice]:
        return batches(len(windows.centres), BATCH_ENTRIES // self.rows, description)

    def design(self, windows: Windows, degree: int) -> LocalDesign:
        """Return the local regressions. A row at another level counts as infinitely far away."""
        offsets, distances = [], np.zeros((len(windows.centres), self.rows))
        for k, values in enumerate(self.exposures):
            centres = windows.centres[:, k, None]
            if self.is_continuous[k]:
                offsets.append((values - centres) / windows.bandwidths[:, k, None])
                distances += offsets[-1] ** 2
            else:
                distances[values != centres] = np.inf
            for atom in self.atoms[k]:
                distances[(values == atom) != (centres == atom)] = np.inf
        # The nearest row gets a kernel of 1, so that no window's underflows early.
        nearest = distances.min(axis=1).clip(max=1e300)
        kernel = np.exp((nearest[:, None] - distances) / 2) * self.sample_weights
        squares = combinations_with_replacement(offsets, 2) if degree == 2 else ()
        terms = np.stack([np.ones(kernel.shape), *offsets, *(u * v for u, v in squares)], axis=1)
        return LocalDesign(kernel, terms, 1 + len(offsets), nearest)

    def weights(
        self, windows: Windows, degree: int, counts: Floats | int = 1, supported_only: bool = False
    ) -> Floats:
        """Return `LocalDesign.weights` for any number of windows, a batch at a time."""
        weights = np.empty((len(windows.centres), self.rows))
        for batch in self.batches(windows, "smoothing"):
            design = self.design(windows.part(batch), degree)
            weights[batch] = design.weights(counts, supported_only=supported_only)
        return weights


def centres_of(axes: Sequence[Floats]) -> Floats:
    """Return every combination of the points, in the shape of their grid and then by exposure."""
    return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)


def cumulate(weights: Floats, rows_below: Integers) -> Floats:
    """Return the weight of the rows, sorted by outcome, up to each threshold in each window."""
    last = rows_below - 1
    totals = np.array([own.cumsum()[last] for own in weights])
    totals[:, rows_below == 0] = 0
    totals[:, rows_below == weights.shape[1]] = 1  # without rounding error
    totals[np.isnan(weights[:, 0])] = np.nan
    return totals
