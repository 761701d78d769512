"""The conditional CDF's error from its influence function, for weighted or clustered rows.

A row's influence at a grid point is its weight there × (1{outcome ≤ t} - estimate). With rows
sorted by outcome, all thresholds then cost one pass.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled
from monoband.estimators.conditional.bootstrap import NO_VARIATION
from monoband.inference.process import Process, multipliers
from monoband.inference.units import Units
from monoband.progress import batches

# Multipliers or drawn errors in a batch, which then take 100 MB.
MOST_AT_ONCE = 25_000_000


class Sandwich(NamedTuple):
    weights: Floats  # rows × grid points
    estimate: Floats  # grid points × thresholds
    rows_below: Integers
    units: Units

    def spread(self) -> tuple[Floats, Floats]:
        """The error's SD, and what each unit adds to each grid point's total variance."""
        codes = np.arange(self.units.rows) if self.units.codes is None else self.units.codes
        variance, contributions = _variances(
            self.weights,
            codes,
            self.units.sums(self.weights),
            self.rows_below,
            np.ascontiguousarray(self.estimate.T),
        )
        return np.sqrt(variance.T.clip(0)), contributions.clip(0)

    def draws(self, deviation: Floats, count: int, rng: np.random.Generator) -> Iterator[Process]:
        """In batches, with the grid points as groups."""
        weights, edges = self.weights.astype(np.float32), [0, *self.rows_below, self.units.rows]
        centre = self.estimate.astype(np.float32)[..., None]
        unit = np.where(deviation > NO_VARIATION, deviation, np.inf).astype(np.float32)[..., None]
        at_once = MOST_AT_ONCE // max(self.units.rows, self.estimate.size)
        for batch in batches(count, at_once, "simulating the band"):
            normals = self.units.to_rows(
                multipliers(self.units.count, batch.stop - batch.start, rng)
            )
            sums = np.empty((len(centre), len(edges) - 1, normals.shape[1]), np.float32)
            for part, rows in enumerate(map(slice, edges[:-1], edges[1:])):
                sums[:, part] = weights[rows].T @ normals[rows]
            np.cumsum(sums, axis=1, out=sums)
            yield Process(((sums[:, :-1] - centre * sums[:, -1:]) / unit).mT, deviation)


@compiled
def _variances(
    weights: Floats, codes: Integers, totals: Floats, rows_below: Integers, estimate: Floats
) -> tuple[Floats, Floats]:
    """(S - estimate × total)² summed over units, and over thresholds. S is a unit's running sum."""
    thresholds, points = estimate.shape
    running, variance = np.zeros(totals.shape), np.empty(estimate.shape)
    squares, products, total_squares = np.zeros(points), np.zeros(points), (totals**2).sum(axis=0)
    contributions, to_come, start = totals**2 * (estimate**2).sum(axis=0), estimate.sum(axis=0), 0
    for threshold, stop in enumerate(rows_below):
        for row in range(start, stop):
            unit = codes[row]
            for point in range(points):
                weight = weights[row, point]
                square, product = (
                    weight * (2 * running[unit, point] + weight),
                    weight * totals[unit, point],
                )
                running[unit, point] += weight
                squares[point] += square
                products[point] += product
                contributions[unit, point] += (thresholds - threshold) * square - 2 * to_come[
                    point
                ] * product
        here = estimate[threshold]
        variance[threshold] = squares - 2 * here * products + here**2 * total_squares
        if stop == len(weights):  # without rounding error
            variance[threshold] = 0
        to_come -= here
        start = stop
    return variance, contributions
