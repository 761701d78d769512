import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

import monoband as mb
from monoband.inference.contrast import Contrast
from monoband.inference.estimate import Estimate
from monoband.inference.influence import Influence
from monoband.inference.units import Units

ROWS, CLUSTER = 2000, np.arange(2000) // 5


def paired_proportions(clusters=None, kind=None, seed=1, slopes=(1, 2, -1)):
    """Three groups of two proportions each, which depend on each other and within clusters."""
    rng = np.random.default_rng(seed)
    shared = rng.normal(size=ROWS) + rng.normal(size=400)[CLUSTER]
    events = 1.0 * (np.outer(shared, slopes)[..., None] + rng.normal(size=(ROWS, 3, 2)) > 0)
    values, units = events.mean(axis=0), Units.of(ROWS, clusters)
    influence, none = Influence(((events - values) / ROWS).__getitem__, (3, 2), units), 0 * values
    degrees = np.array(units.count - 1)
    estimate = Estimate(values, influence, influence, none + 1 / ROWS, none, none, degrees)
    return events, estimate.with_draws(kind, 999, rng)


def two_arms(events, sizes):
    y = np.concatenate([np.arange(size) < count for count, size in zip(events, sizes, strict=True)])
    return pd.DataFrame({"a": np.repeat([0, 1], sizes), "y": 1 * y})


@pytest.mark.parametrize("kind", [None, "studentized", "stabilized"])
@pytest.mark.parametrize("clusters", [None, CLUSTER])
def test_a_difference_has_the_error_and_interval_of_the_paired_differences(clusters, kind):
    events, estimate = paired_proportions(clusters, kind)
    contrast = Contrast(estimate, 1)
    lower, upper = contrast.pointwise(0.9).limits()
    sandwich = {"cov_type": "cluster", "cov_kwds": {"groups": clusters}}
    for row, group in enumerate([0, 2]):
        model = sm.OLS(pd.Series(events[:, group, 1] - events[:, 1, 1]), np.ones(ROWS))
        fit = model.fit(cov_type="HC0") if clusters is None else model.fit(**sandwich)
        assert contrast.values[row, 1] == pytest.approx(fit.params.item())
        assert contrast.standard_error[row, 1] == pytest.approx(fit.bse.item())
        limits = fit.conf_int(0.1).to_numpy()[0]
        assert_allclose([lower[row, 1], upper[row, 1]], limits, atol=0.1 * fit.bse.item())


def test_without_draws_there_is_no_band_and_no_test():
    contrast = Contrast(paired_proportions()[1], 0)
    assert contrast.band(0.95).lower is None
    assert np.isnan(contrast.p_value())


