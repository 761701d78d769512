import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from monoband import plugin_bandwidth
from monoband.smoothing.local import coefficients, epanechnikov, gaussian, smoother


def test_plugin_bandwidth_against_r_dpill(fixtures):
    data = pd.read_csv(fixtures / "dpill_data.csv").groupby("id")
    answers = pd.read_csv(fixtures / "dpill.csv").dropna(subset="bandwidth")
    assert len(answers) > 100
    for case in answers.itertuples():
        x, y = data.get_group(case.id)[["x", "y"]].to_numpy().T
        response = y if np.isnan(case.threshold) else y <= case.threshold
        assert plugin_bandwidth(x, response) == pytest.approx(case.bandwidth, rel=1e-8)


def test_plugin_bandwidth_ignores_row_order_origin_and_units():
    rng = np.random.default_rng(1)
    x = rng.random(300).round(2)
    y = np.sin(6 * x) + rng.normal(0, 0.3, 300)
    moved = plugin_bandwidth(1e6 + 50 * x[::-1], 1e3 + 1e-3 * y[::-1])
    assert moved == pytest.approx(50 * plugin_bandwidth(x, y), rel=1e-6)


@pytest.mark.parametrize("response", [np.zeros_like, lambda x: x > 0.5, lambda x: x**2])
def test_plugin_bandwidth_says_when_there_is_none(response):
    x = np.random.default_rng(2).random(200)
    with pytest.raises(ValueError, match="constant, separated by x or free of noise"):
        plugin_bandwidth(x, response(x))


@pytest.mark.parametrize("kernel", [gaussian, epanechnikov])
@pytest.mark.parametrize("degree", range(4))
def test_a_smoother_reproduces_polynomials_of_its_degree(kernel, degree):
    x, at = np.random.default_rng(3).random(200), np.linspace(0, 1, 11)
    polynomial = np.polynomial.Polynomial([1, -2, 3, -4][: degree + 1])
    assert_allclose(
        smoother(x, at, 0.2, degree, kernel) @ polynomial(x), polynomial(at), atol=1e-10
    )
    if degree:
        slopes = coefficients(x, polynomial(x), at, 0.2, degree, kernel)[:, 1]
        assert_allclose(slopes, polynomial.deriv()(at), atol=1e-9)
