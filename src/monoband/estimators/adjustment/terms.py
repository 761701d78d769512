"""Each row's term in the augmented inverse-probability-weighted estimate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from monoband.arrays import Floats
from monoband.compiling import compiled
from monoband.estimators.adjustment.weighting import Weighting
from monoband.inference.influence import BLOCK_ENTRIES, Influence
from monoband.inference.units import Index, Units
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
