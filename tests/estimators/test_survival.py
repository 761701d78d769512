import tracemalloc
import warnings
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy.special import expit
from statsmodels.duration.hazard_regression import PHReg
from statsmodels.duration.survfunc import SurvfuncRight

import monoband as mb
from monoband.estimators.adjustment import newton, propensity
from monoband.estimators.survival import cox, hazards
from monoband.estimators.survival.followup import CENSORING, EVENT, FollowUp


def cohort(n, seed=1, decimals=9):
    """Half of the people have four times the hazard, and are exposed and censored more often."""
    rng = np.random.default_rng(seed)
    w, other = rng.integers(2, size=n), rng.normal(size=n)
    a = 1 * (rng.random(n) < expit(1.2 * w - 0.6))
    death, loss = rng.exponential(1 / rate(a, w)), rng.exponential(1 / (0.2 + 0.8 * w))
    time = np.minimum(death, loss).round(decimals)
    return pd.DataFrame({"time": time, "dead": death <= loss, "a": a, "w": w, "other": other})


def rate(a, w):
    return 0.4 * 4**w * 0.7**a


def survival(data, covariates=(), **options):
    return mb.counterfactual_survival(data, "time", "dead", "a", list(covariates), **options)


def follow_up(times, events):
    return FollowUp(np.full(len(times), -np.inf), times, np.where(events, EVENT, CENSORING))


def kaplan_meier(rows, times):
    fit = SurvfuncRight(rows["time"], rows["dead"])
    at = np.searchsorted(fit.surv_times, times, "right")
    return np.append(1, fit.surv_prob)[at], np.append(0, fit.surv_prob_se)[at]


@pytest.mark.parametrize(("n", "decimals"), [(40, 9), (500, 9), (500, 1), (500, 0), (5000, 9)])
def test_without_covariates_it_is_kaplan_meier(n, decimals):
    data = cohort(n, decimals=decimals)
    fit = survival(data, rng=1)
    times, means = fit.grid.axes[1].points, fit.restricted_mean(1.2)["estimate"]
    for arm, rows in data.groupby("a"):
        curve, greenwood = kaplan_meier(rows, times)
        assert_allclose(fit.estimate[arm], curve, atol=1e-10)
        assert_allclose(fit.standard_error[arm], greenwood, atol=1e-10, rtol=0.01 * (n > 600))
        steps = np.union1d(0, rows["time"])
        curve, _ = kaplan_meier(rows, steps)
        assert fit.median_survival()["estimate"][arm] == steps[curve <= 0.5 + 1e-12][0]
        assert means[arm] == pytest.approx(curve @ np.diff(steps.clip(max=1.2), append=1.2))


def test_the_median_and_the_mean_do_not_depend_on_the_grid():
    fine, coarse = (survival(cohort(400), ["w"], times=times) for times in (None, [0.2, 1]))
    pd.testing.assert_frame_equal(fine.median_survival(), coarse.median_survival())
    pd.testing.assert_frame_equal(fine.restricted_mean(1.5), coarse.restricted_mean(1.5))


@pytest.mark.parametrize("decimals", [9, 1])
def test_the_cox_model_against_statsmodels(monkeypatch, decimals):
    monkeypatch.setattr(cox, "AMPLE_EVENTS", 1e-9)
    data = cohort(300, decimals=decimals).sort_values(["time", "dead"], ascending=[True, False])
    x = data[["w", "other"]].to_numpy()
    moments = follow_up(data["time"].to_numpy(), data["dead"].to_numpy()).moments
    hazard = cox.fit_hazard(x, moments, data["dead"].to_numpy(), np.ones(300), np.ones(300, bool))
    beta = PHReg(moments, x, data["dead"], ties="efron").fit().params
    assert_allclose(np.log(hazard.risk), (x - x.mean(axis=0)) @ beta, atol=1e-6)


def test_a_cox_fit_that_does_not_converge_says_so(monkeypatch):
    monkeypatch.setattr(newton, "MOST_STEPS", 2)
    with pytest.raises(mb.FitError, match="the Cox regression did not converge"):
        survival(cohort(300), ["w"], propensity=np.full(300, 0.5))


