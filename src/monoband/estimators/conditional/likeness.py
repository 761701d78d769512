"""Whether shifting is called for: it must be needed, and make a window's outcomes more alike.

It does harm where a feature of the distribution stays put while the mean moves, as with two modes
whose shares change, or outcomes that pile up against a bound.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.estimators.conditional.shift import Shift
from monoband.estimators.conditional.smoother import Smoother
from monoband.smoothing.local import LocalDesign

POINTS_PER_EXPOSURE = {1: 9, 2: 3}  # by the number of continuous exposures
CUTS = np.linspace(0.025, 0.975, 20)
# The exposures must explain this share of the variance in a window, and the shift leave this part.
NEEDED, LEFT = 0.02, 0.5
# What it leaves does no harm if it is under this share, or is worth under this many rows.
HARMLESS, HARMLESS_ROWS = 0.01, 5
NARROWEST = 0.4
NEGLIGIBLE = 1e-3


class Likeness(NamedTuple):
    """At each cut, the share of the variance that the exposures explain, beyond chance."""

    before: Floats
    after: Floats
    size: float  # the windows' effective size

    @classmethod
    def of(cls, smoother: Smoother, shift: Shift) -> "Likeness":
        found = _explained_in_windows(smoother, shift) or [cls(0 * CUTS, 0 * CUTS, 0)]
        return cls(*(np.mean(part, axis=0) for part in zip(*found, strict=True)))

    @property
    def shift_helps(self) -> bool:
        is_worse_nowhere = self.after.max() < self.before.mean()
        return bool(is_worse_nowhere and max(NEEDED, self.after.mean() / LEFT) < self.before.mean())

    @property
    def narrowing(self) -> float:
        """Of the bandwidths, for what the shift leaves. That goes as h², and the size as h."""
        left = self.after.max()
        if left <= HARMLESS or left * self.size <= HARMLESS_ROWS:
            return 1.0
        return float(
            max(
                NARROWEST,
                (HARMLESS / left) ** (1 / 2),
                (HARMLESS_ROWS / left / self.size) ** (1 / 3),
            )
        )


def _explained_in_windows(smoother: Smoother, shift: Shift) -> list[Likeness]:
    """Before and after the shift, at points that follow the data and not the grid."""
    count = POINTS_PER_EXPOSURE[smoother.linear_terms - 1]
    shares, exposures = (np.arange(count) + 0.5) / count, []
    for each in smoother.exposures:
        points = np.quantile(each.values[each.values != each.atom], shares, method="inverted_cdf")
        exposures.append(replace(each, points=np.unique(points)))
    smoother, found = replace(smoother, exposures=tuple(exposures)), []
    for point in range(smoother.size):
        (kernel,), (terms,) = smoother.design(slice(point, point + 1))
        rows = np.flatnonzero((kernel > NEGLIGIBLE * kernel.max()) & shift.ties.is_movable)
        if len(rows) <= 2 * len(terms):
            continue
        kernel, terms = kernel[rows] / kernel[rows].sum(), terms.take(rows, axis=1)
        basis = np.linalg.qr((terms * np.sqrt(kernel)).T)[0][:, 1:] * np.sqrt(kernel)[:, None]
        near = LocalDesign(kernel[None], terms[None])
        whole = np.arange(len(rows)), shift.outcomes[rows], np.ones(len(rows))
        before, after = (
            _explained(kernel, basis, *parts)
            for parts in (whole, shift.moved(rows, near, smoother.linear_terms))
        )
        by_chance = (basis**2).sum()
        # The shift is fitted to the same rows, and so takes over half of chance's part away.
        found.append(Likeness(before - by_chance, after - by_chance / 2, 1 / (kernel @ kernel)))
    return found


def _explained(
    kernel: Floats, basis: Floats, owners: Integers, outcomes: Floats, shares: Floats
) -> Floats:
    """The share of the variance of 1(outcome ≤ t) that a quadratic explains, at each cut."""
    order = np.argsort(outcomes)
    owners, outcomes, shares = owners[order], outcomes[order], shares[order]
    cumulative = np.cumsum(kernel[owners] * shares)
    reached = np.searchsorted(np.maximum.accumulate(cumulative), CUTS)
    last = np.searchsorted(outcomes, outcomes[reached], "right") - 1
    p, loadings = cumulative[last], np.cumsum(basis[owners] * shares[:, None], axis=0)[last]
    return (loadings**2).sum(axis=1) / (p * (1 - p)).clip(CUTS[0] / 2)
