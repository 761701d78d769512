"""What the counterfactual fits do unasked: overlap, corrected models, tied outcomes and trends."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from causaldata import cps_mixtape, nsw_mixtape, thornton_hiv
from numpy.testing import assert_allclose
from scipy.special import expit
from scipy.stats import norm

import monoband as mb
from monoband.estimators.counterfactual.tied import LogisticInScore
from studies.calibration import earnings, population


def confounded(rng, n, curvature):
    w, other = rng.normal(size=(2, n))
    a = rng.random(n) < expit(0.3 * w + curvature * (w**2 - 1))
    return pd.DataFrame(
        {"w": w, "other": other, "a": a, "y": w + curvature * w**2 + rng.normal(size=n)}
    )


def test_poor_overlap_is_reported_and_the_treated_are_well_known():
    trained = nsw_mixtape.load_pandas().data.query("treat == 1")
    people = pd.concat([trained, cps_mixtape.load_pandas().data], ignore_index=True)
    arguments, options = (
        (people, "re78", "treat", " + ".join(earnings.COVARIATES)),
        {"thresholds": [0, 5000, 10_000]},
    )
    with pytest.warns(mb.OverlapWarning, match="treat = 1 has no counterpart .* pass target=1"):
        everyone = mb.counterfactual_cdf(*arguments, rng=1, **options)
    propensity = smf.logit(f"treat ~ {arguments[-1]}", people).fit(disp=False).predict()
    bound = people["treat"].mean() / 20
    assert everyone.overlap.clipped.equals(people.index[propensity < bound])
    assert everyone.difference().p_value > 0.5
    treated = mb.counterfactual_cdf(*arguments, target=1, rng=1, **options)
    below = people[["re78"]].to_numpy() <= options["thresholds"]
    odds = (1 - people["treat"]) * propensity / (1 - propensity)
    assert_allclose(treated.estimate[1], below[people["treat"] == 1].mean(axis=0))
    assert_allclose(treated.estimate[0], np.average(below, axis=0, weights=odds), atol=0.02)
    assert treated.after.widths().max() < 0.25


@pytest.mark.filterwarnings("ignore:Overlap")
@pytest.mark.slow
def test_the_band_covers_where_clipping_leaves_a_wrong_model_in_charge():
    rng, hits, points = (
        np.random.default_rng(1),
        {"stabilized": 0, "fixed": 0},
        np.array([-1, 0, 1]),
    )
    for _ in range(60):
        w = rng.uniform(-1, 1, 1500)
        y = np.where(w < -0.4, 3, 0) + rng.uniform(-2, 2, 1500)
        data = pd.DataFrame({"w": w, "a": rng.random(1500) < expit(9 * w - 1), "y": y})
        truth = 0.7 * (points + 2) / 4
        for band in hits:
            fit = mb.counterfactual_cdf(
                data, "y", "a", "w", thresholds=points, band=band, draws=99, rng=rng
            )
            hits[band] += ((fit.lower <= truth) & (truth <= fit.upper)).all()
    assert hits["stabilized"] >= 55 > 30 > hits["fixed"]


@pytest.mark.filterwarnings("ignore:Overlap")
def test_a_list_is_corrected_where_it_is_needed_and_a_formula_is_not():
    data = confounded(np.random.default_rng(3), 3000, 0.4)
    fit = mb.counterfactual_cdf(data, "y", "a", ["w", "other"], rng=1)
    assert "Models corrected for curves or interactions: outcome, propensity" in fit.notes
    assert fit.difference().p_value > 0.05
    for covariates, splines in [("w + other", True), (["w", "other"], False)]:
        straight = mb.counterfactual_cdf(data, "y", "a", covariates, splines=splines, rng=1)
        assert "corrected" not in str(straight.notes)
        assert (
            np.abs(straight.difference().estimate).max()
            > 0.04
            > np.abs(fit.difference().estimate).max()
        )


@pytest.mark.slow
def test_straight_lines_are_mostly_left_alone():
    rng = np.random.default_rng(4)
    fits = [
        mb.counterfactual_cdf(
            confounded(rng, 500, 0), "y", "a", ["w", "other"], thresholds=[0], band=None
        )
        for _ in range(100)
    ]
    assert sum("corrected" in str(fit.notes) for fit in fits) < 30


@pytest.mark.filterwarnings("ignore:Overlap")
@pytest.mark.parametrize(("partner", "cluster"), [("site", None), ("v", None), ("v", "clinic")])
def test_confounding_by_an_interaction_is_removed(partner, cluster):
    rng = np.random.default_rng(6)
    data = pd.DataFrame(rng.normal(size=(3000, 2)), columns=["u", "v"])
    data["site"] = rng.choice(["north", "south", "west"], 3000)
    product = data["u"] * (data["v"] / 2 if partner == "v" else data["site"] == "north")
    data["a"], data["y"] = product + rng.logistic(size=3000) > 0, product + rng.normal(size=3000)
    data["clinic"] = np.arange(3000) % 8
    fit = mb.counterfactual_cdf(data, "y", "a", ["u", "v", "site"], cluster=cluster, rng=1)
    assert fit.difference().p_value > 0.01
    assert mb.counterfactual_cdf(data, "y", "a", "u + v + site", rng=1).difference().p_value < 0.01


@pytest.mark.filterwarnings("ignore:Overlap")
@pytest.mark.parametrize(
    "risk",
    [
        lambda w: w[0] > 0.6,
        lambda w: (w[:2] > 0.8).any(axis=0),
        lambda w: (w[:3] > -0.3).all(axis=0),
        lambda w: w[:3].prod(axis=0) > 0,
    ],
)
@pytest.mark.slow
def test_confounding_by_thresholds_is_removed_whatever_the_seed(risk):
    rng = np.random.default_rng(7)
    w = rng.normal(size=(4, 4000))
    data = pd.DataFrame(w.T, columns=list("pqrs")).assign(
        a=rng.random(4000) < expit(1.5 * risk(w) - 0.5), y=2 * risk(w) + rng.normal(size=4000)
    )
    fit, again, straight = (
        mb.counterfactual_cdf(data, "y", "a", list("pqrs"), thresholds=[1], **options).difference()
        for options in ({"rng": 1}, {"rng": 2}, {"rng": 1, "splines": False})
    )
    assert np.abs(fit.initial) < 2.5 * fit.standard_error < np.abs(straight.initial)
    assert fit.initial == again.initial


@pytest.mark.filterwarnings("ignore:Overlap")
def test_many_levels_and_an_outlier_do_not_hide_a_curve():
    data = confounded(np.random.default_rng(7), 3000, 0.4)
    data = data.assign(site=[f"s{k % 40}" for k in range(3000)])
    data.loc[0, "other"] = 1e9
    fit = mb.counterfactual_cdf(data, "y", "a", ["w", "other", "site"], rng=1)
    assert fit.difference().p_value > 0.01


def test_an_increasing_recoding_of_the_outcome_changes_nothing():
    data = confounded(np.random.default_rng(10), 400, 0.2)
    fit, recoded = (
        mb.counterfactual_cdf(each, "y", "a", ["w", "other"], rng=1)
        for each in (data, data.eval("y = exp(2 * y)"))
    )
    assert_allclose(recoded.after, fit.after)


def test_rows_beyond_an_arms_range_of_one_covariate_are_left_open():
    rng = np.random.default_rng(9)
    data = pd.DataFrame(rng.normal(size=(600, 2)), columns=["u", "y"]).assign(
        nodes=rng.poisson(1, 600)
    )
    data["a"] = (rng.random(600) < expit(2 * data["u"])) & (data["nodes"] > 0)
    with pytest.warns(mb.OverlapWarning):
        fit = mb.counterfactual_cdf(data, "y", "a", "u + nodes", band=None)
    assert {*data.query("nodes == 0").index} <= {*fit.overlap.separated}


def test_a_fifth_that_is_never_exposed_is_reported_though_no_model_fits_a_zero():
    rng = np.random.default_rng(9)
    data = pd.DataFrame(rng.normal(size=(3000, 3)), columns=["u", "v", "y"])
    data["a"] = (rng.random(3000) < 0.5) & ((data["u"] < 0.13) | (data["v"] < 0.13))
    with pytest.warns(mb.OverlapWarning, match="a = True has no counterpart"):
        fit = mb.counterfactual_cdf(data, "y", "a", ["u", "v"], band=None)
    assert fit.overlap.unknown.tolist() == pytest.approx([0, 0.2], abs=0.04)


def test_the_tied_model_is_a_logistic_regression_on_the_score():
    rng = np.random.default_rng(5)
    score = rng.normal(size=5000)
    y = rng.poisson(np.exp(score / 2)).astype(float)
    predicted = LogisticInScore(score, y, np.ones(5000), y >= 0, np.array([-1, 0, 2, 99]))(
        slice(None)
    )
    assert (predicted[:, [0, -1]] == [0, 1]).all()
    for column, threshold in [(1, 0), (2, 2)]:
        expected = sm.Logit(y <= threshold, sm.add_constant(score)).fit(disp=False).predict()
        assert_allclose(predicted[:, column], expected, atol=0.005)


def plain_standard_error(data, outcome, exposure, formula, arm):
    """That of the AIPW risk, whose outcome model is logistic in the fitted value of a line."""
    y, is_in = data[outcome].to_numpy(float), (data[exposure] == arm).to_numpy()
    data = data.assign(is_in=1 * is_in)
    propensity = smf.logit(f"is_in ~ {formula}", data).fit(disp=False).predict()
    score = sm.add_constant(smf.ols(f"{outcome} ~ {formula}", data[is_in]).fit().predict(data))
    risk = sm.Logit(y[is_in], score[is_in]).fit(disp=False).predict(score)
    return np.std(risk + is_in * (y - risk) / propensity) / np.sqrt(len(y))


def test_adjusting_for_a_binary_outcome_does_not_raise_the_standard_error(nhefs):
    formula = "C(sex) + C(race) + C(education) + age + I(age**2) + smokeintensity + smokeyrs + wt71"
    hiv = thornton_hiv.load_pandas().data.dropna(subset=["got", "any", "age", "distvct"])
    for arguments, covariates, arm in [
        ((nhefs, "death", "qsmk"), formula, 1),
        ((hiv, "got", "any"), "age + distvct", 0),
    ]:
        crude, adjusted = (
            mb.counterfactual_cdf(*arguments, each, thresholds=[0]).standard_error[arm, 0]
            for each in ([], covariates)
        )
        expected = plain_standard_error(*arguments, covariates, arm)
        assert adjusted == pytest.approx(expected, abs=1e-4)
        assert adjusted < 1.005 * crude


@pytest.mark.parametrize(
    "shape",
    [lambda z: z > 1, lambda z: np.where(z > 0, np.exp(2 * z), 0), lambda z: z.round().clip(-1, 1)],
)
def test_adjusting_in_a_trial_sharpens_any_tied_outcome(shape):
    rng = np.random.default_rng(6)
    w = rng.normal(size=2000)
    data = pd.DataFrame({"w": w, "a": np.arange(2000) % 2, "y": shape(w + rng.normal(size=2000))})
    crude, adjusted = (
        mb.counterfactual_cdf(data, "y", "a", each, band=None) for each in ([], ["w"])
    )
    assert (adjusted.standard_error <= 1.01 * crude.standard_error + 1e-12).all()
    assert adjusted.standard_error.max() < 0.97 * crude.standard_error.max()


@pytest.mark.parametrize(
    "estimate",
    [
        lambda data, **given: mb.counterfactual_cdf(data, "y", "a", [], **given),
        lambda data, **given: mb.conditional_cdf(data, "y", "a", **given),
        lambda data, **given: mb.counterfactual_survival(data, "y", "dead", "a", [], **given),
    ],
)
def test_a_contradicted_trend_is_refused_unless_forced(estimate):
    a = np.arange(900) % 3
    data = pd.DataFrame({"a": a, "y": np.random.default_rng(7).exponential(1 + a), "dead": 1})
    assert estimate(data, trend="up", rng=1).summary().admits_monotone
    with pytest.raises(mb.FitError, match=r"contradict the trend: .*a = [02].*y = "):
        estimate(data, trend="down", rng=1)
    assert not estimate(data, trend="down", force_trend=True, rng=1).summary().admits_monotone


def test_a_trend_laid_on_afterwards_is_checked_too(nhefs):
    fit = mb.counterfactual_cdf(nhefs, "wt82_71", "qsmk", ["age", "wt71"], rng=1)
    with pytest.raises(mb.FitError, match="contradict the trend"):
        fit.with_options(trend="down")
    forced = fit.with_options(trend="down", force_trend=True)
    assert forced.quantile_effects([0.5])["estimate"].item() == 0


@pytest.mark.parametrize("common", [0, 1])
def test_a_rare_value_is_on_the_grid_whichever_way_it_is_coded(common):
    rare = np.concatenate([np.arange(2000) < 4, np.arange(2000) < 70])
    data = pd.DataFrame({"a": np.arange(4000) // 2000, "y": np.where(rare, 1 - common, common)})
    difference = mb.counterfactual_cdf(data, "y", "a", [], rng=1).difference()
    expected = np.ptp(data.groupby("a")["y"].mean())
    assert np.abs(difference.estimate).max() == pytest.approx(expected)
    assert difference.p_value < 0.01
    assert np.ptp(mb.conditional_cdf(data, "y", "a").estimate[:, 0]) == pytest.approx(expected)


@pytest.mark.filterwarnings("ignore:Overlap")
@pytest.mark.slow
def test_the_band_covers_a_rare_outcome_whose_victims_have_the_heavy_weights():
    rng, hits, widths = np.random.default_rng(8), 0, []
    truth = norm.cdf(3.1 / np.sqrt(2))
    for _ in range(150):
        w = rng.normal(size=600)
        data = pd.DataFrame(
            {"w": w, "a": rng.random(600) < expit(w), "y": w + rng.normal(size=600) > 3.1}
        )
        fit = mb.counterfactual_cdf(data, "y", "a", "w", thresholds=[0], draws=199, rng=rng)
        hits += ((fit.lower <= truth) & (truth <= fit.upper)).all()
        widths.append(fit.after.widths().mean())
    assert hits >= 135
    assert np.median(widths) < 0.07


def test_every_one_of_a_few_values_is_a_threshold():
    y = np.full((2, 2000), 10)
    y[:, :30] = [[9], [0]]
    data = pd.DataFrame({"a": np.arange(4000) // 2000, "y": y.ravel()})
    assert mb.counterfactual_cdf(data, "y", "a", [], rng=1).difference().p_value < 0.01


def test_the_calibrations_truth_is_exact_at_zero_and_one():
    """A band that ends at 1 would miss a truth of 1 + 2e-16."""
    certain = np.array([[0.0], [1.0]]) * np.ones(len(population.MASSES))
    assert population.over_target(certain, {"target": None}).tolist() == [0, 1]
