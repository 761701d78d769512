"""The paper's band on a fine grid, where the outcome model is smooth in the threshold.

A row's influence is (population - weight) × prediction + weight × indicator - population ×
estimate. Summed over the rows, the first part can be interpolated from a few nodes, and the second
is a running sum. So the draws are those of the general route, at a fraction of its work.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled
from monoband.estimators.adjustment.sample import Sample
from monoband.estimators.adjustment.terms import Terms
from monoband.estimators.counterfactual.outcome import Interpolated, Predictions
from monoband.inference.estimate import Estimate, is_plain
from monoband.inference.process import Process, has_few_rows, multipliers

# Taken apart in single precision, the two parts of a heavier row's term could cancel.
LARGEST_SAFE_WEIGHT = 1000


@dataclass(frozen=True, eq=False, kw_only=True)
class _ThroughNodes(Estimate):
    deviation: Floats

    @property
    def standard_error(self) -> Floats:
        """The nodes have given it already."""
        return self.deviation


def estimate_through_nodes(
    sample: Sample,
    thresholds: Floats,
    terms: Terms,
    predictions: Sequence[Predictions],
    kind: str | None,
    draws: int,
    rng: np.random.Generator,
) -> Estimate | None:
    """Return what `Terms.estimate` would, or None if this route is not open."""
    weighting = terms.weighting
    rows, shape = len(sample.outcome), (len(predictions), len(thresholds))
    smooth = [each for each in predictions if isinstance(each, Interpolated)]
    if (
        len(smooth) < len(predictions)
        or not is_plain(kind, sample.units)
        or rows * weighting.weights.max() >= LARGEST_SAFE_WEIGHT
        or not has_few_rows(rows, shape[0] * shape[1])
    ):
        return None
    population, rows_below = (
        weighting.population,
        np.searchsorted(sample.outcome, thresholds, "right"),
    )
    normals = multipliers(draws if kind else 0, rows, rng)
    along_population = normals @ population.astype(np.float32)
    estimate, deviation = np.empty((2, *shape))
    sums = np.empty((*shape, len(normals)), np.float32)
    for arm, (model, weights) in enumerate(zip(smooth, weighting.weights, strict=True)):
        modelled = (population - weights)[:, None] * model.at_nodes(slice(None))
        estimate[arm], deviation[arm] = _moments(
            modelled, model.to_thresholds, population, weights, rows_below
        )
        at_nodes = np.vstack([modelled.astype(np.float32).T @ normals.T, along_population])
        to_thresholds = np.vstack([model.to_thresholds, -estimate[arm]]).astype(np.float32)
        np.matmul(to_thresholds.T, at_nodes, out=sums[arm])
        _add_running_sums(sums[arm], normals.T, weights.astype(np.float32), rows_below)
    sums /= np.where(deviation > 0, deviation, np.inf).astype(np.float32)[..., None]
    process = Process(sums.mT, deviation) if kind else None
    general = replace(terms, known_values=estimate).estimate()
    return _ThroughNodes(**vars(replace(general, kind=kind, process=process)), deviation=deviation)


def _moments(
    modelled: Floats,
    to_thresholds: Floats,
    population: Floats,
    weights: Floats,
    rows_below: Integers,
) -> tuple[Floats, Floats]:
    """Return the estimate and its standard error."""

    def below(values: Floats) -> Floats:
        totals = np.zeros((len(values) + 1, *values.shape[1:]))
        np.cumsum(values, axis=0, out=totals[1:])
        return totals[rows_below]

    estimate = modelled.sum(axis=0) @ to_thresholds + below(weights)
    at_nodes = to_thresholds.T @ (modelled.T @ modelled) + 2 * below(weights[:, None] * modelled)
    squares = np.vecdot(at_nodes, to_thresholds.T) + below(weights**2)
    products = population @ modelled @ to_thresholds + below(weights * population)
    variance = squares - 2 * estimate * products + estimate**2 * (population @ population)
    return estimate, np.sqrt(variance.clip(0))


@compiled
def _add_running_sums(sums: Floats, normals: Floats, weights: Floats, rows_below: Integers) -> None:
    """Add to each threshold's draws the weighted sum of the rows of `normals` below it."""
    running, start = np.zeros(normals.shape[1], sums.dtype), 0
    for threshold, stop in enumerate(rows_below):
        for row in range(start, stop):
            if weights[row]:
                for draw in range(len(running)):
                    running[draw] += weights[row] * normals[row, draw]
        for draw in range(len(running)):
            sums[threshold, draw] += running[draw]
        start = stop
