"""The nonlinear part of the additive model, against SciPy's solver on well-scaled problems."""

import math
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.interpolate import BSpline
from scipy.optimize import curve_fit
from scipy.special import expit

from monoband import additive_model
from monoband.estimators.additive.minimum import find_minimum
from monoband.estimators.additive.parametric import make_parametric
from monoband.formulas.tree import FUNCTIONS
from monoband.tables.rows import take_rows

ROWS = 300


def sample(mean, seed=1, noise=0.1):
    rng = np.random.default_rng(seed)
    t, u = rng.uniform(-5, 5, ROWS), rng.random(ROWS)
    return pd.DataFrame({"t": t, "u": u, "y": mean(t) + u**2 + rng.normal(0, noise, ROWS)})


def fit(data, parametric, start=None, **options):
    options = {"knots": 0, "band": "gumbel-corrected"} | options
    return additive_model(data, "y", "u", parametric=parametric, start=start, **options)


def reference(data, g, start):
    """The estimates and classical standard errors, with a cubic in u as the curve."""
    cubic = BSpline.design_matrix(data["u"], [0] * 4 + [1] * 4, 3).toarray()
    values, covariance = curve_fit(
        lambda _, *all_: g(*all_[4:]) + cubic @ all_[:4],
        None,
        data["y"],
        [1] * 4 + start,
        xtol=1e-13,
        ftol=1e-13,
    )
    return values[4:], np.sqrt(np.diag(covariance))[4:]


@pytest.mark.parametrize("origin", [0, 2_460_000, -1.7e9])
@pytest.mark.parametrize("unit", [1, 86_400, 2**-10])
@pytest.mark.parametrize("height", [1, 1e-9, 1e9])
@pytest.mark.slow
def test_origins_and_units_do_not_matter(origin, unit, height):
    data = sample(lambda t: 2 * expit(t - 1))
    values, errors = reference(data, lambda h, m, s: h * expit((data["t"] - m) / s), [1, 0, 1])
    moved = data.assign(t=unit * (data["t"] + origin), y=height * (data["y"] + 1e4))
    start = {"h": height, "m": unit * origin, "s": unit}
    for g in ("h * expit((t - m) / s)", lambda rows, b: b[0] * expit((rows["t"] - b[1]) / b[2])):
        found = fit(moved, g, start, sandwich=False)
        scales = np.array([height, unit, unit])
        assert_allclose((found.params / scales - [0, origin, 0] - values) / errors, 0, atol=2e-3)
        assert_allclose(found.bse / scales, errors, rtol=1e-3)


@pytest.mark.parametrize("origin", [0, 2000, 2_460_000])
def test_an_intercept_and_a_slope_far_from_their_origin(origin):
    data = sample(lambda t: 2 * expit(t - 1))
    values, errors = reference(data, lambda h, a, b: h * expit(a + b * data["t"]), [1, 0, 1])
    start = {"h": 1, "a": -0.5 * origin, "b": 0.5}
    found = fit(data.assign(t=data["t"] + origin), "h * expit(a + b * t)", start, sandwich=False)
    assert_allclose(found.params[["h", "b"]], values[::2], rtol=1e-4)
    assert_allclose(found.bse[["h", "b"]], errors[::2], rtol=1e-3)


@pytest.mark.parametrize(
    ("parametric", "start", "origin"),
    [("t", None, 1e9), ("b * t", {"b": 0}, 1e9), ("t + I(t**2)", None, 1e5)],
)
def test_a_linear_term_far_from_its_origin(parametric, start, origin):
    data = sample(lambda t: t + t**2 / 50)
    near, far = (fit(data.assign(t=data["t"] + at), parametric, start) for at in (0, origin))
    assert far.params.iloc[-1] == pytest.approx(near.params.iloc[-1], rel=1e-4)
    assert far.bse.iloc[-1] == pytest.approx(near.bse.iloc[-1], rel=1e-4)
    assert_allclose(far.predict(), near.predict(), atol=1e-4)


def test_an_emax_curve_beside_a_site_effect_and_a_linear_term():
    data = sample(lambda t: 0, noise=0.2).assign(dose=[0, 1, 2, 4, 8] * 60, site=list("abc") * 100)
    b, c = (data["site"] == level for level in "bc")

    def g(emax, ed50, for_b, for_c, slope):
        return (
            emax * data["dose"] / (ed50 + data["dose"]) + for_b * b + for_c * c + slope * data["t"]
        )

    data["y"] += g(3, 2, 1, -1, 0.1)
    values, errors = reference(data, g, [1, 1, 0, 0, 0])
    curve, start = "emax * dose / (ed50 + dose)", {"emax": 1, "ed50": 1}
    by_hand = f"{curve} + b * (site == 'b') + c * (site == 'c') + slope * t"
    for found in [
        fit(data, curve, start, linear="site + t"),
        fit(data, lambda d, p: p[0] * d.dose / (p[1] + d.dose), start, linear=["site", "t"]),
        fit(data, f"{curve} + C(site)", start, linear="t"),
        fit(data, f"site + {curve}", start, linear="t"),
        fit(data, by_hand, start | {"b": 0, "c": 0, "slope": 0}),
    ]:
        assert_allclose(found.params, values, rtol=1e-6)
        assert_allclose(found.standard_errors(sandwich=False), errors, rtol=1e-5)
        assert_allclose(found.predict(data[1:3]), found.predict()[1:3])
    with pytest.raises(ValueError, match="offset or a linear term"):
        fit(data, f"{curve} + t + C(site)", start)
    with pytest.raises(ValueError, match="put it in linear="):
        fit(data, f"{curve} + bs(t, df=4)", start)
    with pytest.raises(ValueError, match="no level 'B'"):
        fit(data, f"{curve} * (site == 'B')", start)


