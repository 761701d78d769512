import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from projects import plan
from scipy.interpolate import BSpline

from monoband import additive_model
from monoband.estimators.additive.bands import (
    BANDS,
    fitted_curves,
    gumbel_critical_value,
    linearised_refit,
)
from monoband.inference.critical import critical_value
from monoband.smoothing.splines import spline_design
from studies.additive.design import SMOOTH, curve, generate

DESIGN = plan().runs["additive"].cases[0].design
NONLINEAR = {"parametric": "exp(b1 * x1 + b2 * x2)", "start": {"b1": 0.1, "b2": 0.1}}
FIXED = {"knots": 2, "bandwidth": dict.fromkeys(SMOOTH, 0.2), "draws": 19}


def g(data, beta):
    return np.exp(beta[0] * data["x1"] + beta[1] * data["x2"])


@pytest.fixture
def data():
    return generate(300, np.random.default_rng(1), DESIGN)


@pytest.mark.parametrize("interior", [0, 1, 7])
def test_the_spline_design_against_scipy_with_ties(interior):
    u = np.random.default_rng(1).random((2, 400))
    u[1] = np.maximum(1.4 * u[1] - 0.4, 0).round(1)
    design, columns = spline_design(u, interior), []
    for values in u:
        knots = np.unique(np.r_[0, np.quantile(values, np.linspace(0, 1, interior + 2)[1:-1]), 1])
        basis = BSpline.design_matrix(values, np.pad(knots, 3, "edge"), 3).toarray()[:, 1:]
        columns.append(basis - basis.mean(axis=0))
    expected, y = np.column_stack([np.ones(400), *columns]), np.sin(9 * u.T)
    assert_allclose(design.matrix, expected, atol=1e-13)
    assert_allclose(design.solve(y), np.linalg.lstsq(expected, y)[0], atol=1e-9)


@pytest.mark.parametrize("band", BANDS)
@pytest.mark.slow
def test_standard_errors_against_the_spread_over_samples(band):
    rng, size = np.random.default_rng(7), 1500
    data = pd.DataFrame(rng.random((size, 2)), columns=["u1", "u2"])
    spread = 0.5 if band in ("bootstrap", "gumbel", "gumbel-rice") else 0.2 + data["u1"]
    options = {"knots": 2, "bandwidth": {"u1": 0.15}, "draws": 19}
    fit = additive_model(
        data.assign(y=spread * rng.normal(size=size)), "y", ["u1", "u2"], band=band, **options
    )
    component = fit.components["u1"]
    # Both stages by plain least squares, for 2000 samples of errors at once.
    errors = (np.asarray(spread) * rng.normal(size=(2000, size))).T
    splines = smf.ols("u1 ~ bs(u1, df=5) + bs(u2, df=5)", data).exog
    others = splines[:, 6:] - splines[:, 6:].mean(axis=0)
    pseudo = errors - errors.mean(axis=0) - others @ np.linalg.lstsq(splines, errors)[0][6:]
    # The default band averages the variance over a wide window, which is one-sided at the ends.
    for at in (30, 45, 60) if band == "multiplier" else (0, 45, 90):
        offset = data["u1"] - component.scale.grid[at]
        root_kernel = np.sqrt(np.maximum(1 - (offset / 0.15) ** 2, 0))
        estimates = np.polyfit(offset, pseudo, 1, w=root_kernel)[1]
        assert component.standard_error[at] == pytest.approx(estimates.std(), rel=0.2)
    if band == "bootstrap":
        half_width = component.critical_value * component.standard_error
        assert_allclose(component.before.widths(), 2 * half_width)


def test_linear_stage_one_is_least_squares_in_statsmodels(data):
    data["site"] = list("abc") * 100
    fit = additive_model(data, "y", SMOOTH, parametric="x1 + I(x2**2) + site", knots=3)
    splines = " + ".join(f"bs({name}, df=6)" for name in SMOOTH)
    ols = smf.ols(f"y ~ x1 + I(x2**2) + site + {splines}", data).fit()
    names = fit.params.index
    assert len(names) == 4
    assert_allclose(fit.params, ols.params[names], rtol=1e-9)
    assert_allclose(fit.bse, ols.HC3_se[names], rtol=1e-9)
    assert_allclose(fit.standard_errors(sandwich=False), ols.bse[names], rtol=1e-9)
    assert_allclose(fit.stage.leverage, ols.get_influence().hat_matrix_diag, rtol=1e-9)


def test_knots_minimise_statsmodels_bic():
    peaked = generate(500, np.random.default_rng(2), DESIGN | {"peaked": True})
    bic = {
        knots: smf.ols(f"y ~ bs(u1, df={knots + 3}) + bs(u2, df={knots + 3})", peaked).fit().bic
        for knots in range(1, 8)
    }
    assert additive_model(peaked, "y", ["u1", "u2"]).knots == min(bic, key=bic.get)
    assert additive_model(peaked, "y", ["u1", "u2"], knots="gcv").knots >= min(bic, key=bic.get)


