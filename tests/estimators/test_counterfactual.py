import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from projects import plan
from scipy import stats
from scipy.special import logit
from scipy.stats import norm
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsRegressor

from monoband import conditional_cdf, counterfactual_cdf
from monoband.estimators.adjustment.propensity import OverlapWarning
from monoband.estimators.counterfactual.outcome import Interpolated, normal_predictions
from monoband.estimators.counterfactual.residuals import EmpiricalCDF
from monoband.inference.critical import critical_value
from monoband.inference.influence import Influence
from monoband.inference.process import has_few_rows, multipliers
from monoband.inference.units import Units
from studies.gcomp.design import generate

DESIGN = plan().runs["gcomp"].cases[0].design
NHEFS = "C(sex) + C(race) + C(education) + C(exercise) + C(active) + " + " + ".join(
    f"{name} + I({name}**2)" for name in ("age", "smokeintensity", "smokeyrs", "wt71")
)


@pytest.fixture
def data():
    return generate(400, np.random.default_rng(1), DESIGN)


def test_the_papers_formula_with_statsmodels_nuisances(data):
    t = np.array([0.2, 0.5, 0.7])
    fit = counterfactual_cdf(
        data, "y", "a", "w1 + w2", thresholds=t, outcome_model="logit-normal", propensity_bound=0
    )
    g = smf.logit("a ~ w1 + w2", data).fit(disp=False).predict()
    outcome = smf.ols("z ~ a + w1 + w2", data.assign(z=logit(data["y"]))).fit()
    for arm, chance in enumerate([1 - g, g]):
        q = norm.cdf(
            logit(t), outcome.predict(data.assign(a=arm)).to_numpy()[:, None], outcome.scale**0.5
        )
        terms = ((data["a"] == arm) / chance).to_numpy()[:, None] * (
            (data[["y"]].to_numpy() <= t) - q
        ) + q
        assert_allclose(fit.initial[arm], terms.mean(axis=0), atol=1e-10)
        assert_allclose(fit.standard_error[arm], terms.std(axis=0) / 20, atol=1e-10)


def test_nhefs_reference_values(nhefs):
    fit = counterfactual_cdf(nhefs, "wt82_71", "qsmk", NHEFS, thresholds=[0])
    assert (fit.rows, fit.dropped) == (1566, 63)
    assert_allclose(fit.overlap.propensity.agg(["min", "max"]), [0.0510, 0.7769], atol=5e-5)
    assert_allclose(fit.initial.ravel(), [0.3617, 0.2281], atol=5e-5)
    assert_allclose(fit.standard_error.ravel(), [0.0141, 0.0209], atol=5e-5)


def draws_in_double_precision(influence, draws, seed):
    factor = influence / np.linalg.norm(influence, axis=0).clip(1e-100)
    if not has_few_rows(*influence.shape):
        factor = np.linalg.cholesky(factor.T @ factor + 1e-10 * np.eye(factor.shape[1])).T
    return multipliers(draws, len(factor), np.random.default_rng(seed)) @ factor


@pytest.mark.parametrize("bits", [np.random.PCG64, np.random.MT19937])
def test_multipliers_are_independent_and_normal(bits):
    values = multipliers(50_001, 5, np.random.Generator(bits(1)))
    assert stats.kstest(values.ravel(), "norm").pvalue > 0.01
    assert_allclose(np.cov(values.T), np.eye(5), atol=0.025)


@pytest.mark.parametrize("rows", [7, 3000])
def test_multiplier_draws_have_the_right_law_and_agree_with_double_precision(rows):
    influence = np.random.default_rng(2).normal(size=(rows, 4)).cumsum(axis=1) * [1e-20, 1, 1e20, 0]
    source = Influence(influence[:, None].__getitem__, (1, 4), Units(rows))
    (single,), (deviation,) = source.simulate(4000, np.random.default_rng(3))[0]
    assert_allclose(single, draws_in_double_precision(influence, 4000, 3), rtol=0, atol=1e-5)
    assert_allclose(single.std(axis=0) * deviation, np.linalg.norm(influence, axis=0), rtol=0.05)
    assert np.corrcoef(single.T[:2])[0, 1] == pytest.approx(
        influence[:, 0] @ influence[:, 1] / deviation[:2].prod(), abs=0.04
    )
    assert critical_value(np.arange(1.0, 1000), 0.95) == 950


