"""The part of a Cox model's error that the correction leaves in the curve, by the delta method.

The correction cancels that error only as far as the weighted risk set resembles the event-free part
of the population. If some kinds of row enter only later, no calibration can make it do so.
"""

from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats, Integers
from monoband.estimators.survival.entry import RiskSets
from monoband.estimators.survival.followup import EVENT
from monoband.inference.influence import BLOCK_ENTRIES
from monoband.progress import batches

# Below this chance of survival, a row's later incidence is lost in rounding.
LEAST_SURVIVAL = 1e-12


class ModelError(NamedTuple):
    """The derivatives of an arm's curve in one Cox model. They change no estimate."""

    risk_sets: RiskSets
    ending: int
    mass: Floats  # the sampling weights of the arm's rows, and zero for the others
    by_event: Floats  # spans × knots: the effect of one more event, through the baseline
    by_coefficient: Floats  # terms × knots
    expected_by: Floats  # spans × knots: the effect of a unit risk's expected events up to there

    @classmethod
    def of(cls, risk_sets: RiskSets, ending: int, mass: Floats) -> "ModelError":
        causes, hazard = risk_sets.causes, risk_sets.causes.hazards[ending]
        since, ends = risk_sets.follow_up.spans(risk_sets.knots)
        steps = (hazard.breslow_by(ends) - hazard.breslow_by(since)).clip(1e-100)
        totals, at_all_times = np.zeros((2, len(ends)))
        by_baseline = np.zeros((len(ends), len(ends)))
        sums, by_coefficient = np.zeros((2, hazard.terms.shape[1], len(ends)))
        for rows in batches(len(mass), BLOCK_ENTRIES // len(ends), "Cox model's error"):
            risk, terms = hazard.risk[rows, None], hazard.terms[rows]
            surviving, incidence = causes.curves(rows, since, ends)
            # A chance of the event levels off at 1, so the tangent would overstate a huge risk.
            shortfall = -np.expm1(-risk * steps) / steps * risk_sets.shortfall(rows)
            # An event in span k moves the incidence at t by [ending is EVENT] - (F_t - F_k) / S_k.
            # That splits into a part that is free of t, and a multiple of F_t.
            multiple = -shortfall / surviving.clip(LEAST_SURVIVAL)
            free = shortfall * (ending == EVENT) - multiple * incidence
            by_baseline += multiple.T @ incidence
            at_all_times += free.sum(axis=0)
            by_risk = np.cumsum(free * steps, 1) + np.cumsum(multiple * steps, 1) * incidence
            by_coefficient += terms.T @ by_risk
            present = mass[rows, None] * risk * risk_sets.is_at_risk(rows)
            totals += present.sum(axis=0)
            sums += terms.T @ present
        by_baseline += at_all_times[:, None]
        by_event = np.triu(by_baseline) / np.where(totals > 0, totals, np.inf)[:, None]
        # As a coefficient rises, the baseline falls by the risk set's mean of that term.
        by_coefficient -= (sums * steps) @ by_event
        expected_by = np.cumsum(steps[:, None] * by_event, axis=0)
        return cls(risk_sets, ending, mass, by_event, by_coefficient, expected_by)

    def residuals(self, rows: Integers) -> Floats:
        """Return rows × knots: the influence of some of the arm's rows, over their weights."""
        follow_up, hazard = self.risk_sets.follow_up, self.risk_sets.causes.hazards[self.ending]
        ends, weights = follow_up.moment_of(self.risk_sets.knots), self.risk_sets.weights[rows]
        at_knots = hazard.breslow_by(ends)

        def span_of(moments: Integers) -> Integers:
            return np.minimum(np.searchsorted(ends, moments), len(ends) - 1)

        def expected(moments: Integers) -> Floats:
            span = span_of(moments)
            to_come = (at_knots[span] - hazard.breslow_by(moments)).clip(0)
            return self.expected_by[span] - to_come[:, None] * self.by_event[span]

        entries, exits = follow_up.entry_moments[rows], follow_up.moments[rows]
        had_it = (follow_up.endings[rows] == self.ending) & (exits <= ends[-1])
        martingale = had_it[:, None] * self.by_event[span_of(exits)]
        martingale -= hazard.risk[rows, None] * (expected(exits) - expected(entries))
        influence = self.mass[rows, None] * martingale + hazard.dfbeta[rows] @ self.by_coefficient
        return influence / np.where(weights > 0, weights, np.inf)[:, None]
