"""All arms' one-step curves, and whatever is linear in them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.estimators.adjustment.leverage import residual_inflation
from monoband.estimators.adjustment.sample import Sample
from monoband.estimators.adjustment.terms import Terms
from monoband.estimators.adjustment.weighting import Weighting
from monoband.estimators.survival.followup import EVENT, FollowUp
from monoband.estimators.survival.onestep import ArmCurve
from monoband.inference.estimate import Estimate
from monoband.inference.influence import BLOCK_ENTRIES
from monoband.inference.units import Index, Units
from monoband.progress import batches

# Takes an arm's number, and its values with the knots last, to those that are wanted.
Readout = Callable[[int, Floats], Floats]


@dataclass(frozen=True, eq=False)
class Curves:
    """The cumulative incidence of the event or, if it is the only cause, one less that."""

    arms: Sequence[ArmCurve]
    weighting: Weighting
    units: Units
    inflation: Floats  # arms × rows
    of_survival: bool

    @classmethod
    def of(
        cls,
        sample: Sample,
        weighting: Weighting,
        follow_up: FollowUp,
        knots: Floats,
        *,
        of_survival: bool,
    ) -> "Curves":
        """Fit each arm's curve. `follow_up` is in the sample's order."""
        numbers = range(len(sample.arms))
        arms = [ArmCurve.of(sample, weighting, follow_up, number, knots) for number in numbers]
        return cls(
            arms, weighting, sample.units, residual_inflation(sample, weighting), of_survival
        )

    @property
    def knots(self) -> Floats:
        return self.arms[0].knots

    @property
    def follow_up(self) -> FollowUp:
        return self.arms[0].follow_up

    @cached_property
    def last_time(self) -> Floats:
        """By arm, the last time that the data speak of. If all had had the event, there is none."""
        return np.array([self.follow_up[each.arm].last_time() for each in self.arms])

    @cached_property
    def at_all_knots(self) -> Floats:
        """The initial curves as arms × knots, from which every other estimate is read."""
        return self._terms(lambda _, values: values, True).values

    def estimate_at(self, times: Floats) -> Estimate:
        """Return the initial curves at any times from the start on. Past follow-up they are NaN."""
        places = [self.between_knots(number, times) for number in range(len(self.arms))]
        beyond = times > self.last_time[:, None]
        estimate = self._estimate(partial(_interpolated, places), is_wanted=~beyond)
        first_event = self.follow_up.exits[self.follow_up.endings == EVENT].min(initial=np.inf)
        return replace(estimate, values=np.where(beyond, np.nan, estimate.values)).known_at(
            (times == self.follow_up.start) & (times < first_event)
        )

    def average(self, times: Floats, shares: Floats) -> Estimate:
        """Return each curve's weighted mean over some times, which is a probability too."""
        quadrature = np.zeros((len(self.arms), len(self.knots) + 1))
        for number, weights in enumerate(quadrature):
            start, gone = self.between_knots(number, times)
            np.add.at(weights, start, shares * (1 - gone))
            np.add.at(weights, start + 1, shares * gone)
        return self._estimate(partial(_averaged, quadrature[:, :-1]))

    def _estimate(self, readout: Readout, is_wanted: Flags | bool = True) -> Estimate:
        values = np.array([readout(*each) for each in enumerate(self.at_all_knots)]) * is_wanted
        return replace(self._terms(readout, is_wanted), known_values=values).estimate()

    def _terms(self, readout: Readout, is_wanted: Flags | bool) -> Terms:
        """Return the rows' terms, with zero in unwanted cells so that no band counts those."""
        by_arm = [readout(number, own) for number, own in enumerate(self._left_open)]
        observed, below, above = np.swapaxes(by_arm, 0, 1)
        if self.of_survival:
            below, above = above, below
        wanted = np.broadcast_to(is_wanted, below.shape)
        models = [
            partial(self._read, readout, wanted[number], number) for number in range(len(self.arms))
        ]
        return Terms(self.weighting, self.units, models, self.inflation, observed, below, above)

    def _read(
        self, readout: Readout, is_wanted: Flags, number: int, rows: Index
    ) -> tuple[Floats, Floats]:
        """Return an arm's predictions and residuals, in blocks since the knots may be many."""
        listed = np.arange(*rows.indices(self.units.rows)) if isinstance(rows, slice) else rows
        parts = []
        for block in batches(len(listed), BLOCK_ENTRIES // len(self.knots), "survival model"):
            predicted, residual = self.arms[number](listed[block])
            both = (1 - predicted, -residual) if self.of_survival else (predicted, residual)
            parts.append([readout(number, values) * is_wanted for values in both])
        predicted, residual = map(np.concatenate, zip(*parts, strict=True))
        return predicted, residual

    @cached_property
    def _left_open(self) -> list[Floats]:
        """For each arm, its share observed, and how far the incidence may lie below and above."""
        population, represented = self.weighting.population, self.weighting.represented
        return [
            np.array([arm.observation.share.clip(1e-9), *arm.unknown(population, own)])
            for arm, own in zip(self.arms, represented, strict=True)
        ]

    @property
    def lost_to_censoring(self) -> Floats:
        """Arms × knots: the share of the target that could hardly have been followed so long."""
        return np.array([arm.observation.clipped for arm in self.arms])

    def between_knots(self, number: int, times: Floats) -> tuple[np.ndarray, Floats]:
        """Return the knot before each time, and how far the arm's curve has gone to the next.

        That goes by the arm's Aalen–Johansen curve, which without covariates is the curve itself.
        """
        start = np.searchsorted(self.knots, times, "right") - 1
        stop = np.minimum(start + 1, len(self.knots) - 1)
        here, before, after = (
            self.arms[number].causes.marginal_incidence(self.follow_up.moment_of(each))
            for each in (times, self.knots[start], self.knots[stop])
        )
        gone = np.divide(here - before, after - before, out=0 * here, where=after > before)
        return start, gone

    def interpolated(self, values: Floats, times: Floats) -> Floats:
        """Return arms × times from arms × knots, with NaN beyond an arm's follow-up."""
        places = [self.between_knots(number, times) for number in range(len(self.arms))]
        rows = [_interpolated(places, number, own) for number, own in enumerate(values)]
        return np.where(times > self.last_time[:, None], np.nan, rows)


def _averaged(quadrature: Floats, arm: int, values: Floats) -> Floats:
    return values @ quadrature[arm, :, None]


def _interpolated(places: Sequence[tuple[np.ndarray, Floats]], arm: int, values: Floats) -> Floats:
    start, gone = places[arm]
    before = values[..., start]
    if not gone.any():
        return before
    return before + gone * (values[..., start + (gone > 0)] - before)
