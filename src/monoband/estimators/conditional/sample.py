"""The rows of a conditional distribution, and the precision of weighted proportions of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.estimators.distribution import has_steps
from monoband.inference.influence import Influence
from monoband.inference.proportions import effective_sizes, event_weight
from monoband.inference.units import Index, Units, inflation
from monoband.smoothing.atom import is_point_mass
from monoband.smoothing.kernel import Smoother


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows are sorted by outcome, so that a distribution function is a running sum."""

    outcomes: Floats
    smoother: Smoother
    units: Units

    @cached_property
    def has_design(self) -> bool:
        """Whether sampling weights or clusters make a share's variance other than binomial."""
        return self.units.are_clusters or bool(np.ptp(self.smoother.sample_weights))

    @cached_property
    def values(self) -> Floats:
        return np.unique(self.outcomes)

    @cached_property
    def masses(self) -> Floats:
        """The values with far more rows than those beside them, such as a cost of zero."""
        values, counts = np.unique(self.outcomes, return_counts=True)
        padded = np.pad(counts, 1)
        return values[is_point_mass(counts, np.maximum(padded[:-2], padded[2:]))]

    @cached_property
    def is_at_a_mass(self) -> Flags:
        return np.isin(self.outcomes, self.masses)

    @property
    def has_steps(self) -> bool:
        return has_steps(self.values, self.outcomes)

    def by_level(self) -> list["Sample"]:
        """Split the rows by a discrete exposure, if there is one."""
        smoother, codes = self.smoother, self.units.codes
        if all(smoother.is_continuous):
            return [self]
        levels, parts = smoother.exposures[smoother.is_continuous.index(False)], []
        for rows in (np.flatnonzero(levels == level) for level in np.unique(levels)):
            own = replace(
                smoother,
                exposures=smoother.exposures[:, rows],
                sample_weights=smoother.sample_weights[rows],
            )
            units = Units.of(len(rows), None if codes is None else codes[rows])
            parts.append(Sample(self.outcomes[rows], own, units))
        return parts

    @cached_property
    def ranks(self) -> Floats:
        """The outcomes' midranks, on the scale of 0 to 1."""
        y = self.outcomes
        return (np.searchsorted(y, y) + np.searchsorted(y, y, "right")) / (2 * len(y))

    def at_or_below(self, thresholds: Floats) -> Callable[[Index], Flags]:
        """Return the events whose shares are a distribution function, for `influence`."""
        return lambda rows: self.outcomes[rows, None, None] <= thresholds

    def influence(
        self, weights: Floats, shares: Floats, events: Callable[[Index], Flags]
    ) -> Influence:
        """Return each row's influence on weighted proportions of `events`, windows × cells."""
        return Influence(
            lambda rows: weights.T[rows][..., None] * (events(rows) - shares),
            (len(shares), shares.shape[1]),
            self.units,
        )

    def inflated(self, weights: Floats) -> Floats:
        """Return weights that give each unit the residual that it would have, were it left out."""
        return weights * self.units.to_rows(inflation(self.units.sums(weights.T))).T

    def precision(
        self, weights: Floats, shares: Floats, events: Callable[[Index], Flags]
    ) -> tuple[Floats, Floats | None]:
        """Return the effective size of each weighted proportion, and any degrees of freedom.

        No size is above Kish's, or above that of its window's shares together.
        """
        independent = np.vecdot(weights, weights)[:, None]
        if not self.has_design:
            return np.broadcast_to(1 / independent, shares.shape), None
        variance = self.influence(self.inflated(weights), shares, events).variance()
        binomial = np.vecdot(shares.clip(0, 1), 1 - shares.clip(0, 1)).clip(1e-3)
        pooled = np.maximum((variance.sum(axis=1) / binomial)[:, None], independent)
        heavy = np.maximum(pooled, event_weight(weights)[:, None])
        sizes = np.minimum(1 / pooled, effective_sizes(shares, variance, heavy))
        # The degrees are doubled, since a variance that has a floor cannot collapse.
        return sizes, 2 * self.units.degrees(weights)[:, None] if self.units.are_clusters else None
