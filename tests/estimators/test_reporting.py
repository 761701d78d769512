"""What a fit says of itself, in its summary and its methods paragraph."""

import re
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.duration.survfunc import SurvfuncRight

import monoband as mb


@pytest.fixture
def data():
    rng = np.random.default_rng(1)
    w, a = rng.normal(size=602), np.arange(602) % 2
    data = pd.DataFrame({"w": w, "a": a, "y": np.exp((a + w**2 + rng.normal(size=602)) / 4)})
    return data.assign(
        ill=data["y"] > 2,
        share=data["y"] / (1 + data["y"]),
        died=rng.random(602) < 0.8,
        weight=np.arange(602) % 7,
        site=np.arange(602) // 20,
        gapped=data["w"].mask(data.index < 3),
    )


def opening(fit):
    """The summary's heading, and each arm's estimate and limits."""
    heading, *arms = str(fit.summary()).splitlines()[:3]
    return heading, np.array([re.findall(r"[\d.]+", arm.split(":")[1]) for arm in arms], float)


def test_the_summary_opens_with_the_medians_and_the_test(data):
    fit = mb.counterfactual_cdf(data, "y", "a", [], rng=1)
    heading, numbers = opening(fit)
    assert heading == "Median of y, with limits from the 95% band"
    assert numbers[:, 0] == pytest.approx(data.groupby("a")["y"].median(), rel=0.02)
    assert numbers == pytest.approx(fit.quantiles([0.5]).iloc[:, 2:5].to_numpy(), rel=1e-3)
    assert str(fit.summary()).splitlines()[3].startswith("Test of no difference anywhere: p ≤")


def test_the_summary_of_survival_opens_with_kaplan_and_meiers_estimates(data):
    fit = mb.counterfactual_survival(data, "y", "died", "a", [], times=[0.5, 1.5, 99], rng=1)
    heading, numbers = opening(fit)
    assert heading.startswith("Probability of survival beyond y = 1.5")
    for arm, own in data.groupby("a"):
        curve = SurvfuncRight(own["y"], own["died"])
        assert numbers[arm, 0] == pytest.approx(curve.surv_prob[curve.surv_times <= 1.5][-1], 1e-3)


@pytest.mark.parametrize("trend", ["up", "down"])
def test_the_summary_repeats_the_trend_in_the_users_terms(data, trend):
    options = {"trend": trend, "force_trend": True, "rng": 1}
    for fit, subject in [
        (mb.counterfactual_cdf(data, "y", "a", [], **options), "y"),
        (mb.conditional_cdf(data, "y", "a", **options), "y"),
        (mb.counterfactual_survival(data, "y", "died", "a", [], **options), "survival"),
    ]:
        assert f"  a: {subject} assumed to go {trend} over 0 < 1" in str(fit.summary())


PIPELINE = make_pipeline(StandardScaler(), LogisticRegression())
# Each phrase is in the paragraph with these arguments, and is not without them.
PHRASES = [
    ({"covariates": ["w"]}, "on w, with nonlinear corrections"),
    ({"covariates": ["w"]}, "boosted trees (LightGBM)"),
    ({"covariates": "w + I(w**2)"}, "on the terms w + I(w**2)"),
    ({"covariates": "gapped"}, "599 observations, after leaving out 3 with a missing value in gap"),
    ({"propensity_covariates": ["site"]}, "logistic regression on site"),
    ({"sample_weight": "weight"}, "86 with a weight of zero. They were weighted"),
    ({"cluster": "site"}, "31 clusters defined by site"),
    ({"target": 1}, "had those with a = 1 had"),
    ({"trend": "up"}, "tends to rise with a, which a multiple contrast test did not reject"),
    ({"trend": "up"}, "monotone in y and a by isotonic regression, weighted"),
    ({"trend": "down", "force_trend": True}, "fall with a, and imposed this without a test"),
    ({"level": 0.9, "joint": False}, "90% confidence band, simultaneous over the grid within each"),
    ({"band": "studentized", "draws": 99}, "99 normal draws"),
    ({"band": None}, "The estimate was made monotone"),
    ({"clip": False}, "isotonic regression (Westling"),
    ({"propensity": np.full(602, 0.5)}, "Propensity scores were supplied"),
    ({"propensity": np.r_[0.005, [0.5] * 601]}, "[0.01, 0.99], which affected 1 of"),
    (
        {"covariates": "w", "propensity": PIPELINE, "folds": 3},
        "StandardScaler followed by LogisticRegression on w, cross-fitted in 3 folds",
    ),
    ({"rng": 7}, f"version {version('monoband')}, with the random seed 7"),
]
OF_THE_CDF = [
    ({"outcome": "ill"}, "the risk of ill = True"),
    ({"outcome": "ill"}, "of normal scores with no covariates, with a logistic regression at each"),
    ({"outcome": "share", "outcome_model": "logit-normal"}, "of the outcome's logit"),
    ({"covariates": "w", "outcome_model": LinearRegression()}, "was LinearRegression on w, cross"),
    ({"thresholds": [1], "outcome_model": PIPELINE}, "at each threshold, StandardScaler"),
    ({"thresholds": [1], "outcome_model": {0: [0.5], 1: [0.5]}}, "distribution were supplied"),
    ({"thresholds": [1, 2]}, "2 points from 1 to 2"),
]
OF_SURVIVAL = [
    ({"censoring_covariates": ["site"]}, "censoring from one on site"),
    ({"event": "a2"}, "events (a2 = 1) was 301"),
]


@pytest.mark.parametrize(
    ("estimator", "columns", "phrases"),
    [
        (mb.counterfactual_cdf, {"outcome": "y"}, PHRASES + OF_THE_CDF),
        (mb.counterfactual_survival, {"time": "y", "event": "died"}, PHRASES + OF_SURVIVAL),
    ],
)
@pytest.mark.slow
def test_the_methods_follow_the_arguments(data, estimator, columns, phrases):
    data["a2"] = np.arange(602) // 301
    usual = {"data": data, "exposure": "a", "covariates": [], "rng": 1, **columns}
    plain = estimator(**usual).methods()
    for arguments, phrase in phrases:
        assert phrase in estimator(**usual | arguments).methods()
        assert phrase not in plain
