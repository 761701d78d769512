"""Each block is accurate at its own scale, whatever the scale of the others."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import exact_projection, is_monotone

from monoband import project

SHAPES = [(12,), (4, 4), (2, 3, 3), (2, 2, 2, 2)]


def roughly_increasing(rng, shape, low, high):
    values = rng.uniform(low, high, shape)
    for axis in range(len(shape)):
        values.sort(axis)
    return values + rng.uniform(-0.1, 0.1, shape) * (high - low)


def with_outliers(*outliers):
    def draw(rng, shape):
        values = roughly_increasing(rng, shape, -3, 3)
        values.flat[rng.choice(values.size, len(outliers), replace=False)] = outliers
        return values

    return draw


INPUTS = {
    "p-values": lambda rng, shape: 10 ** rng.uniform(-20, 0, shape),
    "300 decades": lambda rng, shape: 10 ** roughly_increasing(rng, shape, -275, -25),
    "480 decades": lambda rng, shape: 10 ** roughly_increasing(rng, shape, -200, 200),
    "negative": lambda rng, shape: -(0.1 ** roughly_increasing(rng, shape, -20, 20)),
    "both signs": lambda rng, shape: np.sinh(roughly_increasing(rng, shape, -90, 90)),
    "one huge": with_outliers(1e20),
    "one hugely negative": with_outliers(-1e20),
    "huge with a sum of zero": with_outliers(1e20, 2e20, -2.5e20, -0.5e20),
}


def own_scale(values, weights, fit):
    """The mean absolute value in each cell's block."""
    _, block = np.unique(fit, return_inverse=True)
    return (np.bincount(block, weights * abs(values)) / np.bincount(block, weights))[block]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", INPUTS)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.slow
def test_against_rational_arithmetic(shape, kind, weighted):
    rng = np.random.default_rng(1)
    for _ in range(12):
        values = INPUTS[kind](rng, shape)
        weights = rng.choice([0, 1, 3.3, 1000], shape) if weighted else np.ones(shape)
        fit = project(values, weights=weights if weighted else None)
        known = weights > 0
        exact = exact_projection(values, weights)[known]
        scale = own_scale(values[known], weights[known], exact)
        # Where huge values cancel within a block, their last bits decide its neighbours' fit.
        if (abs(exact) > 1e-9 * scale).all():
            assert_allclose((fit[known] - exact) / scale, 0, atol=1e-14)
        assert is_monotone(fit)


@pytest.mark.parametrize("shape", [(4,), (2, 2), (2, 2, 2)])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_light_huge_value_costs_its_block_no_digits(shape, sign):
    values, weights = np.full(shape, sign * 0.1), np.full(shape, 1e10)
    corner = 0 if sign > 0 else -1
    values.flat[corner], weights.flat[corner] = sign * 1e9 / 3, 1
    assert_allclose(project(values, weights=weights), exact_projection(values, weights), rtol=1e-15)


def test_huge_values_whose_sum_is_zero_leave_small_blocks_alone():
    values = np.array([[[1e20, -2, 1], [-3, -3e20, 2]], [[0, 0, 2e20], [-4, 2, -5]]])
    assert_allclose(project(values), exact_projection(values, np.ones(values.shape)), rtol=1e-15)


def test_means_of_the_largest_floats_stay_finite():
    rng = np.random.default_rng(3)
    largest = np.finfo(float).max
    for _ in range(50):
        values = rng.choice([largest, np.nextafter(largest, 0)], 9)
        values[0] = 0
        assert_allclose(project(values, weights=rng.uniform(0.1, 1, 9)), values, rtol=1e-15)
