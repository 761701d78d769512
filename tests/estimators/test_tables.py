"""The tables for a paper, curves for one group, and fits pooled over imputations."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm
from statsmodels.duration.survfunc import SurvfuncRight

import monoband as mb
from monoband.simulation.measures import misses
from studies.calibration.families import member_of
from studies.calibration.fit import adjusted, imputed


@pytest.fixture
def data():
    rng = np.random.default_rng(1)
    data = pd.DataFrame({"a": np.arange(500) % 2, "w": rng.normal(size=500)})
    time = rng.exponential(np.exp((data["a"] + data["w"]) / 2))
    return data.assign(time=time.round(2) + 0.01, dead=rng.random(500) < 0.7)


def survival(data, covariates=(), **options):
    return mb.counterfactual_survival(data, "time", "dead", "a", list(covariates), rng=1, **options)


def kaplan_meier(rows, times):
    curve = SurvfuncRight(rows["time"], rows["dead"])
    at = curve.surv_times.searchsorted(times, "right") - 1
    return curve.surv_prob[at], curve.surv_prob_se[at]


def test_the_table_at_times_off_the_grid_is_greenwoods(data):
    times, fit = [0.333, 1.555], survival(data, times=[1])
    (s0, e0), (s1, e1) = (kaplan_meier(rows, times) for _, rows in data.groupby("a"))
    table = fit.table(times)
    assert table["arm"].tolist() == ["0", "1", "1 vs 0", "1 vs 0"] * 2
    assert_allclose(table["estimate"], np.ravel([s0, s1, s1 - s0, s1 / s0], "F"))
    errors = [e0, e1, np.hypot(e0, e1), s1 / s0 * np.hypot(e0 / s0, e1 / s1)]
    assert_allclose(table["standard_error"], np.ravel(errors, "F"))
    assert_allclose(table.eval("(upper - lower) / standard_error / 2"), 2.06, atol=0.1)
    risks = fit.table(times, reference=1, complement=True).query("quantity == 'ratio'")
    assert_allclose(risks["estimate"], (1 - s0) / (1 - s1))


def test_the_table_is_empty_past_follow_up_and_agrees_with_the_grid(data):
    fit = survival(data.assign(dead=data["dead"] & (data["time"] < 5)), ["w"], times=[1, 2])
    assert fit.table([99])[["estimate", "lower", "upper", "standard_error"]].isna().all(axis=None)
    columns = ["estimate", "lower", "upper", "standard_error"]
    for quantity, curves in [
        ("estimate", fit),
        ("difference", fit.difference()),
        ("ratio", fit.ratio()),
    ]:
        rows = fit.table().query(f"quantity == {quantity!r}").sort_values(["arm", "time"])
        assert_allclose(rows[columns], curves.to_frame(simultaneous=False)[columns])
        assert (curves.to_frame()["upper"] > rows["upper"].to_numpy()).all()


@pytest.mark.slow
def test_the_errors_of_medians_and_means_are_those_of_exponential_theory():
    time = np.random.default_rng(2).exponential(size=40_000)
    fit = survival(pd.DataFrame({"time": time, "dead": 1, "a": np.arange(40_000) % 2}), band=None)
    assert_allclose(fit.median_survival()["standard_error"], 20_000**-0.5, rtol=0.2)
    error = time.clip(max=2).std() / np.sqrt(20_000)
    assert_allclose(fit.restricted_mean(2)["standard_error"], error, rtol=0.02)
    assert_allclose(fit.restricted_mean_effects(2)["standard_error"], 2**0.5 * error, rtol=0.02)


def test_only_an_event_at_time_zero_gives_the_band_a_width_there(data):
    assert (survival(data, ["w"]).after.widths()[:, 0] == 0).all()
    data.loc[0, ["time", "dead"]] = 0, True
    assert (survival(data, ["w"]).after.widths()[:, 0] > 0.005).all()


@pytest.mark.parametrize("rows", range(490, 500))
def test_rounding_does_not_put_the_start_of_the_band_above_one(data, rows):
    assert survival(data[:rows], draws=99).summary().admits_monotone


def test_a_table_past_the_grid_warns_where_few_could_have_been_followed(data):
    data["left"] = np.exp(2 * data["w"])
    data = data.assign(dead=data["time"] < data["left"], time=data[["time", "left"]].min(axis=1))
    fit = survival(data, ["w"])
    for past in (fit.table, fit.restricted_mean):
        with pytest.warns(mb.OverlapWarning, match="followed to .time = 3"):
            past(3)


def test_the_table_of_a_distribution_is_at_its_thresholds(data):
    fit = mb.counterfactual_cdf(data, "time", "a", [], thresholds=[0.3, 1, 2])
    assert fit.table([0.1 + 0.2]).equals(fit.table()[:4])
    with pytest.raises(ValueError, match="5 is not on the grid"):
        fit.table([5])


@pytest.mark.parametrize("words", [("no", "Yes"), ("alive", "dead"), ("none", "many")])
def test_an_outcome_in_words_gives_the_risk_of_the_event(data, words):
    expected = data.groupby("a")["dead"].mean()
    data["end"] = np.choose(data["dead"], words)
    if "many" in words:
        with pytest.raises(ValueError, match="ambiguous whose risk"):
            mb.counterfactual_cdf(data, "end", "a", [])
        data["end"] = pd.Categorical(data["end"], words, ordered=True)
    fit = mb.counterfactual_cdf(data, "end", "a", [])
    assert fit.quantity == f"risk of end = {words[1]}"
    assert_allclose(fit.estimate[:, 0], expected)


def test_codes_with_no_zero_need_their_censoring_named(data):
    data["end"] = 1 + data.index % 3
    with pytest.raises(mb.FitError, match="censoring, 0, does not occur"):
        mb.counterfactual_incidence(data, "time", "end", cause=1)


def test_one_group_has_kaplan_and_meiers_curve_and_nothing_to_compare(data):
    fit = mb.counterfactual_survival(data, "time", "dead", rng=1)
    expected, errors = kaplan_meier(data, [0.5, 2])
    assert_allclose(fit([0.5, 2]), expected)
    assert_allclose(fit.evaluate([0.5, 2])["estimate"], expected)
    assert_allclose(fit.table([0.5, 2])["standard_error"], errors)
    assert "ropensity" not in f"{fit.summary()} {fit.methods()}"
    assert len(fit.plot().get_lines()) > 0
    with pytest.raises(ValueError, match="one group"):
        fit.difference()
    incidence = mb.counterfactual_incidence(data, "time", "dead", None, [], cause=True)
    assert_allclose(incidence([0.5, 2]), 1 - expected)


def test_pooled_tables_follow_rubins_rules(data):
    rng, gapped = np.random.default_rng(3), data.assign(w=data["w"].mask(data.index % 3 == 0))
    fits = [survival(imputed(gapped, rng), ["w"]) for _ in range(4)]
    pooled = mb.pool(fits)
    for make in (lambda fit: fit.table([0.777])[:3], lambda fit: fit.restricted_mean_effects(2)):
        tables = [make(fit) for fit in fits]
        estimates, errors = (
            np.array([each[name] for each in tables]) for name in ("estimate", "standard_error")
        )
        total = (errors**2).mean(axis=0) + 1.25 * estimates.var(axis=0, ddof=1)
        assert_allclose(make(pooled)["estimate"], estimates.mean(axis=0), atol=1e-3)
        assert_allclose(make(pooled)["standard_error"] ** 2, total, rtol=1e-3)
    assert "4 imputed data sets" in pooled.methods()
    assert pooled.median_survival()["estimate"].between(0.7, 3).all()


@pytest.mark.slow
def test_a_pooled_band_covers_where_one_imputation_does_not():
    rng, hits, points = np.random.default_rng(4), np.zeros(2), [-1, 0, 1]
    for _ in range(100):
        data = pd.DataFrame({"a": np.arange(300) % 2, "z": rng.normal(size=300)})
        data["z"] = data["z"].mask(rng.random(300) < 0.6)
        fits = [
            mb.counterfactual_cdf(
                imputed(data, rng), "z", "a", [], thresholds=points, draws=199, rng=rng
            )
            for _ in range(5)
        ]
        hits += [
            (misses(fit.after, norm.cdf(points)) <= 0).all() for fit in (mb.pool(fits), fits[0])
        ]
    assert hits[0] >= 90 > 80 > hits[1]


def test_fits_of_different_things_are_not_pooled(data):
    fit, cdf = survival(data), mb.counterfactual_cdf(data, "time", "a", [])
    for fits, cause in [
        ([fit], "two or more"),
        (fit, "two or more"),
        ([fit, cdf], "same kind"),
        ([fit, survival(data, target=1)], "same target, but the first has None and number 2 has 1"),
        ([fit, survival(data.eval("a = 2 * a"))], "same arms"),
        ([fit, mb.counterfactual_survival(data.assign(ill=1), "time", "ill", "a")], "same event"),
        ([cdf, mb.counterfactual_cdf(data[1:], "time", "a", [])], "same thresholds="),
    ]:
        with pytest.raises(ValueError, match=cause):
            mb.pool(fits)


@pytest.mark.filterwarnings("ignore::monoband.OverlapWarning")
@pytest.mark.parametrize("family", ["counterfactual", "survival", "incidence", "delayed"])
@pytest.mark.slow
def test_the_band_covers_on_random_designs(family):
    """A band that covers 80% would pass about one time in fifty."""
    rng, hits = np.random.default_rng(5), 0
    for member in range(2001, 2009):
        law = member_of(family, member)
        for _ in range(8):
            data = law.generate(400, rng)
            design = {"cluster": "cluster", "sample_weight": "weight"}
            options = {name: column for name, column in design.items() if column in data}
            fit = adjusted(law, data, options | {"draws": 199, "rng": rng})
            arms, points = (axis.points.to_numpy() for axis in fit.grid.axes)
            truth = law.truth({"a": arms[:, None], fit.grid.names[1]: points}, data)
            hits += not (misses(fit.after, truth) > 0).any()
    assert hits >= 58
