"""How much of its own residual each unit hides, by pulling the fit toward itself."""

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.estimators.adjustment.sample import Sample
from monoband.estimators.adjustment.weighting import Weighting
from monoband.inference.units import inflation


def residual_inflation(sample: Sample, weighting: Weighting) -> Floats:
    """Return arms × rows: the factors that undo the fit's shrinkage of each unit's residual.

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
    """Return each unit's leverage for a shift of all its rows, such as a cluster's effect."""
    units, root = sample.units, np.sqrt(sample.weights[arm, None])
    directions, lengths, _ = np.linalg.svd(
        sample.for_outcome.basis[arm] * root, full_matrices=False
    )
    directions = directions[:, lengths > 1e-10 * lengths[0]]
    shifts = np.zeros((units.rows, directions.shape[1]))
    shifts[arm] = directions * root
    sums = units.sums(shifts)
    return np.vecdot(sums, sums) / units.sums(arm * sample.weights).clip(1e-300)
