"""Moving the outcomes in a window to where they would lie at its centre.

On a growth chart the median can rise by several SDs within one bandwidth, so that smoothing the
outcomes as they are blurs every centile. Less the local trend in their mean and spread, they are
nearly alike. The weights that then smooth them remove linear and quadratic terms, so an error in
that trend has no first-order effect.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers
from monoband.estimators.conditional.pilot import Pilot, fit_pilot
from monoband.estimators.conditional.smoother import Exposure
from monoband.estimators.conditional.ties import Ties
from monoband.smoothing.local import LocalDesign, invert_moments
from monoband.smoothing.warp import Logit, Warp, choose_logit, choose_warp
from monoband.tables.factors import listing

# A row's distance from the local mean is stretched or shrunk at most this many times.
LARGEST_STRETCH = 3
LAST_FEW = 10


@dataclass(frozen=True, eq=False)
class Shift:
    outcomes: Floats
    ties: Ties
    warp: Warp | Logit  # the scale on which outcomes move
    scores: Floats  # the outcomes on that scale
    pilot: Pilot
    limits: tuple[float, float]

    @classmethod
    def of(
        cls, exposures: Sequence[Exposure], outcomes: Floats, bounds: tuple[float, float]
    ) -> "Shift | None":
        """For sorted outcomes. None where there is nothing to move."""
        movable = outcomes[(ties := Ties.of(outcomes)).is_movable]
        if not len(movable) or not any(each.is_continuous for each in exposures):
            return None
        low, high = _reach(movable, outcomes)
        scores = (warp := choose_logit(movable) or choose_warp(movable)).forward(outcomes)
        pilot = fit_pilot(exposures, scores, ties.is_movable)
        return cls(outcomes, ties, warp, scores, pilot, (max(low, bounds[0]), min(high, bounds[1])))

    def note(self) -> str:
        note, fixed = "The outcomes in each window were moved to its centre", self.ties.fixed
        return f"{note}, but for those at {listing(pd.Index(fixed))}" if len(fixed) else note

    def moved(
        self, rows: Integers, design: LocalDesign, linear_terms: int
    ) -> tuple[Integers, Floats, Floats]:
        """A window's outcomes in parts: which of `rows` each is from, its value, and its share."""
        outcomes, moves = self.outcomes[rows], self.ties.is_movable[rows]
        whole = np.arange(len(rows)), outcomes, np.ones(len(rows))
        kernel, terms = design.kernel[0] * moves, design.terms[0]
        tamed = self.pilot.tamed[rows]
        mean = _local_mean(kernel, terms, linear_terms, tamed)
        if mean is None:
            return whole
        trend = mean @ terms[: len(mean)]
        stretch = _stretch(kernel, terms[:linear_terms], np.abs(tamed - trend))
        scores = mean[0] + (self.scores[rows] - trend) * stretch
        outcomes[moves] = self.warp.backward(scores[moves]).clip(*self.limits)
        is_rounder, ties = self.ties.is_rounder[rows], self.ties
        if ties.lattice is None and ties.coarser is None:
            return whole
        parts: list[tuple[Integers, Floats, Floats]] = []
        for among, lattice in [
            (~moves, None),
            (moves & ~is_rounder, ties.lattice),
            (is_rounder, ties.coarser),
        ]:
            own = np.flatnonzero(among)
            if lattice is None:
                parts.append((own, outcomes[own], np.ones(len(own))))
            else:
                values, shares = lattice.spread(outcomes[own])
                parts.append((np.tile(own, 4), values.ravel().clip(*self.limits), shares.ravel()))
        owners, values, shares = map(np.concatenate, zip(*parts, strict=True))
        return owners, values, shares


def _reach(movable: Floats, outcomes: Floats) -> tuple[float, float]:
    """How far outcomes may move: a little past the data, but not onto a mass or across zero.

    Where they pile up against a bound, the last few lie close together, and leave no room.
    """
    least, most = movable[[0, -1]]
    low = least if least > outcomes[0] else 2 * least - movable[LAST_FEW]
    high = most if most < outcomes[-1] else 2 * most - movable[-1 - LAST_FEW]
    return max(low, 0) if least >= 0 else low, min(high, 0) if most <= 0 else high


def _local_mean(kernel: Floats, terms: Floats, linear_terms: int, y: Floats) -> Floats | None:
    """The coefficients of a quadratic or, where the rows cannot carry one, of a line."""
    if not terms[1:].any():  # all rows are at the centre, as at a dose of zero
        return None
    for used in (terms, terms[:linear_terms]):
        weighted = used * kernel
        inverse = invert_moments((weighted @ used.T)[None])[0]
        if np.linalg.norm(inverse[0] @ weighted) <= 1:
            return inverse @ (weighted @ y)
    return None


def _stretch(kernel: Floats, terms: Floats, distances: Floats) -> Floats:
    """The spread at the centre ÷ that at each row, were its logarithm linear in the exposures."""
    weighted = terms * kernel
    slopes = (invert_moments((weighted @ terms.T)[None])[0] @ (weighted @ distances))[1:]
    typical = kernel @ distances / kernel.sum()
    if not typical > 0:
        return np.ones(len(kernel))
    most = math.log(LARGEST_STRETCH)
    return np.exp(np.clip(-slopes @ terms[1:] / typical, -most, most))
