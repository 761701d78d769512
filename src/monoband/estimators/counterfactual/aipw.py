"""The augmented inverse-probability-weighted estimate, and bands from its influence function."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.compiling import compiled
from monoband.estimators.counterfactual.sample import Sample
from monoband.estimators.counterfactual.weighting import Weighting
from monoband.grids.grid import Band
from monoband.inference.band import Allowances, Simultaneous
from monoband.inference.influence import BLOCK_ENTRIES, Influence, degrees_of_freedom
from monoband.inference.process import Process
from monoband.inference.units import Index, Units, inflation
from monoband.progress import batches

# The models' values are worked out once if they are no more than this, and else for each use.
MOST_HELD = 4_000_000

# For some rows, one arm's predictions and what was seen less those. Both are rows × points.
ArmModel = Callable[[Index], tuple[Floats, Floats]]


@dataclass(frozen=True)
class Terms:
    """An arm's estimate is the sum over the rows of population × prediction + weight × residual."""

    weighting: Weighting
    units: Units
    models: Sequence[ArmModel]
    points: int

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.models), self.points

    @cached_property
    def estimate(self) -> Floats:
        population, weights, total = (
            self.weighting.population,
            self.weighting.weights,
            np.zeros(self.shape),
        )
        for rows in batches(self.units.rows, BLOCK_ENTRIES // total.size, "outcome model"):
            for arm, (predicted, residual) in enumerate(self._values(rows)):
                total[arm] += population[rows] @ predicted + weights[arm, rows] @ residual
        return total

    def influence(self, inflated: Floats | float = 1.0) -> Influence:
        """`inflated` (arms × rows) multiplies the residuals."""
        return Influence(
            partial(self._influence, self.weighting.weights * inflated), self.shape, self.units
        )

    def _influence(self, weights: Floats, rows: Index) -> Floats:
        population = self.weighting.population[rows]
        values = np.empty((len(population), *self.shape))
        for arm, (predicted, residual) in enumerate(self._values(rows)):
            _combine(
                values, arm, population, predicted, self.estimate[arm], weights[arm, rows], residual
            )
        return values

    def _values(self, rows: Index) -> list[tuple[Floats, Floats]]:
        if self._held is None:
            return [model(rows) for model in self.models]
        return [(predicted[rows], residual[rows]) for predicted, residual in self._held]

    @cached_property
    def _held(self) -> list[tuple[Floats, Floats]] | None:
        if 2 * self.units.rows * len(self.models) * self.points > MOST_HELD:
            return None
        return [model(slice(0, self.units.rows)) for model in self.models]


class Unknown(NamedTuple):
    """Arms × points: what the data leave open, beyond the estimate's noise."""

    sizes: Floats  # how many rows an event would have to escape
    below: Floats
    above: Floats


@dataclass(frozen=True)
class Aipw:
    """Arrays of arms × points, from which the bands for the arms and their differences follow."""

    estimate: Floats
    standard_error: Floats
    kind: str | None  # of band
    process: Process | None = None  # with the arms as groups that were drawn jointly
    contributions: Floats | None = None  # units × arms, if the band is to allow for their noise
    unknown: Unknown | None = None

    @property
    def allowances(self) -> Allowances:
        return _allowances(self.contributions, self.unknown)

    def band(self, level: float, joint: bool) -> Band:
        if self.kind is None or self.process is None:
            return Band(self.estimate)
        simultaneous = Simultaneous.of(self.process, self.kind, self.allowances)
        return simultaneous.band(self.estimate, level, joint=joint)

    def contrast_allowances(self, reference: int) -> Allowances:
        """For each other arm less the reference."""
        return contrast_allowances(self.contributions, self.unknown, reference)

    def contrasts(self, reference: int) -> Simultaneous | None:
        if self.kind is None or self.process is None:
            return None
        errors = self.process.errors
        differences = Process.of(np.delete(errors, reference, axis=0) - errors[reference])
        return Simultaneous.of(differences, self.kind, self.contrast_allowances(reference))


def fit_aipw(
    terms: Terms,
    inflated: Callable[[], Floats],
    unknown: Callable[[], Unknown],
    kind: str | None,
    draws: int,
    rng: np.random.Generator,
) -> Aipw:
    """The paper's bands make no allowance, but for clusters. The default makes them all."""
    standard_error = terms.influence().standard_error()
    if kind is None:
        return Aipw(terms.estimate, standard_error, kind)
    if kind != "stabilized" and not terms.units.are_clusters:
        process, _ = terms.influence().simulate(draws, rng)
        return Aipw(terms.estimate, standard_error, kind, process)
    process, contributions = terms.influence(inflated()).simulate(draws, rng)
    left_open = unknown() if kind == "stabilized" else None
    return Aipw(terms.estimate, standard_error, kind, process, contributions, left_open)


def residual_inflation(sample: Sample, weighting: Weighting) -> Floats:
    """Arms × rows: for the part of each unit's residual that the fit has absorbed.

    Its share of the arm's weight counts in full. Its further leverage in the arm's regression
    counts by half, since a regression absorbs only the location of a distribution.
    """
    units, factors = sample.units, np.empty(weighting.weights.shape)
    for number, (arm, weights) in enumerate(zip(sample.arms, weighting.weights, strict=True)):
        share = units.sums(weights) / weights.sum()
        leverage = (
            share if number == weighting.target else np.maximum(share, _leverage(sample, arm))
        )
        factors[number] = units.to_rows(np.sqrt(inflation(share) * inflation(leverage)))
    return factors


def _leverage(sample: Sample, arm: Flags) -> Floats:
    """Of each unit, along a shift of all its rows, which is what a cluster's effect is."""
    units, root = sample.units, np.sqrt(sample.weights[arm, None])
    directions, lengths, _ = np.linalg.svd(
        sample.for_outcome.basis[arm] * root, full_matrices=False
    )
    directions = directions[:, lengths > 1e-10 * lengths[0]]
    shifts = np.zeros((units.rows, directions.shape[1]))
    shifts[arm] = directions * root
    sums = units.sums(shifts)
    return np.vecdot(sums, sums) / units.sums(arm * sample.weights).clip(1e-300)


def contrast_allowances(
    contributions: Floats | None, unknown: Unknown | None, reference: int
) -> Allowances:
    def others(by_arm: Floats) -> Floats:
        return np.delete(by_arm, reference, axis=0)

    if contributions is not None:
        contributions = others(contributions.T).T + contributions[:, [reference]]
    if unknown is not None:
        sizes, below, above = unknown
        unknown = Unknown(
            np.minimum(others(sizes), sizes[reference]),
            others(below) + above[reference],
            others(above) + below[reference],
        )
    return _allowances(contributions, unknown)


def _allowances(contributions: Floats | None, unknown: Unknown | None) -> Allowances:
    degrees = None if contributions is None else degrees_of_freedom(contributions)[:, None]
    return Allowances(degrees) if unknown is None else Allowances(degrees, *unknown)


@compiled
def _combine(
    values: Floats,
    arm: int,
    population: Floats,
    predicted: Floats,
    estimate: Floats,
    weights: Floats,
    residual: Floats,
) -> None:
    for row in range(len(values)):
        for point in range(len(estimate)):
            modelled = population[row] * (predicted[row, point] - estimate[point])
            values[row, arm, point] = modelled + weights[row] * residual[row, point]
