import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from monoband import plugin_bandwidth
from monoband.smoothing.local import invert_moments
from monoband.smoothing.polynomial import local_polynomial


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


@pytest.mark.parametrize("degree", range(4))
def test_local_polynomials_against_numpy_and_reproducing_polynomials(degree):
    (x, y), at = np.random.default_rng(3).random((2, 200)), np.linspace(0, 1, 11)
    fit = local_polynomial(x, y, at, 0.2, degree)
    for point, coefficients in zip(at, fit.coefficients, strict=True):
        root_kernel = np.sqrt(np.maximum(1 - ((x - point) / 0.2) ** 2, 0))
        assert_allclose(
            coefficients,
            np.polynomial.polynomial.polyfit(x - point, y, degree, w=root_kernel),
            rtol=1e-7,
        )
    polynomial = np.polynomial.Polynomial([1, -2, 3, -4][: degree + 1])
    assert_allclose(fit.smoother() @ polynomial(x), polynomial(at), atol=1e-10)
    assert_allclose(fit.smoother() @ y, fit.estimate)
    for power in (2, 3):
        expected = (fit.smoother() * (x - at[:, None]) ** power).sum(axis=1)
        assert_allclose(fit.applied_to_power(power), expected, atol=1e-12)


@pytest.mark.parametrize("terms", [1, 2, 6])
def test_inverse_moments_against_numpy_in_any_units(terms):
    designs = np.random.default_rng(4).normal(size=(3, 20, terms)) * 1e3 ** np.arange(terms)
    designs[2, :, 0] = 0 if terms == 1 else designs[2, :, -1]
    moments = designs.mT @ designs
    inverse = invert_moments(moments)
    assert_allclose(inverse[:2], np.linalg.inv(moments[:2]), rtol=1e-9)
    assert np.isnan(inverse[2]).all()
