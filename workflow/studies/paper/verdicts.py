"""Judging a claim by figures that carry Monte Carlo error."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from scipy.special import ndtri

from monoband.simulation.summaries import Estimate

SIGNIFICANCE = 0.05
CONFIRMED, CONSISTENT, DIFFERS, UNTESTED = "confirmed", "consistent", "differs", "not tested"


class Evidence(NamedTuple):
    """One of our figures, and the range in which the claim puts it."""

    label: str
    figure: Estimate
    low: float = -math.inf
    high: float = math.inf
    paper_error: float = 0.0  # the Monte Carlo error behind the paper's own statement
    digits: int = 1

    def verdict(self, comparisons: int) -> str:
        value, error = self.figure
        margin = ndtri(1 - SIGNIFICANCE / 2 / comparisons) * math.hypot(error, self.paper_error)
        if math.isnan(value + margin):
            return UNTESTED
        if value + margin < self.low or value - margin > self.high:
            return DIFFERS
        inside = self.low <= value - margin and value + margin <= self.high
        return CONFIRMED if inside else CONSISTENT


class Claim(NamedTuple):
    statement: str  # in our words
    rule: str
    evidence: Sequence[Evidence]
    context: str = ""

    def verdicts(self) -> list[str]:
        return [each.verdict(len(self.evidence)) for each in self.evidence]

    def verdict(self) -> str:
        """The least favourable over its figures."""
        found = self.verdicts()
        return next(
            (each for each in (DIFFERS, UNTESTED, CONSISTENT, CONFIRMED) if each in found), UNTESTED
        )
