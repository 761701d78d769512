"""Several arms, the effect on the treated, differences and quantile effects."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from causaldata import close_college
from numpy.testing import assert_allclose
from scipy.special import softmax
from scipy.stats import norm, poisson
from sklearn.linear_model import LogisticRegression

import monoband as mb

ARMS = ["high", "low", "none"]


def three_arms(n, seed):
    rng = np.random.default_rng(seed)
    w = rng.normal(size=n)
    chances = softmax([0.8 * w, 0.3 - 0.4 * w, 0 * w], axis=0)
    arm = (rng.random(n) > chances.cumsum(axis=0)[:2]).sum(axis=0)
    y = np.array([1, 0.5, 0])[arm] + w + rng.normal(size=n)
    return pd.DataFrame({"w": w, "dose": np.array(ARMS)[arm], "y": y})


def trial(rng, n, effect=0.0):
    return pd.DataFrame({"a": (a := np.arange(n) % 2), "y": effect * a + rng.normal(size=n)})


def test_three_arms_have_statsmodels_propensities_and_the_true_curves():
    data = three_arms(6000, 1)
    fit = mb.counterfactual_cdf(
        data, "y", "dose", "1 + w", thresholds=[-1, 0, 1], level=0.99, rng=1
    )
    expected = sm.MNLogit(data["dose"], sm.add_constant(data["w"])).fit(disp=False).predict()
    assert fit.overlap.propensity.columns.tolist() == ARMS
    assert_allclose(fit.overlap.propensity, expected, atol=1e-7)
    truth = norm.cdf([-1, 0, 1], [[1], [0.5], [0]], np.sqrt(2))
    assert ((fit.lower <= truth) & (truth <= fit.upper)).all()
    assert fit.after.widths().max() < 0.11

    for propensity in (fit.overlap.propensity[ARMS[::-1]], LogisticRegression()):
        again = mb.counterfactual_cdf(
            data, "y", "dose", "w", thresholds=[-1, 0, 1], propensity=propensity
        )
        assert_allclose(again.initial, fit.initial, atol=0.005)


def test_differences_and_effects_from_any_reference():
    fit = mb.counterfactual_cdf(three_arms(6000, 2), "y", "dose", ["w"], rng=1)
    difference = fit.difference("none")
    assert difference.to_frame()["dose"].unique().tolist() == ["high", "low"]
    assert_allclose(difference.estimate, fit.estimate[:2] - fit.estimate[2])
    assert difference.p_value == 1 / 1001
    assert difference.after.widths().mean() < 0.75 * 2 * fit.after.widths().mean()
    assert difference.plot().get_ylabel() == "difference from dose = none"
    effects = fit.quantile_effects([0.25, 0.75], reference="none")
    assert effects["contrast"].tolist() == ["high vs none"] * 2 + ["low vs none"] * 2
    assert_allclose(effects["estimate"], [1, 1, 0.5, 0.5], atol=0.15)
    with pytest.raises(
        ValueError, match=r"reference must be .* 'high', 'low', 'none', not 'placebo'"
    ):
        fit.difference("placebo")


@pytest.mark.parametrize("target", ARMS)
def test_a_target_gives_the_estimate_standardized_to_its_members(target):
    data = three_arms(2000, 3).assign(stratum=lambda data: data["w"].round().clip(-1, 1))
    fit = mb.counterfactual_cdf(data, "y", "dose", "C(stratum)", thresholds=[0], target=target)
    strata = (data["y"] <= 0).groupby([data["dose"], data["stratum"]]).mean().unstack()
    shares = data.loc[data["dose"] == target, "stratum"].value_counts(normalize=True)
    assert_allclose(fit.initial.ravel(), strata @ shares)
    own = data.loc[data["dose"] == target, "y"] <= 0
    assert fit.standard_error[ARMS.index(target), 0] == pytest.approx(own.sem(ddof=0))


@pytest.mark.slow
def test_the_band_for_the_treated_covers():
    rng, hits, points = np.random.default_rng(4), 0, np.array([-1, 0, 1, 2])
    for _ in range(150):
        a = rng.random(400) < 0.3
        w = rng.normal(a, 1)
        data = pd.DataFrame({"a": a, "w": w, "y": w + a + rng.normal(size=400)})
        fit = mb.counterfactual_cdf(
            data, "y", "a", "w", thresholds=points, target=1, draws=199, rng=rng
        )
        truth = norm.cdf(points, [[1], [2]], np.sqrt(2))
        hits += ((fit.lower <= truth) & (truth <= fit.upper)).all()
    assert 133 <= hits < 150


@pytest.mark.slow
def test_the_test_of_no_difference_has_its_size():
    rng = np.random.default_rng(5)
    options = {"thresholds": np.linspace(-2, 2, 15), "draws": 199, "rng": rng}
    p = [
        mb.counterfactual_cdf(trial(rng, 300), "y", "a", [], **options).difference().p_value
        for _ in range(200)
    ]
    assert 0.01 <= np.mean(np.less_equal(p, 0.05)) <= 0.1
    assert 0.35 <= np.mean(np.less_equal(p, 0.5)) <= 0.6


@pytest.mark.parametrize("shape", [np.asarray, np.exp, lambda y: np.round(120 * y)])
def test_quantile_effects_are_as_narrow_as_a_direct_bootstraps(shape):
    rng, probabilities = np.random.default_rng(6), [0.1, 0.25, 0.5, 0.75, 0.9]
    data = trial(rng, 1200, 0.3).assign(y=lambda data: shape(data["y"]))
    control, treated = (
        np.quantile(rng.choice(y, (2000, 600)), probabilities, axis=1)
        for _, y in data.groupby("a")["y"]
    )
    errors = (treated - control).T - (treated - control).mean(axis=1)
    deviation = errors.std(axis=0)
    direct = 2 * deviation * np.quantile(np.abs(errors / deviation).max(axis=1), 0.95)
    effects = mb.counterfactual_cdf(data, "y", "a", [], rng=1).quantile_effects(probabilities)
    assert_allclose((effects["upper"] - effects["lower"]) / direct, 1, atol=0.15)


@pytest.mark.parametrize("is_count", [False, True])
@pytest.mark.slow
def test_quantile_effects_cover(is_count):
    rng, hits, probabilities = np.random.default_rng(7), 0, np.array([0.2, 0.42, 0.8])
    # 0.42 is all but on a jump of the first arm's distribution function.
    truth = poisson.ppf(probabilities, 4) - poisson.ppf(probabilities, 3) if is_count else 0.5
    for _ in range(120):
        data = trial(rng, 400, 0.5)
        data["y"] = rng.poisson(3 + data["a"]) if is_count else data["y"]
        fit = mb.counterfactual_cdf(data, "y", "a", [], draws=199, rng=rng)
        effects = fit.quantile_effects(probabilities)
        hits += ((effects["lower"] <= truth) & (truth <= effects["upper"])).all()
    assert hits >= 107


def test_a_coarse_grid_rounds_the_limits_outward():
    data = trial(np.random.default_rng(8), 4000)
    fit = mb.counterfactual_cdf(data, "y", "a", [], thresholds=[-1, -0.5, 0.5, 1], rng=1)
    assert_allclose(fit.quantiles([0.5])[["lower", "upper"]], [[-0.5, 0.5]] * 2, atol=0.01)
    assert_allclose(fit.quantile_effects([0.5])[["lower", "upper"]], [[-1, 1]], atol=0.01)


def test_a_few_ties_do_not_widen_the_effects():
    men = close_college.load_pandas().data.eval("college = educ > 12")
    jittered = men.assign(lwage=men["lwage"] + np.random.default_rng(0).normal(0, 1e-6, len(men)))
    tied, apart = (
        mb.counterfactual_cdf(each, "lwage", "college", "black + smsa + south", rng=1)
        .quantile_effects()
        .eval("upper - lower")
        for each in (men, jittered)
    )
    assert_allclose(tied / apart, 1, atol=0.3)


@pytest.mark.slow
def test_effects_cover_where_both_arms_quantiles_are_on_a_jump():
    rng, hits = np.random.default_rng(11), 0
    for _ in range(200):
        data = trial(rng, 400)
        # The medians are 1 and 0, each by a hair, and so are misjudged in half of the samples.
        data["y"] = 1.0 * (rng.random(400) < 0.501 - 0.002 * data["a"])
        fit = mb.counterfactual_cdf(data, "y", "a", [], thresholds=[0, 1], draws=99, rng=rng)
        effect = fit.quantile_effects([0.5]).iloc[0]
        hits += effect["lower"] <= -1 <= effect["upper"]
    assert hits >= 182


@pytest.mark.slow
def test_effects_cover_where_the_arms_errors_are_negatively_correlated():
    rng, hits = np.random.default_rng(13), 0
    for _ in range(150):
        data = trial(rng, 600).assign(site=np.arange(600) // 20)
        data["y"] += (2 * data["a"] - 1) * rng.normal(size=30)[data["site"]]
        fit = mb.counterfactual_cdf(data, "y", "a", [], cluster="site", band=None)
        hits += np.abs(fit.quantile_effects([0.5]).eval("estimate / standard_error")[0]) < 1.96
    assert hits >= 136


def test_the_standard_errors_of_quantiles_are_those_of_normal_theory():
    fit = mb.counterfactual_cdf(trial(np.random.default_rng(12), 40_000), "y", "a", [], band=None)
    expected = 0.5 / norm.pdf(0) / np.sqrt(20_000)
    assert_allclose(fit.quantiles([0.5])["standard_error"], expected, rtol=0.15)
    assert_allclose(fit.quantile_effects([0.5])["standard_error"], 2**0.5 * expected, rtol=0.15)


def test_a_known_bound_closes_an_interval():
    data = trial(np.random.default_rng(9), 600).assign(y=lambda data: data["y"].clip(0))
    for estimate in (
        mb.conditional_cdf,
        lambda *given, **options: mb.counterfactual_cdf(*given, [], **options),
    ):
        assert (estimate(data, "y", "a").quantiles([0.005])["lower"] == -np.inf).all()
        fit = estimate(data, "y", "a", outcome_bounds=(0, None))
        assert fit.quantiles([0.05]).iloc[0, 2:6].tolist() == [0, 0, 0, "ok"]
        with pytest.raises(ValueError, match=r"'y' is 0 in row .* bounds, 1 and inf"):
            estimate(data, "y", "a", outcome_bounds=(1, None))
    assert fit.quantile_effects([0.25]).iloc[0, 2:6].tolist() == [0, 0, 0, "ok"]


def test_a_rounded_outcome_has_effects_in_whole_steps_and_no_wider():
    data = trial(np.random.default_rng(10), 4000, 0.2).eval("y = 130 + 18 * y")
    exact, rounded = (
        mb.counterfactual_cdf(each, "y", "a", [], rng=1).quantile_effects()[["lower", "upper"]]
        for each in (data, data.round())
    )
    assert (rounded % 1 == 0).all(axis=None)
    assert ((rounded - exact) * [-1, 1]).stack().between(-1, 1).all()
