import numpy as np
import pandas as pd
import pytest
from numpy import nan
from numpy.testing import assert_allclose, assert_array_equal
from oracles import best_upper_sum, exact_projection, is_monotone, qp_projection

from monoband import project
from monoband.limits import MAX_WEIGHT_RATIO

TINY = [(7,), (2, 4), (4, 2), (3, 3), (2, 2, 2), (2, 1, 2, 2)]
LARGER = [(60,), (2, 80), (80, 2), (18, 25), (6, 7, 8), (4, 3, 5, 4), (2,) * 8]


def trend(shape):
    return sum(np.indices(shape)) / sum(shape)


@pytest.mark.parametrize(
    ("values", "options", "expected"),
    [
        ([5, 6, 0, 1, 2], {}, [2.8] * 5),
        ([[2, 0], [0, 3]], {}, [[2 / 3, 2 / 3], [2 / 3, 3]]),
        ([[1, 2, 3], [4, 5, 6]], {}, [[1, 2, 3], [4, 5, 6]]),
        ([[3, 1, 2]], {}, [[2, 2, 2]]),
        ([5, 9, 1], {"weights": [1, 0, 1]}, [3, 3, 3]),
        ([[3, 1], [2, 4]], {"weights": [[0, 1], [1, 1]]}, [[1, 1], [2, 4]]),
        ([0, 2, 1, 5], {"weights": [1, 0, 0, 1]}, [0, 1.5, 1.5, 5]),
        ([[2, nan], [nan, 1]], {"nan_policy": "omit"}, [[1.5, nan], [nan, 1.5]]),
        (np.ma.array([3, 9, 1], mask=[0, 1, 0]), {"nan_policy": "omit"}, [2, nan, 2]),
        ([3, nan, 1], {"nan_policy": "omit", "weights": [3, nan, 1]}, [2.5, nan, 2.5]),
        ([1.4, 0.2], {"bounds": (0, 1)}, [0.8, 0.8]),
        ([-1, 3], {"bounds": (0, None)}, [0, 3]),
        ([1, 3, 0], {"increasing": False}, [2, 2, 0]),
        ([[3, 1], [0, 1]], {"increasing": [None, True]}, [[2, 2], [0, 1]]),
        (
            [[nan, nan], [1, 0]],
            {"increasing": [None, True], "nan_policy": "omit"},
            [[nan, nan], [0.5, 0.5]],
        ),
        ([4], {}, [4]),
        (
            [[[2, 4], [3, 6]], [[5, 0], [1, 1e20]]],
            {},
            [[[2, 2.6], [2.6, 6]], [[2.6, 2.6], [2.6, 1e20]]],
        ),
        ([3e-250, 1e-250, 1e308], {}, [2e-250, 2e-250, 1e308]),
        ([1.7e308, 1.5e308, -1.7e308], {}, [0.5e308] * 3),
        (
            pd.DataFrame([[3, None], [1, 2]], dtype="Int64"),
            {"nan_policy": "omit"},
            [[2, nan], [2, 2]],
        ),
    ],
)
def test_known_answers(values, options, expected):
    assert_allclose(project(values, **options), expected, rtol=1e-15)


@pytest.mark.parametrize(
    ("values", "options", "cause"),
    [
        ([3, nan, 1], {}, r"NaN or masked at \[1\]"),
        (np.ma.array([3, 9, 1], mask=[0, 1, 0]), {}, "masked"),
        ([3, np.inf], {"nan_policy": "omit"}, "infinite"),
        ([nan, nan], {"nan_policy": "omit"}, "every cell"),
        ([], {}, "empty"),
        (3, {}, "single number"),
        (["1", "2"], {}, "real numbers"),
        ([1j, 2], {}, "real numbers"),
        ([[1, 2], [3]], {}, "rectangular"),
        ([1, 2], {"weights": [1, -1]}, "negative"),
        ([1, 2], {"weights": [1, nan]}, "NaN"),
        ([1, 2], {"weights": [0, 0]}, "all zero"),
        ([1, 2], {"weights": [1]}, "shape"),
        ([1, 2], {"weights": [1, 1e16]}, "too wide a range"),
        ([1, 2], {"increasing": "decreasing"}, "True, False or None"),
        ([1, 2], {"increasing": -1}, "True, False or None"),
        ([1, 2], {"increasing": [True, True]}, "2 entries for 1 axes"),
        ([1, 2], {"bounds": (1, 0)}, "bounds"),
        ([1, 2], {"nan_policy": "drop"}, "nan_policy"),
        (np.broadcast_to(0.0, (5000, 5000)), {}, "limit"),
    ],
)
def test_bad_input_names_its_cause(values, options, cause):
    with pytest.raises(ValueError, match=cause):
        project(values, **options)


