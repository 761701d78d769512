"""What every estimator promises, whatever form its table comes in."""

import pickle
from collections.abc import Callable
from decimal import Decimal
from itertools import cycle
from typing import NamedTuple

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import monoband as mb

ROWS = 160
NUMBERS = ["y", "x", "w", "count"]


class Estimator(NamedTuple):
    fit: Callable
    reads: list[str]
    on_outcome_scale: bool = False


def user_function(data, beta):
    return beta[0] * data["w"] + beta[1] * data["count"] ** 3


def calling(estimator, *arguments, **options):
    """Any settings that are given with the data replace all of the options."""
    return lambda data, **settings: estimator(data, *arguments, **settings or options | {"rng": 1})


def counterfactual(covariates, **options):
    return calling(mb.counterfactual_cdf, "y", "a", covariates, **options)


def conditional(exposure, **options):
    return calling(mb.conditional_cdf, "y", exposure, draws=99, **options)


def survival(covariates, **options):
    return calling(mb.counterfactual_survival, "y", "died", "a", covariates, **options)


def additive(**options):
    return calling(mb.additive_model, "y", "x", **options)


ESTIMATORS = {
    "counterfactual": Estimator(
        counterfactual(["w", "count", "site"], trend="up"), ["a", "w", "count", "site"]
    ),
    "counterfactual, formula": Estimator(counterfactual("poly(w, 2) + site"), ["a", "w", "site"]),
    "counterfactual, learners": Estimator(
        counterfactual(
            ["x", "site"],
            outcome_model=RandomForestRegressor(2, min_samples_leaf=20),
            propensity=make_pipeline(
                StandardScaler(), FunctionTransformer(lambda x: x), LogisticRegression()
            ),
            folds=2,
        ),
        ["a", "x", "site"],
    ),
    "counterfactual, sampled": Estimator(
        counterfactual(["w"], sample_weight="count", cluster="count", target=1), ["a", "w", "count"]
    ),
    "survival": Estimator(survival(["w", "site"], cluster="count"), ["a", "w", "site", "count"]),
    "conditional, sampled": Estimator(
        conditional("w", sample_weight="count", cluster="count"), ["w", "count"]
    ),
    "additive, clustered": Estimator(additive(linear="w", cluster="count"), ["x", "w"], True),
    "conditional": Estimator(conditional("x", trend="up"), ["x"]),
    "conditional, by level": Estimator(
        conditional(["site", "w"], band="studentized"), ["site", "w"]
    ),
    "additive, formula": Estimator(
        additive(parametric="w * a + site"), ["x", "w", "a", "site"], True
    ),
    "additive, expression": Estimator(
        additive(parametric="b * w + c * w * (site == 'b') + C(site)", start={"b": 0, "c": 0}),
        ["x", "w", "site"],
        True,
    ),
    "additive, function": Estimator(
        additive(parametric=lambda data, beta: user_function(data, beta), start=[0, 0]),
        ["x", "w", "count"],
        True,
    ),
}


@pytest.fixture(params=ESTIMATORS)
def estimator(request):
    return ESTIMATORS[request.param]


@pytest.fixture
def data():
    """Its decimals are short enough for any dtype to hold them."""
    rng = np.random.default_rng(1)
    x, w, noise = rng.uniform(0, 4, ROWS), rng.normal(size=ROWS), rng.normal(size=ROWS)
    a = (w + rng.logistic(size=ROWS) > 0).astype(int)
    data = pd.DataFrame({"y": 9 + np.sqrt(x) + w + a + noise, "x": x, "w": w, "a": a}).round(3)
    return data.assign(
        count=rng.integers(1, 120, size=ROWS),
        site=rng.choice(["b", "c", "\u00e9"], ROWS),
        died=rng.random(ROWS) < 0.8,
        unused=0.0,
    )


def curves(fit):
    return fit.to_frame()[["initial", "estimate", "lower", "upper"]].to_numpy()


def arrow(values):
    return pd.arrays.ArrowExtensionArray(pa.array(values, from_pandas=False))


def in_polars(data):
    return pl.DataFrame({name: column.tolist() for name, column in data.items()}, strict=False)


