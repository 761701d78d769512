"""Each row's term in the AIPW estimate, and the law of their mean's error.

Rows × cells can be far too many numbers to hold, so the terms are made for a block at a time.
"""

import math
from dataclasses import dataclass

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.compiling import compiled
from monoband.estimators.counterfactual.outcome import Interpolated, Predictions
from monoband.inference.critical import (
    Process,
    has_few_rows,
    multiplier_process,
    multipliers,
    normal_process,
)
from monoband.progress import batches

# A block of this many terms stays in the processor's cache.
BLOCK_ENTRIES = 64_000
# Taken apart in single precision, the two parts of a heavier row's term could cancel.
LARGEST_SAFE_WEIGHT = 1000


@dataclass(frozen=True)
class Terms:
    """prediction + weight × (1{outcome ≤ threshold} - prediction), for each arm and threshold."""

    outcome: Floats  # in increasing order
    thresholds: Floats
    weights: Floats  # arms × rows, zero outside the arm
    predictions: list[Predictions]

    @property
    def shape(self) -> tuple[int, int]:
        """Rows × cells, with the first arm's cells first."""
        return len(self.outcome), len(self.weights) * len(self.thresholds)

    def at(self, rows: slice) -> Floats:
        outcome = self.outcome[rows]
        terms = np.empty((len(outcome), len(self.weights), len(self.thresholds)))
        for arm, predict in enumerate(self.predictions):
            _augment(terms, arm, predict(rows), self.weights[arm, rows], outcome, self.thresholds)
        return terms.reshape(len(outcome), -1)

    def total_predicted(self, arm: int, among: Flags) -> Floats:
        rows, total = np.flatnonzero(among), np.zeros(len(self.thresholds))
        for block in batches(len(rows), BLOCK_ENTRIES // len(total), "extrapolating"):
            total += self.predictions[arm](rows[block]).sum(axis=0)
        return total


def mean_and_error(terms: Terms, draws: int, rng: np.random.Generator) -> tuple[Floats, Process]:
    """The estimate, as arms × thresholds, and draws of its error with the arms as groups."""
    rows, cells = terms.shape
    smooth = [each for each in terms.predictions if isinstance(each, Interpolated)]
    if not draws:
        mean, variance = _moments(terms, with_covariances=False)
        process = Process(np.empty((0, cells)), np.sqrt(variance))
    elif not has_few_rows(rows, cells):
        mean, covariance = _moments(terms, with_covariances=True)
        process = normal_process(covariance, draws, rng)
    elif len(smooth) == len(terms.predictions) and terms.weights.max() < LARGEST_SAFE_WEIGHT:
        mean, variance = _moments(terms, with_covariances=False)
        process = _process_through_nodes(terms, smooth, np.sqrt(variance), draws, rng)
    else:
        influence = np.empty(terms.shape)
        for block in batches(rows, BLOCK_ENTRIES // cells, "outcome model"):
            influence[block] = terms.at(block)
        mean = influence.mean(axis=0)
        influence -= mean
        influence /= rows
        process = multiplier_process(influence, draws, rng)
    shape = len(terms.weights), len(terms.thresholds)
    by_arm = process.standardized.T.reshape(*shape, draws).mT
    return mean.reshape(shape), Process(by_arm, process.deviation.reshape(shape))


def _moments(terms: Terms, with_covariances: bool) -> tuple[Floats, Floats]:
    """The terms' mean, and its variance in each cell or its whole covariance matrix.

    Each block is centred at its own mean, so that a tiny variance is not lost to rounding.
    """
    rows, cells = terms.shape
    # Adding to a large matrix pays only for many rows at once.
    block_rows = max(BLOCK_ENTRIES // cells, min(cells, 1000) if with_covariances else 1)
    mean, scatter = np.zeros(cells), np.zeros((cells, cells) if with_covariances else cells)
    for block in batches(rows, block_rows, "outcome model"):
        values = terms.at(block)
        block_mean = values.mean(axis=0)
        gap = block_mean - mean
        # Leaving this much of the gap in the values adds the scatter between the blocks.
        values -= block_mean - math.sqrt(block.start / block.stop) * gap
        scatter += values.T @ values if with_covariances else np.einsum("ij,ij->j", values, values)
        mean += gap * (len(values) / block.stop)
    scatter /= rows**2
    return mean, scatter


def _process_through_nodes(
    terms: Terms,
    predictions: list[Interpolated],
    deviation: Floats,
    draws: int,
    rng: np.random.Generator,
) -> Process:
    """The draws of `multiplier_process`, at a fraction of its work.

    A term is (1 - weight) × prediction + weight × indicator. Summed over the rows, the first part
    can be interpolated from a few nodes, and the second is a running sum.
    """
    rows, cells = terms.shape
    normals = multipliers(draws, rows, rng)
    normals -= normals.mean(axis=1, keepdims=True)  # which is as good as centring the terms
    rows_below = np.searchsorted(terms.outcome, terms.thresholds, "right")
    sums = np.empty((len(predictions), len(rows_below), draws), np.float32)
    for arm, model in enumerate(predictions):
        modelled = (1 - terms.weights[arm, :, None]) * model.at_nodes(slice(None))
        sums_at_nodes = modelled.astype(np.float32).T @ normals.T
        np.matmul(model.to_thresholds.astype(np.float32).T, sums_at_nodes, out=sums[arm])
        _add_running_sums(sums[arm], normals, terms.weights[arm].astype(np.float32), rows_below)
    standardized = sums.reshape(cells, draws)
    standardized /= np.where(deviation > 0, rows * deviation, np.inf).astype(np.float32)[:, None]
    return Process(standardized.T, deviation)


@compiled
def _augment(
    terms: Floats, arm: int, predicted: Floats, weights: Floats, outcome: Floats, thresholds: Floats
) -> None:
    for row in range(len(outcome)):
        for column in range(len(thresholds)):
            residual = (outcome[row] <= thresholds[column]) - predicted[row, column]
            terms[row, arm, column] = predicted[row, column] + weights[row] * residual


@compiled
def _add_running_sums(sums: Floats, normals: Floats, weights: Floats, rows_below: Integers) -> None:
    """Add to each threshold's draws the weighted sum of `normals` over the rows below it."""
    running, start = np.zeros(len(normals), sums.dtype), 0
    for threshold, stop in enumerate(rows_below):
        for row in range(start, stop):
            if weights[row]:
                for draw in range(len(running)):
                    running[draw] += weights[row] * normals[draw, row]
        for draw in range(len(running)):
            sums[threshold, draw] += running[draw]
        start = stop