def test_function_jacobian_and_expression_agree_in_any_units(data):
    def jacobian(data, beta):
        return data[["x1", "x2"]].mul(g(data, beta), axis=0)

    expected = additive_model(data, "y", SMOOTH, parametric=g, start=[0.1, 0.1], jacobian=jacobian)
    rescaled = data.assign(x1=1e5 * data["x1"], u1=1e3 + 50 * data["u1"])
    for fit, units in [
        (additive_model(data, "y", SMOOTH, **NONLINEAR), 1),
        (additive_model(rescaled, "y", SMOOTH, parametric=g, start=[1e-6, 0.1]), [1e5, 1]),
    ]:
        assert_allclose(fit.params * units, expected.params, rtol=1e-6)
        assert_allclose(fit.bse * units, expected.bse, rtol=1e-5)
        assert_allclose(
            fit.components["u1"].estimate, expected.components["u1"].estimate, atol=1e-6
        )
    assert (np.abs(expected.params - [1, 0.5]) < 3 * expected.bse).all()


@pytest.mark.parametrize("degree", [1, 2])
def test_influence_rows_sum_to_zero_and_give_the_exact_response_to_any_change(data, degree):
    change = np.random.default_rng(3).normal(size=len(data))
    old, new = (
        additive_model(data.assign(y=data["y"] + e), "y", SMOOTH, parametric="x1 + x2", **FIXED)
        for e in (0, change)
    )
    for before, after in zip(old.curves, new.curves, strict=True):
        weights = before.fit(degree).smoother()
        influence = before.noise(before.fit(degree), np.ones(len(data))).at()
        assert_allclose(influence.sum(axis=1), 0, atol=1e-11)
        assert_allclose(
            weights @ (after.pseudo_responses - before.pseudo_responses),
            influence @ change,
            atol=1e-11,
        )


@pytest.mark.slow
def test_linearised_bootstrap_band_against_true_refits(data):
    fit = additive_model(
        data, "y", SMOOTH, **NONLINEAR, **FIXED | {"draws": 5000}, band="bootstrap", rng=1
    )
    fitted = fitted_curves(fit.curves)
    mean = fit.intercept + g(data, fit.params.to_numpy()) + fitted
    normals = np.random.default_rng(4).standard_normal((199, len(data)))
    refits = [
        additive_model(data.assign(y=mean + fit.sigma * e), "y", SMOOTH, **NONLINEAR, **FIXED)
        for e in normals
    ]
    for name, component in fit.components.items():
        errors = np.array([refit.components[name].initial for refit in refits]) - component.initial
        linearised = linearised_refit(component.curve, fitted)
        noise, shift = linearised.noise.at().T, linearised.shift
        scale = component.before.widths() / (2 * component.critical_value)
        assert_allclose(errors / scale, (normals @ noise + shift) / scale, atol=0.1)
        maxima = np.abs(errors / scale).max(axis=1)
        assert critical_value(maxima, 0.95) == pytest.approx(component.critical_value, rel=0.1)


def test_gumbel_critical_values():
    assert gumbel_critical_value(0.1 / 0.9, 2.5 / (4 * np.pi), 0.95) == pytest.approx(
        3.0735, abs=1e-4
    )
    assert gumbel_critical_value(0.1 / 0.9, 2.5**0.5 / (2 * np.pi), 0.95) == pytest.approx(
        3.1857, abs=1e-4
    )


@pytest.mark.parametrize("band", BANDS)
def test_a_joint_band_contains_the_separate_ones(data, band):
    fit = additive_model(data, "y", SMOOTH, **NONLINEAR, band=band, rng=1)
    joint = fit.with_band(band, joint=True, rng=1)
    for name in SMOOTH:
        assert (joint.components[name].lower < fit.components[name].lower).all()
    assert "centre" in fit.to_frame()


def test_curves_derivatives_shapes_and_predictions():
    data = generate(5000, np.random.default_rng(5), DESIGN)
    fit = additive_model(
        data.assign(u1=10 * data["u1"]), "y", SMOOTH, **NONLINEAR, monotone={"u3": "up"}, rng=1
    )
    wave = fit.components["u1"].to_frame()
    assert_allclose(wave["estimate"], curve("u1", wave["u1"] / 10, DESIGN), atol=0.1)
    assert_allclose(wave["derivative"], 0.2 * np.pi * np.cos(0.2 * np.pi * wave["u1"]), atol=0.25)
    assert not any(fit.components["u1"].admits().values())
    assert fit.components["u2"].admits() == {
        "constant": False,
        "line": False,
        "increasing": True,
        "decreasing": False,
    }
    assert "constant no, line no, increasing yes" in fit.summary()
    assert (fit.predict() - data["y"] + data["error"]).std() < 0.05
    sweep = pd.DataFrame({"u1": 5, "u2": 0.5, "u3": np.linspace(-1, 2, 500), "x1": 0, "x2": 0})
    assert fit.predict(sweep, outside="clamp").is_monotonic_increasing
    with pytest.raises(ValueError, match="u3 = -1 is outside"):
        fit.predict(sweep)
    assert [len(ax.collections[0].get_offsets()) for ax in fit.plot()] == [5000] * 5


