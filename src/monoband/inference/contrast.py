"""Each group's estimate against a reference group's: their difference, or their ratio.

The limits come from the two groups' own, by the method of variance estimates recovery (Zou and
Donner, 2008). So they keep the skew that a probability's limits have where events are few.
"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from monoband.arrays import Floats
from monoband.grids.grid import Band
from monoband.inference.critical import critical_value, pointwise_value, within_bounds
from monoband.inference.estimate import Estimate
from monoband.inference.process import Process

# With so many points on an ellipse, its extremes are found to about 0.1% of the margin.
ANGLES = np.linspace(0, 2 * np.pi, 64, endpoint=False)[:, None, None]


@dataclass(frozen=True, eq=False)
class Contrast:
    """Its arrays are the other groups × cells."""

    groups: Estimate
    reference: int
    is_ratio: bool = False

    @property
    def null(self) -> float:
        return float(self.is_ratio)

    @property
    def bounds(self) -> tuple[float, float]:
        return (0, np.inf) if self.is_ratio else (-1, 1)

    def compare(self, own: Floats, basic: Floats) -> Floats:
        """Return the difference or the ratio. That of two zeros is NaN."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return own.clip(0) / basic.clip(0) if self.is_ratio else own - basic

    def sides(self, by_group: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the other groups' values, and the reference's."""
        return np.delete(by_group, self.reference, 0), by_group[[self.reference]]

    def between(self, by_group: Floats) -> Floats:
        return self.compare(*self.sides(by_group))

    @property
    def values(self) -> Floats:
        return self.between(self.groups.values)

    @property
    def standard_error(self) -> Floats:
        """The sandwich's, and for a ratio by the delta method."""
        own, basic, shared = self._covariances
        slope, divisor = (
            (self.values, self.sides(self.groups.values)[1]) if self.is_ratio else (1, 1)
        )
        with np.errstate(divide="ignore", invalid="ignore"):
            error = np.sqrt((own - 2 * slope * shared + slope**2 * basic).clip(0)) / divisor
        return np.where(np.isfinite(self.values), error, np.nan)

    @cached_property
    def correlation(self) -> Floats:
        """That of the two sides' errors. The further event that each allows for is its own."""
        (own, basic, shared), more = self._covariances, self.sides(self.groups.event_weights**2)
        return shared / np.sqrt((own + more[0]) * (basic + more[1])).clip(1e-300)

    def interval(self, critical: Floats | float) -> Band:
        lowest, highest = (
            self.compare(*pair) for pair in self.plausible(critical, self.correlation)
        )
        return Band(self.values, np.fmin.reduce(lowest), np.fmax.reduce(highest))

    def plausible(
        self, critical: Floats | float, correlation: Floats
    ) -> list[tuple[Floats, Floats]]:
        """Return the two sides' values at each angle of an ellipse of their errors.

        What is unknown counts against the other groups in the first pair, and for them in the next.
        """
        values, (lower, upper) = self.groups.values, self.groups.limits(critical).limits()
        ups, downs = self.sides(upper - values), self.sides(values - lower)
        errors = np.cos(ANGLES), np.cos(ANGLES - np.arccos(correlation.clip(-1, 1)))
        own, basic = (
            z * np.where(z > 0, *ends) for z, *ends in zip(errors, ups, downs, strict=True)
        )
        least, most = self.sides(values - self.groups.below), self.sides(values + self.groups.above)
        return [(least[0] + own, most[1] + basic), (most[0] + own, least[1] + basic)]

    def pointwise(self, level: float) -> Band:
        return self.interval(pointwise_value(level))

    def band(self, level: float) -> Band:
        """Return the simultaneous band, which has no limits if there are no draws."""
        if self.groups.process is None:
            return Band(self.values)
        critical = critical_value(self._maxima, level)
        return self.interval(within_bounds(critical, level, self.values.size))

    def p_value(self) -> float:
        """Return the least 1 - level at which the band leaves out the null somewhere, or NaN."""
        if self.groups.process is None or np.isnan(self.values).all():
            return np.nan
        steps = len(self._maxima) + 1

        def rejects(rank: int) -> bool:
            lower, upper = self.band(1 - rank / steps).limits()
            return bool(((lower > self.null) | (upper < self.null)).any())

        return bisect_left(range(steps), True, lo=1, key=rejects) / steps

    @cached_property
    def _covariances(self) -> tuple[Floats, Floats, Floats]:
        """The variances of the other groups and of the reference, and their covariances."""
        covariances = self.groups.covariances
        return *self.sides(np.diagonal(covariances).T), self.sides(covariances[self.reference])[0]

    @cached_property
    def _maxima(self) -> Floats:
        """Those of the difference serve the ratio too, so that both bands give the same test."""
        assert self.groups.process is not None
        return studentized_maxima(np.subtract(*self.sides(self.groups.process.errors)))


def studentized_maxima(errors: Floats) -> Floats:
    """Return each draw's largest error in SDs, from groups × draws × cells."""
    process = Process.of(errors)
    return process.maxima(process.deviation).max(axis=0)
