"""Competing risks and delayed entry. R's answers come from tests/fixtures/make_risks.R."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose
from scipy.special import expit
from scipy.stats import exponnorm
from statsmodels.duration.hazard_regression import PHReg

import monoband as mb
from monoband.estimators.survival import cox

FIXTURES = Path(__file__).parents[1] / "fixtures"
TIMES = [0.5, 1, 2]


@pytest.fixture
def data():
    return pd.read_csv(FIXTURES / "risks_data.csv")


def from_r(case):
    table = pd.read_csv(FIXTURES / "risks.csv").set_index("case").loc[case]
    return table.to_numpy().T.reshape(2, 2, 3)


def incidence(data, covariates=(), time="time", **options):
    options = {"cause": 1, "rng": 1} | options
    return mb.counterfactual_incidence(data, time, "event", "a", list(covariates), **options)


def survival(data, covariates=(), time="time", **options):
    options = {"censored": 0, "event_value": sorted({*data["event"]} - {0}), "rng": 1} | options
    return mb.counterfactual_survival(data, time, "event", "a", list(covariates), **options)


def rates(a, w):
    return 0.25 * np.exp(0.7 * w - 0.4 * a), 0.15 * np.exp(-0.4 * w + 0.2 * a)


def cohort(n, rng, delay=0.0):
    """With a `delay`, those of higher risk enter later, so that no risk set is like the sample."""
    w = rng.normal(size=3 * n)
    a = 1 * (rng.random(3 * n) < expit(0.6 * w))
    entry = delay * (4 * expit(1.7 * w) - 1).clip(0)
    latent = rng.exponential(1 / np.array([0.3 * np.exp(-0.3 * w), *rates(a, w)]))
    latent[0] += entry
    columns = {"time": latent.min(axis=0), "event": latent.argmin(axis=0), "entry": entry}
    return pd.DataFrame(columns | {"a": a, "w": w}).query("time > entry")[:n]


def true_incidence(w, times):
    own, other = rates(np.arange(2)[:, None, None], np.asarray(w))
    return (own / (own + other) * -np.expm1(-(own + other) * np.c_[times])).mean(axis=-1)


def aalen_johansen(rows, start=0):
    """The textbook's product, as the times, the survival and the incidence of cause 1."""
    table = [(start, 1.0, 0.0)]
    for time in np.unique(rows["time"][rows["time"] > start]):
        at_risk = ((rows["entry"].to_numpy() < time) & (rows["time"].to_numpy() >= time)).sum()
        ends, (_, left, failed) = rows["event"].to_numpy()[rows["time"] == time], table[-1]
        shares = (ends > 0).sum() / at_risk, (ends == 1).sum() / at_risk
        table.append((time, left * (1 - shares[0]), failed + left * shares[1]))
    return np.transpose(table)


@pytest.mark.parametrize("entry", [None, "entry"])
@pytest.mark.parametrize("time", ["time", "tied"])
def test_without_covariates_it_is_aalen_johansen_with_the_standard_error_of_r(data, time, entry):
    fit = incidence(data, time=time, entry=entry, times=TIMES)
    expected = from_r(f"{time}, entry" if entry else time)
    assert_allclose([fit.estimate, fit.standard_error], expected, atol=1e-10)


def test_with_entry_survival_is_kaplan_meier_with_the_robust_standard_error_of_r(data):
    fit = survival(data, time="tied", entry="entry", times=TIMES)
    assert_allclose([fit.estimate, fit.standard_error], from_r("survival"), atol=1e-10)


def test_with_covariates_it_is_close_to_risk_regression(data):
    fit, (estimate, error) = incidence(data, ["w"], times=TIMES, splines=False), from_r("ate")
    # Its arms share their baseline hazards, and ours do not.
    assert (np.abs(fit.initial - estimate) < error / 10).all()
    assert_allclose(fit.standard_error, error, rtol=0.05)
    assert (np.abs(incidence(data, times=TIMES).initial - estimate) > error / 2).any()