@pytest.mark.parametrize("shape", TINY)
def test_against_rational_arithmetic_with_ties_and_zero_weights(shape):
    rng = np.random.default_rng(1)
    for _ in range(25):
        values, weights = rng.integers(4, size=(2, *shape)).astype(float)
        weights.flat[rng.integers(weights.size)] = 1
        fit = project(values, weights=weights)
        assert is_monotone(fit)
        assert_allclose(
            fit[weights > 0], exact_projection(values, weights)[weights > 0], atol=1e-14
        )


@pytest.mark.parametrize("shape", TINY)
def test_against_rational_arithmetic_at_the_widest_weights(shape):
    rng = np.random.default_rng(2)
    for _ in range(25):
        values, weights = rng.normal(size=shape), rng.choice([1, 1e5, MAX_WEIGHT_RATIO], shape)
        assert_allclose(
            project(values, weights=weights), exact_projection(values, weights), rtol=0, atol=1e-10
        )


@pytest.mark.parametrize("shape", LARGER)
@pytest.mark.parametrize("noise", [0.01, 0.3])
@pytest.mark.parametrize("weighted", [False, True])
def test_against_a_quadratic_programme(shape, noise, weighted):
    rng = np.random.default_rng(3)
    values = trend(shape) + rng.normal(0, noise, shape)
    weights = rng.uniform(0.1, 10, shape) if weighted else np.ones(shape)
    fit = project(values, weights=weights if weighted else None)
    assert is_monotone(fit)
    assert_allclose(fit, qp_projection(values, weights), rtol=0, atol=1e-10)


def test_against_r_biviso(fixtures):
    value, weight, fit = pd.read_csv(fixtures / "biviso.csv").to_numpy().T.reshape(3, 9, 12)
    assert_allclose(project(value, weights=weight), fit, rtol=0, atol=1e-10)


def test_slabs_of_tied_rows_stay_exactly_monotone():
    rng = np.random.default_rng(4)
    for _ in range(50):
        row = rng.normal(size=40)
        values = row + (rng.random((30, 40)) < 0.002) * rng.normal(size=(30, 40))
        fit = project(values)
        assert is_monotone(fit)
        assert_allclose(fit, project(values, weights=np.ones(values.shape)), atol=1e-13)


@pytest.mark.parametrize("shape", [(40,), (9, 11), (4, 5, 6)])
@pytest.mark.parametrize(
    ("offset", "scale"), [(0, 1e-12), (0, 1e-300), (0, 1e306), (1e9, 1), (-1e12, 1)]
)
def test_scale_and_offset_cost_no_digits(shape, offset, scale):
    values = np.random.default_rng(5).integers(-100, 100, shape) / 4
    expected = offset + scale * project(values)
    assert_allclose(project(offset + scale * values), expected, rtol=2e-16, atol=1e-13 * scale)


@pytest.mark.parametrize("shape", [(30,), (8, 9), (4, 5, 3)])
def test_order_preserving_idempotent_and_leaves_its_input_alone(shape):
    rng = np.random.default_rng(6)
    values, weights = rng.normal(size=shape), rng.integers(3, size=shape) * 1.0
    values.flags.writeable = weights.flags.writeable = False
    fit = project(values, weights=weights)
    assert_array_equal(project(fit, weights=weights), fit)
    assert (project(values + rng.random(shape), weights=weights) >= fit).all()


