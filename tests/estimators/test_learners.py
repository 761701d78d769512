import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from causaldata import close_college
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import (
    AdaBoostRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
    StackingClassifier,
    StackingRegressor,
)
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeRegressor

from monoband import OverlapWarning, counterfactual_cdf


@pytest.fixture
def data():
    rng = np.random.default_rng(1)
    w, site = rng.normal(size=2000), rng.integers(3, size=2000)
    a = w + (site == 1) + rng.logistic(size=2000) > 0
    y = w / 2 + (site == 1) + rng.normal(size=2000)
    return pd.DataFrame({"w": w, "site": pd.Categorical(site), "a": a, "y": y})


def estimate(data, covariates=("w", "site"), rng=1, **options):
    options = {"thresholds": [0], "band": None, "rng": rng} | options
    return counterfactual_cdf(data, "y", "a", covariates, **options).initial.ravel()


def test_a_learner_whose_own_folds_do_not_shuffle_is_not_misled(data):
    data["y"] -= data["site"] == 1
    stack = StackingRegressor(
        [("line", LinearRegression()), ("tree", DecisionTreeRegressor(max_depth=3))]
    )
    for table in (data, data.sort_values("y")):
        both = estimate(table, ["w"], outcome_model=stack, propensity_covariates=[])
        assert_allclose(both, 0.5, atol=0.04)


def test_a_fitted_learner_counts_as_a_fresh_one_and_is_left_alone(data):
    def forest():
        return RandomForestRegressor(3, max_depth=3, warm_start=True)

    used = forest().fit(data[["w"]], -data["y"])
    before = used.predict(data[["w"]])
    assert_array_equal(estimate(data, outcome_model=used), estimate(data, outcome_model=forest()))
    assert_array_equal(used.predict(data[["w"]]), before)
    assert used.random_state is None