@pytest.mark.parametrize("start", [None, 0.7])
@pytest.mark.slow
def test_curves_and_their_summaries_are_exact_between_knots_too(start):
    data = cohort(3000, np.random.default_rng(1), delay=bool(start))
    options = {"times": [1, 2]} | ({"entry": "entry", "start": start} if start else {})
    risk, left = incidence(data, **options), survival(data, **options)
    assert len(risk.curves.knots) < (data["event"] > 0).sum() / 2
    for arm, rows in data.groupby("a"):
        times, surviving, failed = aalen_johansen(rows, start or 0)
        for fit, curve in ((risk, failed), (left, surviving)):
            assert_allclose(fit(arm, times), curve, atol=1e-10)
            area = curve @ np.diff(times.clip(max=3), append=3)
            assert fit.restricted_mean(3)["estimate"][arm] == pytest.approx(area)
        assert left.median_survival()["estimate"][arm] == times[surviving <= 0.5][0]
    lost = risk.restricted_mean(3)["estimate"]
    assert risk.restricted_mean_effects(3)["estimate"][0] == pytest.approx(lost[1] - lost[0])


@pytest.mark.parametrize("entry", [None, "entry"])
def test_the_causes_and_survival_add_up_to_one(data, entry):
    options = {"entry": entry, "times": TIMES, "splines": False}
    first, second, either = (incidence(data, ["w"], cause=c, **options) for c in (1, 2, [1, 2]))
    left = survival(data, ["w"], **options)
    assert_allclose(either.standard_error, left.standard_error, atol=1e-12)
    assert_allclose(either.initial, 1 - left.initial, atol=1e-12)
    assert_allclose(first.initial + second.initial, either.initial, atol=0.02)


def test_the_estimate_against_the_sum_over_event_times(data):
    data = data.sort_values("time")
    fit = incidence(data, ["w"], times=[2], splines=False, propensity=np.full(300, 0.5))
    time, event = data[["time"]].to_numpy(), data[["event"]].to_numpy()
    u = np.unique(time[(event > 0) & (time <= 2)])
    for arm, curve in enumerate(fit.curves.arms):
        moments, observed = curve.follow_up.moment_of(u), curve.observation
        own, other = (
            -np.expm1(-np.outer(each.risk, np.diff(each.cumulative(moments), prepend=0)))
            for each in curve.causes.hazards
        )
        s = np.cumprod(1 - own - other, axis=1)
        f = np.cumsum(s / (1 - own - other) * own, axis=1)
        g = np.exp(-np.outer(observed.risk, observed.hazard[curve.knots.searchsorted(u)]))
        first, second = (
            ((time == u) & (event == cause)) - (time >= u) * step
            for cause, step in ((1, own), (2, other))
        )
        errors = ((first - (f[:, -1:] - f) / s * (first + second)) / g).sum(axis=1)
        terms = f[:, -1] + 2 * (data["a"] == arm) * errors
        assert_allclose(fit.initial[arm], terms.mean(), atol=1e-8)
        assert_allclose(fit.standard_error[arm], terms.std(ddof=0) / np.sqrt(300), atol=1e-8)


@pytest.mark.slow
def test_the_incidence_is_right_with_either_set_of_models_wrong():
    data = cohort(30_000, np.random.default_rng(2))
    truth = true_incidence(data["w"], TIMES)

    def worst_error(hazards, others):
        models = {"propensity_covariates": others, "censoring_covariates": others}
        fit = incidence(data, hazards, times=TIMES, splines=False, band=None, **models)
        return np.abs(fit.estimate - truth).max()

    assert max(worst_error(["w"], []), worst_error([], ["w"])) < 0.012 < worst_error([], []) / 2


@pytest.mark.parametrize("time", ["time", "tied"])
def test_the_cox_model_with_entry_against_statsmodels(monkeypatch, data, time):
    monkeypatch.setattr(cox, "AMPLE_EVENTS", 1e-9)
    curve = incidence(data, ["w"], time, entry="entry", splines=False).curves.arms[0]
    hazard, rows = curve.causes.hazards[0], curve.follow_up[curve.arm]
    moments = curve.follow_up.moments[curve.arm]
    w = np.log(hazard.risk[curve.arm, None])
    # A regression on the fitted log risk has the coefficient 1 only if that is the best fit.
    entries = curve.follow_up.entry_moments[curve.arm] + 2.5
    peer = PHReg(moments + 2, w, rows.endings == 0, entry=entries, ties="efron").fit()
    assert peer.params[0] == pytest.approx(1, abs=1e-6)


