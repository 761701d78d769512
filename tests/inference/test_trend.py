"""The test of a stated trend, on normal estimates whose covariance is known."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from monoband import FitError
from monoband.grids.grid import Axis, Grid
from monoband.inference.trend import check_trend, trend_test


def smooth(size, bandwidth):
    """The correlations of a kernel smoother, which are singular to within rounding."""
    return np.exp(-0.5 * (np.subtract.outer(np.arange(size), np.arange(size)) / bandwidth) ** 2)


def draws(mean, covariance, count):
    flat = np.random.default_rng(1).multivariate_normal(mean.ravel(), covariance, count)
    return flat.reshape(count, *mean.shape)


def p_values(samples, covariance, directions):
    return np.array([trend_test(each, covariance, directions).p_value for each in samples])


@pytest.mark.parametrize("increasing", [True, False])
def test_two_estimates_get_the_one_sided_t_test(increasing):
    samples = np.random.default_rng(1).normal([[0.5], [0]], size=(2, 8))
    expected = stats.ttest_ind(*samples, alternative="greater" if increasing else "less")
    covariance = np.diag(stats.sem(samples, axis=1) ** 2)
    test = trend_test(samples.mean(axis=1), covariance, [increasing], 14)
    assert test.p_value == pytest.approx(expected.pvalue)


@pytest.mark.parametrize(
    ("shape", "covariance", "directions"),
    [
        ((5,), np.diag([1, 9, 1, 0.1, 4]), [True]),
        ((30,), smooth(30, 5), [False]),
        ((4, 5), np.kron(smooth(4, 1), smooth(5, 2)), [True, False]),
        ((6, 3), np.kron(smooth(6, 2), np.eye(3)), [None, True]),
    ],
)
@pytest.mark.slow
def test_a_flat_truth_is_rejected_as_often_as_the_level(shape, covariance, directions):
    found = p_values(draws(np.zeros(shape), covariance, 1500), covariance, directions)
    for level in (0.01, 0.1):
        assert stats.binomtest((found <= level).sum(), 1500, level).pvalue > 0.001


@pytest.mark.parametrize("covariance", [np.eye(50), smooth(50, 5)])
def test_a_gentle_wrong_slope_is_found_nearly_as_often_as_by_its_own_test(covariance):
    x = np.linspace(-1, 1, 50)
    error = np.sqrt(x @ covariance @ x)
    samples = draws(-3 * error * x / (x @ x), covariance, 300)
    by_slope = stats.norm.cdf(samples @ x / error) <= 0.01
    assert (p_values(samples, covariance, [True]) <= 0.01).mean() > 0.9 * by_slope.mean()


def test_a_local_reversal_is_found_and_named_beside_holes():
    estimates = np.add.outer([0.0, 50], np.arange(40))
    grid = Grid((Axis("sex", pd.Index(["f", "m"]), None), Axis("age", pd.RangeIndex(20, 60))))
    estimates[:, [0, 7]] = np.nan
    covariance = np.diag(np.where(np.isnan(estimates), np.nan, 1).ravel())
    check_trend(grid, estimates, covariance)
    estimates[1, 26:] -= 10
    with pytest.raises(FitError, match=r"from age = 4[3-5] to age = 4[6-8], at sex = m"):
        check_trend(grid, estimates, covariance)


@pytest.mark.parametrize(
    "estimates", [[0, 0, 0], [0.1 + 0.2, 0.3, 0.3], [np.nan, 1, np.nan], [np.nan] * 3]
)
def test_rounding_and_holes_are_no_evidence(estimates):
    assert trend_test(np.array(estimates, float), np.zeros((3, 3)), [True]).p_value > 0.4


def test_the_origin_and_the_units_do_not_matter():
    estimates, covariance = np.array([1, 3, 0, -1.0]), smooth(4, 1)
    expected = trend_test(estimates, covariance, [True])
    moved = trend_test(5 + estimates / 1e6, covariance / 1e12, [True])
    assert moved.p_value == pytest.approx(expected.p_value, rel=0.05)
    assert moved.block == expected.block
