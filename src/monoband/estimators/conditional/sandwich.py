"""The conditional CDF's error from its influence function, for weighted or clustered rows.

A row's influence at a grid point is its weight there × (1{outcome ≤ t} - estimate). With the
weights tallied between the thresholds, all of those cost one pass.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled
from monoband.estimators.conditional.bootstrap import NO_VARIATION
from monoband.inference.process import Process, multipliers
from monoband.inference.units import Units, inflation
from monoband.progress import batches

# Multipliers or drawn errors in a batch, which then take 100 MB.
MOST_AT_ONCE = 25_000_000


class Sandwich(NamedTuple):
    """At one grid point."""

    tallies: csr_array  # each unit's weight up to the first threshold, between each two, and beyond
    estimate: Floats

    @classmethod
    def of(
        cls, weights: Floats, rows: Integers, bins: Integers, thresholds: int, units: Units
    ) -> "Sandwich":
        owners = rows if units.codes is None else units.codes[rows]
        tallies = csr_array((weights, (bins, owners)), shape=(thresholds + 1, units.count))
        estimate = tallies.sum(axis=1).cumsum()
        estimate[bins.max() :] = 1  # without rounding error
        return cls(tallies, estimate[:-1])

    @property
    def shares(self) -> Floats:
        """Each unit's whole weight."""
        return self.tallies.sum(axis=0)

    def inflated(self) -> "Sandwich":
        """With each unit's residual as it would be, were the unit left out."""
        tallies = self.tallies.copy()
        tallies.data *= inflation(self.shares)[tallies.indices]
        return self._replace(tallies=tallies)

    def spread(self) -> tuple[Floats, Floats]:
        """The error's SD, and what each unit adds to its total variance."""
        tallies = self.tallies
        variance, contributions = _variances(
            tallies.data,
            tallies.indices.astype(int),
            tallies.indptr.astype(int),
            self.shares,
            self.estimate,
        )
        return np.sqrt(variance.clip(0)), contributions.clip(0)


def draw_errors(
    sandwiches: Sequence[Sandwich], deviation: Floats, count: int, rng: np.random.Generator
) -> Iterator[Process]:
    """In batches, with the grid points as groups."""
    units = sandwiches[0].tallies.shape[1]
    centre = np.array([each.estimate for each in sandwiches], np.float32)[..., None]
    scale = np.where(deviation > NO_VARIATION, deviation, np.inf).astype(np.float32)[..., None]
    tallies = [each.tallies.astype(np.float32) for each in sandwiches]
    for batch in batches(count, MOST_AT_ONCE // max(units, centre.size), "simulating the band"):
        normals = multipliers(units, batch.stop - batch.start, rng)
        sums = np.array([each @ normals for each in tallies])
        np.cumsum(sums, axis=1, out=sums)
        yield Process(((sums[:, :-1] - centre * sums[:, -1:]) / scale).mT, deviation)


@compiled
def _variances(
    weights: Floats, owners: Integers, edges: Integers, totals: Floats, estimate: Floats
) -> tuple[Floats, Floats]:
    """(S - estimate × total)² summed over units, and over thresholds. S is a unit's running sum."""
    running, variance = np.zeros(len(totals)), np.zeros(len(estimate))
    squares, products, total_squares = 0.0, 0.0, (totals**2).sum()
    contributions, to_come = totals**2 * (estimate**2).sum(), estimate.sum()
    for threshold, here in enumerate(estimate):
        for entry in range(edges[threshold], edges[threshold + 1]):
            unit, weight = owners[entry], weights[entry]
            square, product = weight * (2 * running[unit] + weight), weight * totals[unit]
            running[unit] += weight
            squares, products = squares + square, products + product
            contributions[unit] += (len(estimate) - threshold) * square - 2 * to_come * product
        if edges[threshold + 1] < len(weights):  # beyond all outcomes it is zero, without rounding
            variance[threshold] = squares - 2 * here * products + here**2 * total_squares
        to_come -= here
    return variance, contributions
