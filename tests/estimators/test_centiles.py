"""Quantiles, charts and lookups."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import binom, norm

from monoband import conditional_cdf
from studies.calibration import charts


def fit_chart(shape, n, rng, **options):
    return conditional_cdf(charts.generate(n, rng, shape), "y", charts.exposures(shape), **options)


@pytest.mark.parametrize("shape", ["length", "weight", "responders"])
@pytest.mark.slow
def test_outer_centiles_and_their_intervals_hold_on_steep_charts(shape):
    rng, beyond, pointwise, together = np.random.default_rng(2), [], [], 0
    for _ in range(60):
        fit = fit_chart(shape, 2000, rng, band=None)
        for simultaneous in (False, True):
            table = fit.quantiles([0.03, 0.5, 0.97], simultaneous=simultaneous)
            at, lower, upper = (
                charts.cdf(table, table[name], shape) for name in ("estimate", "lower", "upper")
            )
            holds = table["probability"].between(lower, upper)
            together += simultaneous and holds.all()
            pointwise += [] if simultaneous else [holds.mean()]
        shares = np.nanmean(np.reshape(np.asarray(at), (-1, 3)), axis=0)
        beyond.append([shares[0], 1 - shares[2]])
    assert_allclose(np.mean(beyond, axis=0), 0.03, atol=0.005)
    assert 0.93 < np.mean(pointwise) < 0.98
    assert together >= 53  # which intervals that hold in 80% of samples reach one time in 15


def test_a_chart_is_near_that_of_quantile_regression_with_the_right_model():
    data = charts.generate(5000, np.random.default_rng(3), "line")
    table = conditional_cdf(data, "y", "a").quantiles([0.1, 0.5, 0.9], simultaneous=False)
    for p, own in table.groupby("probability"):
        peer = smf.quantreg("y ~ a", data).fit(p).predict(own)
        assert (own["estimate"] - peer).abs().mean() < 0.03  # the errors' SD is 0.3


def test_a_wild_outlier_leaves_the_chart_alone():
    data = charts.generate(2000, np.random.default_rng(4), "length")
    spoilt = data.assign(y=data["y"].mask(data.index == 0, 99_999))
    clean, wild = (
        conditional_cdf(each, "y", "a").quantiles([0.03, 0.5, 0.9])["estimate"]
        for each in (data, spoilt)
    )
    assert_allclose(wild, clean, atol=0.8)


def test_quantiles_ignore_the_grids_and_move_smoothly():
    data, at = charts.generate(2000, np.random.default_rng(5), "length"), np.linspace(0.2, 0.9, 351)
    fine, coarse = (
        conditional_cdf(data, "y", "a", **grids).quantiles([0.01, 0.5, 0.99], simultaneous=False)
        for grids in ({"at": at}, {"at": at[:1], "thresholds": [80]})
    )
    pd.testing.assert_frame_equal(fine[:3], coarse)
    curves = fine["estimate"].to_numpy().reshape(-1, 3)
    assert (np.diff(curves) > 0).all()
    assert np.abs(np.diff(curves, 2, axis=0)).max(axis=0)[1] < 0.02  # the SD is about 2
    assert np.abs(np.diff(curves, axis=0)).max() < 0.5


@pytest.mark.parametrize("design", [{}, {"cluster": "family"}, {"sample_weight": "weight"}])
@pytest.mark.slow
def test_pointwise_intervals_hold_their_level(design):
    rng, hits, finite = np.random.default_rng(6), [], []
    for _ in range(60):
        a, family = rng.random(1500), np.arange(1500) // 5
        noise = rng.normal(size=1500)
        if "cluster" in design:
            a, noise = a[family], 0.6 * noise + 0.8 * rng.normal(size=300)[family]
        data = pd.DataFrame({"a": a, "y": 10 * a + noise, "family": family, "weight": 1 + a})
        fit = conditional_cdf(data, "y", "a", at=[0.2, 0.4, 0.6, 0.8], band=None, **design)
        table = fit.quantiles([0.025, 0.5, 0.9], simultaneous=False)
        truth = 10 * table["a"] + norm.ppf(table["probability"])
        hits.append(truth.between(table["lower"], table["upper"]))
        finite.append(table["grid_status"] == "ok")
    assert 0.92 < np.mean(hits) < 0.985
    assert "cluster" in design or np.mean(finite) > 0.97


@pytest.mark.parametrize("n", [30, 145, 146, 1000])
def test_a_levels_pointwise_interval_is_the_exact_one_between_order_statistics(n):
    y, p = np.random.default_rng(7).permutation(n) + 1.0, np.array([0.025, 0.3, 0.5, 0.975])
    fit = conditional_cdf(pd.DataFrame({"x": "all", "y": y}), "y", "x", band=None)
    table = fit.quantiles(p, simultaneous=False)
    ranks = np.r_[-np.inf, np.sort(y), np.inf]
    assert_array_equal(table["lower"], ranks[binom.ppf(0.025, n, p).astype(int)])
    assert_array_equal(table["upper"], ranks[binom.ppf(0.975, n, p).astype(int) + 1])
    assert table["estimate"][2] == np.quantile(y, 0.5, method="inverted_cdf")


def test_masses_and_counts_keep_their_values():
    rng = np.random.default_rng(8)
    costs = fit_chart("costs", 2000, rng).quantiles([0.02, 0.9], simultaneous=False)
    assert (costs["estimate"][::2] == 0).all()
    assert (costs["estimate"][1::2] > 0).all()
    counts = fit_chart("counts", 2000, rng, trend="up").quantiles([0.1, 0.5], simultaneous=False)
    values = counts[["estimate", "lower", "upper"]].to_numpy()
    assert_array_equal(values, values.round().clip(0))


@pytest.mark.parametrize("shape", ["length", "costs", "counts", "surface"])
@pytest.mark.slow
def test_centiles_of_new_observations_are_near_the_truth_over_the_whole_range(shape):
    rng = np.random.default_rng(12)
    new = charts.generate(3000, rng, shape)
    truth = 100 * charts.cdf(new, new["y"], shape)
    errors = pd.concat([fit_chart(shape, 4000, rng).centile(new) - truth for _ in range(4)])
    assert errors.notna().mean() > 0.999
    assert abs(errors.mean()) < 1.2
    assert errors.abs().mean() < (3.5 if shape == "surface" else 3)  # whose windows hold fewer rows


def test_a_centile_undoes_a_quantile_and_keeps_the_rows_labels():
    data = charts.generate(2000, np.random.default_rng(13), "length").assign(sex=["f", "m"] * 1000)
    fit = conditional_cdf(data, "y", ["a", "sex"], band=None)
    table = fit.quantiles([0.1, 0.5, 0.9]).rename(columns={"estimate": "y"})
    assert_allclose(fit.centile(table), 100 * table["probability"], atol=1.5)
    odd = pd.DataFrame({"a": [0.5, 0.5, 0.5, 9], "sex": "m", "y": [0, 999, np.nan, 80]}, [*"wxyz"])
    pd.testing.assert_series_equal(
        fit.centile(odd), pd.Series([0, 100, np.nan, np.nan], odd.index, name="centile")
    )
    with pytest.raises(ValueError, match="sex has no level 'x'"):
        fit.centile(odd.assign(sex="x"))


def test_the_default_plot_is_a_chart_over_the_data_or_a_risk_curve():
    data = charts.generate(600, np.random.default_rng(14), "length")
    fit = conditional_cdf(data, "y", "a", rng=1)
    ax = fit.plot(probabilities=[0.1, 0.5])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("a", "y")
    assert len(ax.collections[0].get_offsets()) > 590
    below = fit.observed_shares([0.1, 0.5])["below"]
    assert [text.get_text() for text in ax.get_legend().texts][:3] == [
        f"P50 ({below[1]:.1%} below)",
        f"P10 ({below[0]:.1%} below)",
        "95% pointwise",
    ]
    assert_allclose(ax.lines[0].get_ydata(), fit.quantiles([0.5])["estimate"])
    assert fit.plot(at={"a": 0.5}).get_ylabel() == "cumulative probability"
    with pytest.raises(ValueError, match="two values"):
        fit.plot(kind="risk")

    binary = conditional_cdf(data.assign(y=data["y"] > 85), "y", "a", rng=1)
    ax = binary.plot()
    assert ax.get_ylabel() == "P(y = 1)"
    assert_allclose(ax.lines[1].get_ydata(), 1 - binary.estimate[:, 0])
    assert binary.summary().finding[0].startswith("P(y = 1)")


def test_z_scores_are_the_centiles_as_normal_deviates_and_go_on_beyond_the_data():
    data = charts.generate(4000, np.random.default_rng(15), "line")
    fit, z = conditional_cdf(data, "y", "a"), np.array([-6, -2, 0, 1, 6])
    new = pd.DataFrame({"a": 0.5, "y": 5 + 0.3 * z})
    assert_allclose(fit.z_score(new), z, rtol=0.25, atol=0.1)
    assert_allclose(fit.centile(new), 100 * norm.cdf(fit.z_score(new)))


def test_a_tie_gets_the_z_score_of_its_middle_and_a_lone_row_none():
    rng = np.random.default_rng(19)
    data = pd.DataFrame({"a": rng.random(4000), "y": rng.normal(size=4000).clip(-0.5, 0.5)})
    fit = conditional_cdf(pd.concat([data, pd.DataFrame({"a": [9], "y": [0]})]), "y", "a")
    new = pd.DataFrame({"a": [0.5, 0.5, 9], "y": [-0.5, 0.5, 0.1]})
    middle = norm.ppf(norm.cdf(-0.5) / 2)
    assert_allclose(fit.z_score(new), [middle, -middle, np.nan], atol=0.1)
    assert_allclose(fit.centile(new)[:2], [100 * norm.cdf(-0.5), 100], atol=4)


@pytest.mark.parametrize(
    "record",
    [lambda y: y.clip(0), np.round, lambda y: np.where(np.abs(y) < 1, 0, y)],
    ids=["floor", "rounded", "no change"],
)
@pytest.mark.slow
def test_ties_cost_centiles_neither_their_accuracy_nor_their_coverage(record):
    rng, hits, errors = np.random.default_rng(20), 0, np.zeros(2)
    for _ in range(60):
        a = rng.uniform(0, 10, 1000)
        latent = a - 5 + 2 * rng.normal(size=1000)
        for k, write in enumerate([lambda y: y, record]):
            fit = conditional_cdf(pd.DataFrame({"a": a, "y": write(latent)}), "y", "a", band=None)
            table = fit.quantiles([0.1, 0.5, 0.9])
            truth = write(table["a"].to_numpy() - 5 + 2 * norm.ppf(table["probability"]))
            errors[k] += (table["estimate"] - truth).abs().mean()
        hits += not ((truth < table["lower"]) | (table["upper"] < truth)).any()
    assert hits >= 53
    assert errors[1] < 1.3 * errors[0]


def test_a_chart_reaches_between_visits_and_to_the_oldest():
    rng = np.random.default_rng(16)
    age = rng.choice([1, 2, 4, 8, 12], 3000) + rng.normal(0, 0.05, 3000)
    fit = conditional_cdf(pd.DataFrame({"a": age, "y": 3 * age + rng.normal(size=3000)}), "y", "a")
    new = pd.DataFrame({"a": [1, 3, 10, 12.1]}).assign(y=lambda new: 3 * new["a"])
    assert_allclose(fit.z_score(new), 0, atol=0.3)


def test_observed_shares_are_those_of_the_rows_own_centiles():
    data = charts.generate(3000, np.random.default_rng(17), "weight")
    data["w"] = 1 + 4 * (data.index % 2)
    fit = conditional_cdf(data, "y", "a", sample_weight="w")
    shares = fit.observed_shares([0.03, 0.9])
    below = data["w"] @ (fit.centile(data).to_numpy()[:, None] < [3, 90]) / data["w"].sum()
    assert_allclose(shares["below"], below, atol=1e-3)
    assert_allclose(shares["below"] + shares["above"], 1)
    assert_allclose(below, [0.03, 0.9], atol=0.01)


def test_a_chart_has_a_panel_for_each_group_with_all_of_its_rows():
    data = charts.generate(900, np.random.default_rng(18), "length").assign(sex=[*"fmm"] * 300)
    fit = conditional_cdf(data, "y", ["a", "sex"])
    panels = fit.plot().figure.axes
    assert [each.get_title() for each in panels] == ["sex = f", "sex = m"]
    assert [len(each.collections[0].get_offsets()) for each in panels] == [300, 600]
    assert panels[0].lines[0].get_xdata().max() >= data["a"].quantile(0.97)
    assert len(fit.plot(at={"sex": "m"}).figure.axes) == 1
