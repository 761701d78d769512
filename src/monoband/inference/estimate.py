"""Estimated probabilities with their influence values, from which intervals and bands follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.grids.grid import Band
from monoband.inference.band import Simultaneous
from monoband.inference.critical import pointwise_value, student, within_bounds
from monoband.inference.influence import Influence, Stacked
from monoband.inference.process import Process
from monoband.inference.proportions import binomial_limits, effective_sizes
from monoband.inference.units import Units


@dataclass(frozen=True, eq=False)
class Estimate:
    """Probabilities for groups × cells, such as arms × times. An unknown one is NaN."""

    bounds: ClassVar = (0, 1)
    values: Floats
    influence: Influence
    inflated: Influence  # with the residuals inflated for their leverage
    event_weights: Floats  # how far one further event may move a value; 0 if its truth is known
    # How far the truth may lie below and above, through units that the data say nothing of.
    below: Floats
    above: Floats
    degrees: Floats  # of freedom, for the noise in the variance
    kind: str | None = None  # of band
    process: Process | None = None  # joint draws of the error, for that band

    @classmethod
    def pooled(cls, estimates: Sequence["Estimate"]) -> "Estimate":
        """Return the mean over imputations, with the variance of Rubin's (1987) rules."""

        def mean(name: str) -> Floats:
            return np.mean([getattr(each, name) for each in estimates], axis=0)

        if (count := len(estimates)) == 1:
            return estimates[0]
        values = mean("values")
        between = np.nan_to_num([each.values - values for each in estimates])
        between *= np.sqrt((1 + 1 / count) / (count - 1))
        added = (between**2).sum(axis=0)
        missing = added / (mean("variance") + added).clip(1e-300)
        return cls(
            values,
            Stacked.of([each.influence for each in estimates], between),
            Stacked.of([each.inflated for each in estimates], between),
            mean("event_weights"),
            mean("below"),
            mean("above"),
            1 / (missing**2 / (count - 1) + (1 - missing) ** 2 / mean("degrees")),
        )

    def with_draws(self, kind: str | None, draws: int, rng: np.random.Generator) -> Self:
        """Return the same estimate, ready for that kind of band."""
        if kind is None:
            return self
        source = self.influence if is_plain(kind, self.influence.units) else self.inflated
        return replace(self, kind=kind, process=source.simulate(draws, rng)[0])

    def known_at(self, cells: Flags) -> Self:
        """Return the same estimate with no margin in those cells, whose truth is 0 or 1."""
        weights, below, above = (
            each * ~cells for each in (self.event_weights, self.below, self.above)
        )
        return replace(self, event_weights=weights, below=below, above=above)

    def complement(self) -> Self:
        """Return one minus each probability. A change of sign leaves the error's law as it is."""
        return replace(self, values=1 - self.values, below=self.above, above=self.below)

    @cached_property
    def covariances(self) -> Floats:
        """The sandwich for each two groups in the same cell, as groups × groups × cells."""
        return self.influence.group_covariances()

    @property
    def standard_error(self) -> Floats:
        return np.where(np.isnan(self.values), np.nan, np.sqrt(np.diagonal(self.covariances).T))

    @cached_property
    def variance(self) -> Floats:
        """The variance behind the limits. A few clusters may agree by chance, so it has a floor."""
        if self.process is None or is_plain(self.kind, self.influence.units):
            found = self.inflated.variance()
        else:  # the draws are of the inflated influence values
            found = self.process.deviation**2
        return np.maximum(found, self.inflated.least_variance())

    def limits(self, critical: Floats | float) -> Band:
        """Return binomial limits at a normal critical value, before what is unknown is added."""
        sizes = effective_sizes(self.values, self.variance, self.event_weights)
        lower, upper = binomial_limits(self.values, sizes, student(critical, self.degrees))
        limits = Band(self.values, lower, upper)
        known = self.event_weights == 0
        return holding(limits.map(lambda each: np.where(known, self.values, each)), self.values)

    def interval(self, critical: Floats | float) -> Band:
        lower, upper = self.limits(critical).limits()
        return Band(self.values, lower - self.below, upper + self.above)

    def pointwise(self, level: float) -> Band:
        return self.interval(pointwise_value(level))

    def band(self, level: float, *, joint: bool = True) -> Band:
        """Return the simultaneous band, which has no limits if there are no draws."""
        if self.process is None:
            return Band(self.values)
        if self.kind == "stabilized":
            critical = self._simultaneous.critical_values(level, joint=joint)
            cells = self.values.size if joint else self.values.shape[1]
            return self.interval(within_bounds(critical, level, cells))
        return self._simultaneous.band(self.values, level, joint=joint)

    @cached_property
    def _simultaneous(self) -> Simultaneous:
        assert self.process is not None
        if self.kind == "stabilized":
            return Simultaneous.of(self.process, "studentized")
        is_normal = is_plain(self.kind, self.influence.units)
        return Simultaneous.of(self.process, str(self.kind), None if is_normal else self.degrees)


def is_plain(kind: str | None, units: Units) -> bool:
    """Return whether a band rests on the influence values as they are, like the paper's."""
    return kind != "stabilized" and not units.are_clusters


def holding(band: Band, corrected: Floats) -> Band:
    """Return a corrected estimate, with the band's limits stretched if need be to hold it."""
    if band.lower is None or band.upper is None:
        return Band(corrected)
    return Band(corrected, np.minimum(band.lower, corrected), np.maximum(band.upper, corrected))
