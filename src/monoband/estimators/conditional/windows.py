"""The weighted outcomes near each grid point, and their distribution function."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.estimators.conditional.sandwich import Sandwich
from monoband.estimators.conditional.shift import Shift
from monoband.estimators.conditional.smoother import Smoother, cumulate, leverage
from monoband.inference.units import Units
from monoband.smoothing.local import LocalDesign

# A row with less than this share of the largest kernel weight is left out of a shifted window.
NEGLIGIBLE = 1e-6
# The paper's estimate gets a band around a local quadratic fit at this multiple of its bandwidth.
CENTRE_WIDENING = 1.25
# Moved outcomes have lost this many degrees of freedom, to a slope and a curvature.
FITTED_TERMS = 2


class Window(NamedTuple):
    """A row may come in several parts. The weights sum to one, and some may be negative."""

    point: int
    rows: Integers
    outcomes: Floats
    weights: Floats
    row_weights: Floats  # for every row of the data

    @property
    def effective_size(self) -> float:
        return float(1 / (self.row_weights @ self.row_weights))


class Smoothed(NamedTuple):
    """NaN at the unsupported grid points."""

    estimate: Floats  # grid points × thresholds
    weights: Floats  # rows × grid points
    sandwiches: list[Sandwich]  # of the supported points, if the rows are weighted or clustered

    @property
    def supported(self) -> Flags:
        return ~np.isnan(self.weights[0])


@dataclass(frozen=True, eq=False)
class Windows:
    """Rows are sorted by outcome. Without a `shift`, their outcomes are smoothed as they are."""

    smoother: Smoother
    outcomes: Floats
    units: Units
    shift: Shift | None
    omits_sparse: bool

    @property
    def has_design(self) -> bool:
        return self.units.are_clusters or self.smoother.sample_weights is not None

    @property
    def for_band(self) -> "Windows":
        """Those of a local quadratic fit, whose bias is of smaller order than its noise."""
        if self.smoother.quadratic:
            return self
        wider = replace(self.smoother, quadratic=True, widening=CENTRE_WIDENING)
        return replace(self, smoother=wider, omits_sparse=False)

    def overfitting(self, variance: Floats | float) -> Floats | float:
        """The factor by which to raise a variance, given as a share of one observation's."""
        return 1 + FITTED_TERMS * variance * (self.shift is not None)

    def __iter__(self) -> Iterator[Window]:
        """Of the supported grid points."""
        linear_terms = self.smoother.linear_terms
        for batch, design, weights in self._weighted():
            for point, kernel, terms, own in zip(
                range(batch.start, batch.stop), *design, weights, strict=True
            ):
                if np.isnan(own[0]):
                    continue
                if self.shift is None:
                    rows = np.flatnonzero(own)
                    yield Window(point, rows, self.outcomes[rows], own[rows], own)
                    continue
                size = np.abs(own)
                rows = np.flatnonzero(size > NEGLIGIBLE * size.max())
                near = LocalDesign(kernel[None, rows], terms.take(rows, axis=1)[None])
                parts, outcomes, shares = self.shift.moved(rows, near, linear_terms)
                kept = own[rows := rows[parts]] * shares
                yield Window(point, rows, outcomes, kept / kept.sum(), own)

    def smooth(self, thresholds: Floats) -> Smoothed:
        """At thresholds for all grid points, or at a row of them for each."""
        points, count = self.smoother.size, thresholds.shape[-1]
        weights = np.full((len(self.outcomes), points), np.nan)
        if self.shift is None and not self.has_design and thresholds.ndim == 1:
            # All grid points then share their running sums.
            for batch, _, own in self._weighted():
                weights[:, batch] = own.T
            rows_below = np.searchsorted(self.outcomes, thresholds, "right")
            return Smoothed(cumulate(weights, rows_below), weights, [])
        estimate, sandwiches = np.full((points, count), np.nan), []
        for window in self:
            cuts = np.broadcast_to(thresholds, estimate.shape)[window.point]
            bins = np.searchsorted(cuts, window.outcomes)
            cumulative = np.bincount(bins, window.weights, count + 1).cumsum()
            cumulative[bins.max() :] = 1  # without rounding error
            estimate[window.point], weights[:, window.point] = cumulative[:-1], window.row_weights
            if self.has_design:
                sandwiches.append(self.sandwich(window, cuts))
        return Smoothed(estimate, weights, sandwiches)

    def sandwich(self, window: Window, thresholds: Floats) -> Sandwich:
        bins = np.searchsorted(thresholds, window.outcomes)
        return Sandwich.of(window.weights, window.rows, bins, len(thresholds), self.units)

    def _weighted(self) -> Iterator[tuple[slice, LocalDesign, Floats]]:
        """Batches of grid points × rows. A line stands in where there is no quadratic fit."""
        smoother = self.smoother
        is_near = smoother.has_neighbour() if self.omits_sparse else None
        for batch in smoother.batches("smoothing"):
            design = smoother.design(batch)
            weights = design._replace(terms=design.terms[:, : smoother.linear_terms]).weights()
            if is_near is not None:
                # A fit that varies more than a single observation is an extrapolation.
                weights[~is_near[batch] | (leverage(weights.T) > 1 + 1e-9)] = np.nan
            if smoother.quadratic:
                quadratic = design.weights()
                is_carried = (leverage(quadratic.T) <= 1) & ~np.isnan(weights[:, 0])
                weights[is_carried] = quadratic[is_carried]
            yield batch, design, weights