@pytest.mark.parametrize(
    ("rows", "thresholds"),
    [
        (600, np.linspace(0.1, 0.9, 300)),  # few rows, and an interpolated outcome model
        (600, np.linspace(1e-3, 1 - 1e-3, 300)),  # few rows, and thresholds beyond the means
        (3000, np.linspace(0.1, 0.9, 150)),  # a covariance, over several blocks
    ],
)
def test_every_route_to_the_band_against_the_plain_formulas(rows, thresholds):
    data = generate(rows, np.random.default_rng(5), DESIGN)
    data = data.sort_values("y").assign(z=lambda data: logit(data["y"]))
    chance = smf.logit("a ~ w1 + w2", data).fit(disp=False).predict()
    model, terms = smf.ols("z ~ a + w1 + w2", data).fit(), []
    for arm, weight in enumerate([(1 - data["a"]) / (1 - chance), data["a"] / chance]):
        mean = model.predict(data.assign(a=arm)).to_numpy()[:, None]
        predicted = stats.norm.cdf(logit(thresholds), mean, model.scale**0.5)
        below = data[["y"]].to_numpy() <= thresholds
        terms.append(predicted + weight.to_numpy()[:, None] * (below - predicted))
    terms = np.hstack(terms)
    influence = (terms - terms.mean(axis=0)) / rows
    expected = draws_in_double_precision(influence, 200, 1)

    options = {"thresholds": thresholds, "outcome_model": "logit-normal", "propensity_bound": 0}
    for band in (None, "studentized"):
        fit = counterfactual_cdf(data, "y", "a", "w1 + w2", band=band, draws=200, rng=1, **options)
        assert_allclose(fit.initial.ravel(), terms.mean(axis=0), atol=1e-10)
        assert_allclose(fit.standard_error.ravel(), np.linalg.norm(influence, axis=0), rtol=1e-8)
    assert_allclose(np.hstack(fit.inference.process.standardized), expected, atol=1e-4)


@pytest.mark.parametrize("reach", [0.01, 1, 4, 16])
def test_interpolated_predictions_are_exact_up_to_rounding(reach):
    means, cuts = np.linspace(-20, 20, 999)[None], np.linspace(1 - reach, 1 + reach, 400)
    (predictions,) = normal_predictions(means, cuts)
    assert isinstance(predictions, Interpolated)
    assert_allclose(predictions(slice(None)), stats.norm.cdf(cuts - means.T), rtol=0, atol=1e-13)


@pytest.mark.parametrize("law", [stats.norm(), stats.cauchy(), stats.poisson(2), stats.binom(0, 1)])
def test_the_residuals_distribution_against_scipy(law):
    values = law.rvs(500, random_state=1).astype(float)
    points = np.array([values, np.nextafter(values, -np.inf), np.linspace(-9, 9, 500)])
    assert_allclose(
        EmpiricalCDF(values, np.ones(500))(points), stats.ecdf(values).cdf.evaluate(points)
    )


@pytest.mark.parametrize("band", [None, "stabilized"])
@pytest.mark.slow
def test_memory_does_not_grow_with_rows_times_thresholds(band):
    data = generate(20_000, np.random.default_rng(6), DESIGN)
    counterfactual_cdf(data[:1000], "y", "a", ["w2"], band=band)  # compiles the kernels
    tracemalloc.start()
    fit = counterfactual_cdf(data, "y", "a", ["w2"], band=band)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * len(data) * fit.initial.size / 4


def test_a_joint_band_is_wider_and_one_fit_serves_both(data):
    options = {"band": "studentized", "rng": 1}
    separate = counterfactual_cdf(data, "y", "a", ["w2"], joint=False, **options)
    joint = counterfactual_cdf(data, "y", "a", ["w2"], trend="down", **options)
    assert_allclose(separate.with_options(trend="down", joint=True).after, joint.after)
    assert joint.before.widths().mean() > separate.before.widths().mean()
    assert (joint.estimate[0] <= joint.estimate[1]).all()


def test_an_estimate_outside_the_unit_interval_is_brought_back():
    predictions = {0: [0.2, 0.6, 0.8], 1: [0.2, 0.6, 0.8]}
    fit = counterfactual_cdf(
        pd.DataFrame({"a": [1, 0], "y": [3, 9]}), "y", "a", [],
        thresholds=[1, 2, 3], propensity=[0.25, 0.25], outcome_model=predictions,
    )  # fmt: skip
    assert_allclose(fit.initial[1], [-0.2, -0.6, 1.2])
    assert_allclose(fit.estimate[1], [0, 0, 1])


def test_a_propensity_of_zero_gives_finite_values_and_a_message():
    with pytest.warns(OverlapWarning, match="positivity"):
        fit = counterfactual_cdf(
            pd.DataFrame({"a": [1, 0], "y": [3, 9]}), "y", "a", [], propensity=[0.5, 0]
        )
    assert np.isfinite(fit.before).all()


