"""Clusters and sampling weights, in every estimator that takes them."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy.special import expit
from scipy.stats import norm
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import monoband as mb

AT = {"thresholds": [-1, 0, 1]}
FITS = {
    "counterfactual": lambda data, **given: mb.counterfactual_cdf(
        data, "y", "a", "1 + w", **AT, **given
    ),
    "survival": lambda data, **given: mb.counterfactual_survival(
        data.assign(time=np.exp(data["y"])), "time", "dead", "a", [], times=[0.5, 1], **given
    ),
    "conditional": lambda data, **given: mb.conditional_cdf(
        data, "y", "w", at=[-0.5, 0.5], bandwidth=0.6, **AT, **given
    ),
}


def villages(rng, count=24, size=15):
    """The arm and half of the error's variance belong to the village."""
    village = np.arange(count * size) // size
    noise = (rng.normal(size=count)[village] + rng.normal(size=len(village))) / np.sqrt(2)
    w = rng.normal(size=len(village))
    return pd.DataFrame({"y": noise, "a": village % 2, "w": w, "village": village, "dead": True})


@pytest.mark.parametrize(
    "estimate", [lambda *a, **k: mb.counterfactual_cdf(*a, [], **k), mb.conditional_cdf]
)
def test_estimates_and_standard_errors_of_rs_survey_package(estimate):
    data = pd.DataFrame({
        "y": [1, 4, 2, 6, 3, 5, 2, 7, 1, 8, 6, 4], "a": [0, 1] * 6,
        "weight": [1, 2, 1, 3, 1, 1, 2, 2, 1, 1, 3, 2], "psu": np.arange(12) // 3,
    })  # fmt: skip
    design = {"thresholds": [4], "sample_weight": "weight", "cluster": "psu"}
    fit = estimate(data, "y", "a", band=None, **design)
    assert_allclose(fit.estimate.ravel(), [2 / 3, 4 / 11])
    assert_allclose(fit.standard_error.ravel(), [0.302406, 0.236851], atol=5e-7)
    with pytest.raises(mb.FitError, match=r"too few clusters for a band: .* has 4"):
        estimate(data, "y", "a", **design)


@pytest.mark.parametrize("name", FITS)
def test_whole_weights_give_the_estimate_of_repeated_rows_on_any_scale(name):
    rng = np.random.default_rng(1)
    data = villages(rng).assign(weight=rng.integers(4, size=360), dead=rng.random(360) < 0.7)
    repeated = FITS[name](data.loc[data.index.repeat(data["weight"])], band=None)
    fit = FITS[name](data, sample_weight="weight", rng=1)
    assert_allclose(fit.initial, repeated.initial, atol=1e-8)
    assert f"for a weight of zero: {(data['weight'] == 0).sum()}" in str(fit.summary())
    scaled = FITS[name](data.eval("weight = 1e200 * weight"), sample_weight="weight", rng=1)
    assert_allclose(scaled.after, fit.after, atol=1e-6)


@pytest.mark.parametrize("name", FITS)
@pytest.mark.slow
def test_bands_cover_with_clusters_and_would_not_without(name):
    rng, hits = np.random.default_rng(2), {"village": 0, None: 0}
    truth = norm.sf(np.log([0.5, 1])) if name == "survival" else norm.cdf(AT["thresholds"])
    for _ in range(120):
        data = villages(rng)
        for cluster in hits:
            fit = FITS[name](data, cluster=cluster, draws=199, rng=rng)
            hits[cluster] += ((fit.lower <= truth) & (truth <= fit.upper)).all()
    assert hits["village"] >= 107 > 100 > hits[None]


