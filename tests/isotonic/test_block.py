from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import isotonic_regression

from monoband import correct, project


def by_definition(values, weights):
    """In exact arithmetic, over every box that holds each cell."""

    def average(first, last):
        box = tuple(slice(a, b + 1) for a, b in zip(first, last, strict=True))
        known = ~np.isnan(values[box])
        masses = [*map(Fraction, weights[box][known])]
        return np.dot(masses, [*map(Fraction, values[box][known])]) / sum(masses)

    result = np.full(values.shape, np.nan)
    for cell in zip(*np.nonzero(~np.isnan(values)), strict=True):
        firsts = list(product(*(range(at + 1) for at in cell)))
        lasts = list(product(*(range(at, n) for at, n in zip(cell, values.shape, strict=True))))
        averages = np.array([[average(first, last) for last in lasts] for first in firsts])
        result[cell] = (averages.min(axis=1).max() + averages.max(axis=0).min()) / 2
    return result


@pytest.mark.parametrize("shape", [(7,), (4, 5), (2, 6), (3, 2, 3), (2, 2, 2, 2)])
@pytest.mark.parametrize("holes", [0, 0.3])
def test_against_the_definition(shape, holes):
    rng = np.random.default_rng(1)
    for _ in range(3):
        values = np.where(rng.random(shape) < holes, np.nan, rng.normal(size=shape))
        weights = rng.uniform(0.1, 3, shape)
        fit = correct(values, weights=weights, method="block", nan_policy="omit")
        assert_allclose(fit.estimate, by_definition(values, weights), atol=1e-14)
        assert not any(correct(fit.estimate, nan_policy="omit").summary().violations.values())


def test_it_is_the_projection_on_a_line_and_not_in_a_plane():
    values = np.random.default_rng(2).normal(size=(6, 7))
    lines = correct(values, increasing=[None, True], method="block").estimate
    assert_allclose(lines, [isotonic_regression(line).x for line in values])
    assert np.abs(correct(values, method="block").estimate - project(values)).max() > 0.01


def test_huge_weights_and_values():
    fit = correct([[8e307, 6e307], [7e307, 5e307]], weights=np.full((2, 2), 1e308), method="block")
    assert_allclose(fit.estimate, 6.5e307)


def test_directions_slices_bounds_and_bands():
    values = np.random.default_rng(3).normal(size=(2, 4, 3))
    options = {"increasing": [None, False, True], "bounds": (-0.2, 9), "method": "block"}
    fit = correct(values, values - 1, values + 1, **options)
    expected = [by_definition(each[::-1], np.ones((4, 3)))[::-1] for each in values]
    assert_allclose(fit.estimate, np.clip(expected, -0.2, 9))
    assert_allclose(fit.upper, np.add(expected, 1))
    assert_array_equal(correct(fit.estimate, **options).estimate, fit.estimate)


@pytest.mark.parametrize(
    ("shape", "options", "cause"),
    [
        ((200, 200), {}, "at most 30,000 cells"),
        ((100, 100, 100), {"increasing": [None, True, True]}, "as much work as 100,000"),
        ((2, 2), {"weights": [[1, 0], [1, 1]]}, "positive weights"),
    ],
)
def test_what_is_refused(shape, options, cause):
    with pytest.raises(ValueError, match=cause):
        correct(np.ones(shape), method="block", **options)