@pytest.mark.filterwarnings("ignore:Overlap")
def test_clipping_is_counted_and_widens_the_band_by_the_share_that_it_loses(data):
    given = np.linspace(0.001, 0.999, len(data))
    clipped = counterfactual_cdf(
        data, "y", "a", ["w2"], propensity=given, propensity_bound=0.1, rng=1
    )
    assert clipped.overlap.clipped.tolist() == np.flatnonzero(np.abs(given - 0.5) > 0.4).tolist()
    assert "clipped to [0.1, 0.9]: 80" in str(clipped.summary())
    by_hand = counterfactual_cdf(data, "y", "a", ["w2"], propensity=given.clip(0.1, 0.9), rng=1)
    assert_allclose(clipped.initial, by_hand.initial, atol=1e-6)
    lost = (1 - given / 0.1).clip(0).mean()
    assert_allclose(clipped.overlap.unknown, lost)
    assert_allclose(clipped.before.widths() - by_hand.before.widths(), lost, atol=1e-5)


@pytest.mark.parametrize(("w", "units"), [([0, 0, 1, 1], "rs"), ([0, 1, 2, 3], "pqrs")])
def test_separation_names_its_units(w, units):
    data = pd.DataFrame({"a": [0, 1, 1, 1], "w": w, "y": [1, 2, 3, 4]}, list("pqrs"))
    with pytest.warns(OverlapWarning, match=", ".join(units)):
        fit = counterfactual_cdf(data, "y", "a", ["w"])
    assert fit.overlap.separated.tolist() == list(units)


def test_the_band_allows_any_outcome_for_units_without_overlap():
    rng = np.random.default_rng(4)
    w = rng.random(4000) < 0.3  # always exposed, and with far higher outcomes
    data = pd.DataFrame(
        {"w": w, "a": w | (rng.random(4000) < 0.5), "y": 10 * w + rng.normal(size=4000)}
    )
    with pytest.warns(OverlapWarning):
        fit = counterfactual_cdf(data, "y", "a", ["w"], thresholds=[0, 5], rng=1)
    assert (fit.lower[0] < [0.35, 1 - w.mean()]).all()
    assert (fit.upper[0] > [0.35 + 0.3, 0.99]).all()


def test_a_rare_exposure_is_not_clipped_into_false_precision():
    rng = np.random.default_rng(6)
    data = pd.DataFrame(
        {"w": rng.normal(size=20_000), "a": np.arange(20_000) < 40, "y": rng.normal(size=20_000)}
    )
    fit = counterfactual_cdf(data, "y", "a", ["w"], thresholds=[0], rng=1)
    assert fit.overlap.clipped.empty
    assert fit.standard_error[1, 0] == pytest.approx(0.5 / np.sqrt(40), rel=0.15)


def test_a_trend_is_never_laid_over_an_alphabetical_order(data):
    fit = counterfactual_cdf(
        data.assign(a=data["a"].map({0: "placebo", 1: "drug"})), "y", "a", ["w2"]
    )
    with pytest.raises(ValueError, match="order of the labels"):
        fit.with_options(trend="up")


def test_ties_and_factors_give_the_stratified_estimate():
    rng = np.random.default_rng(5)
    data = pd.DataFrame({"site": rng.choice(list("xyz"), 600), "a": rng.choice(["no", "yes"], 600)})
    data["y"] = rng.poisson(1 + (data["site"] == "x")) / 10
    strata = (data["y"] <= 0.1).groupby([data["a"], data["site"]]).mean().unstack()
    for covariates in (["site"], "site", "C(site)"):
        fit = counterfactual_cdf(data, "y", "a", covariates, thresholds=[0.1])
        assert_allclose(fit.initial.ravel(), strata @ data["site"].value_counts(normalize=True))
    assert counterfactual_cdf(data, "y", "a", ["site"]).quantiles([0.1])["estimate"].tolist() == [
        0,
        0,
    ]


def test_row_order_units_and_redundant_covariates_do_not_matter(data):
    moved = data.sample(frac=1, random_state=1).eval(
        "y = 1e6 * y - 5\nw2 = 1e9 + 1e4 * w2\ncopy = w1"
    )
    for given, alike in [(["w1", "w2"], ["w1", "w2"]), ("w1 + w2", "w1 + w2 + copy")]:
        first = counterfactual_cdf(data, "y", "a", given, rng=1)
        assert_allclose(
            counterfactual_cdf(moved, "y", "a", alike, rng=1).after, first.after, atol=1e-6
        )