def test_no_model_is_fitted_twice_to_the_same_terms(monkeypatch):
    cox_fit, logistic_fit = Mock(wraps=cox.fit_hazard), Mock(wraps=propensity.fitted_probabilities)
    monkeypatch.setattr(hazards, "fit_hazard", cox_fit)
    monkeypatch.setattr(propensity, "fitted_probabilities", logistic_fit)
    data = cohort(1000).assign(time=lambda data: data["time"] / np.exp(data["other"] ** 2))
    fit = survival(data, ["other"], propensity_covariates=["w"], censoring_covariates=[], band=None)
    assert "Models corrected for curves or interactions: outcome" in fit.notes
    # In each arm, the event is fitted with and without the corrections, and censoring once.
    assert (cox_fit.call_count, logistic_fit.call_count) == (6, 1)


def test_the_baseline_is_right_where_half_of_the_events_are_tied():
    rng = np.random.default_rng(3)
    w = rng.integers(2, size=20_000)
    death = rng.exponential(1 / rate(0, w))
    order = np.argsort(death)
    followed = follow_up(np.ceil(2 * death[order]) / 2, everyone := np.ones(20_000, bool))
    hazard = cox.fit_hazard(
        1.0 * w[order, None], followed.moments, everyone, np.ones(20_000), everyone
    )
    at_one = np.exp(-np.unique(hazard.risk) * hazard.cumulative(followed.moment_of(np.array(1.0))))
    assert_allclose(at_one, np.exp(-rate(0, np.arange(2))), atol=0.02)


@pytest.mark.parametrize("decimals", [9, 1])
def test_the_estimate_against_the_papers_sum_over_event_times(decimals):
    data = cohort(200, decimals=decimals).sort_values(
        ["time", "dead", "a", "other", "w"], ascending=[1, 0, 1, 1, 1]
    )
    fit = survival(data, ["w", "other"], times=[0.3, 1], splines=False)
    time, dead = data[["time"]].to_numpy(), data[["dead"]].to_numpy()
    propensity = smf.logit("a ~ w + other", data).fit(disp=False).predict()
    u = np.unique(time[dead & (time <= 1)])
    for arm, curve in enumerate(fit.curves.arms):
        moments = curve.follow_up.moment_of(u)
        event, censoring = curve.causes.hazards[0], curve.observation
        s = np.exp(-np.outer(event.risk, event.cumulative(moments)))
        g = np.exp(-np.outer(censoring.risk, censoring.hazard[curve.knots.searchsorted(u)]))
        steps = 1 - s / np.column_stack([np.ones(200), s[:, :-1]])
        martingale = ((time == u) & dead) - (time >= u) * steps
        weight = (data["a"] == arm).to_numpy() / (propensity if arm else 1 - propensity)
        terms = s * (1 - weight[:, None] * np.cumsum(martingale / (s * g), axis=1))
        terms = terms[:, np.searchsorted(u, [0.3, 1], "right") - 1]
        assert_allclose(fit.initial[arm], terms.mean(axis=0), atol=1e-8)
        assert_allclose(fit.standard_error[arm], terms.std(axis=0) / np.sqrt(200), atol=1e-8)


@pytest.mark.slow
def test_bands_and_intervals_cover_under_confounding_and_dependent_censoring():
    hits, rates = (
        pd.Series(0.0, ["band", "crude", "difference", "mean", "median"]),
        rate(*np.ogrid[:2, :2]),
    )

    def truth(times):
        return np.exp(-rates[:, None] * np.asarray(times)[..., None]).mean(axis=-1)

    def holds(result, values):
        return (result.lower <= values) & (values <= result.upper)

    fine = np.linspace(0, 3, 3001)
    medians, areas = (
        fine[(truth(fine) > 0.5).sum(axis=1)],
        ((1 - np.exp(-rates)) / rates).mean(axis=1),
    )
    for seed in range(100):
        data = cohort(400, seed, 3)
        fit, crude = (
            survival(data, each, times=[0.3, 0.6, 1], draws=199, rng=seed) for each in (["w"], [])
        )
        true = truth([0.3, 0.6, 1])
        hits += [
            holds(fit, true).all(),
            holds(crude, true).all(),
            holds(fit.difference(), true[1] - true[0]).all(),
            holds(fit.restricted_mean(1), areas).mean(),
            holds(fit.median_survival(), medians).mean(),
        ]
    assert hits.drop("crude").between(89, 99).all(), hits
    assert hits["crude"] < 70


