"""What the two estimators of distribution functions share: thresholds and probabilities."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats
from monoband.errors import FitError
from monoband.estimators.fit import Fit
from monoband.estimators.options import grid_points
from monoband.grids.grid import Axis
from monoband.isotonic.inputs import Bounds, check_bounds
from monoband.tables.rows import Rows

PROBABILITIES = (0.1, 0.25, 0.5, 0.75, 0.9)
FEW_VALUES = 20


def choose_thresholds(given: ArrayLike | None, rows: Rows, name: str, count: int) -> Floats:
    """Return the given thresholds, or `count` quantiles from 2% to 98%, or all of a few values."""
    if given is not None:
        return rows.onto_values(name, grid_points(given, "thresholds"))
    outcome = rows.numbers(name)
    if np.ptp(outcome) == 0:
        raise FitError(f"the outcome is {outcome[0]:g} in every row")
    if len(values := np.unique(outcome)) <= FEW_VALUES:
        return values
    shares = np.linspace(0.02, 0.98, count)
    # Equal weights must give the grid of none, whatever the rounding of their sums.
    weights = None if rows.weights is None or not np.ptp(rows.weights) else rows.weights
    thresholds = np.unique(np.quantile(outcome, shares, method="inverted_cdf", weights=weights))
    if thresholds[-1] == outcome.max():  # where F is 1, so the mass there shows only from below
        return np.union1d(thresholds, outcome[outcome < thresholds[-1]].max())
    return thresholds


def outcome_axis(name: str, thresholds: Floats, outcome: Floats) -> Axis:
    return Axis(str(name), pd.Index(thresholds), steps=has_steps(np.unique(outcome), outcome))


def has_steps(values: Floats, outcome: Floats) -> bool:
    """Return whether the outcome has so many ties that its distribution is drawn in steps."""
    return 2 * len(values) <= len(outcome)


def known_range(bounds: Bounds, rows: Rows, name: str) -> tuple[float, float]:
    low, high = check_bounds(bounds)
    if bounds is None:
        return low, high
    outcome = rows.numbers(name)
    if (beyond := (outcome < low) | (outcome > high)).any():
        row = rows.table.index[beyond.argmax()]
        raise ValueError(
            f"column {name!r} is {outcome[beyond][0]:g} in row {row}, outside the outcome's "
            f"bounds, {low:g} and {high:g}"
        )
    return low, high


def check_probabilities(probabilities: ArrayLike) -> Floats:
    wanted = grid_points(probabilities, "probabilities")
    if wanted[0] <= 0 or wanted[-1] >= 1:
        raise ValueError("probabilities must lie strictly between 0 and 1")
    return wanted


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DistributionFit(Fit):
    """Distribution functions on a grid whose last axis is the outcome."""

    outcome_bounds: tuple[float, float]

    @property
    def quantity(self) -> str:
        return "cumulative probability"
