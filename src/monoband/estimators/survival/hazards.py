"""Each arm's cause-specific hazards, and the survival and incidence that they imply."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled
from monoband.estimators.adjustment.flexible import Misfit
from monoband.estimators.adjustment.sample import Covariates, Sample
from monoband.estimators.survival.cox import Hazard, fit_hazard
from monoband.estimators.survival.followup import CENSORING, COMPETING, EVENT, FollowUp
from monoband.inference.units import Index


class Causes(NamedTuple):
    """The hazard of the event, and then that of all competing events if there are any."""

    hazards: list[Hazard]
    # For each: 0, then the sum up to each jump of the baseline hazard × the arm's survival.
    subdistributions: list[Floats]
    incidences: Floats  # 0, then Aalen and Johansen's estimate after each jump of the first hazard

    @classmethod
    def of(cls, sample: Sample, follow_up: FollowUp, arm: int) -> "Causes":
        hazards = [hazard_of(sample, follow_up, arm, ending) for ending in _causes(follow_up)]
        left = [np.prod([by.share_left(at.moments - 1) for by in hazards], 0) for at in hazards]
        steps = [own * np.diff(each.breslow) for own, each in zip(left, hazards, strict=True)]
        steps.append(left[0] * -np.expm1(-np.diff(hazards[0].marginal)))
        *subdistributions, incidences = (np.append(0, np.cumsum(each)) for each in steps)
        return cls(hazards, subdistributions, incidences)

    def marginal_incidence(self, moments: Integers) -> Floats:
        """Return Aalen and Johansen's estimate for the arm."""
        return self.incidences[self.hazards[0].jumps_by(moments)]

    def onward(self, rows: Index, since: Integers, until: Integers) -> tuple[Floats, Floats]:
        """Return rows × spans: the chances of outlasting a span, and of having the event in it.

        Both are given survival to its beginning. The causes share a span in proportion to their
        hazards, weighted over time by the arm's survival. That is exact for a span with one event
        time, and for any span if there are no covariates.
        """
        lasting = self.lasting(rows, since, until)
        if len(self.hazards) == 1:
            return lasting, 1 - lasting
        own, other = (
            each.risk[rows, None] * (sums[each.jumps_by(until)] - sums[each.jumps_by(since)])
            for each, sums in zip(self.hazards, self.subdistributions, strict=True)
        )
        return lasting, (1 - lasting) * own / np.maximum(own + other, 1e-300)

    def lasting(self, rows: Index, since: Integers, until: Integers) -> Floats:
        """Return rows × spans: the chance of outlasting a span, given survival to its beginning."""
        exponents = (
            each.risk[rows, None] * (each.cumulative(since) - each.cumulative(until))
            for each in self.hazards
        )
        return np.exp(reduce(np.add, exponents))

    def curves(self, rows: Index, since: Integers, until: Integers) -> tuple[Floats, Floats]:
        """Return rows × spans: the survival and the incidence by the ends of successive spans."""
        return accumulated(*self.onward(rows, since, until))


@compiled
def accumulated(lasting: Floats, failing: Floats) -> tuple[Floats, Floats]:
    """Return the survival and the incidence that follow from the chances in each span."""
    survival, incidence = np.empty(lasting.shape), np.empty(lasting.shape)
    for row in range(len(lasting)):
        left, failed = 1.0, 0.0
        for span in range(lasting.shape[1]):
            failed += left * failing[row, span]
            left *= lasting[row, span]
            survival[row, span], incidence[row, span] = left, failed
    return survival, incidence


def hazard_of(sample: Sample, follow_up: FollowUp, arm: int, ending: int) -> Hazard:
    """Return an arm's Cox model for one way of ending follow-up, which is in the sample's order."""

    def fit(basis: Floats) -> Hazard:
        terms = basis if basis.shape[1] > 1 else basis[:, :0]  # the baseline is the intercept
        ends = follow_up.endings == ending
        entries = follow_up.entry_moments if follow_up.is_delayed else None
        return fit_hazard(terms, follow_up.moments, ends, sample.weights, sample.arms[arm], entries)

    return _covariates(sample, ending).fitted(("hazard", arm, ending), fit)


def hazard_misfits(in_data_order: FollowUp, sample: Sample) -> Iterator[Misfit]:
    """Yield the martingale residuals of each hazard that the estimator fits."""
    follow_up = in_data_order[sample.order]
    for ending in [*_causes(follow_up), CENSORING]:
        expected = np.empty(len(sample.arm))
        for number, arm in enumerate(sample.arms):
            hazard = hazard_of(sample, follow_up, number, ending)
            expected[arm] = hazard.expected(follow_up.entry_moments, follow_up.moments)[arm]
        yield Misfit(
            _covariates(sample, ending), (follow_up.endings == ending) - expected, expected
        )


def _causes(follow_up: FollowUp) -> list[int]:
    return [EVENT, COMPETING] if COMPETING in follow_up.endings else [EVENT]


def _covariates(sample: Sample, ending: int) -> Covariates:
    return sample.for_censoring if ending == CENSORING else sample.for_outcome