FORMS = {
    "shuffled": lambda data: data.sample(frac=1, random_state=1),
    "text index": lambda data: data.rename(index="unit {}".format),
    "repeated index": lambda data: data.set_axis([7] * ROWS),
    "two-level index": lambda data: data.set_index(["site", "a"], drop=False),
    "columns reversed": lambda data: data[data.columns[::-1]],
    "odd unused columns": lambda data: pd.concat([data, data["unused"] / 0], axis=1).assign(
        lists=[[1]] * ROWS, infinite=np.inf
    ),
    "nullable": lambda data: data.convert_dtypes(),
    "arrow": lambda data: data.convert_dtypes(dtype_backend="pyarrow"),
    "objects": lambda data: data.astype(object),
    "narrow": lambda data: data.astype(
        dict.fromkeys("yxw", "float32") | {"count": "int8", "a": "float16"}
    ),
    "unsigned": lambda data: data.astype({"count": "uint8", "a": "uint64"}),
    "sparse": lambda data: data.astype({"w": "Sparse[float]", "a": "Sparse[int]"}),
    "decimals": lambda data: data.assign(
        **{name: data[name].astype(str).map(Decimal) for name in NUMBERS}
    ),
    "categorical": lambda data: data.astype(
        {"site": pd.CategoricalDtype(["a", "b", "c", "\u00e9"])}
    ),
    "two spellings": lambda data: data.assign(
        site=data["site"].mask((data["site"] == "\u00e9") & (data["w"] > 0), "e\u0301")
    ),
    "polars": in_polars,
    "polars, typed": lambda data: in_polars(data.astype({"x": str})).cast(
        {"site": pl.Categorical, "w": pl.Float32, "x": pl.Decimal(9, 3), "count": pl.UInt8}
    ),
    "arrow table": pa.Table.from_pandas,
    "dict of arrays": lambda data: {name: np.asarray(column) for name, column in data.items()},
}


@pytest.mark.parametrize("name", ["counterfactual", "survival", "conditional"])
def test_several_axes_are_refused_where_one_is_wanted(name, data):
    with pytest.raises(TypeError, match="ax must be a single Axes, not ndarray"):
        ESTIMATORS[name].fit(data).plot(Figure().subplots(1, 2))


@pytest.mark.slow
def test_the_form_of_the_table_does_not_matter(estimator, data):
    expected = estimator.fit(data)
    for name, form in FORMS.items():
        fit = estimator.fit(form(data))
        assert_allclose(curves(fit), curves(expected), atol=1e-5, err_msg=name)
        if hasattr(fit, "predict") and name != "shuffled":
            assert_allclose(expected.predict(form(data)), expected.predict(), err_msg=name)


def test_noise_of_the_size_of_rounding_does_not_matter(estimator, data):
    data = data.round({"y": 1, "x": 1, "w": 1})
    baseline = np.random.default_rng(3).uniform(1, 1000, ROWS)
    noisy = data.assign(**{name: (baseline + data[name]) - baseline for name in [*NUMBERS, "a"]})
    assert noisy["y"].nunique() > data["y"].nunique()
    expected, fit = estimator.fit(data), estimator.fit(noisy)
    pd.testing.assert_frame_equal(fit.to_frame(), expected.to_frame(), check_dtype=False)
    if hasattr(fit, "predict"):
        assert_allclose(expected.predict(noisy), expected.predict())


def test_origins_and_units_do_not_matter(estimator, data):
    """The exposures move by powers of ten, so that a grid of round values moves with them."""
    moved = data.assign(y=1e5 + data["y"] / 8, x=100 * data["x"] - 1e4, w=data["w"] / 1000)
    scale = 8 if estimator.on_outcome_scale else 1
    assert_allclose(scale * curves(estimator.fit(moved)), curves(estimator.fit(data)), atol=1e-4)


MISSING = {
    "NaN": lambda values: [np.nan, *values],
    "None": lambda values: pd.array([None, *values], dtype=object),
    "NA": lambda values: pd.array([pd.NA, *values]),
    "null": lambda values: arrow([None, *values]),
    "Arrow NaN": lambda values: arrow([np.nan, *values]),
    "masked NaN": lambda values: pd.arrays.FloatingArray(
        np.array([np.nan, *values]), np.zeros(ROWS, bool)
    ),
    "Decimal NaN": lambda values: [Decimal(str(value)) for value in ["NaN", *values]],
}


@pytest.mark.slow
def test_a_row_with_any_kind_of_missing_value_is_dropped_and_counted(estimator, data):
    data.loc[5, "unused"] = np.nan
    expected = curves(estimator.fit(data[1:]))
    names = cycle(name for name in ["y", *estimator.reads] if name != "site")
    cases = [
        *zip(names, MISSING, strict=False),
        *[("site", kind) for kind in ("NA", "null") if "site" in estimator.reads],
    ]
    for name, kind in cases:
        gapped = data.assign(**{name: MISSING[kind](data[name][1:].tolist())})
        fit = estimator.fit(gapped)
        assert (fit.rows, fit.dropped) == (ROWS - 1, 1), (name, kind)
        assert fit.dropped_by_column == {name: 1}
        assert f"dropped for missing values: 1 (1 in {name})" in str(fit.summary())
        assert_allclose(curves(fit), expected, atol=1e-5)
        if hasattr(fit, "predict"):
            assert fit.predict(gapped).isna().tolist() == [name != "y"] + [False] * (ROWS - 1)


def test_an_infinite_value_is_refused_by_name(estimator, data):
    for name in {"y", *estimator.reads} - {"site"}:
        with pytest.raises(ValueError, match=f"'{name}' is infinite in row 3"):
            estimator.fit(data.assign(**{name: data[name].mask(data.index == 3, np.inf)}))


