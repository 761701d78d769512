"""An outcome model for binary and heavily tied outcomes, which no shift of residuals can mimic.

At each threshold it is a logistic regression of 1(Y ≤ t) on one score per row.
"""

import numpy as np
from scipy.special import expit, log_expit, logit

from monoband.arrays import Flags, Floats
from monoband.estimators.adjustment.newton import maximize
from monoband.inference.units import Index

# The outcome is tied if one of its values has this share of the rows, and at least three.
TIED_SHARE = 0.05
# Rows are grouped by their score into this many bins, so the work does not grow with them.
BINS = 100
# Half of this times the squared slope, per SD of the score, keeps a separated fit finite.
RIDGE = 0.05


def is_tied(outcome: Floats) -> bool:
    most = int(np.unique(outcome, return_counts=True)[1].max())
    return most >= max(TIED_SHARE * len(outcome), 3)


class LogisticInScore:
    def __init__(
        self, score: Floats, y: Floats, weights: Floats, arm: Flags, thresholds: Floats
    ) -> None:
        own, mass = score[arm], weights[arm] / weights[arm].mean()
        centre = np.average(own, weights=mass)
        spread = np.sqrt(np.average((own - centre) ** 2, weights=mass))
        is_level = spread <= 1e-9 * np.abs(own).max()
        self.score = np.zeros(len(score)) if is_level else (score - centre) / spread
        own = self.score[arm]
        # Rounded, so that rows with one score share a bin whatever its last digits.
        edges = np.unique(np.quantile(own.round(6), np.arange(1, BINS) / BINS, method="lower"))
        _, bins = np.unique(np.searchsorted(edges, own.round(6)), return_inverse=True)
        tally = np.zeros((bins.max() + 1, len(thresholds) + 1))
        np.add.at(tally, (bins, np.searchsorted(thresholds, y[arm])), mass)
        below = np.cumsum(tally, axis=1)
        sizes, middles = below[:, -1], np.bincount(bins, mass * own) / below[:, -1]
        is_mixed = (y[arm].min() <= thresholds) & (thresholds < y[arm].max())
        self.intercepts = np.where(thresholds < y[arm].min(), -np.inf, np.inf)
        self.slopes = np.zeros(len(thresholds))
        self.intercepts[is_mixed], self.slopes[is_mixed] = _fit(
            middles, sizes, below[:, :-1][:, is_mixed]
        )

    def __call__(self, rows: Index) -> Floats:
        # NumPy's exponential is several times as fast as SciPy's logistic function.
        with np.errstate(over="ignore"):
            return 1 / (1 + np.exp(self.score[rows, None] * -self.slopes - self.intercepts))


def _fit(x: Floats, sizes: Floats, events: Floats) -> Floats:
    """Return the intercept and slope for each column of `events`."""
    powers, others = x ** np.arange(3)[:, None], sizes[:, None] - events

    def log_likelihood(fit: Floats) -> Floats:
        log_odds = powers[:2].T @ fit
        terms = sizes[:, None] * log_expit(log_odds) - others * log_odds
        return np.vstack([terms, -RIDGE / 2 * fit[1] ** 2])

    def newton_step(fit: Floats) -> Floats:
        chance = expit(powers[:2].T @ fit)
        level, slope = powers[:2] @ (events - sizes[:, None] * chance)
        slope -= RIDGE * fit[1]
        s0, s1, s2 = powers @ (sizes[:, None] * chance * (1 - chance))
        s0, s2 = s0 + 1e-12, s2 + RIDGE
        return np.array([s2 * level - s1 * slope, s0 * slope - s1 * level]) / (s0 * s2 - s1**2)

    intercepts = logit((events.sum(axis=0) / sizes.sum()).clip(1e-12, 1 - 1e-12))
    start = np.array([intercepts, 0 * intercepts])
    return maximize(log_likelihood, newton_step, start, "the outcome's logistic regression")
