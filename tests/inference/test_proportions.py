import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import binom, norm
from statsmodels.stats.proportion import proportion_confint

from monoband.inference.proportions import (
    binomial_limits,
    critical_value_of_cdfs,
    likelihood_limits,
)


@pytest.mark.parametrize("n", [10, 200, 100_000])
@pytest.mark.parametrize("critical", [1, 4])
def test_limits_are_where_the_binomial_deviance_reaches_its_critical_value(n, critical):
    events = np.array([0, 1, 3, n // 2, n - 1])
    lower, upper = likelihood_limits(events / n, np.array(n), np.array(critical))
    for counts, p in [(events, upper), (events[1:], lower[1:])]:
        deviance = 2 * (binom.logpmf(counts, n, counts / n) - binom.logpmf(counts, n, p))
        assert_allclose(deviance, critical**2, rtol=1e-3)


def test_binomial_limits_are_the_exact_ones():
    events = np.array([0, 1, 10, 500, 1000])
    limits = binomial_limits(events / 1000, np.array(1000), np.array(3.5))
    assert_allclose(limits, proportion_confint(events, 1000, 2 * norm.cdf(-3.5), "beta"))
    lower, upper = binomial_limits(np.array([1e-4, 1 - 1e-4]), np.array(1000), np.array(2))
    assert (lower[0], upper[1]) == (0, 1)


def test_binomial_limits_only_widen_however_far_the_tail():
    """Student's t with one degree of freedom gives critical values of 30 and more."""
    rng = np.random.default_rng(1)
    sizes, shares = rng.uniform(1, 60, 500), rng.random(500)
    lower, upper = binomial_limits(shares, sizes, np.arange(2.0, 45)[:, None])
    assert (np.diff(lower, axis=0) <= 1e-8).all()
    assert (np.diff(upper, axis=0) >= -1e-8).all()
    assert_allclose(upper[-1] - lower[-1], 1)


@pytest.mark.parametrize(
    ("points", "spacing", "thresholds"),
    [(1, 1, 1), (1, 1, 97), (25, 0.3, 97), (25, 1, 5), (8, 9, 30)],
)
def test_the_critical_value_against_simulated_brownian_bridges(points, spacing, thresholds):
    x, p = spacing * np.arange(points), np.arange(1, thresholds + 1) / (thresholds + 1)
    across = np.exp(-(np.subtract.outer(x, x) ** 2) / 2) + 1e-9 * np.eye(points)
    along = (np.minimum.outer(p, p) - np.outer(p, p)) / np.sqrt(np.outer(p * (1 - p), p * (1 - p)))
    normals = np.random.default_rng(1).standard_normal((4000, points, thresholds))
    field = np.linalg.cholesky(across) @ normals @ np.linalg.cholesky(along).T
    neighbours = [np.append(0, np.diag(across, 1))]
    critical = critical_value_of_cdfs(np.tile(p, (points, 1)), neighbours, 0.95)
    assert 0.94 < (np.abs(field).max(axis=(1, 2)) <= critical).mean() < 0.975