@pytest.mark.slow
def test_standard_errors_hold_when_entry_depends_on_the_covariates():
    rng, errors, deviations = np.random.default_rng(3), [], []
    truth = true_incidence(cohort(100_000, rng, delay=1)["w"], [1])
    for _ in range(200):
        options = {"entry": "entry", "start": 0, "times": [1], "splines": False, "band": None}
        fit = incidence(cohort(600, rng, delay=1), ["w"], **options)
        errors.append(fit.initial - truth)
        deviations.append(fit.standard_error)
    # Over 200 samples a standard deviation is known to about 6%.
    spread = np.std(errors, axis=0)
    assert_allclose(np.sqrt(np.mean(np.square(deviations), axis=0)), spread, rtol=0.18)
    assert (np.abs(np.mean(errors, axis=0)) < spread / 3).all()


@pytest.mark.slow
def test_with_entry_hazards_that_are_not_proportional_leave_little_bias():
    # Only those with a low w can fail early, and they are rare among the later entrants.
    rng = np.random.default_rng(5)
    w, entry = rng.normal(size=60_000), rng.random(60_000)
    time = np.exp(w + rng.normal(size=60_000) / 2 - 0.3 + rng.exponential(size=60_000) / 2)
    data = pd.DataFrame({"w": w, "entry": entry, "time": time, "event": 1}).query("time > entry")
    times = np.array([0.05, 0.3, 0.6, 1])
    chances = exponnorm.sf(np.log(times) - data[["w"]].to_numpy(), 1, -0.3, 0.5)
    options = {"entry": "entry", "start": 0.05, "times": times, "splines": False, "band": None}
    fit = mb.counterfactual_survival(data, "time", "event", None, ["w"], **options)
    assert_allclose(fit.estimate[0], (chances / chances[:, :1]).mean(axis=0), atol=0.008)


@pytest.mark.filterwarnings("ignore::monoband.OverlapWarning")
def test_one_outlying_covariate_barely_moves_a_curve_or_its_early_limits():
    data = cohort(1500, np.random.default_rng(6), delay=0.3)
    data["lab"] = np.random.default_rng(7).lognormal(0.2 * data["a"], 0.3)
    late = data.query("a == 0 and event == 1 and entry > 0.5").index[0]
    options = {"entry": "entry", "start": 0, "times": [0.1, 2], "splines": False}
    usual = survival(data, ["w", "lab"], **options)
    data.loc[late, "lab"] = 22
    fit = survival(data, ["w", "lab"], **options)
    assert fit.after.widths()[0, 0] < 1.2 * usual.after.widths()[0, 0]
    assert_allclose(fit.initial, usual.initial, atol=0.04)


def test_a_covariate_that_stands_in_for_entry_brings_a_warning():
    rng = np.random.default_rng(8)
    entry, lasted = rng.uniform(50, 80, 1000), rng.exponential(30, 1000)
    data = pd.DataFrame({"entry": entry, "time": entry + lasted.clip(max=8), "event": lasted < 8})
    data["born"] = rng.uniform(2000, 2002, 1000) - entry
    with pytest.warns(mb.OverlapWarning, match="fails for entry"):
        mb.counterfactual_survival(data, "time", "event", None, ["born"], entry="entry")
    methods = mb.counterfactual_survival(data, "time", "event", entry="entry").methods()
    assert "left-truncated Kaplan–Meier" in methods
    assert "Cox" not in methods


def test_a_thin_early_risk_set_is_left_out_unless_it_is_asked_for(data):
    early = pd.DataFrame({"time": [0.5, 6], "event": [1, 0], "entry": 0})
    later = data.assign(time=data["time"] + 1, entry=data["entry"] + 1)
    both = pd.concat([early.assign(a=0), early.assign(a=1), later], ignore_index=True)
    fit, forced = (survival(both, entry="entry", start=start) for start in (None, 0))
    assert fit.settings["start"] == fit.grid.axes[1].points[0] == 1
    assert "The curves start at time = 1," in str(fit.summary())
    assert "conditional on no event by 1," in fit.methods()
    assert "doubly robust" not in fit.methods()
    assert "Too few" not in str(survival(both, entry="entry", times=[2]).summary())
    assert "a = 0 has under 10 at risk, first after 0 and last at" in str(forced.summary())
    assert_allclose(forced([0, 1], 2), fit([0, 1], 2) / 2)
    assert fit.restricted_mean(2).iloc[0, 1:3].tolist() == [1, 2]


def test_one_early_event_in_a_large_cohort_has_its_standard_error():
    data = cohort(6000, np.random.default_rng(4))
    early = pd.DataFrame({"time": [0.5, 9, 9], "event": [1, 0, 0], "entry": 0, "a": [0, 0, 1]})
    both = pd.concat([early, data.assign(time=data["time"] + 1, entry=1)], ignore_index=True)
    fit = survival(both, entry="entry", start=0, times=[1.5])
    assert fit.standard_error[0, 0] == pytest.approx(fit.estimate[0, 0] / np.sqrt(2), rel=0.01)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("covariates", [[], ["w"]])
