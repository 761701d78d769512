"""Quantiles from each window's outcomes, once these are moved along the centiles to its centre.

On a growth chart the median can rise by several SDs within a window, and the outcomes as they are
would blur every centile. The weights remove linear and quadratic terms, so an error in the curves
along which outcomes move has no first-order effect.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.estimators.conditional.bandwidth import Ladder
from monoband.estimators.conditional.distribution import Distribution
from monoband.estimators.conditional.sample import Sample
from monoband.smoothing.kernel import Smoother, Windows

# Outcomes move along these centiles, which were chosen on the growth charts of `named_designs`.
GUIDES = np.array([0.1, 0.5, 0.9])
FEWEST_IN_A_WINDOW = 3  # rows in effect, without which it says nothing of the spread
# Weights below this share of the largest are lost in the noise.
NEGLIGIBLE = 1e-6


class Window(NamedTuple):
    outcomes: Floats  # of all rows, as moved
    weights: Floats  # which sum to one, though some are negative

    @property
    def effective_size(self) -> float:
        return float(1 / (self.weights @ self.weights))

    def distribution(self) -> Distribution:
        sizes = np.abs(self.weights)
        counts = sizes > NEGLIGIBLE * sizes.max()
        return Distribution.of(self.outcomes[counts], self.weights[counts])


@dataclass(frozen=True, eq=False)
class Guides:
    """The pilot centiles along which the outcomes of one level move, and their bandwidths."""

    ladder: Ladder
    bandwidth: Floats | None  # one for each exposure, if it was given
    sample: Sample  # of all levels, whose masses stay in place

    def windows(self, centres: Floats) -> Windows:
        return self._given(centres) or self.ladder.windows(self._rungs, centres)

    def moved(self, windows: Windows, terms: Floats) -> Floats:
        """Return the outcomes as moved to each window's centre, given its quadratic's terms.

        Each keeps its relative position between the guides.
        """
        coefficients, y = self._quadratics(windows), self.sample.outcomes
        own = np.sort(coefficients @ terms, axis=1)
        shifts = np.sort(coefficients[..., :1], axis=1) - own
        with np.errstate(all="ignore"):
            passed = np.fmax((y - own[:, :-1]) / np.diff(own, axis=1), 0).clip(max=1)
        moves = shifts[:, 0] + (passed * np.diff(shifts, axis=1)).sum(axis=1)
        return y + moves * ~self.sample.is_at_a_mass

    def _given(self, centres: Floats) -> Windows | None:
        given = self.bandwidth
        return None if given is None else Windows(centres, np.broadcast_to(given, centres.shape))

    @cached_property
    def _at_knots(self) -> tuple[Smoother, Floats]:
        """A smoother over the knots, weighted by effective size, and the guides at each knot."""
        ladder = self.ladder
        smoother, y = ladder.sample.smoother, ladder.sample.outcomes
        quantiles, sizes = np.zeros((len(ladder.knots), len(GUIDES))), np.zeros(len(ladder.knots))
        windows = self._given(ladder.knots) or ladder.windows(ladder.for_distribution, ladder.knots)
        for knot, weights in enumerate(smoother.weights(windows, 2)):
            if not np.isnan(weights[0]):
                window = Window(y, weights)
                quantiles[knot] = window.distribution().mid_quantiles(GUIDES)
                sizes[knot] = window.effective_size
        return replace(smoother, exposures=ladder.knots.T, sample_weights=sizes), quantiles

    def _quadratics(self, windows: Windows) -> Floats:
        """Return the coefficients of a quadratic through each guide, as windows × guides × terms.

        A ridge leaves flat what the knots cannot determine.
        """
        knots, quantiles = self._at_knots
        kernel, terms, *_ = knots.design(windows, 2)
        weighted = terms * (kernel / kernel.sum(axis=1, keepdims=True).clip(1e-300))[:, None]
        nearest = quantiles[kernel.argmax(axis=1)]
        ridge = NEGLIGIBLE * np.eye(terms.shape[1])
        solved = np.linalg.solve(
            weighted @ terms.mT + ridge, weighted @ (quantiles - nearest[:, None])
        )
        solved[:, 0] += nearest
        return solved.mT

    @cached_property
    def _rungs(self) -> Integers:
        """Each knot's rung, judged by the shares of moved outcomes below that rung's own guides."""
        ladder = self.ladder
        coefficients = self._quadratics(ladder.rungs)
        curves = coefficients @ ladder.bins.design(ladder.rungs, 2).terms
        # The rows that stay are held against the guides at the centre.
        stays = np.isin(ladder.sample.outcomes, self.sample.masses)
        shares = ladder.shares_below(curves, ~stays, smooth=ladder.sample.has_steps)
        if stays.any():
            shares += ladder.shares_below(coefficients[..., :1], stays)
        return ladder.choose_by(shares.reshape(-1, ladder.depth, *shares.shape[1:]))


@dataclass(frozen=True, eq=False)
class Centiles:
    sample: Sample
    guides: list[Guides]  # for each level, unless no exposure is continuous

    def windows(self, centres: Floats) -> Iterator[tuple[int, Window]]:
        """Yield each supported centre's position, and its window."""
        smoother, y = self.sample.smoother, self.sample.outcomes
        low, high = self._floor_and_ceiling
        for positions, guides in self._by_level(centres):
            own = centres[positions]
            windows = guides.windows(own) if guides else Windows(own, np.ones(own.shape))
            for batch in smoother.batches(windows, "centiles"):
                design = smoother.design(some := windows.part(batch), 2)
                weights = design.weights(supported_only=True)
                moved = guides.moved(some, design.terms) if guides else [y] * len(weights)
                most = 1 / FEWEST_IN_A_WINDOW if guides else np.inf
                for k in np.flatnonzero(np.vecdot(weights, weights) <= most):
                    yield positions[batch][k], Window(moved[k].clip(low, high), weights[k])

    def nearest_observed(self, quantiles: Floats) -> Floats:
        """Round quantiles within the outcome's range to observed values, if it has many ties."""
        if not self.sample.has_steps:
            return quantiles
        values = self.sample.values
        nearest = values[np.searchsorted((values[:-1] + values[1:]) / 2, quantiles)]
        return np.where((values[0] < quantiles) & (quantiles < values[-1]), nearest, quantiles)

    def top_of_step(self, outcomes: Floats) -> Floats:
        """Move each halfway to the next value, if ties are many, so that a tie counts in full."""
        values = self.sample.values
        if not self.sample.has_steps or len(values) < 2:
            return outcomes
        # The nearer neighbour is the step, since values in a sparse tail lie many steps apart.
        gaps = np.pad(np.diff(values), 1, "edge")
        return outcomes + np.interp(outcomes, values, np.minimum(gaps[:-1], gaps[1:])) / 2

    def _by_level(self, centres: Floats) -> list[tuple[Integers, Guides | None]]:
        return [(np.flatnonzero(each.ladder.has(centres)), each) for each in self.guides] or [
            (np.arange(len(centres)), None)
        ]

    @property
    def _floor_and_ceiling(self) -> tuple[float, float]:
        """The bounds on moved outcomes, which are the ends of the range that several rows share."""
        y = self.sample.outcomes
        return (
            y[0] if y[0] in y[1:2] else -np.inf,
            y[-1] if y[-1] in y[-2:-1] else np.inf,
        )
