"""Stage two: one curve from its partial residuals, on the unit interval."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from monoband.arrays import Floats
from monoband.errors import FitError
from monoband.estimators.additive.first_stage import FirstStage, Noise
from monoband.estimators.additive.scale import Scale
from monoband.estimators.additive.spline_stage import SplineStage
from monoband.grids.among import spread_among
from monoband.smoothing.atom import is_apart, once_per_cluster, places_apart
from monoband.smoothing.basis import Spline
from monoband.smoothing.penalized import SplineFit
from monoband.smoothing.polynomial import LocalPolynomial, local_polynomial

# The limits on the bandwidth of the paper's local line.
WIDEST = 0.3
NEIGHBOURS = 10
DISTINCT_NEIGHBOURS = 4


@dataclass(frozen=True, eq=False)
class Curve:
    name: str
    number: int
    scale: Scale
    u: Floats  # the column on the unit interval
    stage: FirstStage
    given_bandwidth: float | None
    is_penalized: bool  # whether the estimate is a penalized spline, or the paper's local line

    @cached_property
    def grid(self) -> Floats:
        return self.scale.to_unit(self.scale.grid)

    @cached_property
    def spline(self) -> Spline:
        """The first stage's estimate."""
        return self.stage.splines.curve(self.number, self.stage.coefficients)

    @cached_property
    def pseudo_responses(self) -> Floats:
        return self.spline(self.u) + self.stage.residuals

    @property
    def span(self) -> Floats:
        """The ends of the grid, but for atoms."""
        return self.grid[~is_apart(self.grid)][[0, -1]]

    @cached_property
    def landmarks(self) -> Floats:
        """The points at which to predict, which span the unit interval and follow the data."""
        among = spread_among(self.u[~is_apart(self.u)], 91, to_the_ends=True)
        return np.union1d(among, np.linspace(0, 1, 21))

    @cached_property
    def bandwidth(self) -> float:
        """The local line's half-width: as given, or the plug-in rule's within workable limits."""
        if self.given_bandwidth is not None:
            return self.given_bandwidth
        first, last = self.span
        variance = self.stage.sigma**2 * self.stage.design_effect(self.number)
        roughness = (self.spline.smooth(self.u[(self.u >= first) & (self.u <= last)], 2) ** 2).sum()
        optimal = (15 * variance * (last - first) / roughness) ** 0.2 if roughness else WIDEST
        return float(max(min(optimal, WIDEST), self._least_bandwidth()))

    @cached_property
    def local_linear(self) -> LocalPolynomial:
        return self.fit(1)

    @cached_property
    def penalized(self) -> SplineStage:
        design_effect = self.stage.design_effect(self.number)
        return SplineStage(self.u, self.pseudo_responses, self.grid, self.stage, design_effect)

    @cached_property
    def estimator(self) -> LocalPolynomial | SplineFit:
        return self.penalized.estimate() if self.is_penalized else self.local_linear

    @cached_property
    def slope(self) -> LocalPolynomial | SplineFit:
        return self.penalized.estimate(derivative=1) if self.is_penalized else self.fit(1, term=1)

    def fit(self, degree: int, widening: float = 1.0, term: int = 0) -> LocalPolynomial:
        """Fit a local polynomial to the pseudo-responses, at a multiple of the bandwidth."""
        width = self.bandwidth * widening
        fit = local_polynomial(self.u, self.pseudo_responses, self.grid, width, degree, term)
        if np.isnan(fit.estimate).any() or not fit.moments[~is_apart(self.grid), 2].all():
            raise FitError(
                f"some windows hold too few distinct values of {self.name!r}; use a wider bandwidth"
            )
        return fit

    def noise(self, fit: LocalPolynomial | SplineFit, errors: Floats) -> Noise:
        """Return the error of a fit to the pseudo-responses, for errors of these sizes."""
        through_others = fit.applied_to(self.stage.design)
        through_others[:, self.stage.splines.blocks[self.number]] = 0
        return Noise(fit, through_others, self.stage, errors)

    def _least_bandwidth(self) -> float:
        """Return the least bandwidth that puts enough rows and distinct values in every window."""
        rows, codes, at = ~is_apart(self.u), self.stage.units.codes, self.grid[~is_apart(self.grid)]
        neighbours = once_per_cluster(self.u[rows], None if codes is None else codes[rows])
        return 1.001 * max(
            _distance_to_neighbour(neighbours, at, min(NEIGHBOURS, len(neighbours))).max(),
            _distance_to_neighbour(np.unique(neighbours), at, DISTINCT_NEIGHBOURS).max(),
        )


def _distance_to_neighbour(ordered: Floats, at: Floats, rank: int) -> Floats:
    """Return the distance from each point to its rank-th nearest value."""
    far = np.full(rank, np.inf)
    padded = np.concatenate([far, ordered, far])
    around = padded[np.searchsorted(ordered, at)[:, None] + np.arange(2 * rank)]
    return np.sort(np.abs(around - at[:, None]))[:, rank - 1]


def with_atoms(points: Floats, u: Floats) -> Floats:
    """Return the points on the unit interval, together with any atoms that `u` has."""
    return np.sort(np.append(points, places_apart(u)))
