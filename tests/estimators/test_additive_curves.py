"""Atoms and kinks, the penalized spline, and the errors of derivatives and predictions."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from causaldata import thornton_hiv
from numpy.testing import assert_allclose
from scipy.stats import linregress

from monoband import FitError, additive_model
from monoband.estimators.additive.bands import BANDS
from monoband.simulation.measures import misses
from studies.calibration import charts
from studies.calibration.families import Additive


def fit_doses(shape, n, rng, **options):
    data = charts.generate(n, rng, shape)
    fit = additive_model(data, "y", "x1", linear="x2", rng=rng, **{"draws": 199} | options)
    return fit, data


def true_curve(shape, data, x):
    return charts.DOSE_CURVES[shape](x) - charts.DOSE_CURVES[shape](data["x1"]).mean()


@pytest.mark.parametrize("shape", ["root", "saturating", "hinge", "adherence"])
@pytest.mark.slow
def test_the_default_band_covers_zeros_and_kinks_and_holds_its_estimate(shape):
    rng, hits = np.random.default_rng(1), 0
    for _ in range(150):
        fit, data = fit_doses(shape, 1000, rng)
        curve = fit.components["x1"]
        hits += (misses(curve.after, true_curve(shape, data, curve.scale.grid)) <= 0).all()
        assert (misses(curve.after, curve.estimate) <= 0).all()
    assert hits >= 131


@pytest.mark.parametrize(("n", "width"), [(300, 1.1), (3000, 0.45)])
@pytest.mark.slow
def test_the_default_band_covers_random_designs_that_it_was_not_tuned_on(n, width):
    rng, hits, widths = np.random.default_rng(12), [], []
    for law in (each for each in map(Additive, range(2001, 2171)) if not each.jumps_inside):
        data = law.generate(n, rng)
        cluster = "cluster" if "cluster" in data else None
        fit = additive_model(data, "y", ["x1", "x2"], linear="x3", cluster=cluster, rng=rng)
        curve = fit.components["x1"]
        hits.append((misses(curve.after, law.truth({"x1": curve.scale.grid}, data)) <= 0).all())
        widths.append(curve.after.widths().mean())
    assert np.mean(hits) >= 0.91
    assert np.median(widths) < width


@pytest.mark.slow
def test_the_band_widens_at_a_jump_and_covers_but_for_the_points_beside_it():
    rng, hits = np.random.default_rng(13), 0
    for _ in range(100):
        x = rng.random(3000)
        data = pd.DataFrame({"x": x, "y": 3 * (x > 0.5) + rng.normal(size=3000)})
        curve = additive_model(data, "y", "x", draws=199, rng=rng).components["x"]
        truth, after = (
            3 * ((curve.scale.grid > 0.5) - (x > 0.5).mean()),
            np.searchsorted(curve.scale.grid, 0.5),
        )
        hits += (np.delete(misses(curve.after, truth), [after - 1, after]) <= 0).all()
    assert hits >= 88
    assert curve.after.widths()[after] > 1.5 * np.median(curve.after.widths())


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.standard_t(2, 500).clip(-30, 30),
        lambda rng: np.append(rng.uniform(-3, 3, 495), rng.normal(1e6, 1, 5)),
        lambda rng: rng.uniform(-3, 3, 500) + 200 * (rng.random(500) < 0.5),
    ],
)
@pytest.mark.slow
def test_far_rows_do_not_cost_the_bulk_its_detail(draw):
    rng, hits, errors = np.random.default_rng(18), 0, []
    for _ in range(60):
        x = draw(rng)
        mean = np.tanh(3 * (x - 200 * (x > 100)))
        data = pd.DataFrame({"x": x, "y": mean + rng.normal(0, 0.3, 500)})
        fit = additive_model(data, "y", "x", knots=4, draws=199, rng=rng)
        curve, order = fit.components["x"], np.argsort(x)
        truth = np.interp(curve.scale.grid, x[order], mean[order]) - mean.mean()
        hits += (misses(curve.after, truth) <= 0).all()
        errors.append(np.abs(fit.predict() - mean).mean())
    assert hits >= 53
    assert np.mean(errors) < 0.08


def test_the_grid_has_no_point_between_whole_years_and_bands_may_still_be_joint():
    rng = np.random.default_rng(14)
    data = pd.DataFrame({"age": rng.integers(20, 35, 900), "u": rng.random(900)})
    data["y"] = np.sin(data["age"]) + rng.normal(size=900)
    apart, joint = (additive_model(data, "y", ["age", "u"], joint=j, rng=1) for j in (False, True))
    assert set(apart.components["age"].scale.grid) == set(range(20, 35))
    for name, own in apart.components.items():
        assert 1 < (joint.components[name].after.widths() / own.after.widths()).mean() < 1.25


@pytest.mark.parametrize(("slope", "least", "most"), [(0, 0, 6), (-0.5, 0, 2), (0.5, 0.7, 200)])
@pytest.mark.slow
def test_a_direction_is_refused_at_its_level_and_with_nearly_the_power_of_t(slope, least, most):
    rng, ours, slopes = np.random.default_rng(15), 0, 0
    for _ in range(200):
        x = rng.random(400)
        data = pd.DataFrame({"x": x, "y": slope * x + rng.normal(size=400)})
        slopes += linregress(x, data["y"], alternative="greater").pvalue < 0.01
        try:
            additive_model(data, "y", "x", monotone={"x": "down"}, draws=19)
        except FitError:
            ours += 1
    assert least * slopes <= ours <= most


def test_risks_stay_between_zero_and_one_and_the_summary_says_so():
    rng = np.random.default_rng(16)
    data = pd.DataFrame(rng.normal(size=(800, 2)), columns=["x", "w"])
    data["y"] = 1.5 * (data["x"] + data["w"]) + rng.logistic(size=800) > 0
    fit = additive_model(data, "y", "x", linear="w", rng=1)
    table = fit.predict(intervals=True)
    assert (table.min(axis=None), table.max(axis=None)) == (0, 1)
    assert f"puts {table['estimate'].isin([0, 1]).sum()} rows outside [0, 1]" in fit.summary()


@pytest.mark.slow
def test_intervals_for_a_rare_risk_hold_their_level():
    rng, hits = np.random.default_rng(18), []
    for _ in range(100):
        data = pd.DataFrame(rng.random((300, 2)), columns=["x", "w"])
        risk = 0.01 + 0.03 * data["x"] ** 2
        data["y"] = rng.random(300) < risk
        if data["y"].any():
            table = additive_model(data, "y", "x", linear="w", draws=19).predict(intervals=True)
            hits.append(risk.between(table["lower"], table["upper"]))
    assert 0.93 < np.mean(hits) < 0.995


@pytest.mark.parametrize("smoother", [None, "local-linear"])
def test_the_reported_knots_and_bandwidths_give_the_same_fit(smoother):
    rng = np.random.default_rng(17)
    data = pd.DataFrame({"x": rng.lognormal(0, 1.2, 500), "u": rng.random(500)})
    data["y"] = np.log(data["x"]) + np.sin(5 * data["u"]) + rng.normal(size=500)
    fit = additive_model(data, "y", ["x", "u"], smoother=smoother, rng=1)
    bandwidth = {name: each.bandwidth for name, each in fit.components.items()}
    again = additive_model(data, "y", ["x", "u"], knots=fit.knots, bandwidth=bandwidth, rng=1)
    pd.testing.assert_frame_equal(again.to_frame(), fit.to_frame())


@pytest.mark.parametrize("band", BANDS)
@pytest.mark.parametrize("sign", [1, -1])
def test_an_atom_at_either_end_is_its_rows_mean(band, sign):
    data = charts.generate(600, np.random.default_rng(2), "saturating")
    data["x1"] *= sign
    fit = additive_model(data, "y", "x1", band=band, rng=1)
    at_zero, row = data["y"][data["x1"] == 0], fit.to_frame().query("x == 0").squeeze()
    assert fit.intercept + row["estimate"] == pytest.approx(at_zero.mean())
    assert_allclose(fit.predict()[at_zero.index], at_zero.mean())
    assert row["lower"] < row["estimate"] < row["upper"]
    assert np.isnan(row["derivative"])
    assert f"the {len(at_zero)} rows at " in fit.summary()


def test_atoms_at_both_ends_are_each_their_rows_mean():
    data = charts.generate(600, np.random.default_rng(3), "adherence")
    fit = additive_model(data, "y", "x1", monotone={"x1": "up"}, rng=1)
    predicted = fit.predict(intervals=True)
    for end in (0, 1):
        at_end = data["y"][data["x1"] == end]
        assert_allclose(predicted.loc[at_end.index, "estimate"], at_end.mean())
        assert_allclose(predicted.loc[at_end.index, ["lower", "upper"]].mean(axis=1), at_end.mean())
        assert f"the {len(at_end)} rows at {end} " in fit.summary()
    curve = fit.components["x1"]
    beside = curve.evaluate([1e-6, 1 - 1e-6])
    assert_allclose(beside["estimate"], curve.estimate[[1, -2]])
    assert_allclose(beside["lower"], curve.lower[[0, -2]])
    assert_allclose(beside["upper"], curve.upper[[1, -1]])
    assert fit.predict(pd.DataFrame({"x1": np.linspace(0, 1, 2001)})).is_monotonic_increasing


def test_a_direction_that_the_data_contradict_is_refused():
    options = {"monotone": {"x1": "down"}}
    with pytest.raises(FitError, match=r"contradict the trend: .* from x1 = "):
        fit_doses("hinge", 300, np.random.default_rng(4), **options)
    fit, _ = fit_doses("hinge", 300, np.random.default_rng(4), force_trend=True, **options)
    assert (np.diff(fit.components["x1"].estimate) <= 0).all()


def test_no_incentive_is_told_from_a_small_one():
    data = thornton_hiv.load_pandas().data.dropna(subset=["got", "tinc", "distvct", "age"])
    fit = additive_model(data, "got", ["tinc", "distvct", "age"], monotone={"tinc": "up"}, rng=1)
    frame = fit.to_frame()
    assert frame["estimate"].between(frame["lower"], frame["upper"]).all()
    means = data.assign(fitted=fit.predict()).groupby("tinc")[["got", "fitted"]].mean()
    assert_allclose(means["fitted"].iloc[:2], means["got"].iloc[:2], atol=0.03)


def test_the_spline_has_less_error_than_the_local_line_and_the_same_band():
    rng, errors = np.random.default_rng(3), np.zeros(2)
    for seed in range(40):
        x = rng.random(400)
        data = pd.DataFrame({"x": x, "y": np.sin(6 * x) + rng.normal(0, 0.5, 400)})
        spline, line = (
            additive_model(data, "y", "x", smoother=each, draws=99, rng=seed).components["x"]
            for each in (None, "local-linear")
        )
        truth = np.sin(6 * spline.scale.grid) - np.sin(6 * x).mean()
        errors += [((each.estimate - truth) ** 2).mean() for each in (spline, line)]
        assert_allclose(spline.centre, line.centre)
    assert errors[0] < 0.88 * errors[1]


@pytest.mark.parametrize("smoother", ["spline", "local-linear"])
@pytest.mark.slow
def test_standard_errors_of_the_estimate_and_the_derivative_against_their_spread(smoother):
    rng = np.random.default_rng(4)
    data = pd.DataFrame({"x": 5 * rng.random(500), "w": rng.random(500)})
    curves = [
        additive_model(
            data.assign(y=np.sin(data["x"]) + rng.normal(0, 0.3, 500)),
            "y",
            ["x", "w"],
            smoother=smoother,
            bandwidth={"x": 0.7},
            draws=19,
        ).components["x"]
        for _ in range(200)
    ]
    for value, error in [
        ("initial", "standard_error"),
        ("derivative", "derivative_standard_error"),
    ]:
        spread = np.std([getattr(each, value) for each in curves], axis=0)
        assert_allclose(np.mean([getattr(each, error) for each in curves], 0), spread, rtol=0.18)


@pytest.mark.parametrize("cluster", [None, "site"])
@pytest.mark.slow
def test_intervals_for_the_mean_hold_their_level(cluster):
    rng, hits = np.random.default_rng(5), []
    for _ in range(60):
        x, w, site = rng.random(600), rng.normal(size=600), np.arange(600) % 40
        mean = np.sin(5 * x) + np.exp(w / 2)
        noise = rng.normal(0, 0.2 + 0.5 * x) + bool(cluster) * rng.normal(0, 0.3, 40)[site]
        data = pd.DataFrame({"x": x, "w": w, "site": site, "y": mean + noise})
        model = {"parametric": "exp(b * w)", "start": {"b": 0.3}, "cluster": cluster, "draws": 19}
        table = additive_model(data, "y", "x", **model).predict(data, intervals=True)
        hits.append((table["lower"] <= mean) & (mean <= table["upper"]))
    assert 0.92 < np.mean(hits) < 0.98


def test_intervals_far_out_in_a_linear_term_are_nearly_those_of_least_squares():
    rng = np.random.default_rng(6)
    data = pd.DataFrame({"x": rng.random(3000), "w": rng.normal(size=3000)})
    data["y"] = data["x"] + data["w"] + rng.normal(size=3000)
    new = pd.DataFrame({"x": [0.3, 0.5, np.nan], "w": [-30, 40, 1]}, [7, 7, 9])
    fit = additive_model(data, "y", "x", linear="w", draws=19)
    table = fit.predict(new, intervals=True)
    peer = smf.ols("y ~ x + w", data).fit(cov_type="HC3").get_prediction(new[:2])
    assert_allclose(table[["lower", "upper"]][:2], peer.conf_int(), atol=0.1)
    assert table.iloc[2].isna().all()
    assert_allclose(table["estimate"], fit.predict(new))


def test_the_plot_shows_the_parametric_part_along_each_column():
    data = charts.generate(500, np.random.default_rng(7), "hinge").assign(site=[*"abcde"] * 100)
    fit = additive_model(data, "y", "x1", linear=["x2", "site"], rng=1)
    _, slope, site = fit.plot()
    x, y = slope.lines[0].get_data()
    assert slope.get_xlabel() == "x2"
    assert_allclose(np.diff(y) / np.diff(x), fit.params["x2"])
    levels = site.lines[0].get_ydata()
    assert_allclose(levels[1:] - levels[0], fit.params.drop("x2"))
    assert len(fit.plot(parametric=False)) == len(fit.plot([slope])) == 1


def test_a_g_that_looks_at_other_rows_is_still_plotted():
    data = charts.generate(300, np.random.default_rng(8), "hinge")
    fit = additive_model(
        data, "y", "x1", parametric=lambda d, b: b[0] * d["x2"] / d["x2"].std(), start=[1]
    )
    assert "cannot be varied" in fit.plot()[1].get_title()


def test_a_gap_in_a_smooth_column_and_one_beside_an_atom():
    rng = np.random.default_rng(9)
    u = (rng.uniform(2, 5, 3000) + 7 * (rng.random(3000) < 0.5)) * (rng.random(3000) < 0.96)
    data = pd.DataFrame({"u": u, "y": 3.0 * (u > 0) + rng.normal(0, 0.3, 3000)})
    fit = additive_model(data, "y", "u", rng=1)
    table = fit.predict(pd.DataFrame({"u": [0, 1, 2.5, 7]}), intervals=True)
    assert_allclose(table["estimate"], [0, 1.5, 3, 3], atol=0.15)
    assert table["lower"][1] < 0.1 < 2.9 < table["upper"][1]


def test_one_large_cluster_at_an_end_is_no_atom():
    site = np.r_[[0] * 60, np.arange(1, 41).repeat(6)]
    data = pd.DataFrame({"x": site, "site": site, "y": np.random.default_rng(10).normal(size=300)})
    assert "level of their own" in additive_model(data, "y", "x").summary()
    assert "level of their own" not in additive_model(data, "y", "x", cluster="site").summary()


def test_an_effect_is_averaged_over_a_rare_partner():
    data = charts.generate(3000, rng := np.random.default_rng(11), "hinge")
    data["rare"] = 1.0 * (rng.random(3000) < 0.03)
    fit = additive_model(data, "y", "x1", parametric="b * x2 * rare", start={"b": 0})
    x, y = fit.plot()[1].lines[0].get_data()
    assert_allclose(np.diff(y) / np.diff(x), fit.params["b"] * data["rare"].mean())
