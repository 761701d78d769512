"""The rows' follow-up, and the hazards of its two ends: the event, and censoring."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.estimators.adjustment.flexible import Misfit
from monoband.estimators.adjustment.sample import Covariates, Sample
from monoband.estimators.survival.cox import Hazard, fit_hazard


class FollowUp(NamedTuple):
    """The rows' times as moments: 2k for an event at the k-th time, and 2k + 1 for a censoring."""

    times: Floats  # the distinct ones
    moments: Integers
    events: Flags

    @classmethod
    def of(cls, times: Floats, events: Flags) -> "FollowUp":
        distinct, position = np.unique(times, return_inverse=True)
        return cls(distinct, 2 * position + ~events, events)

    def moment_of(self, times: Floats) -> Integers:
        """The last that an event could have by each of these times."""
        return 2 * (np.searchsorted(self.times, times, "right") - 1)

    @property
    def steps(self) -> Floats:
        """Zero and the event times, between which every curve is level."""
        return np.union1d(0, self.times[self.moments[self.events] // 2])

    def hazard(self, sample: Sample, arm: int, *, of_event: bool) -> Hazard:
        """Return an arm's hazard of the event, or else of censoring."""

        def fit(basis: Floats) -> Hazard:
            terms = basis if basis.shape[1] > 1 else basis[:, :0]  # the baseline is the intercept
            ends = self.events == of_event
            return fit_hazard(terms, self.moments, ends, sample.weights, sample.arms[arm])

        return _covariates(sample, of_event).fitted(("hazard", arm, of_event), fit)


def hazard_misfits(events: Flags, sample: Sample) -> Iterator[Misfit]:
    """Martingale residuals. `events` are in the data's order."""
    followed = FollowUp.of(sample.outcome, events[sample.order])
    for of_event in (True, False):
        expected = np.empty(len(events))
        for number, arm in enumerate(sample.arms):
            hazard = followed.hazard(sample, number, of_event=of_event)
            expected[arm] = hazard.expected(followed.moments)[arm]
        ends = followed.events == of_event
        yield Misfit(_covariates(sample, of_event), ends - expected, expected)


def _covariates(sample: Sample, of_event: bool) -> Covariates:
    return sample.for_outcome if of_event else sample.for_censoring
