"""Restricted means, as shares of the time that they span, which makes them probabilities."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from monoband.arrays import Floats
from monoband.estimators.survival.curves import Curves
from monoband.inference.estimate import Estimate


def areas_up_to(
    horizon: float, curves: Curves, corrected_at: Callable[[Floats], Floats]
) -> tuple[Estimate, Floats]:
    """Return the areas under the initial curves and under the corrected ones, as arms × 1."""
    times = curves.follow_up.steps
    times = times[times < horizon]
    lengths = np.diff(times, append=horizon) / (horizon - times[0])
    quadrature = np.zeros((len(curves.arms), len(curves.knots) + 1))
    for number, weights in enumerate(quadrature):
        start, gone = curves.between_knots(number, times)
        np.add.at(weights, start, lengths * (1 - gone))
        np.add.at(weights, start + 1, lengths * gone)
    terms = curves.terms(lambda number, values: values @ quadrature[number, :-1, None])
    # An area is no count of events, so it lacks the skews of a proportion.
    initial = replace(terms.estimate(), allowances=terms.left_open)
    return initial, corrected_at(times) @ lengths[:, None]