def test_a_column_without_a_parameter_is_an_offset():
    data = sample(lambda t: t + np.exp(t / 5))
    assert_allclose(
        fit(data, "t + exp(b * t)", {"b": 0.1}).params,
        fit(data.assign(y=data["y"] - data["t"]), "exp(b * t)", {"b": 0.1}).params,
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_broken_line_ends_at_a_minimum_even_on_a_kink(seed):
    data = sample(lambda t: np.maximum(t - 1, 0), seed, noise=0.5)
    data["t"] = data["t"].round() if seed % 2 else data["t"]
    found = fit(data, "b * (t - k) * (t > k)", {"b": 0.5, "k": 0.3})
    for shift in (-0.01, -0.001, 0.001, 0.01):
        beside = fit(data.assign(hinge=(data["t"] - found.params["k"] - shift).clip(0)), "hinge")
        assert found.stage.residuals.var() <= beside.stage.residuals.var() * (1 + 1e-8)


@pytest.mark.parametrize(
    ("mean", "parametric", "start"),
    [
        (lambda t: (t + 5) ** 1.2, "top * tanh(rate * (t + 5))", {"top": 9, "rate": 0.2}),
        (lambda t: 3.0 * (t > 0), "2 * expit(b * t)", {"b": 1}),
        (lambda t: -t, "exp(b) * t", {"b": 0}),
        (lambda t: -t, "sqrt(b) * t", {"b": 1}),
        (lambda t: 2.0 * (t > 1), "b * (t > k)", {"b": 1, "k": 0}),
        (lambda t: 2 * expit(t), "h * expit(t - m)", {"h": 1, "m": 1e4}),
    ],
)
def test_no_minimum_is_no_result(mean, parametric, start):
    with pytest.raises(ValueError, match=r"did not converge|not identified"):
        fit(sample(mean), parametric, start)


def test_a_maximum_or_a_saddle_is_left():
    def circle(beta):  # the distance to (2, 0), which is greatest at pi
        return np.array([np.cos(beta[0]) - 2, np.sin(beta[0]), beta[1]])

    def slopes(beta):
        return np.array([[-np.sin(beta[0]), 0], [np.cos(beta[0]), 0], [0, 1]])

    beta, is_minimum = find_minimum(circle, slopes, np.array([math.pi, 0]))
    assert is_minimum
    assert np.cos(beta[0]) == pytest.approx(1)


def test_a_wrong_jacobian_is_refused():
    def g(rows, beta):
        return np.exp(beta[0] * rows["t"])

    data = sample(lambda t: np.exp(t / 3))
    with pytest.raises(ValueError, match="not the derivative of g for beta"):
        fit(data, g, [0.1], jacobian=lambda rows, b: 1.02 * (rows["t"] * g(rows, b)).to_frame())


def test_a_function_may_index_by_a_column_take_logarithms_and_alter_its_table():
    def g(rows, beta):
        rows["t"] = rows["t"] * math.log(beta[2])
        return rows["t"] * np.array([1, *beta[:2]])[rows["group"]]

    data = sample(lambda t: t / 100).assign(group=np.tile(np.arange(3, dtype="int8"), 100))
    by_formula = fit(data, "t:C(group)")
    assert_allclose(fit(data, g, [1, 1, 50]).predict(), by_formula.predict(), atol=1e-6)


@pytest.mark.parametrize("top", [10, 30, 100, -100])
@pytest.mark.parametrize("half", [1, 10, 100])
def test_an_emax_curve_is_found_from_a_start_of_the_wrong_height(top, half):
    for seed in range(3):
        data = sample(lambda t: 0, seed, noise=1).assign(dose=[0, 2.5, 5, 10, 25, 50] * 50)
        dose = data["dose"].to_numpy()
        data["y"] += top * dose / (8 + dose)
        values, _ = reference(data, lambda a, b, dose=dose: a * dose / (b + dose), [top, 8])
        found = fit(data, "emax * dose / (ed50 + dose)", {"emax": 1, "ed50": half})
        assert_allclose(found.params, values, rtol=1e-4)


def test_integers_are_labels_or_quantities_as_a_function_uses_them():
    data = sample(lambda t: t).assign(k=np.tile(np.int8([1, 2, 120]), 100))
    for g, term in [
        (lambda rows, b: b[0] * rows["t"] * (rows["k"].astype(str) == "2"), "I(t * (k == 2))"),
        (lambda rows, b: b[0] * rows["t"] * rows["k"] ** 10, "I(t * k**10)"),
        (lambda rows, b: b[0] * rows["t"] * 10 ** -rows["k"], "I(t * 10**-k)"),
    ]:
        assert_allclose(fit(data, g, [0]).params, fit(data, term).params, rtol=1e-6)


def test_a_function_predicts_only_what_it_can_and_keeps_only_what_it_reads():
    data = sample(lambda t: t).assign(site=list("abc") * 100, name="Confidential")
    found = fit(data, lambda rows, b: b[0] * rows.iloc[:, 0] + b[1] * (rows.site == "c"), [0, 0])
    assert_allclose(found.predict(data[["site", "u", "t"]][:4]), found.predict()[:4])
    assert b"Confidential" not in pickle.dumps(found)
    with pytest.raises(ValueError, match="'C', which is not among"):
        found.predict(data.assign(site="C"))
    centred = fit(data, lambda rows, b: b[0] * (rows.t - rows.t.mean()), [0])
    assert_allclose(centred.predict(data), centred.predict())
    with pytest.raises(ValueError, match="depends on the other rows"):
        centred.predict(data[:2])


@pytest.mark.parametrize("labels", [range(ROWS), range(ROWS, 0, -1), [0] * ROWS])
def test_what_a_function_returns_is_matched_by_label(labels):
    data = sample(lambda t: t).assign(site=list("abc") * 100).set_axis(labels)
    doubles = pd.DataFrame({"site": list("cab"), "times": 2})
    for g in [
        lambda rows, b: rows.groupby("site")["t"].apply(lambda t: 2 * b[0] * t),
        lambda rows, b: pd.concat([2 * b[0] * own["t"] for _, own in rows.groupby("site")]),
        lambda rows, b: b[0] * rows.merge(doubles, how="left").eval("t * times"),
    ]:
        assert_allclose(2 * fit(data, g, [1]).params, fit(data, "t").params)


def test_one_column_that_could_overflow_leaves_the_others_as_labels():
    data = sample(lambda t: t).assign(k=[1, 2, 3] * 100, income=np.arange(ROWS) % 7 * 10**4)
    found = fit(
        data, lambda d, b: b[0] * d.income**4 + b[1] * d.t * (d.k.astype(str) == "2"), [0, 0]
    )
    assert_allclose(found.params, fit(data, "I(income**4) + I(t * (k == 2))").params, rtol=1e-5)


def test_codes_made_from_the_rows_at_hand_are_not_used_to_predict():
    data = sample(lambda t: t).assign(site=list("abc") * 100)
    found = fit(data, lambda d, b: b[d.site.astype("category").cat.codes] * d.t, [1, 1, 1])
    with pytest.raises(ValueError, match="depends on the other rows"):
        found.predict(data[2:3])


def test_a_column_that_g_reads_is_found_although_equal_starts_hide_it():
    data = sample(lambda t: t).assign(site=list("abc") * 100)
    data["y"] += data["t"] * (data["site"] == "c")
    found = fit(data, lambda rows, b: np.where(rows.iloc[:, 3] == "c", *b) * rows["t"], [1, 1])
    values, _ = reference(data, lambda *b: np.where(data["site"] == "c", *b) * data["t"], [1, 1])
    assert_allclose(found.params, values, rtol=1e-6)


@pytest.mark.parametrize(
    "expression",
    [
        *(f"a * {name}(b * (t + 6) / 12)" for name in FUNCTIONS),
        "+a * dose^b / (a^b + dose^b) - t / b",
        "-a / (1 + (2 / dose)^b) + sqrt(b * dose)",
        "a * expit(b * log(dose / a))",
    ],
)
def test_an_expressions_jacobian_against_differences_also_at_a_dose_of_zero(expression):
    data = sample(lambda t: t).assign(dose=[0, 1, 2, 4, 8] * 60)
    model = make_parametric(expression, {"a": 1, "b": 1}, None, None, data)
    rows, beta = take_rows(data, ["y"], model.columns), np.array([1.5, 0.7])
    rises = [model.value(rows, beta + h) - model.value(rows, beta - h) for h in 1e-6 * np.eye(2)]
    assert_allclose(model.gradient(rows, beta).T, np.array(rises) / 2e-6, atol=1e-8)


@pytest.mark.parametrize("g", ["exp(b * t)", lambda rows, b: np.exp(b[0] * rows["t"])])
def test_a_rows_interval_does_not_depend_on_the_rows_predicted_with_it(g):
    data = sample(lambda t: np.exp(t / 2), noise=1)
    found, last = fit(data, g, {"b": 0.3}), [data["t"].idxmax()]
    alone, among_all = found.predict(data.loc[last], intervals=True), found.predict(intervals=True)
    assert_allclose(alone, among_all.loc[last], rtol=1e-6)
