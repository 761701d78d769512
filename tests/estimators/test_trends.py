"""How often the counterfactual estimators refuse a trend, when it is wrong and when it is not."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.duration.survfunc import survdiff

import monoband as mb

ARM = np.arange(400) % 2


def is_refused(columns, **options):
    data, options = pd.DataFrame(columns), {"trend": "up", "band": None, **options}
    try:
        if "died" in data:
            mb.counterfactual_survival(data, "y", "died", "a", [], **options)
        else:
            mb.counterfactual_cdf(data, "y", "a", [], **options)
    except mb.FitError as error:
        assert "contradict the trend" in str(error)
        return True
    return False


@pytest.mark.slow
def test_a_wrong_shift_is_refused_about_as_often_as_by_a_t_test():
    samples = np.random.default_rng(1).normal(size=(200, 400)) - 0.25 * ARM
    by_t = stats.ttest_ind(samples[:, 1::2], samples[:, ::2], axis=1, alternative="less").pvalue
    assert sum(is_refused({"a": ARM, "y": y}) for y in samples) > 0.8 * (by_t <= 0.01).sum()


@pytest.mark.slow
def test_a_wrong_hazard_is_refused_about_as_often_as_by_a_log_rank_test():
    rng, refused, by_log_rank = np.random.default_rng(2), 0, 0
    for _ in range(100):
        death, end = rng.exponential(1 / 1.45**ARM), rng.uniform(0, 3, 400)
        y, died = np.minimum(death, end), death < end
        refused += is_refused({"a": ARM, "y": y, "died": died})
        by_log_rank += survdiff(y, died, ARM)[1] <= 0.02  # which is two-sided
    assert refused > 0.8 * by_log_rank


@pytest.mark.parametrize("trend", ["up", "down"])
def test_curves_that_cross_allow_neither_trend(trend):
    y = stats.norm.ppf((np.arange(400) // 2 + 0.5) / 200) * (1 + 1.5 * ARM)
    assert is_refused({"a": ARM, "y": y}, trend=trend)


def test_a_reversal_in_one_tail_is_refused_though_the_mean_rises():
    shares = (np.arange(2000) // 2 + 0.5) / 1000
    a = np.arange(2000) % 2
    y = stats.norm.ppf(shares) + a * np.where(shares < 0.08, -2, 0.3)
    assert y[a == 1].mean() > y[a == 0].mean()
    assert is_refused({"a": a, "y": y})


VILLAGE = np.arange(240) // 20
FLAT = {
    "normal": lambda rng: {"a": ARM, "y": rng.normal(size=400)},
    "a small arm and rare events": lambda rng: {
        "a": np.arange(1000) < 60,
        "y": rng.random(1000) < 0.03,
    },
    "few clusters": lambda rng: {
        "a": VILLAGE % 2,
        "y": rng.normal(rng.normal(size=12)[VILLAGE]),
        "village": VILLAGE,
    },
}


@pytest.mark.parametrize("name", FLAT)
@pytest.mark.slow
def test_equal_arms_are_seldom_refused(name):
    rng, cluster = np.random.default_rng(3), "village" if "clusters" in name else None
    refused = sum(is_refused(FLAT[name](rng), cluster=cluster) for _ in range(300))
    assert refused <= stats.binom.ppf(0.999, 300, 0.01)


def test_the_route_to_the_band_does_not_change_the_evidence():
    w, noise = np.random.default_rng(4).normal(size=(2, 400))
    data = pd.DataFrame({"a": ARM, "w": w, "y": 1 / (1 + np.exp(w + noise))})
    data["y"] **= 1 + data["a"]
    options = {"outcome_model": "logit-normal", "thresholds": np.linspace(0.3, 0.7, 200)}
    messages = set()
    for band in ("studentized", "stabilized"):  # through the nodes, and by the general route
        with pytest.raises(mb.FitError, match=r"\(p ") as caught:
            mb.counterfactual_cdf(data, "y", "a", "w", band=band, trend="up", **options)
        messages.add(str(caught.value))
    assert len(messages) == 1


def test_the_refusal_does_not_depend_on_the_band_or_the_seed():
    data = pd.DataFrame({"a": ARM, "y": np.linspace(0, 1, 400) - 0.07 * ARM})
    messages = set()
    for options in [{"band": None}, {"rng": 1}, {"rng": 2, "band": "studentized", "level": 0.5}]:
        with pytest.raises(mb.FitError, match=r"from a = 0 to a = 1, .*\(p = ") as caught:
            mb.counterfactual_cdf(data, "y", "a", [], trend="up", **options)
        messages.add(str(caught.value))
    assert len(messages) == 1


def test_a_forced_trend_is_reported_by_the_difference():
    data = pd.DataFrame({"a": ARM, "y": np.linspace(0, 1, 400) + 0.2 * ARM})
    fit = mb.counterfactual_cdf(data, "y", "a", [], trend="up", force_trend=True, rng=1)
    assert "against the trend" not in repr(fit.difference())
    assert "against the trend" in repr(fit.with_options(trend="down").difference())
