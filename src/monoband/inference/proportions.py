"""Limits for probabilities that are estimated as weighted shares of the rows.

An estimated standard error collapses where events are few. So, after Korn and Graubard (1998), each
estimate is taken as a binomial proportion of an effective number of rows.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import bdtrik, betaincinv, expit, logit, ndtr, ndtri, rel_entr

from monoband.arrays import Floats

# Both iterations below have converged by then.
ITERATIONS = 5
# As many as Agresti and Coull (1998) add. Among equal weights they change nothing.
FURTHER_EVENTS = 2
# They weigh at most so many times the average event, themselves included.
HEAVIEST = 4
# Beyond this size the beta quantile is slow to find.
LARGEST_SIZE = 1e9


def effective_sizes(shares: Floats, variance: Floats, event_weights: Floats) -> Floats:
    """Return how many independent rows would give each share its variance.

    Few events say little about a variance, so each share gets some more, of that weight. But if
    many events were all far lighter, as in a case-control sample, the further ones are lighter too.
    """
    binomial = shares.clip(0, 1) * (1 - shares.clip(0, 1))
    events = binomial**2 / variance.clip(1e-30)
    average = (binomial + FURTHER_EVENTS * event_weights) / (events + FURTHER_EVENTS)
    weights = np.minimum(event_weights, HEAVIEST * average)
    added = FURTHER_EVENTS * weights
    return (binomial + added + 1e-20) / (variance + added * weights + 1e-30)


def event_weight(weights: Floats) -> Floats:
    """Return the mean of the last axis's weights, each counting by what it adds to a variance.

    That is what a further event is taken to weigh, since the heavy rows may be the ones at risk.
    """
    return np.vecdot(np.abs(weights), weights**2) / np.vecdot(weights, weights)


def likelihood_limits(shares: Floats, sizes: Floats, critical: Floats) -> tuple[Floats, Floats]:
    """Return the probabilities at which the binomial deviance of each share is `critical`²."""
    shares, divergence = shares.clip(0, 1), critical**2 / (2 * sizes)
    return 1 - _upper_limit(1 - shares, divergence), _upper_limit(shares, divergence)


def binomial_limits(shares: Floats, sizes: Floats, critical: Floats) -> tuple[Floats, Floats]:
    """Return Clopper and Pearson's limits, at the level of a normal critical value."""
    sizes, shares = sizes.clip(max=LARGEST_SIZE), shares.clip(0, 1)

    def lower(events: Floats) -> Floats:
        # Few degrees of freedom can put the tail below 1e-80. SciPy may then give NaN for a
        # quantile that is next to 0.
        quantile = np.fmax(betaincinv(events, sizes - events + 1, ndtr(-critical)), 0)
        # A model's trace of an event must not rule out a probability of exactly 0.
        return np.where(events > 0.5, quantile, 0)

    return lower(sizes * shares), 1 - lower(sizes * (1 - shares))


def _upper_limit(shares: Floats, divergence: Floats) -> Floats:
    """Return the upper probability at that Kullback–Leibler divergence from each share.

    The divergence is convex in the log odds, so Newton's steps converge from Wilson's limit.
    """
    p, k = shares.clip(max=1 - 1e-9), 2 * divergence.clip(max=10)
    limit = (p + k / 2 + np.sqrt(k * (p * (1 - p) + k / 4))) / (1 + k)
    for _ in range(ITERATIONS):
        limit = limit.clip(max=1 - 1e-12)
        excess = rel_entr(p, limit) + rel_entr(1 - p, 1 - limit) - k / 2
        limit = expit(logit(limit) - excess / (limit - p))
    return limit


def least_share(probabilities: Floats, sizes: Floats, tail: Floats, midway: float) -> Floats:
    """Return the binomial share with the chance `tail` below it, or -1 if zero is likelier.

    It lies `midway` up the step from that count to the next.
    """
    is_bounded = (1 - probabilities) ** sizes < tail
    count = bdtrik(tail, np.where(is_bounded, sizes, np.nan), probabilities) + midway
    return np.where(is_bounded, count / sizes, -1)


def critical_value_of_cdfs(
    probabilities: Floats, neighbours: Sequence[Floats], level: float
) -> float:
    """Return the number of standard errors within which some distribution functions stay together.

    `probabilities` has a row for each function, with its values at the thresholds. For each axis of
    their grid, `neighbours` has each one's correlation with the one before, or 0. The cells count
    as so many independent ones as an excursion has chances to start (Aldous's clumping heuristic),
    with the correction of Siegmund and Yakir (2007) for a Brownian bridge seen at thresholds.
    """
    steps = np.sqrt(np.diff(logit(probabilities)).clip(0) / 4)
    correlations = np.reshape(neighbours, (-1, len(steps))).clip(0, 1)
    distances = np.where(correlations > 0, np.sqrt((1 - correlations) / (1 + correlations)), np.inf)
    critical = 3.0
    for _ in range(ITERATIONS):
        a = critical * steps
        onward = a * (2 * ndtr(a) - 1) / (a * ndtr(a) + np.exp(-a * a / 2) / np.sqrt(2 * np.pi))
        count = (2 * ndtr(critical * distances) - 1).prod(axis=0) @ (1 + onward.sum(axis=1))
        critical = float(ndtri((1 + level ** (1 / count)) / 2))
    return critical
