"""Under delayed entry, the weights that make each risk set stand for all who are event-free.

Who is at risk depends on entry, on survival until then and on censoring. So the weights are not
modelled but calibrated (Deville and Särndal, 1992), one span after another.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.estimators.survival.followup import CENSORING, FollowUp, just_after
from monoband.estimators.survival.hazards import Causes
from monoband.inference.proportions import event_weight
from monoband.inference.units import Index

# The calibration is shrunk as if by so many further rows, which keeps a thin risk set's in bounds.
RIDGE = 8
# This share of each score's tails is pulled in, so that a few rows cannot decide the weights.
WINSORIZED = 0.01


class Calibration(NamedTuple):
    """1 / G(u | W) is linear in a few scores, with coefficients for each span."""

    scores: Floats  # rows × scores, of which the first is 1
    coefficients: Floats  # scores × spans
    share: Floats  # by span, what is left of the arm's effective size
    extrapolated: Floats  # by knot, the share of the events so far that no one at risk was like

    def inverse(self, rows: Index) -> Floats:
        return self.scores[rows] @ self.coefficients

    def represented(self, rows: Integers) -> Floats:
        return np.ones((len(rows), 1))

    @property
    def is_clipped(self) -> Flags:
        return np.zeros(len(self.scores), bool)

    @property
    def clipped(self) -> Floats:
        return np.zeros(len(self.share))


def calibration_scores(
    causes: Causes, censoring_risk: Floats, entries: Floats, basis: Floats, arm: Flags
) -> Floats:
    """Return an intercept, and standardized summaries of what bears on being at risk."""
    risks = [each.risk for each in causes.hazards]
    predicted_entry = basis @ np.linalg.lstsq(basis[arm], entries[arm])[0]
    scores = np.column_stack([*risks, *np.log([*risks, censoring_risk]), predicted_entry])
    scores = scores.clip(*np.quantile(scores, [WINSORIZED, 1 - WINSORIZED], axis=0))
    varying = scores[:, scores.std(axis=0) > 1e-9 * np.abs(scores).max(axis=0)]
    standardized = (varying - varying.mean(axis=0)) / varying.std(axis=0)
    return np.column_stack([np.ones(len(scores)), standardized])


@dataclass(frozen=True, eq=False)
class RiskSets:
    """An arm's risk sets at the middles of the spans."""

    follow_up: FollowUp
    causes: Causes
    scores: Floats
    knots: Floats
    middles: Floats
    population: Floats
    weights: Floats

    @cached_property
    def calibration(self) -> Calibration:
        """The weights that give each risk set the event-free population's totals of the scores.

        Those totals are one-step estimates too, from the weights of the earlier spans. The Cox
        models' own would pass their errors on to the weights.
        """
        follow_up, knots, own = self.follow_up, self.knots, np.flatnonzero(self.weights)
        scores, weights, (since, ends) = self.scores[own], self.weights[own], follow_up.spans(knots)
        is_censored = follow_up.endings[own] == CENSORING
        event_spans = np.where(is_censored, -1, ends.searchsorted(follow_up.moments[own]))
        middles = np.maximum(self._before_middles, since)
        coefficients = np.empty((len(knots), scores.shape[1]))
        event_weights, expected, unseen = np.empty((3, len(knots)))
        event_free, predicted_entry = self.population.copy(), self.scores[:, -1].round(6)
        for span in range(len(knots)):
            to_middle, lasting = (
                self.causes.lasting(slice(None), since[span], each[span])[:, 0]
                for each in (middles, ends)
            )
            is_at_risk = self.is_at_risk(own, slice(span, span + 1))[:, 0]
            totals = (event_free * to_middle) @ self.scores
            coefficients[span] = _calibrated(scores[is_at_risk], weights[is_at_risk], totals)
            calibrated = weights * (scores @ coefficients[span])
            event_weights[span] = event_weight(np.append(calibrated[is_at_risk], 1e-50))

            failing = event_free * (1 - lasting)
            is_unseen = _is_outside(predicted_entry, predicted_entry[own[is_at_risk]])
            expected[span], unseen[span] = failing.sum(), failing @ is_unseen

            martingale = (event_spans == span) - is_at_risk * (1 - lasting[own])
            event_free -= failing
            event_free[own] -= calibrated * martingale
        # A further event may fall in an earlier and thinner risk set, which all later times feel.
        so_far = np.cumsum(np.diff(knots) * event_weights[1:]) / (knots[1:] - knots[0])
        event_weights[1:] = np.maximum(event_weights[1:], so_far)
        share = event_weight(weights / weights.sum()) / event_weights
        extrapolated = np.cumsum(unseen) / np.cumsum(expected).clip(1e-300)
        return Calibration(self.scores, coefficients.T, share, extrapolated)

    def is_at_risk(self, rows: Index, spans: slice = slice(None)) -> Flags:
        times = np.maximum(self.middles[spans], just_after(self.follow_up.start))
        entries, exits = self.follow_up.entries[rows, None], self.follow_up.exits[rows, None]
        return (entries < times) & (times <= exits)

    def shortfall(self, rows: slice) -> Floats:
        """Return rows × spans: each row's share of the event-free, less its weight if at risk."""
        event_free = self.causes.lasting(rows, np.array([-1]), self._before_middles)
        present = self.weights[rows, None] * self.is_at_risk(rows)
        return self.population[rows, None] * event_free - present * self.calibration.inverse(rows)

    @cached_property
    def _before_middles(self) -> Integers:
        return self.follow_up.moment_of(np.nextafter(self.middles, -np.inf))


def _is_outside(values: Floats, sample: Floats) -> Flags:
    """Return which values lie outside the range of the sample, which may be empty."""
    return (values < sample.min(initial=np.inf)) | (values > sample.max(initial=-np.inf))


def _calibrated(scores: Floats, weights: Floats, totals: Floats) -> Floats:
    """Return the coefficients of the factors with which these weights give those totals."""
    if not len(weights):
        return np.eye(len(totals))[0]
    ridge = RIDGE * (weights @ weights) / weights.sum() * (np.arange(len(totals)) > 0)
    return np.linalg.solve(scores.T * weights @ scores + np.diag(ridge), totals)