def test_clusters_that_happen_to_agree_give_no_narrower_limits_than_their_rows():
    data = pd.DataFrame({"village": np.arange(200) // 20, "a": np.arange(200) // 100})
    data["y"] = data.index % 20 < 2 + 2 * data["a"]
    clustered, plain = (
        mb.counterfactual_cdf(data, "y", "a", [], cluster=each, rng=1) for each in ("village", None)
    )
    for fit in (clustered, mb.pool([clustered, clustered])):
        assert (fit.after.widths() > plain.after.widths()).all()


@pytest.mark.slow
def test_a_clustered_band_holds_in_the_tails():
    rng, thresholds, hits = np.random.default_rng(4), np.linspace(-2, 2, 25), 0
    options, truth = {"cluster": "village", "draws": 199, "rng": rng}, norm.cdf(thresholds)
    for _ in range(300):
        fit = mb.counterfactual_cdf(villages(rng), "y", "a", [], thresholds=thresholds, **options)
        hits += ((fit.lower <= truth) & (truth <= fit.upper)).all()
    assert hits >= 276


@pytest.mark.parametrize("name", FITS)
def test_weights_undo_informative_sampling(name):
    rng = np.random.default_rng(3)
    people = villages(rng, 20_000, 1).assign(
        weight=lambda data: 1 / (0.1 + 0.8 * expit(2 * data["y"]))
    )
    sampled = people[rng.random(len(people)) < 1 / people["weight"]]
    truth = norm.sf(np.log([0.5, 1])) if name == "survival" else norm.cdf(AT["thresholds"])
    fit = FITS[name](sampled, sample_weight="weight", level=0.99, rng=1)
    assert ((fit.lower <= truth) & (truth <= fit.upper)).all()
    assert fit.after.widths().max() < 0.11 < np.abs(FITS[name](sampled).estimate - truth).max()


def test_the_bootstrap_resamples_whole_clusters():
    data, options = villages(np.random.default_rng(5), 60), {"cluster": "village", "rng": 1, **AT}
    resampled = mb.conditional_cdf(data, "y", "a", band="studentized", draws=4000, **options)
    sandwich = mb.conditional_cdf(data, "y", "a", **options)
    assert_allclose(resampled.standard_error, sandwich.standard_error, rtol=0.06)


def test_the_additive_sandwich_leaves_out_one_cluster_at_a_time():
    data = villages(np.random.default_rng(6), 12).drop([0, 1, 20])
    fit = mb.additive_model(data, "y", "w", linear=["a"], knots=0, cluster="village")
    formula = "y ~ a + w + I(w**2) + I(w**3)"
    slopes = [
        smf.ols(formula, data[data["village"] != left]).fit().params["a"] for left in range(12)
    ]
    assert fit.bse["a"] == pytest.approx(np.linalg.norm(slopes - fit.params["a"]))
    assert (fit.conf_int()["upper"] - fit.params).item() == pytest.approx(2.200985 * fit.bse["a"])


def test_a_clusters_own_level_has_no_standard_error():
    data = villages(np.random.default_rng(7), 8).assign(x=lambda data: data.index % 5)
    fit = mb.additive_model(data, "y", "w", linear="x + C(village)", cluster="village")
    assert fit.bse.notna().tolist() == [True] + [False] * 7
    assert np.isfinite(fit.components["w"].after).all()


@pytest.mark.slow
def test_the_additive_band_covers_for_a_covariate_of_the_cluster():
    rng, hits = np.random.default_rng(8), {"village": 0, None: 0}
    for _ in range(100):
        data = villages(rng, 40, 8)
        data["u"] = rng.random(40)[data["village"]]
        for cluster in hits:
            curve = mb.additive_model(
                data, "y", "u", cluster=cluster, draws=199, rng=rng
            ).components["u"]
            hits[cluster] += curve.lower.max() <= 0 <= curve.upper.min()
    assert hits["village"] >= 89 > 60 > hits[None]


def test_a_learner_never_predicts_a_cluster_that_it_has_seen():
    class Strict(KNeighborsRegressor):
        def predict(self, covariates):
            assert self.kneighbors(covariates)[0].min() > 0
            return super().predict(covariates)

    data = villages(np.random.default_rng(9))
    fit = mb.counterfactual_cdf(
        data, "y", "a", ["village"], outcome_model=Strict(1), cluster="village", splines=False
    )
    assert np.isfinite(fit.after).all()


def test_learners_get_the_sampling_weights_or_are_refused():
    data = villages(np.random.default_rng(10), 3000, 1).eval("weight = 1 + 8 * a")
    learners = {
        "propensity": make_pipeline(StandardScaler(), LogisticRegression()),
        "outcome_model": LinearRegression(),
    }
    fit = FITS["counterfactual"](data, sample_weight="weight", rng=1, **learners)
    assert fit.overlap.propensity.mean() == pytest.approx(0.9, abs=0.01)
    with pytest.raises(
        ValueError, match="KNeighborsRegressor cannot be fitted with sampling weights"
    ):
        FITS["counterfactual"](data, sample_weight="weight", outcome_model=KNeighborsRegressor())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda data: FITS["conditional"](data, sample_weight="y"), "'y' is negative in row"),
        (lambda data: FITS["survival"](data.assign(s=0), sample_weight="s"), "zero in every row"),
        (lambda data: FITS["survival"](data, cluster="town"), "no column 'town'"),
        (lambda data: FITS["survival"](data, cluster=data["village"]), "name of a column"),
        (lambda data: FITS["survival"](data, cluster="a"), "the arm a = 0 has 1"),
        (lambda data: FITS["conditional"](data, cluster="a"), "too few clusters"),
        (lambda data: mb.additive_model(data, "y", "w", cluster="a"), "too few clusters"),
        (
            lambda data: mb.additive_model(data, "y", "w", cluster="village", band="gumbel"),
            "independent",
        ),
        (
            lambda data: mb.additive_model(data, "y", "w", cluster="village", sandwich=False),
            "independent",
        ),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(villages(np.random.default_rng(11)))


def test_several_columns_make_a_cluster_of_each_combination():
    rng = np.random.default_rng(11)
    data = pd.DataFrame(rng.integers(0, [4, 5, 2], (400, 3)), columns=["stratum", "psu", "a"])
    data = data.assign(y=rng.normal(size=400), pair=10 * data["stratum"] + data["psu"])
    by_both, by_pair = (
        mb.counterfactual_cdf(data, "y", "a", [], cluster=cluster, rng=1).to_frame()
        for cluster in (["stratum", "psu"], "pair")
    )
    pd.testing.assert_frame_equal(by_both, by_pair)


def test_sampling_weights_are_held_to_the_limit_on_their_ratio():
    data = pd.DataFrame({"y": np.arange(40.0), "a": [0, 1] * 20, "weight": [1e-11] + [1] * 39})
    with pytest.raises(ValueError, match="largest weight is over 1e"):
        mb.counterfactual_cdf(data, "y", "a", [], sample_weight="weight")
