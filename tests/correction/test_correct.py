import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy import nan
from numpy.testing import assert_allclose, assert_array_equal
from oracles import is_monotone
from sklearn.isotonic import IsotonicRegression

from monoband import correct

METHODS = ["projection", "rearrangement", "envelope"]


@pytest.fixture
def long_table():
    return pd.DataFrame(
        {
            "dose": [20, 10, 10, 20],
            "age": ["40-79", "120+", "40-79", "120+"],
            "risk": [1.0, 2, 3, 4],
        },
        index=list("abcd"),
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shape", [(20,), (6, 7), (3, 4, 5)])
@pytest.mark.slow
def test_no_method_loses_accuracy_or_coverage(method, shape):
    rng = np.random.default_rng(1)
    truth = sum(np.indices(shape)) / 10
    estimate = truth + rng.normal(size=shape)
    margin = np.abs(estimate - truth) + rng.random(shape)
    result = correct(estimate, estimate - margin, estimate + margin, method=method)
    assert all(map(is_monotone, result.after))
    assert np.abs(result.estimate - truth).max() <= np.abs(estimate - truth).max()
    assert ((result.lower <= truth) & (truth <= result.upper)).all()
    keeps_mean_width = np.isclose((result.upper - result.lower).mean(), 2 * margin.mean())
    assert keeps_mean_width == (method != "envelope")


def test_rivals_by_hand():
    values = [
        [4, 1],
        [2, 3],
    ]  # sorting rows first gives [[1, 3], [2, 4]]; columns, [[1, 2], [3, 4]]
    assert_allclose(correct(values, method="rearrangement").estimate, [[1, 2.5], [2.5, 4]])
    assert_allclose(correct(values, method="envelope").estimate, [[2.5, 2.5], [3, 3.5]])
    falling = correct([1, nan, 3, 0], increasing=False, method="envelope", nan_policy="omit")
    assert_allclose(falling.estimate, [2, nan, 2, 0])


def test_every_form_of_a_table_gives_one_answer_with_its_own_labels(long_table):
    by_name = correct("risk", data=long_table, grid=["dose", "age"])
    pd.testing.assert_series_equal(by_name.estimate, pd.Series([2.0, 2, 2, 4], list("abcd")))
    wide = long_table.pivot(index="dose", columns="age", values="risk")  # alphabetical columns
    stacked = long_table.set_index(["dose", "age"])["risk"]
    by_columns = correct(long_table["risk"], grid=long_table[["dose", "age"]])
    by_array = correct(wide.to_numpy(), grid={"dose": wide.index, "age": wide.columns})
    for other in (correct(wide), correct(stacked), by_columns, by_array):
        pd.testing.assert_frame_equal(other.to_frame(), by_name.to_frame())
    assert correct(wide).estimate.columns.equals(wide.columns)
    assert list(by_name.to_frame()) == [
        "dose", "age", "initial", "initial_lower", "initial_upper", "estimate", "lower", "upper",
    ]  # fmt: skip


def test_limits_are_matched_by_label_and_numbers_are_ordered_by_value():
    estimate = pd.Series([1.0, 5, 2], [30, 10, 20])
    result = correct(estimate, (estimate - 1).sort_index(), estimate + 1, increasing=False)
    pd.testing.assert_series_equal(result.lower, estimate - 1)
    with pytest.raises(ValueError, match="different labels"):
        correct(estimate, estimate.reset_index(drop=True))


@pytest.mark.parametrize(
    "labels",
    [
        ["0-39", "40-79", "120+"],
        ["<40", "40-79", "80", ">80"],
        ["5 mg", "20 mg", "100 mg"],
        ["(-inf, -5]", "(-5, 0]", "(0, 10]"],
        ["(0,500]", "(500,1e+03]", "(1e+03,2e+03]"],
        ["0 - 9", "10 - 99", "100 - 999"],
        ["1e-6 M", "1e-5 M", "1e-4 M"],
        ["<$500", "$500-$999", "$1000+"],
        ["2023-12-01", "2024-01-15", "2024-02-01"],
        ["3.1.2020", "2.2.2020", "13.3.2020"],
        ["12/31/99", "1/15/00", "10/1/00"],
        ["9 Dec 2019", "10 Jan 2020", "1 Feb 2020"],
        ["31DEC2019", "01JAN2020"],
        ["March 3, 2020", "April 1, 2020"],
        ["Dec 2019", "Jan 2020", "Feb 2020"],
        ["2020/9/30", "2020/10/1"],
        ["13/01/2020 9:30", "13/01/2020 10:15", "01/02/2020 8:00"],
        ["9 am", "12 pm", "1 pm"],
        ["2020-W9", "2020-W10", "2021-W1"],
        ["11-2020", "12-2020", "01-2021"],
        ["Q3 2020", "Q4 2020", "Q1 2021"],
        ["31/01/2024", "01/02/2024"],
    ],
)
def test_labels_with_numbers_find_their_order(labels):
    for listed in (sorted(labels), labels[::-1]):
        assert correct(pd.Series(1.0, listed)).to_frame()["x"].tolist() == labels


@pytest.mark.parametrize(
    "labels",
    [
        ["low", "medium", "high"],
        ["2 weeks", "1 month"],
        ["500", "1,000"],
        ["500", "1k", "5k"],
        ["500", "1 000"],
        ["500-999", "1.000-1.999"],
        ["a-1", "a-2"],
    ],
)
def test_other_labels_stay_as_listed_and_the_order_is_shown(labels):
    for index in (labels, pd.CategoricalIndex(labels)):
        assert " < ".join(labels) in str(correct(pd.Series(1.0, index)).summary())


def test_an_order_can_be_set_and_is_required_if_the_rows_disagree():
    table = pd.DataFrame({"dose": [1, 1, 2, 2], "grade": ["low", "high", "high", "low"], "y": 1.0})
    options = {"data": table, "grid": ["dose", "grade"]}
    with pytest.raises(ValueError, match="do not settle the order"):
        correct("y", **options)
    assert "high < low" in str(correct("y", **options, order={"grade": ["high", "low"]}).summary())
    with pytest.raises(ValueError, match="leaves out 'low'"):
        correct("y", **options, order={"grade": ["high"]})
    table["grade"] = pd.Categorical(table["grade"], ["low", "high"], ordered=True)
    assert "low < high" in str(correct("y", **options).summary())


def test_deliberate_categories_give_the_order_and_a_margin_is_refused():
    grades = pd.CategoricalIndex(["high", "low", "mid"], categories=["low", "mid", "high"])
    assert correct(pd.Series([3, 1, 2], grades)).summary().moved == 0
    with pytest.raises(ValueError, match=r"to 'Total', .* looks like a margin"):
        correct(pd.Series([1, 3, 2], ["0-39", "40+", "Total"]))


def test_a_hole_in_the_first_rows_does_not_upset_the_listed_order():
    table = pd.DataFrame({"dose": [1, 2, 2], "grade": ["high", "low", "high"], "y": 1.0})
    assert "low < high" in str(correct("y", data=table, grid=["dose", "grade"]).summary())


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ([[4, 4, 4, 0], [0] * 4], {"grid": [1, 1, 1, 2]}, "x = 1 is given 3 times, and a band"),
        ([pd.DataFrame([[2, 1], [3, 4]], [7, 7])], {"increasing": [None, True]}, "a wide table"),
        ([[4, 4, 0]], {"grid": [1, 1, 2], "method": "envelope"}, "envelope cannot pool"),
        ([[1, 2]], {"grid": [1, 2, 3]}, "lengths"),
        ([[1, 2]], {"grid": [1, nan]}, "missing or infinite"),
        ([[1, 2]], {"grid": {"lower": [1, 2]}}, "two columns named"),
        ([[1, 2], [0, 3], [2, 2.5]], {}, "lower exceeds upper at x = 1"),
        ([[1, 2], [0]], {}, "shape"),
        ([[1, nan]], {}, "nan_policy"),
        ([[1, 2]], {"weights": [1, -1]}, "at x = 1"),
        ([[1, 2]], {"method": "sort"}, "method must be"),
        ([[1, 2]], {"method": "envelope", "weights": [1, 1]}, "no weights"),
        ([[1, nan]], {"method": "rearrangement", "nan_policy": "omit"}, "missing cells"),
        ([[1, 2]], {"increasing": {"dose": False}}, "no axis 'dose'"),
        ([np.zeros(5000)], {"grid": np.random.default_rng(0).random((2, 5000))}, "scattered"),
    ],
)
def test_bad_input_names_its_cause(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        correct(*arguments, **options)


def test_repeated_points_are_pooled_as_scikit_learn_pools_them():
    rng = np.random.default_rng(4)
    x, weights = rng.integers(0, 30, 400) / 10, rng.uniform(0.1, 3, 400)
    y = pd.Series(x + rng.normal(size=400), rng.permutation(400))
    expected = IsotonicRegression().fit(x, y, weights).predict(x)
    baseline = rng.integers(50, 100, 400) / 10
    for points in (x, (baseline + x) - baseline):
        result = correct(y, grid=points, weights=weights)
        pd.testing.assert_series_equal(result.estimate, pd.Series(expected, y.index))
        assert len(result.to_frame()) == 30
    assert "The 400 entries were pooled" in str(result.summary())


def test_words_take_no_order_from_where_raw_observations_first_show_them():
    with pytest.raises(ValueError, match="do not settle the order"):
        correct([2, 1, 3, 1], grid=["mid", "low", "high", "low"])
    assert correct([1, 1, 2, 3], grid=["low", "low", "mid", "high"]).summary().moved == 0


def test_pooling_skips_holes_and_keeps_a_weightless_point():
    result = correct(
        [1, nan, 3, 4, 6, 9], grid=[0, 0, 0, 1, 1, 2], weights=[1, 5, 3, 0, 0, 1], nan_policy="omit"
    )
    assert_allclose(result.to_frame()["initial"], [2.5, 5, 9])


def test_summary_reports_a_band_that_no_monotone_function_fits():
    with pytest.warns(UserWarning, match="check the direction"):
        result = correct([2.5, 0.5], [2, 0], [3, 1])
    assert (result.lower <= result.upper).all()
    assert result.summary().admits_monotone is False
    assert "No monotone function fits" in str(result.summary())
    assert correct([2.5, 0.5], [2, 0], [3, 2]).summary().admits_monotone


@pytest.mark.parametrize(
    "labels",
    [
        ["low", "medium", "high"],
        ["Never", "former", "current"],
        ["placebo", "active"],
        ["S", "M", "L"],
        ["yes", "no"],
        ["99999999999 b", "1 a"],
        ["IV", "V", "IX"],
        ["500 mg", "1 g", "2 g"],
        ["1 week", "1 month", "1 year"],
    ],
)
def test_words_that_a_pivot_has_sorted_are_refused(labels):
    long = pd.DataFrame({"dose": labels, "site": 1, "risk": range(len(labels))})
    wide = long.pivot(index="dose", columns="site", values="risk").sort_index(
        key=lambda x: x.str.lower()
    )
    with pytest.raises(ValueError, match="alphabetical order"):
        correct(wide)
    assert correct(wide, order={"dose": labels}).summary().moved == 0
    assert correct("risk", data=long, grid="dose").summary().moved == 0


@pytest.mark.parametrize(
    "labels",
    [
        ["A", "B", "C"],
        ["arm a", "arm b", "arm c"],
        ["I", "II", "IIIa", "IV"],
        ["1_low", "2_mid", "3_top"],
    ],
)
def test_labels_that_were_made_to_sort_keep_their_order(labels):
    assert correct(pd.Series(range(len(labels)), labels)).summary().moved == 0


def test_summary_shows_a_wrong_direction():
    summary = correct([1, 2, nan, 6], increasing=False, nan_policy="omit").summary()
    assert (summary.violations, summary.moved, summary.largest_move) == ({"x": 2}, 3, 3)
    assert (summary.missing, summary.max_width) == (1, None)


def test_a_missing_limit_keeps_the_estimate_and_the_limits_uncrossed():
    result = correct([5, 5], [4, 0], [nan, 1], nan_policy="omit", force_trend=True)
    assert_array_equal(result.after, [[5, 5], [nan, 0], [nan, 1]])


def test_evaluation_between_and_beyond_the_grid():
    result = correct([10, 20], [9, 18], [11, 22], grid=[1, 2])
    assert_allclose(result([1, 1.25, 2]), [10, 12.5, 20])
    assert_allclose(result([1.4, 1.6], method="nearest"), [10, 20])
    assert_allclose(result([1, 2 - 1e-8, np.nextafter(2, 0)], method="step"), [10, 10, 20])
    assert result.evaluate(1.5).iloc[0].tolist() == [1.5, 15, 13.5, 16.5]
    assert_allclose(result([0, 3], outside="clamp"), [10, 20])
    with pytest.raises(ValueError, match="x = 3 is outside"):
        result(3)


@pytest.mark.parametrize("method", ["linear", "nearest", "step"])
def test_interpolation_is_monotone_in_three_dimensions(method):
    rng = np.random.default_rng(2)
    result = correct(rng.normal(size=(4, 5, 3)) + sum(np.indices((4, 5, 3))) / 3)
    surface = result(*np.ix_(*(np.linspace(0, end, 23) for end in (3, 4, 2))), method=method)
    assert all((np.diff(surface, axis=axis) >= -1e-15).all() for axis in range(3))


def test_evaluation_with_labels_dates_and_holes(long_table):
    result = correct("risk", data=long_table, grid=["dose", "age"])
    assert result.evaluate(pd.DataFrame({"age": ["120+"], "dose": [15]}))["estimate"].item() == 3
    with pytest.raises(ValueError, match="no level"):
        result(15, "80-119")
    dated = correct(pd.Series([0.0, 4], pd.to_datetime(["2024-01-01", "2024-01-05"])))
    assert dated(np.datetime64("2024-01-02")) == 1
    holed = correct([0, nan, 4, nan], [-1, nan, 3, nan], [1, nan, 5, nan], nan_policy="omit")
    assert holed.evaluate(1).iloc[0].tolist() == [1, 2, -1, 5]
    assert holed(2) == 4
    with pytest.raises(ValueError, match="missing cell"):
        holed(2.5)


def test_plots_draw_the_corrected_values_and_keep_text_as_text():
    curve = correct(pd.Series([2.0, 0], pd.Index(["_b", r"$\bad$"], name="$5 to $10")))
    ax = curve.plot()
    ax.figure.canvas.draw()
    assert_array_equal(ax.lines[1].get_ydata(), [1, 1])
    cube = correct(np.random.default_rng(3).normal(size=(3, 8, 9)))
    ax = cube.plot(at={"x1": 2})
    assert ax.get_title() == "x1 = 2"
    assert_array_equal(ax.collections[0].get_array(), cube.estimate[2].T)


@pytest.mark.parametrize(
    "labels",
    [
        ["FY98", "FY99", "FY00", "FY01"],
        ["'98", "'99", "'00"],
        ["11 pm", "12 pm", "1 pm"],
        ["v1.9", "v1.10"],
        ["1.8", "1.9", "1.10"],
        ["R 4.9", "R 4.11"],
        ["week 51", "week 52", "week 1", "week 2"],
        ["Q3", "Q4", "Q1", "Q2"],
        ["20-01-15", "20-02-10", "20-03-05"],
        ["22:00", "23:00", "00:00", "01:00"],
        ["01/01/65", "01/01/70", "01/01/75"],
        ["01.03.2020", "02.02.2020", "03.01.2020"],
        ["11.2020", "12.2020", "01.2021"],
        ["10 days before", "3 days before"],
        ["500 BC", "300 BC"],
    ],
)
def test_labels_with_two_readings_need_an_order(labels):
    rising = pd.Series(range(len(labels)), labels)
    with pytest.raises(ValueError, match="more than one way; set their order"):
        correct(rising)
    assert correct(rising[::-1], order={"x": labels}).summary().moved == 0
    assert correct(rising, increasing=None).summary().moved == 0


@pytest.mark.parametrize(
    "labels",
    [
        ["2024-01-01T09:00", "2024-01-01 10:30:00", "2024-01-02"],
        ["2024-01-01T12:00:00+05:00", "2024-01-01T08:00:00Z", "2024-01-01T04:00:00-05:00"],
        ["2023Q4", "2024Q1", "2024Q2"],
        ["week 2", "week 10", "week 100"],
        ["0.25 mg", "0.5 mg", "1 mg"],
        ["dose 0.25", "dose 0.5", "dose 1"],
        ["0.05", "0.10", "0.50"],
    ],
)
def test_labels_with_one_reading_may_be_listed_newest_first(labels):
    assert correct(pd.Series(1.0, labels[::-1])).to_frame()["x"].tolist() == labels


def test_one_column_frames_and_polars_are_taken_as_series(long_table):
    table = long_table.assign(low=0.0, high=9.0, dose=[20, 10, 40, 30])
    expected = correct("risk", "low", "high", data=table, grid="dose").to_frame()
    indexed, polars = table.set_index("dose"), pl.from_pandas(table)
    for result in [
        correct(indexed[["risk"]], indexed[["low"]][::-1], indexed["high"]),
        correct(table[["risk"]], table[["low"]], table[["high"]], grid=table["dose"]),
        correct("risk", "low", "high", data=polars, grid="dose"),
        correct(polars["risk"], polars["low"], polars["high"], grid=polars["dose"]),
    ]:
        pd.testing.assert_frame_equal(result.to_frame(), expected)
        assert pickle.loads(pickle.dumps(result)).evaluate(polars)["upper"].tolist() == [9] * 4
    assert list(correct(indexed[["risk"]]).estimate) == ["risk"]


def test_narrow_decimal_and_numbered_columns_as_axes():
    table = pd.DataFrame({0: np.float32([0.1, 0.7]), 1: [Decimal(1), Decimal(1)], 2: [1, 3]})
    result = correct(2, data=table, grid=[0, 1], increasing={1: None})
    assert_array_equal(result([0.1, 0.7], 1), [1, 3])
    assert_array_equal(result.evaluate(table)["estimate"], [1, 3])
    assert result.plot(at={1: 1}).get_xlabel() == "0"


def test_a_wide_polars_table_needs_its_grid():
    widest = getattr(pl, "Int128", pl.Int64)
    wide = pl.DataFrame({"dose": pl.Series([5, 10], dtype=widest), "1": [3, 1], "2": [3, 5]})
    with pytest.raises(ValueError, match="no row labels"):
        correct(wide)
    assert_array_equal(correct(wide.drop("dose"), grid=[wide["dose"], [1, 2]]).estimate["1"], 2)