@pytest.mark.parametrize("is_ratio", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_p_value_is_the_level_at_which_the_band_first_leaves_out_the_null(seed, is_ratio):
    estimate = paired_proportions(None, "stabilized", seed, (1, 1, 1))[1]
    p, contrast = Contrast(estimate, 0).p_value(), Contrast(estimate, 0, is_ratio)
    for alpha, is_rejected in [(p + 1e-6, True), (p - 1e-3, False)]:
        _, lower, upper = contrast.band(1 - alpha)
        assert ((lower > is_ratio) | (upper < is_ratio)).any() == is_rejected


def test_pooling_follows_rubins_rules():
    estimates = [paired_proportions(CLUSTER, seed=seed)[1] for seed in range(4)]
    for part in (lambda each: each, lambda each: Contrast(each, 0)):
        pooled, parts = part(Estimate.pooled(estimates)), [*map(part, estimates)]
        values = [each.values for each in parts]
        within = np.mean([each.standard_error**2 for each in parts], axis=0)
        assert_allclose(pooled.values, np.mean(values, axis=0))
        assert_allclose(pooled.standard_error**2, within + 1.25 * np.var(values, axis=0, ddof=1))


@pytest.mark.parametrize("n", [30, 1000])
def test_with_no_covariates_the_band_is_about_as_wide_as_the_exact_one(n):
    rng, points = np.random.default_rng(2), np.r_[0.002, 0.01, np.linspace(0.05, 0.95, 19)]
    counts = rng.multinomial(n, np.diff(points, prepend=0, append=1), (4000, 2)).cumsum(2)[..., :-1]
    tails = np.minimum(stats.binom.cdf(counts, n, points), stats.binom.sf(counts - 1, n, points))
    common = 2 * np.quantile(tails.min(axis=(1, 2)), 0.05)
    data = pd.DataFrame({"a": np.arange(2 * n) % 2, "y": rng.random(2 * n)})
    fit = mb.counterfactual_cdf(data, "y", "a", [], thresholds=points, rng=1)
    lower, upper = proportion_confint((n * fit.initial).round(), n, common, "beta")
    assert_allclose(fit.after.widths() / (upper - lower), 1.05, atol=0.25)


def test_there_is_no_width_where_the_truth_is_known():
    data = pd.DataFrame({"a": np.arange(100) % 2, "y": np.linspace(0, 1, 100)})
    options = {"thresholds": [-1, 0, 0.5, 1], "outcome_bounds": (0, 1)}
    fit = mb.counterfactual_cdf(data, "y", "a", [], rng=1, **options)
    for widths in (fit.after.widths(), fit.difference().after.widths()):
        assert ((widths < 1e-12) == [True, False, False, True]).all()


def test_a_binary_outcome_gives_risks_with_their_difference_and_ratio():
    fit = mb.counterfactual_cdf(two_arms([120, 210], [1000, 1200]), "y", "a", [], rng=1)
    table, theirs = fit.table().set_index("quantity"), Table2x2([[210, 990], [120, 880]])
    assert_allclose(fit.to_frame()[["y", "estimate"]], [[1, 0.12], [1, 0.175]])
    assert_allclose(table["estimate"], [0.12, 0.175, 0.055, theirs.riskratio])
    assert_allclose(
        [fit.difference().estimate.item(), fit.ratio().estimate.item()], table["estimate"][2:]
    )
    assert table["standard_error"]["ratio"] == pytest.approx(
        theirs.riskratio * theirs.log_riskratio_se
    )
    exact = np.transpose(proportion_confint([120, 210], [1000, 1200], method="beta"))
    newcombe = confint_proportions_2indep(210, 1200, 120, 1000, "newcomb")
    assert_allclose(table[["lower", "upper"]][:3], [*exact, newcombe], atol=0.001)
    assert_allclose(
        table.loc["ratio", ["lower", "upper"]].tolist(), theirs.riskratio_confint(), rtol=0.015
    )
    assert_allclose(fit.to_frame(simultaneous=False)[["lower", "upper"]], exact, atol=0.001)
    assert str(fit.summary()).startswith("The risk of y = 1")
    assert "1 vs 0, ratio: 1.458" in str(fit.summary())
    assert fit.plot().get_ylabel() == "risk of y = 1"


def test_a_trend_in_a_binary_outcome_is_that_of_its_risk():
    data = two_arms([120, 210], [1000, 1200])
    assert mb.counterfactual_cdf(data, "y", "a", [], trend="up").trends == {"a": "up"}
    with pytest.raises(mb.FitError, match="contradict the trend"):
        mb.counterfactual_cdf(data, "y", "a", []).with_options(trend="down")


@pytest.mark.parametrize("risks", [(0.004, 0.004), (0.004, 0.03), (0.3, 0.02), (0.4, 0.5)])
def test_differences_and_ratios_of_few_events_hold_their_level_exactly(risks):
    """Each pair of counts is a cell of one estimate, and is weighted by its binomial chance."""
    counts, n = np.reshape(np.meshgrid(range(80), range(80)), (2, -1)), 120
    values = counts / n
    errors = np.eye(2)[..., None] * np.sqrt(values * (1 - values) / n)
    influence = Influence(errors.__getitem__, values.shape, Units(2))
    none = 0 * values
    estimate = Estimate(values, influence, influence, none + 1 / n, none, none, np.array(n - 1))
    chances = stats.binom.pmf(counts.T, n, risks).prod(axis=1)
    for is_ratio, truth in [(False, risks[1] - risks[0]), (True, risks[1] / risks[0])]:
        _, lower, upper = Contrast(estimate, 0, is_ratio).pointwise(0.95)
        assert ((lower <= truth) & (truth <= upper))[0] @ chances > 0.95


@pytest.mark.parametrize("n", [100, 120, 240])
def test_rounding_does_not_make_a_risk_of_zero_a_divisor(n):
    ratio = mb.counterfactual_cdf(two_arms([0, 5], [n, n]), "y", "a", []).table().iloc[-1]
    assert ratio["estimate"] == np.inf
    assert np.isnan(ratio["standard_error"])


def test_light_cases_among_heavy_controls_have_about_walds_limits():
    data = two_arms([100, 200], [450, 550]).eval("weight = 40 - 39 * y")
    table = mb.counterfactual_cdf(data, "y", "a", [], sample_weight="weight").table()
    assert table.eval("(upper - lower) / standard_error / 3.92").between(1, 1.6).all()
    assert table["lower"].iloc[-1] > 1


def test_the_test_of_one_risk_difference_agrees_with_its_interval():
    for events in range(28, 40):
        fit = mb.counterfactual_cdf(two_arms([20, events], [100, 100]), "y", "a", [], rng=events)
        assert (fit.difference().p_value <= 0.05) == (fit.table()["lower"][2] > 0)


def test_a_ratio_to_an_arm_with_no_events_has_no_upper_limit():
    ratio = mb.counterfactual_cdf(two_arms([0, 20], [300, 300]), "y", "a", [], rng=1).ratio()
    assert 1 < ratio.lower.item() < ratio.upper.item() == np.inf
    assert ratio.plot().get_yscale() == "log"
