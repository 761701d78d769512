"""The default bandwidths, which Lepski's rule chooses at each knot of a grid over the data."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from monoband.arrays import Flags, Floats, Integers
from monoband.estimators.conditional.sample import Sample
from monoband.grids.among import spread_among
from monoband.smoothing.kernel import Smoother, Windows, centres_of
from monoband.smoothing.lepski import (
    RATIO,
    UNDERSMOOTHING,
    first_uncontradicted,
    gaussian_weights,
    usable_rungs,
)

# These were chosen on the random family in the study `calibration`.
WIDEST = 2.5  # times the exposure's SD × n^(-1/5), or n^(-1/6) for two exposures
PADDING = 0.05  # of p(1 - p), so that a stray row far in a tail contradicts nothing

# These set only how finely the rule works, the first two by the number of continuous exposures.
KNOTS = {1: 24, 2: 10}
BINS = {1: (128, 512), 2: (16, 40)}  # the fewest and the most along each
THRESHOLDS, MOST_RUNGS = 24, 24


@dataclass(frozen=True, eq=False)
class Ladder:
    """Ever narrower local quadratics at each knot, for the rows at one level of any factor.

    The rows are binned by their exposures, so that many rungs cost little.
    """

    sample: Sample

    @cached_property
    def axes(self) -> list[Floats]:
        """The knots along each exposure."""
        smoother = self.sample.smoother
        count = KNOTS[sum(smoother.is_continuous)]
        return [
            np.union1d(spread_among(values[~np.isin(values, atoms)], count), atoms)
            if is_continuous
            else values[:1]
            for values, atoms, is_continuous in zip(
                smoother.exposures, smoother.atoms, smoother.is_continuous, strict=True
            )
        ]

    @cached_property
    def depth(self) -> int:
        """The number of rungs, of which the last is a quarter of the least step between knots."""
        steps = [np.diff(axis).min(initial=np.inf) for axis in self.axes]
        narrowest = (steps / self._widest).min() / 4
        return int(np.clip(np.log(narrowest) / np.log(RATIO) + 1, UNDERSMOOTHING + 1, MOST_RUNGS))

    @cached_property
    def knots(self) -> Floats:
        return centres_of(self.axes).reshape(-1, len(self.axes))

    @cached_property
    def rungs(self) -> Windows:
        """The windows of the first knot from the widest down, then those of the next."""
        bandwidths = self._widest * RATIO ** np.arange(self.depth)[:, None]
        return Windows(
            self.knots.repeat(self.depth, axis=0), np.tile(bandwidths, (len(self.knots), 1))
        )

    def has(self, centres: Floats) -> Flags:
        """Say which centres are at this ladder's level."""
        smoother = self.sample.smoother
        return ((centres == smoother.exposures[:, 0]) | smoother.is_continuous).all(axis=1)

    @property
    def bins(self) -> Smoother:
        return self._binned[0]

    @cached_property
    def for_distribution(self) -> Integers:
        """Each knot's rung, judged by the distribution function at the outcome's quantiles."""
        y = self.sample.outcomes
        thresholds = y[np.linspace(0.02 * len(y), 0.98 * len(y), THRESHOLDS).astype(int)]
        shares = self.shares_below(np.unique(thresholds)[:, None])
        return self.choose((self._weights @ shares.T)[:, None])

    def shares_below(
        self, limits: Floats, among: Flags | bool = True, *, smooth: bool = False
    ) -> Floats:
        """Return the share of each bin's rows that are `among` some and at or below the limits.

        The limits' last axis is the bins'. With `smooth`, the shares rise linearly between values.
        """
        y, values, codes = self.sample.outcomes, self.sample.values, self._binned[1]
        if smooth:
            below, way = np.divmod(np.interp(limits, values, range(len(values))), 1)
            low, high = (
                self.shares_below(values.take(below.astype(int) + k, mode="clip"), among)
                for k in (0, 1)
            )
            return low + way * (high - low)
        order = np.argsort(codes, kind="stable")
        keys, starts = codes[order] * len(y) + order, np.arange(self.bins.rows) * len(y)
        cumulative = np.append(0, (self.sample.smoother.sample_weights * among)[order].cumsum())
        # Searches are quick if like values follow each other, as one bin's do.
        ranks = np.searchsorted(y, limits.T, "right").T
        last = cumulative[np.searchsorted(keys, (starts + ranks).T)].T
        return (last - cumulative[np.searchsorted(keys, starts)]) / self.bins.sample_weights

    def choose_by(self, shares: Floats) -> Integers:
        """Return each knot's rung, from proportions given as knots × rungs × cells × bins."""
        return self.choose(self._weights[:, None] @ shares.mT)

    def choose(self, estimates: Floats) -> Integers:
        """Return each knot's rung by Lepski's rule.

        Entry [knot, j, k] holds the proportions by which rung j is judged, as rung k smooths them.
        """
        estimates = np.broadcast_to(estimates, (len(estimates), self.depth, *estimates.shape[2:]))
        own = np.einsum("pjjt->pjt", estimates)[:, :, None]
        p = own.clip(0, 1)
        changes = ((estimates - own) ** 2 / (p * (1 - p) + PADDING)).max(axis=-1)
        return first_uncontradicted(changes, self._covariance, self._is_usable)

    def windows(self, rungs: Integers, centres: Floats) -> Windows:
        """Return the windows at any centres, below the average of the rungs at nearby knots."""
        last = self._is_usable[:, 1:].sum(axis=1)
        averaged = self._at(centres, rungs) + UNDERSMOOTHING
        chosen = np.minimum(averaged, self._at(centres, last, width=0.5))
        return Windows(centres, self._widest * RATIO ** chosen[:, None])

    def _at(self, centres: Floats, values: Integers, **width: float) -> Floats:
        """Average values at the knots. Those without data, or across an atom, hardly count."""
        weights = np.ones((len(centres), 1))
        for at, axis, atoms in zip(centres.T, self.axes, self.sample.smoother.atoms, strict=True):
            along = gaussian_weights(np.interp(at, axis, range(len(axis))), len(axis), **width)
            along *= 1e-9 + (np.isin(at, atoms)[:, None] == np.isin(axis, atoms))
            weights = (weights[:, :, None] * along[:, None]).reshape(len(centres), -1)
        weights *= 1e-9 + self._is_usable[:, 0]
        return weights @ values / weights.sum(axis=1)

    @cached_property
    def _widest(self) -> Floats:
        """The first rung's bandwidths. An outlier counts as if it were at the last knot."""
        smoother, spreads = self.sample.smoother, np.zeros(len(self.axes))
        for k, (values, axis) in enumerate(zip(smoother.exposures, self.axes, strict=True)):
            if len(rest := values[~np.isin(values, smoother.atoms[k])]):
                spreads[k] = rest.clip(axis[0], axis[-1]).std()
        rate = smoother.rows ** (-1 / (4 + sum(smoother.is_continuous)))
        return WIDEST * rate * np.where(spreads > 0, spreads, 1)

    @cached_property
    def _binned(self) -> tuple[Smoother, Integers]:
        """The bins as the rows of a smoother, and each row's bin. Equal values share a bin."""
        smoother, keys = self.sample.smoother, 0
        smoothed = sum(smoother.is_continuous)
        count = int(np.clip(smoother.rows ** (1 / (1 + smoothed)), *BINS[smoothed]))
        for values in smoother.exposures:
            ordered = np.sort(values)
            edges = ordered[np.linspace(0, len(values) - 1, count + 1).astype(int)]
            # A value that spans two edges, as an atom does, gets a bin of its own.
            edges = np.where(
                np.diff(edges, prepend=np.nan) == 0, np.nextafter(edges, np.inf), edges
            )
            keys = keys * (count + 2) + np.searchsorted(edges[:-1], values, "right")
        _, first, codes = np.unique(keys, return_index=True, return_inverse=True)
        totals = np.bincount(codes, smoother.sample_weights).astype(float)
        # Measured from one of its rows, the mean of a bin of equal values is exactly that value.
        origins = smoother.exposures[:, first]
        offsets = (smoother.exposures - origins[:, codes]) * smoother.sample_weights
        means = origins + np.array([np.bincount(codes, each) for each in offsets]) / totals
        return replace(smoother, exposures=means, sample_weights=totals), codes

    @cached_property
    def _weights(self) -> Floats:
        """The weights of each local quadratic, as knots × rungs × bins."""
        weights = self.bins.weights(self.rungs, 2, self._counts)
        return weights.reshape(len(self.knots), self.depth, -1)

    @cached_property
    def _counts(self) -> Floats:
        """Kish's effective number of rows in each bin."""
        squares = np.bincount(self._binned[1], self.sample.smoother.sample_weights**2)
        return self.bins.sample_weights**2 / squares

    @cached_property
    def _covariance(self) -> Floats:
        """The covariance of each knot's rungs for a unit variance, with exchangeable clusters."""
        independent = (self._weights / self._counts) @ self._weights.mT
        if not (units := self.sample.units).are_clusters:
            return independent
        codes, weights = self._binned[1], self.sample.smoother.sample_weights
        within = csr_array((weights / self.bins.sample_weights[codes], (units.codes, codes)))
        alike = self._weights @ (within.T @ within).toarray() @ self._weights.mT
        return independent + units.correlation(self._rank_residuals(codes)) * (alike - independent)

    def _rank_residuals(self, codes: Integers) -> Floats:
        """Return the outcomes' ranks less their trend, as the widest windows of a band see it."""
        ranks, bins = self.sample.ranks, self.bins
        means = (
            np.bincount(codes, ranks * self.sample.smoother.sample_weights) / bins.sample_weights
        )
        bandwidths = np.tile(self._widest * RATIO**UNDERSMOOTHING, (bins.rows, 1))
        trend = bins.weights(Windows(bins.exposures.T, bandwidths), 2, self._counts) @ means
        return np.nan_to_num(ranks - trend[codes])

    @cached_property
    def _is_usable(self) -> Flags:
        return usable_rungs(np.einsum("pjj->pj", self._covariance))