@pytest.mark.parametrize("last", [0, 1, 2])
@pytest.mark.slow
def test_nothing_is_known_after_an_empty_risk_set(data, last, covariates):
    first = data.assign(time=data["time"].clip(upper=2))
    first.loc[first["time"] == 2, "event"] = last
    first = first.query("entry < time")
    both = pd.concat([first, data.assign(time=data["time"] + 3, entry=3)], ignore_index=True)
    fit = incidence(both, covariates, entry="entry", start=0, times=[1, 2, 4])
    assert np.isnan(fit.after).any(axis=0).tolist() == [[False, False, True]] * 2
    assert "The risk set of a = 0 runs out at 2," in str(fit.summary())
    assert incidence(both, covariates, entry="entry", start=0).grid.axes[1].points[-1] <= 2
    with pytest.raises(ValueError, match="which runs from 0 to 2"):
        fit(0, 4)
    assert_allclose(incidence(both, entry="entry", start=3)(0, 4), incidence(data)(0, 1))


def test_those_at_risk_have_entered_and_not_left(data):
    table = survival(data, time="tied", entry="entry").at_risk([0, 0.5, 0.6])
    for arm, rows in data.groupby("a"):
        counts = [len(rows.query(f"entry < {time} <= tied")) for time in (0.01, 0.5, 0.6)]
        assert table.loc[arm].tolist() == counts


def test_a_trend_is_that_of_the_incidence():
    data = cohort(3000, np.random.default_rng(5))
    fit = incidence(data, ["w"], trend="down")
    assert (fit.estimate[1] <= fit.estimate[0]).all()
    assert "a: incidence assumed to go down" in str(fit.summary())
    assert "incidence tends to fall with a" in fit.methods()
    assert_allclose(incidence(data, ["w"]).with_options(trend="down").after, fit.after)
    with pytest.raises(mb.FitError, match="the other way"):
        incidence(data, ["w"], trend="up")


@pytest.mark.parametrize("entry", [None, "entry"])
def test_the_settings_give_the_same_fit_whatever_the_order_of_the_rows(data, entry):
    fit = incidence(data, ["w"], "tied", cause=2, entry=entry, rng=None, trend="up")
    again = mb.counterfactual_incidence(data[::-1], "tied", "event", "a", ["w"], **fit.settings)
    assert_allclose(again.after, fit.after, atol=1e-9)


def test_whole_weights_count_as_copies_of_their_rows(data):
    data["copies"] = 1 + np.arange(300) % 3
    options = {"time": "tied", "entry": "entry", "times": TIMES}
    copied = incidence(data.loc[data.index.repeat(data["copies"])], **options)
    assert_allclose(incidence(data, sample_weight="copies", **options).estimate, copied.estimate)


def test_limits_off_the_grid_are_those_that_a_rising_curve_implies(data):
    fit = incidence(data, ["w"], times=[0.2, 1])
    table = fit.evaluate(1, [0.1, 0.2, 0.5, 1, 1.5])
    assert table["lower"].tolist() == [0, *fit.lower[1, [0, 0, 1, 1]]]
    assert table["upper"].tolist() == [*fit.upper[1, [0, 0, 1, 1]], 1]


def test_the_band_allows_any_incidence_for_those_with_no_counterpart(data):
    chances = np.where(data["a"] | (np.arange(300) % 2), 0.5, 0)
    with pytest.warns(mb.OverlapWarning):
        fit = incidence(data, propensity=chances, times=TIMES)
    share, open_ = np.mean(chances == 0), fit.inference
    crude = incidence(data, times=TIMES).estimate[1]
    assert_allclose([open_.below[1], open_.above[1]], [share * crude, share * (1 - crude)])


def test_the_summary_counts_each_kind_of_event(data):
    data["event"] = data["event"].where(data.index % 7 > 0, 3)
    data["event"] = data["event"].map(dict(enumerate(["lost", "relapse", "death", "graft"])))
    fit = incidence(data, cause="relapse", censored="lost")
    titles = {"relapse": "Events", "lost": "Censored"}
    for kind, (first, second) in pd.crosstab(data["event"], data["a"]).iterrows():
        title = titles.get(kind, "Competing events")
        assert f"{title} (event = {kind}) in each arm: 0: {first}, 1: {second}" in fit.notes
    assert fit.summary().finding[0].startswith("Cumulative incidence by time =")
    assert "competing events (event = death or graft)" in fit.methods()