@pytest.mark.parametrize("outcome_model", [LinearRegression(), LogisticRegression(C=100)])
def test_learners_agree_with_the_built_in_models(data, outcome_model):
    options = {"thresholds": [-1, 0.3, 0.7], "rng": 1}
    learned = counterfactual_cdf(
        data,
        "y",
        "a",
        ["w1", "w2"],
        outcome_model=outcome_model,
        propensity=LogisticRegression(),
        **options,
    )
    assert_allclose(
        learned.initial,
        counterfactual_cdf(data, "y", "a", ["w1", "w2"], **options).initial,
        atol=0.03,
    )
    assert not hasattr(outcome_model, "coef_")


def test_a_learner_never_predicts_a_row_that_it_has_seen(data):
    class Strict(KNeighborsRegressor):
        def predict(self, covariates):
            assert self.kneighbors(covariates)[0].min() > 0
            return super().predict(covariates)

    assert np.isfinite(
        counterfactual_cdf(data, "y", "a", ["w2"], outcome_model=Strict(1)).after
    ).all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"exposure": "w2", "covariates": []}, "two values"),
        ({"covariates": ["a"]}, "more than one role"),
        ({"covariates": "w1 + w3"}, "no column 'w3'"),
        ({"covariates": "y ~ w1"}, "right-hand side"),
        ({"covariates": "log(w2)"}, r"log\(w2\) is not finite in row"),
        ({"covariates": "I(open('x'))"}, "not allowed"),
        ({"covariates": ["name"]}, "too many for a factor"),
        ({"outcome": "name"}, "must hold numbers"),
        ({"propensity": [0.5]}, "shape"),
        ({"propensity": np.full(400, 2)}, "not a probability in row"),
        ({"outcome_model": "forest"}, "outcome_model must be"),
        ({"outcome_model": {0: [0, 1], 1: [0, 1]}, "thresholds": [2, 1]}, "increasing order"),
    ],
)
def test_bad_input_names_its_cause(data, options, cause):
    data["name"] = "unit " + data.index.astype(str)
    with pytest.raises(ValueError, match=cause):
        counterfactual_cdf(
            data, **{"outcome": "y", "exposure": "a", "covariates": ["w1"]} | options
        )


def test_quantile_effects_use_the_joint_band_of_a_separate_fit_too(data):
    joint, separate = (
        counterfactual_cdf(data, "y", "a", ["w2"], joint=flag, rng=1) for flag in (True, False)
    )
    assert not separate.quantiles().equals(joint.quantiles())
    pd.testing.assert_frame_equal(separate.quantile_effects(), joint.quantile_effects())


@pytest.mark.parametrize("dtype", ["float32", "float16", "Float32", "float32[pyarrow]"])
@pytest.mark.parametrize("values", [[0.1, 0.2, 0.3, 0.4], [1 / 3, 0.7, 1.234567, 2 / 0.7]])
def test_a_narrow_outcome_ties_with_the_thresholds_that_it_was_stored_from(dtype, values):
    data = pd.DataFrame({"y": pd.array(values * 2).astype(dtype), "a": [0] * 4 + [1] * 4})
    for thresholds in (values, data["y"], data["y"].tolist()):
        for fit in (
            counterfactual_cdf(data, "y", "a", [], thresholds=thresholds),
            conditional_cdf(data, "y", "a", thresholds=thresholds),
        ):
            assert_allclose(fit.initial, [[0.25, 0.5, 0.75, 1]] * 2)


def test_the_propensity_is_found_where_newtons_full_steps_diverge():
    data = pd.DataFrame({
        "v": [8, 2, 8, 11, 599, 1, 0, 9], "w": [3, 7, 3, 371, 0, 10, 2, 0],
        "a": [0, 0, 1, 0, 1, 0, 0, 0], "y": range(8),
    })  # fmt: skip
    with pytest.warns(OverlapWarning):
        overlap = counterfactual_cdf(data, "y", "a", ["v", "w"]).overlap
    assert_allclose(
        overlap.propensity, [0.278, 0.028, 0.278, 0.003, 1, 0.017, 0.013, 0.383], atol=5e-4
    )


@pytest.mark.parametrize("seed", range(10))
def test_separation_by_skewed_covariates_is_reported_for_every_unit(seed):
    rng = np.random.default_rng(seed)
    data = pd.DataFrame(rng.lognormal(0, 3, (200, 3)), columns=["v", "w", "y"])
    with pytest.warns(OverlapWarning):
        fit = counterfactual_cdf(data.assign(a=data["v"] > data["w"]), "y", "a", ["v", "w"])
    assert len(fit.overlap.separated) == 200


def test_given_propensities_are_matched_by_label(data):
    given = pd.Series(np.linspace(0.2, 0.8, len(data)))
    fit = counterfactual_cdf(data, "y", "a", [], propensity=given[::-1])
    pd.testing.assert_series_equal(fit.overlap.propensity, given)
