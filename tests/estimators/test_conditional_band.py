"""The conditional CDF's defaults: its bandwidths, its band, its grid and its test of a trend."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import kendalltau, norm

from monoband import FitError, conditional_cdf
from monoband.simulation.measures import misses
from studies.calibration import charts
from studies.calibration.families import Distribution


def fit_chart(shape, n, rng, **options):
    return conditional_cdf(charts.generate(n, rng, shape), "y", charts.exposures(shape), **options)


def true_surface(fit, shape):
    frame = fit.to_frame()
    return np.reshape(np.asarray(charts.cdf(frame, frame["y"], shape)), fit.grid.shape)


@pytest.mark.parametrize(("n", "width"), [(300, 0.45), (3000, 0.2)])
@pytest.mark.slow
def test_the_band_covers_random_designs_that_it_was_not_tuned_on(n, width):
    rng, hits, widths = np.random.default_rng(1), 0, []
    for member in range(2001, 2201):
        data = (law := Distribution(member)).generate(n, rng)
        design = {"cluster": "cluster", "sample_weight": "weight"}
        fit = conditional_cdf(data, "y", "a", **{k: v for k, v in design.items() if v in data})
        a, y = (axis.points.to_numpy() for axis in fit.grid.axes)
        hits += not (misses(fit.after, law.truth({"a": a[:, None], "y": y}, data)) > 0).any()
        widths.append(np.nanmean(fit.after.widths()))
    assert hits >= 184
    assert np.median(widths) < width


@pytest.mark.parametrize("member", range(2001, 2011))
@pytest.mark.slow
def test_a_random_designs_truth_is_the_law_of_its_data(member):
    data = (law := Distribution(member)).generate(100_000, np.random.default_rng(2))
    for t in np.quantile(data["y"], [0.1, 0.5, 0.9], method="lower"):
        errors = (data["y"] <= t) - law.cdf(data["a"].to_numpy(), np.array(t))
        assert abs(np.average(errors, weights=data.get("weight"))) < 0.01


@pytest.mark.parametrize("shape", ["height", "costs", "responders", "surface"])
def test_any_increasing_recoding_of_the_outcome_gives_the_same_band(shape):
    data = charts.generate(800, np.random.default_rng(3), shape)
    recoded = data.assign(y=np.exp(data["y"].rank(method="dense") / 200))
    first, second = (conditional_cdf(d, "y", charts.exposures(shape)) for d in (data, recoded))
    assert_array_equal(first.after, second.after)


def test_the_estimate_is_weighted_least_squares_at_the_reported_bandwidths():
    data = charts.generate(700, np.random.default_rng(4), "length").assign(w=[1, 3] * 350)
    fit = conditional_cdf(data, "y", "a", at=[0.2, 0.6], thresholds=[75, 87], sample_weight="w")
    for a, h, own in zip([0.2, 0.6], fit.bandwidths["a"], fit.initial, strict=True):
        u = (data["a"].to_numpy() - a) / h
        below = 1.0 * (data[["y"]].to_numpy() <= [75, 87])
        peer = sm.WLS(below, np.vander(u, 3, increasing=True), data["w"] * norm.pdf(u)).fit()
        assert_allclose(own, np.asarray(peer.params)[0], atol=1e-10)


@pytest.mark.parametrize("shape", ["length", "surface"])
def test_the_reported_bandwidths_give_the_same_fit_and_the_same_chart(shape):
    data, names = charts.generate(600, np.random.default_rng(5), shape), charts.exposures(shape)
    fit = conditional_cdf(data, "y", names)
    again = conditional_cdf(data, "y", names, bandwidth=fit.bandwidths)
    assert_array_equal(again.after, fit.after)
    pd.testing.assert_frame_equal(again.quantiles([0.95]), fit.quantiles([0.95]))
    with pytest.raises(ValueError, match="shape of the exposures' grid"):
        conditional_cdf(data, "y", names, at=[0.4, 0.5], bandwidth=fit.bandwidths)


def test_the_bandwidths_do_not_depend_on_the_exposures_origin_or_units():
    data, at = charts.generate(900, np.random.default_rng(11), "weight"), np.array([0.1, 0.5])
    fit = conditional_cdf(data, "y", "a", at=at)
    moved = conditional_cdf(data.assign(a=3 + 7 * data["a"]), "y", "a", at=3 + 7 * at)
    assert_allclose(moved.bandwidths["a"], 7 * fit.bandwidths["a"])


def test_a_wild_exposure_leaves_the_bandwidths_alone():
    data, at = charts.generate(500, np.random.default_rng(12), "length"), [0.2, 0.5, 0.8]
    spoilt = data.assign(a=data["a"].mask(data.index == 0, 999_999))
    clean, wild = (conditional_cdf(each, "y", "a", at=at) for each in (data, spoilt))
    assert_allclose(wild.bandwidths["a"], clean.bandwidths["a"], rtol=0.35)


def test_windows_narrow_only_where_the_distribution_changes_fast():
    a = (rng := np.random.default_rng(6)).random(5000)
    data = pd.DataFrame({"a": a, "y": 4 * (a > 0.7) + rng.normal(size=5000)})
    flat, step = conditional_cdf(data, "y", "a", at=[0.2, 0.7]).bandwidths["a"]
    assert flat > 3 * step


@pytest.mark.slow
def test_exposures_that_belong_to_a_few_large_clusters_keep_wide_windows():
    rng, hits, widths = np.random.default_rng(7), 0, []
    site = np.arange(3000) // 50
    for _ in range(100):
        a = rng.random(60)[site]
        y = a + 0.5 * rng.normal(size=60)[site] + np.sqrt(0.75) * rng.normal(size=3000)
        data = pd.DataFrame({"a": a, "y": y, "site": site})
        fit, naive = (conditional_cdf(data, "y", "a", cluster=each) for each in ("site", None))
        frame = fit.to_frame()
        truth = norm.cdf(frame["y"] - frame["a"]).reshape(fit.grid.shape)
        hits += not (misses(fit.after, truth) > 0).any()
        widths.append(np.median(fit.bandwidths["a"]) / np.median(naive.bandwidths["a"]))
    assert hits >= 89
    assert np.median(widths) > 3


def test_the_default_grid_lies_at_round_values_among_the_data():
    def grid(values):
        data = pd.DataFrame({"a": values, "y": rng.normal(size=len(values))})
        fit = conditional_cdf(data, "y", "a", band=None)
        assert fit.supported.all()
        return fit.grid.axes[0].points.to_numpy()

    rng = np.random.default_rng(8)
    assert_array_equal(grid(rng.uniform(0, 10, 2000))[1:-1], np.arange(1, 20) / 2)
    assert_array_equal(grid(rng.integers(2, 20, 2000)), range(2, 20))
    visits = rng.choice([0.25, 0.5, 1, 2, 5], 2000) + rng.normal(0, 0.02, 2000)
    assert np.abs(grid(visits)[:, None] - visits).min(axis=1).max() < 0.01
    skewed = rng.lognormal(0, 1, 2000)
    assert (skewed > grid(skewed)[-1]).mean() < 0.02
    visits = sm.datasets.randhie.load_pandas().data
    fit = conditional_cdf(visits, "mdvis", "disea")
    assert fit.supported.all()


@pytest.mark.parametrize(("slope", "least", "most"), [(0, 0, 6), (-0.5, 0, 2), (0.5, 0.7, 200)])
@pytest.mark.slow
def test_a_trend_is_refused_at_its_level_and_with_nearly_the_power_of_a_rank_test(
    slope, least, most
):
    rng, ours, kendalls = np.random.default_rng(9), 0, 0
    for _ in range(200):
        a = rng.random(400)
        data = pd.DataFrame({"a": a, "y": slope * a + rng.normal(size=400)})
        kendalls += kendalltau(a, data["y"], alternative="greater").pvalue < 0.01
        try:
            conditional_cdf(data, "y", "a", trend="down", band=None)
        except FitError:
            ours += 1
    assert least * kendalls <= ours <= most


def test_atoms_at_both_ends_are_each_their_rows_distribution():
    data = charts.generate(800, np.random.default_rng(19), "adherence")
    fit = conditional_cdf(data, "y", "x1", at=[0, 0.5, 1], thresholds=[0, 1, 2], band=None)
    for row, end in [(0, 0), (2, 1)]:
        own = data[data["x1"] == end]
        assert_allclose(fit.initial[row], (own[["y"]].to_numpy() <= [0, 1, 2]).mean(axis=0))
        beside = fit.evaluate([end, abs(end - 0.01), 0.5], 1)
        assert beside["estimate"][1] == beside["estimate"][2] != beside["estimate"][0]
        assert fit.centile(own).mean() == pytest.approx(50, abs=1)


@pytest.mark.slow
def test_a_trend_tightens_the_band_and_loses_no_monotone_function():
    rng, saved = np.random.default_rng(10), []
    for _ in range(20):
        data = charts.generate(300, rng, "plateau")
        tight, projected = (
            conditional_cdf(data, "y", "a", trend="up", tighten=each) for each in (True, False)
        )
        truth = true_surface(tight, "plateau")
        assert misses(tight.after, truth).max() <= max(misses(tight.before, truth).max(), 0)
        assert (projected.lower <= tight.lower + 1e-12).all()
        assert (np.diff([tight.lower, tight.estimate, tight.upper], axis=0) >= 0).all()
        assert (np.diff(tight.after, axis=1) <= 0).all()
        table = tight.quantiles([0.3, 0.5]).set_index(["probability", "a"]).sort_index()
        assert table.loc[0.5, ["estimate", "lower", "upper"]].diff().min().min() >= 0
        saved.append(1 - tight.after.widths().mean() / projected.after.widths().mean())
    assert np.mean(saved) > 0.05


@pytest.mark.parametrize(
    "options", [{}, {"smoother": "local-linear"}, {"bandwidth": 0.2, "clip": False}]
)
def test_the_estimate_lies_inside_its_band(options):
    fit = fit_chart("length", 3000, np.random.default_rng(11), **options)
    for band in (fit.before, fit.after):
        assert (misses(band, band.estimate) <= 1e-12).all()