def test_a_third_event_code_must_be_declared(data):
    def fit(**options):
        return mb.counterfactual_survival(data, "time", "event", "a", [], times=TIMES, **options)

    for options in ({}, {"event_value": 1}, {"censored": 0}, {"event_value": 1, "censored": 0}):
        with pytest.raises(ValueError, match=r"has 0, 1, 2, .* use counterfactual_incidence"):
            fit(**options)
    alone = survival(data.replace({"event": {2: 0}}), times=TIMES)
    for options in ({"censored": [0, 2]}, {"event_value": 1, "censored": [0, 2]}):
        assert_allclose(fit(**options).estimate, alone.estimate)
    assert_allclose(fit(event_value=[1, 2]).estimate, from_all_causes(data))


def from_all_causes(data):
    curves = (aalen_johansen(rows.assign(entry=0)) for _, rows in data.groupby("a"))
    return [left[times.searchsorted(TIMES, "right") - 1] for times, left, _ in curves]


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ({}, {"cause": 3}, "the cause 3 does not occur"),
        ({}, {"cause": [0, 1]}, "cannot mean both"),
        ({"event": ["a", "b", "c"] * 100}, {"cause": "a"}, "censoring, 0, does not occur"),
        ({"entry": lambda d: d["time"].where(d.index == 7, 0)}, {"entry": "entry"}, "in row 7 "),
        ({"entry": -1}, {"entry": "entry"}, "'entry' is negative in row 0"),
        ({}, {"entry": "entry", "covariates": ["entry"]}, "more than one role"),
        ({}, {"entry": "entry", "start": 99}, "no one with a = 0 is at risk just after start = 99"),
        ({}, {"entry": "entry", "start": "1"}, "start must be a finite number"),
        ({}, {"entry": "entry", "start": 1, "times": TIMES}, "before the start of the curves, 1,"),
        ({}, {"start": 1}, "start needs entry"),
        (
            {"entry": lambda d: 99 * d["a"], "time": lambda d: d["time"] + d["entry"]},
            {"entry": "entry"},
            "no time at which every arm has someone at risk",
        ),
    ],
)
def test_bad_input_names_its_cause(data, change, options, cause):
    with pytest.raises(ValueError, match=cause):
        incidence(data.assign(**change), **options)


def test_the_plot_says_what_it_shows_and_marks_censoring_on_the_curves(data):
    fit = survival(data, level=0.9)
    ax = fit.plot(complement=True)
    p_value = fit.difference().p_value
    title = f"90% simultaneous band\nNo difference: p = {p_value:.2g}"
    assert (ax.get_ylabel(), ax.get_legend().get_title().get_text()) == (
        "cumulative incidence",
        title,
    )
    marks = [line.get_data() for line in ax.lines if line.get_marker() == "|"]
    for (times, heights), (arm, rows) in zip(marks, data.groupby("a"), strict=True):
        assert len(times) > 10
        assert {*times} <= {*rows.query("event == 0")["time"]}
        assert_allclose(heights, 1 - fit(arm, times), atol=0.01)  # the grid leaves out some events
    plain = incidence(data, ["w"], band=None).plot(censoring=False, at_risk=False)
    assert plain.get_ylabel() == "adjusted cumulative incidence"
    assert not plain.get_legend().get_title().get_text()
    assert not plain.texts
    assert "|" not in [line.get_marker() for line in plain.lines]


@pytest.mark.parametrize("of_cdf", [False, True])
@pytest.mark.slow
def test_ten_arms_have_ten_colours_and_a_legend_beside_them(of_cdf):
    data = cohort(5000, np.random.default_rng(6)).assign(a=np.arange(5000) % 10)
    fit = mb.counterfactual_cdf(data, "time", "a", [], rng=1) if of_cdf else incidence(data)
    ax = fit.plot(kind="curves")
    ax.figure.draw_without_rendering()
    legend = ax.get_legend()
    assert len({to_hex(line.get_color()) for line in legend.get_lines()[:10]}) == 10
    box = legend.get_window_extent()
    assert ax.get_window_extent().x1 <= box.x0 < box.x1 <= ax.figure.bbox.x1
    assert all(len(line.get_xdata()) <= 80 for line in ax.lines if line.get_marker() == "|")
