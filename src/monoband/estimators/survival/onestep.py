"""One arm's part in the one-step estimator of the cumulative incidence F, at the knots.

Let V(u) be a row's chance of the event by the time t, given what it has been through by u. Its
residual at t is the sum of the changes in V while it was at risk, each divided by G(u | W). With
one cause, that is the residual of Westling, Luedtke, Gilbert and Carone (2024).

The sum telescopes wherever G is level. So G is held level in the *spans* between a few hundred
knots, and the work is rows × knots however many event times there are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.compiling import compiled
from monoband.estimators.adjustment.sample import Sample
from monoband.estimators.adjustment.weighting import Weighting
from monoband.estimators.survival.censoring import Censoring, under_censoring
from monoband.estimators.survival.delta import ModelError
from monoband.estimators.survival.entry import Calibration, RiskSets, calibration_scores
from monoband.estimators.survival.followup import CENSORING, EVENT, FollowUp
from monoband.estimators.survival.hazards import Causes, accumulated, hazard_of
from monoband.inference.influence import BLOCK_ENTRIES
from monoband.progress import batches


@dataclass(frozen=True, eq=False)
class ArmCurve:
    """Called with some rows, it returns their predictions and residuals as rows × knots."""

    follow_up: FollowUp
    arm: Flags
    causes: Causes
    observation: Censoring | Calibration
    knots: Floats
    model_errors: Sequence[ModelError] = ()

    @classmethod
    def of(
        cls, sample: Sample, weighting: Weighting, follow_up: FollowUp, number: int, knots: Floats
    ) -> "ArmCurve":
        arm, causes = sample.arms[number], Causes.of(sample, follow_up, number)
        population, weights = weighting.population, weighting.weights[number]
        middles = _middles(follow_up.exits[arm & (follow_up.endings != CENSORING)], knots)
        censoring = hazard_of(sample, follow_up, number, CENSORING)
        if follow_up.is_delayed:
            basis = sample.for_outcome.basis
            scores = calibration_scores(causes, censoring.risk, follow_up.entries, basis, arm)
            risk_sets = RiskSets(follow_up, causes, scores, knots, middles, population, weights)
            modelled = [ending for ending, each in enumerate(causes.hazards) if each.terms.size]
            errors = [ModelError.of(risk_sets, ending, arm * sample.weights) for ending in modelled]
            return cls(follow_up, arm, causes, risk_sets.calibration, knots, errors)
        observed = under_censoring(censoring, follow_up.moment_of(middles), population)
        return cls(follow_up, arm, causes, observed, knots)

    def __call__(self, rows: Integers) -> tuple[Floats, Floats]:
        follow_up, ends = self.follow_up, self._spans[1]
        lasting, failing = self.causes.onward(rows, *self._spans)
        places = np.flatnonzero(self.arm[rows])
        own = rows[places]

        def to_next_knot(moments: Integers) -> tuple[Integers, Floats]:
            span = np.searchsorted(ends, moments)
            until = np.maximum(ends[np.minimum(span, len(ends) - 1)], moments)
            return span, np.hstack(self.causes.onward(own, moments[:, None], until[:, None]))

        first, on_entry = to_next_knot(follow_up.entry_moments[own])
        # A censored row is at risk for the events at its own time.
        endings = follow_up.endings[own]
        last, on_exit = to_next_knot(follow_up.moments[own] - (endings == CENSORING))
        on_exit[endings != CENSORING] = 0
        on_exit[endings == EVENT, 1] = 1
        residual, inverse = np.zeros(lasting.shape), self.observation.inverse(own)
        _add_residuals(residual, places, lasting, failing, inverse, first, on_entry, last, on_exit)
        for error in self.model_errors:
            residual[places] += error.residuals(own)
        return accumulated(lasting, failing)[1], residual

    def unknown(self, population: Floats, represented: Floats) -> tuple[Floats, Floats]:
        """Return how far the incidence may lie below and above the estimate, through clipping.

        Those who are lost to the clipped weights may have the event at once, or never.
        """
        rows = np.flatnonzero(((represented < 1) | self.observation.is_clipped) & (population > 0))
        below, spared, waiting = np.zeros((3, len(self.knots)))
        for block in batches(len(rows), BLOCK_ENTRIES // len(self.knots), "extrapolating"):
            own = rows[block]
            lost = 1 - represented[own, None] * self.observation.represented(own)
            surviving, incidence = self.causes.curves(own, *self._spans)
            events = np.diff(incidence, prepend=0)
            below += population[own] @ (lost * events)
            spared += population[own] @ (lost * (-np.diff(surviving, prepend=1) - events))
            waiting += population[own] @ (lost * surviving)
        return np.cumsum(below), waiting + np.cumsum(spared).clip(0)

    @cached_property
    def _spans(self) -> tuple[Integers, Integers]:
        return self.follow_up.spans(self.knots)


def _middles(events: Floats, knots: Floats) -> Floats:
    """Return each span's middle event time, or its knot if it has none."""
    times = np.unique(events)
    ends = np.searchsorted(times, knots, "right")
    starts = np.append(0, ends[:-1])
    return np.where(ends > starts, np.append(times, 0)[(starts + ends) // 2], knots)


@compiled
def _add_residuals(
    residual: Floats,
    places: Integers,
    lasting: Floats,
    failing: Floats,
    inverse: Floats,
    first: Integers,
    on_entry: Floats,
    last: Integers,
    on_exit: Floats,
) -> None:
    """Fill in the residuals of the rows at `places`, which are at risk from span `first` to `last`.

    `on_entry` and `on_exit` hold each one's chances then of outlasting that span, and of the event
    in it. The residual of survival is carried along, since it turns into incidence in later spans.
    """
    for own, row in enumerate(places):
        survival, incidence = 0.0, 0.0
        for span in range(first[own], residual.shape[1]):
            lasts, fails = lasting[row, span], failing[row, span]
            incidence += survival * fails
            survival *= lasts
            if span <= last[own]:
                if span == first[own]:
                    lasts, fails = on_entry[own, 0], on_entry[own, 1]
                lasted, failed = (
                    (on_exit[own, 0], on_exit[own, 1]) if span == last[own] else (1.0, 0.0)
                )
                survival += (lasted - lasts) * inverse[own, span]
                incidence += (failed - fails) * inverse[own, span]
            residual[row, span] = incidence