def test_the_seed_reaches_every_part_of_a_learner(data):
    search = GridSearchCV(
        make_pipeline(LinearRegression()),
        {"linearregression": [RandomForestRegressor(2, max_depth=depth) for depth in (3, 4)]},
        cv=KFold(2, shuffle=True),
    )
    options = {"outcome_model": search, "propensity": RandomForestClassifier(3, max_depth=2)}
    first, again, other = (estimate(data, rng=seed, folds=2, **options) for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert (first != other).all()


@pytest.mark.parametrize("site", ["category", str])
@pytest.mark.parametrize(
    "columns",
    [
        [("passthrough", ["w"]), (OneHotEncoder(drop="first"), ["site"])],
        [
            ("passthrough", ["w"]),
            (OneHotEncoder(drop="first"), make_column_selector(dtype_exclude="number")),
        ],
        [("passthrough", ["w", "site_1", "site_2"])],
    ],
)
def test_a_pipeline_may_pick_columns_by_name_and_code_the_factors(data, columns, site):
    data = data.astype({"site": site})
    pipeline = make_pipeline(make_column_transformer(*columns), LinearRegression())
    assert_allclose(
        estimate(data, outcome_model=pipeline), estimate(data, outcome_model=LinearRegression())
    )


def test_a_learner_needs_no_scikit_learn(data, monkeypatch):
    seen = []

    class Line:
        def fit(self, features, target):
            seen.append(list(features.columns))
            self.slopes = np.linalg.lstsq(features.assign(one=1), target)[0]

        def predict(self, features):
            return features.assign(one=1) @ self.slopes

    expected = estimate(data, "I(w > 0) + site", outcome_model=LinearRegression())
    monkeypatch.setitem(sys.modules, "sklearn.base", None)
    assert_allclose(estimate(data, "I(w > 0) + site", outcome_model=Line()), expected)
    assert seen == [["I(w _ 0)", "site_1", "site_2"]] * 10


def test_a_learner_without_covariates_predicts_the_mean(data):
    learned = estimate(data, [], outcome_model=LinearRegression(), propensity=LogisticRegression())
    assert_allclose(learned, (data["y"] <= 0).groupby(data["a"]).mean(), atol=1e-3)


def test_a_class_is_not_a_learner(data):
    with pytest.raises(ValueError, match=r"LinearRegression\(\), not its class"):
        estimate(data, outcome_model=LinearRegression)


def test_categories_from_polars_reach_a_learner_as_categories(data):
    data["site"] = data["site"].cat.rename_categories(list("pqr"))
    by_type = (OneHotEncoder(drop="first"), make_column_selector(dtype_include="category"))
    pipeline = make_pipeline(
        make_column_transformer(by_type, ("passthrough", ["w"])), LinearRegression()
    )
    assert_allclose(
        estimate(pl.from_pandas(data), outcome_model=pipeline),
        estimate(data, outcome_model=LinearRegression()),
    )


def test_a_learner_that_does_not_code_a_factor_gets_its_indicators(data):
    data = data.assign(site=data["site"].cat.rename_categories(list("pqr")), k=data.index % 2)
    other_column = make_column_transformer(
        (OneHotEncoder(drop="first"), ["k"]), remainder="passthrough"
    )
    expected = estimate(data, ["w", "site", "k"], outcome_model=LinearRegression())
    for steps in ([], [("code", other_column)]):
        pipeline = Pipeline([*steps, ("site", LinearRegression())])
        assert_allclose(estimate(data, ["w", "site", "k"], outcome_model=pipeline), expected)


@pytest.mark.slow
def test_scikit_learn_is_not_imported_without_a_learner():
    program = (
        "import sys, monoband.estimators.adjustment.learners as learners\n"
        "assert not learners.is_classifier('auto') and 'sklearn' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


class Altered:
    """A logistic regression whose probabilities pass through a function."""

    def __init__(self, alter, classes=(0, 1)):
        self.alter, self.classes_ = alter, classes

    def fit(self, features, target):
        self.model = LogisticRegression().fit(features, target)

    def predict_proba(self, features):
        return self.alter(self.model.predict_proba(features))


@pytest.mark.parametrize("role", ["propensity", "outcome_model"])
def test_probabilities_are_matched_to_the_classes(data, role):
    assert_array_equal(
        estimate(data, **{role: Altered(np.fliplr, [1, 0])}),
        estimate(data, **{role: Altered(np.asarray)}),
    )


@pytest.mark.parametrize("role", ["propensity", "outcome_model"])
@pytest.mark.parametrize(
    ("learner", "cause"),
    [
        (Altered(lambda p: p[:, 1:]), "a column for each class"),
        (Altered(lambda p: p[:, 1]), "a column for each class"),
        (Altered(lambda p: p[0]), "a column for each class"),
        (Altered(lambda p: p[:, [1, 1]]), "do not add up to 1"),
        (Altered(np.log), r"outside \[0, 1\]"),
        (Altered(lambda p: p * np.nan), "not finite"),
        (Altered(np.asarray, [1, 2]), r"classes_ is \[1 2\]"),
        (RidgeClassifier(), "RidgeClassifier needs a predict_proba method"),
    ],
)
def test_a_classifier_that_breaks_the_protocol_is_refused(data, role, learner, cause):
    with pytest.raises(ValueError, match=cause):
        estimate(data, **{role: learner})


def test_a_regressor_must_predict_each_row(data):
    class Single(LinearRegression):
        def predict(self, features):
            return super().predict(features)[:1]

    with pytest.raises(ValueError, match="one value for each of"):
        estimate(data, outcome_model=Single())


@pytest.mark.parametrize("role", ["propensity", "outcome_model"])
def test_a_stack_is_a_classifier_before_it_has_predict_proba(data, role):
    def stack(final):
        return StackingClassifier([("logistic", LogisticRegression())], final, cv=2)

    assert_allclose(
        estimate(data, folds=2, **{role: stack(None)}),
        estimate(data, folds=2, **{role: stack(LogisticRegression())}),
    )


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("scoring", [None, "neg_mean_squared_error", ["r2"]])
def test_a_search_is_tuned_with_the_sampling_weights(data, routing, scoring):
    chosen = []

    class Search(GridSearchCV):
        def predict(self, features):
            chosen.append(self.best_params_["dummyregressor__constant"])
            return super().predict(features)

    # The outcome's mean is 0.2 in the sample, and 0.8 in the population.
    data = data.assign(y=1.0 * (data.index % 5 == 0)).eval("weight = 1 + 15 * y")
    pipeline = make_pipeline(StandardScaler(), DummyRegressor(strategy="constant"))
    grid = {"dummyregressor__constant": [0.2, 0.8]}
    search = Search(pipeline, grid, scoring=scoring, cv=2, refit="r2")
    with config_context(enable_metadata_routing=routing):
        estimate(data, outcome_model=search, sample_weight="weight", folds=2)
    assert chosen == [0.8] * 4


@pytest.mark.parametrize(
    ("learner", "scoring", "cause"),
    [
        (LinearRegression(), lambda model, features, target: 0, "cannot be given sampling weights"),
        (AdaBoostRegressor(), None, "sampling weights cannot reach"),
    ],
)
def test_a_search_that_the_weights_cannot_reach_is_refused(data, learner, scoring, cause):
    search = GridSearchCV(learner, {}, scoring=scoring)
    with pytest.raises(ValueError, match=cause):
        estimate(data.assign(weight=2), outcome_model=search, sample_weight="weight")


def test_metadata_routing_takes_the_weights_through_a_pipeline(data):
    data["weight"] = 1 + 8 * (data["y"] > data["w"])
    options = {"outcome_model": make_pipeline(LinearRegression()), "sample_weight": "weight"}
    with config_context(enable_metadata_routing=True):
        routed = estimate(data, **options)
    assert_array_equal(routed, estimate(data, **options))


def test_calibration_undoes_overconfidence_in_each_of_three_arms(data):
    class Overconfident(LogisticRegression):
        def predict_proba(self, features):
            squares = super().predict_proba(features) ** 2
            return squares / squares.sum(axis=1, keepdims=True)

    noise = np.random.default_rng(2).gumbel(size=(3, len(data)))
    data["a"] = (np.outer([-0.5, 0, 0.5], data["w"]) + noise).argmax(axis=0)
    logistic, learned = (
        counterfactual_cdf(data, "y", "a", "w", propensity=model, band=None, rng=1).overlap
        for model in ("logistic", Overconfident())
    )
    assert_allclose(learned.propensity.sum(axis=1), 1)
    assert (learned.propensity - logistic.propensity).abs().mean().max() < 0.02


def test_calibration_does_not_hide_a_failure_of_overlap(data):
    data["a"] &= data["site"] != 0
    with pytest.warns(OverlapWarning):
        fit = counterfactual_cdf(
            data, "y", "a", ["w", "site"], propensity=RandomForestClassifier(20), band=None, rng=1
        )
    assert fit.overlap.unknown[True] == pytest.approx((data["site"] == 0).mean(), abs=0.02)


# Overlap does fail: all men with under 6 years of experience went to college.
@pytest.mark.filterwarnings("ignore::monoband.OverlapWarning")
@pytest.mark.slow
def test_the_effect_from_a_default_forest_depends_little_on_the_seed():
    men = close_college.load_pandas().data.eval("college = educ > 12")
    covariates = ["exper", "black", "smsa", "south", "married", "nearc4"]
    fits = (
        counterfactual_cdf(
            men, "lwage", "college", covariates, propensity=RandomForestClassifier(), rng=seed
        )
        for seed in (1, 2, 3, 4)
    )
    effects = [fit.quantile_effects([0.5])["estimate"][0] for fit in fits]
    # The forest's own probabilities give from 0.09 to 0.36, and the data allow -0.05 to 0.42.
    assert np.ptp(effects) < 0.03