def test_a_result_pickles_and_neither_alters_nor_follows_the_data(estimator, data):
    original = data.copy()
    fit = estimator.fit(data)
    pd.testing.assert_frame_equal(data, original)
    predictions = fit.predict() if hasattr(fit, "predict") else None
    data.loc[:, ["x", "w"]] = 1.0
    again = pickle.loads(pickle.dumps(fit))
    pd.testing.assert_frame_equal(again.to_frame(), fit.to_frame())
    assert str(again.summary()) == str(fit.summary())
    if predictions is not None:
        assert_allclose(again.predict(original), predictions)
        assert_allclose(again.predict(), predictions)


SEEDS = {
    "none": lambda: None,
    "number": lambda: 2,
    "sequence": lambda: np.random.SeedSequence(2),
    "generator": lambda: np.random.default_rng(2),
    "another generator": lambda: np.random.Generator(np.random.MT19937(2)),
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_the_settings_give_the_same_fit_again_and_again(estimator, data, seed):
    first = estimator.fit(data)
    assert_array_equal(curves(estimator.fit(data, **first.settings)), curves(first))
    fit = estimator.fit(data, **first.settings | {"rng": SEEDS[seed]()})
    assert np.array_equal(curves(fit), curves(first)) == (first.settings["rng"] is None)
    settings = fit.settings
    for each in (settings, settings, pickle.loads(pickle.dumps(fit)).settings):
        again = estimator.fit(data, **each)
        assert_array_equal(curves(again), curves(fit))
        assert (str(again.summary()), again.methods()) == (str(fit.summary()), fit.methods())


def test_a_generator_is_drawn_from_as_its_seed_would_be_and_moves_on(estimator, data):
    expected = estimator.fit(data)
    settings = expected.settings | {"rng": np.random.default_rng(1)}
    assert_array_equal(curves(estimator.fit(data, **settings)), curves(expected))
    is_same = np.array_equal(curves(estimator.fit(data, **settings)), curves(expected))
    assert is_same == (expected.settings["rng"] is None)  # as for a band with no randomness


@pytest.mark.parametrize("name", ["counterfactual", "survival"])
def test_the_settings_follow_a_change_of_options(name, data):
    fit = ESTIMATORS[name].fit(data).with_options(trend="down", joint=False, force_trend=True)
    again = ESTIMATORS[name].fit(data, **fit.settings)
    assert_array_equal(curves(again), curves(fit))
    assert again.methods() == fit.methods()


@pytest.mark.parametrize(("call", "option"), [(counterfactual, "thresholds"), (survival, "times")])
def test_a_default_grid_can_be_passed_back(call, option, data):
    data = pd.concat([data.assign(y=data["y"] + shift) for shift in (0, 1e-4, 2e-4)])
    fit = call(["w"])(data)
    points = fit.grid.axes[-1].points.tolist()
    again = call(["w"], **{option: points})(data)
    between = np.linspace(points[0], points[-1], 999)
    pd.testing.assert_frame_equal(again.evaluate(1, between), fit.evaluate(1, between))
    points.pop()
    assert again.settings[option] == fit.grid.axes[-1].points.tolist()


@pytest.mark.parametrize(
    "call",
    [
        lambda data: mb.counterfactual_cdf(data, 0, 3, [2, 5]),
        lambda data: mb.conditional_cdf(data, 0, 1, trend={1: "up"}),
        lambda data: mb.additive_model(data, 0, [1], linear=[2, 5], monotone={1: "up"}),
    ],
)
def test_columns_may_be_named_by_numbers(data, call):
    fit = call(data.set_axis(range(8), axis=1))
    assert "0" in str(fit.summary())
    assert np.isfinite(curves(fit)).all()
    assert np.ravel(fit.plot())[0].get_xlabel() in ("0", "1")


@pytest.mark.parametrize(
    ("rows", "call"),
    [
        (30_000, lambda data: mb.counterfactual_cdf(data, "y", "a", ["x"], thresholds=data["y"])),
        (
            30_000,
            lambda data: mb.counterfactual_survival(
                data.assign(e=1), "y", "e", "a", [], times=data["y"]
            ),
        ),
        (1_800_000, lambda data: mb.conditional_cdf(data, "y", ["x", "w"])),
        (300_000, lambda data: mb.conditional_cdf(data, "y", "x", band="fixed", draws=10**5)),
        (2_700_000, lambda data: mb.additive_model(data, "y", ["x", "w"])),
        (400_000, lambda data: mb.additive_model(data, "y", "x", linear="C(group)")),
        (400_000, lambda data: mb.counterfactual_cdf(data, "y", "a", "C(group)")),
    ],
)
@pytest.mark.slow
def test_too_large_an_input_is_refused_before_any_fitting(monkeypatch, rows, call):
    monkeypatch.setattr("monoband.progress._shown", None)  # which any long step would read
    data = pd.DataFrame(np.random.default_rng(2).random((rows, 3)), columns=["y", "x", "w"])
    with pytest.raises(ValueError, match=f"{rows:,} rows.* over the limit of 5 GB"):
        call(data.assign(a=data.index % 2, group=data.index % 499))
