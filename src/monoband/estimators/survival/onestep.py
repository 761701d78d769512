"""One arm's part in the one-step estimator of Westling, Luedtke, Gilbert and Carone (2024).

With conditional survival S and G(u) = P(C ≥ u), a row's residual at time t is

    -S(t) Σ_{u ≤ t} {1(event at u) - 1(at risk at u) dΛ(u)} / (S(u) G(u)).

Since dΛ(u) / S(u) = 1 / S(u) - 1 / S(u-), the sum telescopes wherever G is level. So G is held
level between a few hundred knots, and the work is rows × knots however many event times there are.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.compiling import compiled
from monoband.estimators.survival.cox import Hazard
from monoband.estimators.survival.followup import FollowUp
from monoband.inference.influence import BLOCK_ENTRIES
from monoband.inference.units import Index
from monoband.progress import batches

# A row's chance of being followed is kept above this, or a twentieth of its arm's if that is less.
CENSORING_BOUND = 0.01
RISK_GROUPS = 100


@dataclass(frozen=True, eq=False)
class ArmCurve:
    """Predictions and residuals at the knots."""

    follow_up: FollowUp
    arm: Flags
    event: Hazard
    censoring: Hazard
    knots: Floats

    def __call__(self, rows: Index) -> tuple[Floats, Floats]:
        risk, own = self.event.risk[rows], np.flatnonzero(self.arm[rows])
        moments, hazard = self.follow_up.moments[rows][own], self._hazard
        lasting: Floats = np.exp(risk[:, None] * -np.diff(hazard, prepend=0))
        residual = np.zeros(lasting.shape)
        # A censored row is at risk for the events at its own time.
        last = np.searchsorted(self._moments, moments - moments % 2)
        to_next_knot = hazard[np.minimum(last, len(hazard) - 1)] - self.event.cumulative(moments)
        _add_residuals(
            residual,
            own,
            lasting,
            np.maximum(self._followed(self.censoring.risk[rows][own]), self._bound),
            last,
            np.exp(-risk[own] * to_next_knot.clip(0)),
            self.follow_up.events[rows][own],
        )
        return np.multiply.accumulate(lasting, axis=1), residual

    def share_followed(self, population: Floats) -> tuple[Floats, Floats]:
        """The harmonic mean of G, which cuts the effective size; and the share that is clipped."""
        middles = (np.arange(RISK_GROUPS) + 0.5) / RISK_GROUPS
        risks = np.quantile(self.censoring.risk, middles, method="inverted_cdf", weights=population)
        followed = self._followed(risks)
        harmonic = 1 / np.mean(1 / np.maximum(followed, self._bound), axis=0)
        return harmonic, np.mean((1 - followed / self._bound).clip(0), axis=0)

    def unknown(self, population: Floats, represented: Floats) -> tuple[Floats, Floats]:
        """How far the curve may lie below and above the estimate, through clipped weights.

        Those who are lost to them may have the event at once, or never.
        """
        reach = np.max(self._censoring_hazard / -np.log(self._bound))
        is_clipped = (represented < 1) | (self.censoring.risk * reach > 1)
        rows, (below, above) = (
            np.flatnonzero(is_clipped & (population > 0)),
            np.zeros((2, len(self.knots))),
        )
        for block in batches(len(rows), BLOCK_ENTRIES // len(self.knots), "extrapolating"):
            own = rows[block]
            followed = np.minimum(self._followed(self.censoring.risk[own]) / self._bound, 1)
            lost = 1 - represented[own, None] * followed
            surviving = np.exp(-self.event.risk[own, None] * self._hazard)
            below += population[own] @ (lost * surviving)
            above += population[own] @ (lost * -np.diff(surviving, prepend=1))
        return below, np.cumsum(above)

    def _followed(self, risk: Floats) -> Floats:
        return np.exp(risk[:, None] * -self._censoring_hazard)

    @cached_property
    def _moments(self) -> Integers:
        return self.follow_up.moment_of(self.knots)

    @cached_property
    def _middles(self) -> Integers:
        """Before each knot, the middle event time since the last, or the knot if there is none."""
        events = np.append(self.event.moments, 0)
        ends = np.searchsorted(self.event.moments, self._moments, "right")
        starts = np.append(0, ends[:-1])
        return np.where(ends > starts, events[(starts + ends) // 2], self._moments)

    @cached_property
    def _hazard(self) -> Floats:
        return self.event.cumulative(self._moments)

    @cached_property
    def _censoring_hazard(self) -> Floats:
        return self.censoring.cumulative(self._middles)

    @cached_property
    def _bound(self) -> Floats:
        return np.minimum(CENSORING_BOUND, self.censoring.share_left(self._middles) / 20)


@compiled
def _add_residuals(
    residual: Floats,
    own: Integers,
    lasting: Floats,
    followed: Floats,
    last: Integers,
    after_leaving: Floats,
    events: Flags,
) -> None:
    """`lasting` is S at a knot over S at the one before, and `after_leaving` over S at the exit."""
    for number, row in enumerate(own):
        total = 0.0
        for knot in range(residual.shape[1]):
            total *= lasting[row, knot]
            if knot < last[number]:
                total += (1 - lasting[row, knot]) / followed[number, knot]
            elif knot == last[number]:
                stayed = 0.0 if events[number] else after_leaving[number]
                total += (stayed - lasting[row, knot]) / followed[number, knot]
            residual[row, knot] = total