def test_censoring_at_one_time_asks_for_no_further_terms(nhefs):
    months = (12 * (nhefs["yrdth"] - 83) + nhefs["modth"]).where(nhefs["death"] == 1, 120)
    data = nhefs.assign(time=months, dead=nhefs["death"], a=nhefs["qsmk"])
    covariates = ["sex", "race", "age", "school", "smokeintensity", "smokeyrs", "wt71"]
    fits = (survival(data, covariates, censoring_covariates=each, band=None) for each in (None, []))
    assert_allclose(*(fit.estimate for fit in fits), atol=1e-9)


def test_an_arm_with_no_events_keeps_a_band():
    data = cohort(200).assign(dead=lambda data: data["dead"] & (data["a"] == 0))
    fit = survival(data, ["w", "other"], rng=1)
    assert_allclose(fit.estimate[1], 1)
    assert (fit.lower[:, 0] == 1).all()
    assert (fit.lower[1, 1:] < 1 - 3 / 200).all()
    assert fit.median_survival().iloc[1, 1:4].tolist()[::2] == pytest.approx(
        [np.nan, np.inf], nan_ok=True
    )
    assert fit.restricted_mean()["lower"][1] < fit.restricted_mean()["horizon"][1]
    assert survival(data.assign(dead=0), ["w"], rng=1).difference().p_value == 1


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_the_default_grid_stops_where_the_data_do_and_later_times_are_empty():
    data = cohort(1000).assign(dead=lambda data: data["dead"] & (data["time"] < 2 - data["a"]))
    data["time"] = data["time"].clip(upper=2 - data["a"])
    at_end = survival(data).at_risk().iloc[:, -1]
    assert (at_end >= data["a"].value_counts().sort_index() / 10).all()
    assert survival(cohort(60)).at_risk().iloc[:, -1].min() == 10
    fit = survival(data, times=[0.5, 1.5], rng=1)
    assert np.isnan(fit.after).any(axis=0).tolist() == [[False, False], [False, True]]
    assert 0 < fit.difference().p_value <= 1
    assert np.isnan(survival(data, times=[1.5]).difference().p_value)
    with pytest.raises(ValueError, match="beyond the follow-up of the arm a = 1, which ends at 1"):
        fit.restricted_mean(1.5)


def test_the_band_allows_for_people_who_could_not_have_been_followed():
    rng = np.random.default_rng(2)
    late = rng.random(3000) < 0.4  # they joined a year before the end, and die in their second
    death, end = np.where(late, 1.5, rng.exponential(5, 3000)), np.where(late, 1, 3)
    data = pd.DataFrame(
        {
            "time": np.minimum(death, end),
            "dead": death < end,
            "a": np.arange(3000) % 2,
            "late": late,
        }
    )
    with pytest.warns(mb.OverlapWarning, match=r"for censoring: (39|40).*% .* time = 2"):
        fit = survival(data, ["late"], times=[0.5, 2], rng=1)
    with warnings.catch_warnings(action="error"):
        by_default = survival(data, ["late"], rng=1)
    assert 0.95 < by_default.grid.axes[1].points[-1] < 1.05
    assert "The default times stop at" in str(by_default.summary())
    assert survival(data, ["late"], times=[2], censoring_covariates=[]).after.widths().max() < 0.1
    assert (fit.lower[:, 1] < 0.6 * np.exp(-2 / 5)).all()


@pytest.mark.parametrize(
    ("censored", "event", "event_value"),
    [
        (0, 1, None), (0.0, 1.0, None), ("no", "Yes", None), ("Alive", "Dead ", None),
        ("0", "1", None), ("FALSE", "TRUE", None), ("censored", "event", None),
        (1, 2, 2), (2, 1, 1), ("b", "a", ["a"]),
    ],
)  # fmt: skip
def test_usual_codings_of_the_event(censored, event, event_value):
    data = cohort(100)
    coded = data["dead"].map({False: censored, True: event})
    for column in (coded, coded.astype("category")):
        fit = survival(data.assign(dead=column), event_value=event_value, rng=1)
        assert_allclose(fit.after, survival(data, rng=1).after)


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ({"dead": [1, 2] * 30}, {}, "'dead' has 1, 2, so it is ambiguous .* event_value="),
        ({"dead": [0, 1, 2] * 20}, {}, "ambiguous"),
        ({"dead": ["alive", "dead", "relapse"] * 20}, {}, "ambiguous"),
        ({"dead": ["A", "B"] * 30}, {}, "ambiguous"),
        ({}, {"event_value": "died"}, "'died' does not occur in column 'dead'"),
        ({"time": np.arange(60) - 2}, {}, "'time' is negative in row 0: -2"),
        ({"time": pd.Timedelta(1)}, {}, "turn them into days"),
        ({}, {"times": [-1, 1]}, "must not be negative"),
        ({"dead": 0}, {"times": [99]}, "beyond the follow-up"),
        ({}, {"target": 2}, "target must be a level of the exposure, one of 0, 1"),
    ],
)
def test_bad_input_names_its_cause(change, options, cause):
    with pytest.raises(ValueError, match=cause):
        survival(cohort(60).assign(**change), **options)