def test_directions_and_free_axes_in_four_dimensions():
    values = np.random.default_rng(7).normal(size=(4, 2, 5, 3))
    fit = project(values, increasing=[False, None, True, False])
    for free in range(2):
        flipped = values[::-1, free, :, ::-1]
        assert_allclose(
            fit[::-1, free, :, ::-1], qp_projection(flipped, np.ones(flipped.shape)), atol=1e-10
        )


def test_a_long_chain_of_splits_does_not_recurse():
    values = 1.01 ** np.arange(3000.0).reshape(2, -1)
    values[:, [0, 1]] = values[::-1, [1, 0]]
    assert is_monotone(project(values, weights=np.ones(values.shape)))


@pytest.mark.parametrize(
    "shape", [(2, 2, 700), (300, 3, 3), (2, 250, 2, 2), (2, 35, 35), (1500, 2)]
)
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.slow
def test_long_grids_meet_the_conditions_for_optimality(shape, weighted):
    """Waves out of step from line to line send excess far along the grid and across it."""
    rng = np.random.default_rng(8)
    position = sum(index / n for index, n in zip(np.indices(shape), shape, strict=True))
    phase = rng.uniform(0, 6, [1 if n == max(shape) else n for n in shape])
    for values in [np.sin(7 * position), np.sin(9 * position + phase), position % 0.4]:
        weights = rng.integers(5, size=shape) * 1.0 if weighted else np.ones(shape)
        fit = project(values, weights=weights)
        residuals = weights * (values - fit)
        _, level = np.unique(fit.ravel(), return_inverse=True)
        assert is_monotone(fit)
        assert_allclose(np.bincount(level, residuals.ravel()), 0, atol=1e-10)
        assert best_upper_sum(residuals) < 1e-10


@pytest.mark.slow
def test_ten_axes_whose_values_depend_on_two():
    matrix = np.random.default_rng(9).normal(size=(5, 4))
    spread = np.broadcast_to(matrix, (2,) * 8 + matrix.shape)
    expected = np.broadcast_to(exact_projection(matrix, np.ones(matrix.shape)), spread.shape)
    assert_allclose(project(spread), expected, rtol=0, atol=1e-14)


@pytest.mark.parametrize("shape", [(6,), (3, 3), (2, 3, 2)])
@pytest.mark.parametrize("weighted", [False, True])
def test_slices_along_an_unordered_axis_are_fitted_each_on_its_own(shape, weighted):
    rng = np.random.default_rng(10)
    slices = np.array([rng.random(shape) * 10.0**power for power in (200, 0, -200, 0, 0)])
    slices[3] = 1 + np.arange(slices[3].size).reshape(shape) // 2 * 2.0**-52
    weights = rng.integers(3, size=slices.shape) * 1.0 if weighted else np.ones(slices.shape)
    if weighted:
        weights[4] = 0
    fit = project(
        np.moveaxis(slices, 0, 1),
        weights=np.moveaxis(weights, 0, 1) if weighted else None,
        increasing=[True, None] + [True] * (len(shape) - 1),
    )
    fit = np.moveaxis(fit, 1, 0)
    assert_array_equal(fit[3], slices[3])
    weights[4] = 1  # cells of no weight are projected among themselves
    for values, masses, fitted in zip(slices, weights, fit, strict=True):
        expected = exact_projection(values, masses)
        assert_allclose(fitted[masses > 0], expected[masses > 0], rtol=1e-14)


def test_labelled_weights_are_matched_by_label():
    values, weights = pd.Series([3, 1], ["a", "b"]), pd.Series([1, 3], ["b", "a"])
    assert_allclose(project(values, weights=weights), [2.5, 2.5])
    table = pd.DataFrame([[3, 1]], columns=["a", "b"])
    assert_allclose(project(table, weights=weights.to_frame().T), [[2.5, 2.5]])
    with pytest.raises(ValueError, match="different labels"):
        project(values, weights=weights.reset_index(drop=True))