def test_a_long_tailed_column_keeps_its_coverage_and_its_slope():
    rng, covered = np.random.default_rng(6), 0
    for _ in range(100):
        x = rng.lognormal(0, 1.5, 700)
        data = pd.DataFrame({"x": x, "y": np.log(x) + rng.normal(0, 0.5, 700)})
        frame = additive_model(data, "y", ["x"], rng=rng).components["x"].to_frame()
        covered += (
            (np.log(frame["x"]) - np.log(x).mean()).between(frame["lower"], frame["upper"]).all()
        )
    assert covered >= 89
    assert (frame["derivative"] * frame["x"]).median() == pytest.approx(1, abs=0.15)


def test_only_rows_missing_something_that_the_model_reads_are_dropped(data):
    data.loc[0, "y"] = data.loc[1, "u2"] = data.loc[2, "x1"] = data.loc[3, "error"] = np.nan
    for options in (NONLINEAR, {"parametric": g, "start": [0.1, 0.1]}, {"parametric": "x1 + x2"}):
        fit = additive_model(data, "y", SMOOTH, **options)
        assert (fit.rows, fit.dropped) == (297, 3)
    assert fit.predict(data).isna().tolist()[:4] == [False, True, True, False]


@pytest.mark.parametrize("formula", ["site", "C(site)", "site + site:x1"])
@pytest.mark.parametrize("kind", [int, float, "Int8", "category", object])
def test_prediction_reads_a_factor_as_the_fit_did(data, formula, kind):
    sites = np.tile([1, 2, 3], 100)
    data = data.assign(site=pd.Categorical(sites, [3, 9, 1, 2]), y=10 * sites - 10 + data["error"])
    fit = additive_model(data, "y", ["u1"], parametric=formula)
    new = pd.DataFrame({"u1": 0.5, "x1": 0, "site": pd.Series([1, 2, 3]).astype(kind)})
    assert_allclose(fit.predict(new), [0, 10, 20], atol=0.25)
    assert_allclose(fit.predict(new[2:]), fit.predict(new)[2:])
    with pytest.raises(ValueError, match="'site' has 4, which is not among the fit's levels"):
        fit.predict(new.assign(site=4))


def test_prediction_keeps_numbers_knots_and_centres_as_in_the_fit(data):
    data["dose"] = np.tile([1, 2, 4], 100)
    fit = additive_model(data, "y", ["u1"], parametric="dose + bs(x1, df=5) + I(center(x2)**2)")
    assert_allclose(fit.predict(data[:7].astype({"dose": "category"})), fit.predict()[:7])
    with pytest.raises(ValueError, match="'dose' must hold numbers"):
        fit.predict(data.assign(dose="high"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"parametric": "a + b * x1", "start": {"a": 1, "b": 1}}, "not identified.* of a is"),
        ({"parametric": "a * b * x1", "start": {"a": 1, "b": 1}}, "not identified.* of a, b is"),
        ({"parametric": "x1 + u1"}, "not identified"),
        ({"parametric": "log(u1)"}, "function of 'u1' alone"),
        ({"parametric": "log(b * x1)", "start": {"b": 1}}, "NaN, infinite .* row"),
        ({"parametric": lambda data, beta: beta, "start": [1]}, r"shape \(300,\)"),
        ({"parametric": g, "start": [1, 1], "jacobian": g}, r"jacobian must .* \(300, 2\)"),
        ({"parametric": g}, "needs start"),
        ({"parametric": "exp(b * x1)", "start": {"b": 700}}, "huge at its start"),
        ({"parametric": "b * x3", "start": {"b": 1}}, "'x3' is neither"),
        ({"parametric": "b * __import__('os')", "start": {"b": 1}}, "not allowed"),
        ({"parametric": "b * x1.__class__", "start": {"b": 1}}, "is neither"),
        ({"parametric": "first"}, "row 0 alone"),
        ({"smooth": ["rounded"]}, "too few distinct values"),
        ({"smooth": ["u1", "twice"]}, "curves are not identified"),
        ({"knots": 60}, "too few rows"),
        ({"monotone": {"u1": "increasing"}}, "'up' or 'down'"),
        ({"monotone": {"x1": "up"}}, "keys are among"),
        ({"bandwidth": {"u1": 1e-4}}, "wider bandwidth"),
        ({"bandwidth": {"u1": 2}, "band": "gumbel"}, "shorter than its grid"),
    ],
)
def test_bad_input_names_its_cause(data, options, cause):
    data = data.assign(
        rounded=(3 * data["u1"]).round(), twice=2 * data["u1"], first=data.index == 0
    )
    with pytest.raises(ValueError, match=cause):
        additive_model(data, "y", **{"smooth": SMOOTH} | options)