def test_the_plot_counts_those_at_risk():
    data = cohort(300)
    ax = survival(data, rng=1).plot()
    written = {(text.xy[0], text.get_text()) for text in ax.texts}
    for _, times in data.groupby("a")["time"]:
        assert {(time, str((times >= time).sum())) for time in (0, 1)} <= written


@pytest.mark.slow
def test_memory_does_not_grow_with_rows_times_event_times():
    data = cohort(20_000)
    survival(data[:1000], ["w"])  # compiles the kernels
    tracemalloc.start()
    survival(data, ["w", "other"]).restricted_mean()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 40e6


@pytest.mark.parametrize("name", ["CNSR", "censored", "is_alive"])
def test_a_yes_under_a_name_that_means_no_event_is_ambiguous(name):
    data = cohort(100).assign(**{name: lambda data: 1 - data["dead"]})
    with pytest.raises(ValueError, match=f"'{name}' has 0, 1, so it is ambiguous"):
        mb.counterfactual_survival(data, "time", name, "a", [])
    fit = mb.counterfactual_survival(data, "time", name, "a", [], event_value=0, rng=1)
    assert_allclose(fit.after, survival(data, rng=1).after)
    assert f"Events ({name} = 0)" in str(fit.summary())


@pytest.mark.parametrize("times", [None, [0.3, 1], [0.5, 99]])
@pytest.mark.parametrize(("n", "decimals"), [(60, 1), (3000, 9)])
def test_the_curve_is_exact_at_any_time_within_follow_up(n, decimals, times):
    data = cohort(n, decimals=decimals)
    fit = survival(data, times=times, rng=1)
    for arm, rows in data.groupby("a"):
        wanted = np.union1d(rows["time"], np.linspace(0, rows["time"].max(), 500).round(6)[:-1])
        assert_allclose(fit(arm, wanted), kaplan_meier(rows, wanted)[0], atol=1e-10)


def test_an_adjusted_curve_does_not_depend_on_the_grid_and_passes_through_it():
    fine, coarse = (survival(cohort(400), ["w"], times=times) for times in (None, [0.2, 1]))
    arms, times = np.array([[0], [1]]), np.linspace(0, 2, 201)
    assert_allclose(coarse(arms, times), fine(arms, times), atol=1e-10)
    ordered = survival(cohort(400), ["w", "other"], times=[0.02, 0.2, 1], trend="up")
    curves = ordered(arms, times)
    assert (np.diff(curves) <= 0).all()
    assert (curves[0] <= curves[1]).all()
    assert_allclose(curves[:, [2, 20, 100]], ordered.estimate, rtol=1e-14)


def test_limits_off_the_grid_are_those_that_a_falling_curve_implies():
    fit = survival(cohort(400), ["w"], times=[0.2, 1], rng=1)
    table = fit.evaluate(1, [0.1, 0.2, 0.5, 1, 1.5])
    assert table["lower"].tolist() == [*fit.lower[1, [0, 0, 1, 1]], 0]
    assert table["upper"].tolist() == [1, *fit.upper[1, [0, 0, 1, 1]]]


def test_a_time_beyond_an_arms_follow_up_is_refused_or_clamped():
    data = cohort(400).assign(dead=lambda data: data["dead"] & (data["time"] < 2 - data["a"]))
    fit = survival(data.assign(time=data["time"].clip(upper=2 - data["a"])), band=None)
    assert fit(0, 1.5) < fit(0, 1)
    assert fit(1, [-1, 1.5], outside="clamp").tolist() == fit(1, [0, 1]).tolist()
    for point, cause in [
        ((1, 1.5), "outside the follow-up of the arm a = 1, which runs from 0 to 1;"),
        ((1, -1), "outside the follow-up"),
        ((1, np.nan), "is missing"),
        ((0.5, 1), "a has no level"),
        ((1,), "one coordinate for each of a, time"),
    ]:
        with pytest.raises(ValueError, match=cause):
            fit(*point)
