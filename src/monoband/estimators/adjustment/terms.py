"""Each row's term in the augmented inverse-probability-weighted estimate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from monoband.arrays import Floats
from monoband.compiling import compiled
from monoband.estimators.adjustment.weighting import Weighting
from monoband.inference.estimate import Estimate
from monoband.inference.influence import BLOCK_ENTRIES, Influence
from monoband.inference.units import Index, Units
from monoband.progress import batches

# For some rows, one arm's predictions and what was seen less those. Both are rows × points.
ArmModel = Callable[[Index], tuple[Floats, Floats]]


@dataclass(frozen=True)
class Terms:
    """An arm's estimate is the sum over the rows of population × prediction + weight × residual."""

    weighting: Weighting
    units: Units
    models: Sequence[ArmModel]
    inflation: Floats  # arms × rows: of the residuals, for their leverage
    # The next three are arms × points.
    observed: Floats  # the share of an arm's effective size that is still under observation
    below: Floats  # how far the truth may lie below and above, through the clipped weights
    above: Floats
    known_values: Floats | None = None  # the estimate, if the caller has found it in a quicker way

    def estimate(self) -> Estimate:
        plain, inflated = (
            Influence(partial(self._influence, factors), self._shape, self.units)
            for factors in (np.broadcast_to(1.0, self.inflation.shape), self.inflation)
        )
        return Estimate(
            self.values, plain, inflated,
            self.weighting.event_weights[:, None] / self.observed, self.below, self.above,
            self.units.degrees(self.weighting.weights)[:, None],
        )  # fmt: skip

    @cached_property
    def values(self) -> Floats:
        if self.known_values is not None:
            return self.known_values
        population, weights = self.weighting.population, self.weighting.weights
        total = np.zeros(self._shape)
        for rows in batches(self.units.rows, BLOCK_ENTRIES // total.size, "outcome model"):
            for arm, model in enumerate(self.models):
                predicted, residual = model(rows)
                total[arm] += population[rows] @ predicted + weights[arm, rows] @ residual
        # Rounding must not move a certain value, which may have no margin, or be a divisor.
        certain = total.round().clip(0, 1)
        return np.where(np.abs(total - certain) < 1e-12, certain, total)

    @property
    def _shape(self) -> tuple[int, int]:
        return len(self.models), self.below.shape[1]

    def _influence(self, factors: Floats, rows: Index) -> Floats:
        population = self.weighting.population[rows]
        weights = np.ascontiguousarray(self.weighting.weights[:, rows] * factors[:, rows])
        values = np.empty((len(population), *self._shape))
        for arm, model in enumerate(self.models):
            predicted, residual = model(rows)
            _combine(values, arm, population, predicted, self.values[arm], weights[arm], residual)
        return values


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
