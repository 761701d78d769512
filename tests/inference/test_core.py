"""The band from influence values or resamples, as `correct` offers it."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

import monoband as mb
from monoband.inference.influence import Influence, degrees_of_freedom
from monoband.inference.units import Units

POINTS = np.linspace(-4, 4, 33)


def ecdf(y):
    below = y[:, None] <= POINTS
    return below.mean(axis=0), below - below.mean(axis=0)


def covers(result, truth):
    return ((result.lower <= truth) & (truth <= result.upper)).all()


@pytest.mark.parametrize("size", [1, 7, 50, 1000])
def test_cluster_sums_do_not_depend_on_where_the_blocks_cut(size):
    rng = np.random.default_rng(1)
    labels, values = rng.geometric(0.2, 200), rng.normal(size=(200, 2, 3))
    units = Units.of(200, labels)
    sums = np.concatenate(list(units.summed_blocks(values.__getitem__, size, "")))
    expected = pd.DataFrame(values.reshape(200, -1)).groupby(labels, sort=False).sum()
    assert_allclose(sums.reshape(len(sums), -1), expected)


@pytest.mark.parametrize("rows", [9, 3000])
def test_draws_have_the_influences_covariance_across_groups(rows):
    values = np.random.default_rng(2).normal(size=(rows, 6)).cumsum(axis=1)
    influence = Influence(values.reshape(rows, 2, 3).__getitem__, (2, 3), Units(rows))
    process, _ = influence.simulate(40_000, np.random.default_rng(3))
    assert_allclose(np.cov(np.hstack(process.errors).T) / rows, values.T @ values / rows, atol=0.15)


def test_the_degrees_of_freedom_count_the_units_that_matter():
    contributions = np.array([[1, 1, 0], [1, 1, 0], [1, 1, 0], *[[1, 0, 0]] * 7], float)
    assert_allclose(degrees_of_freedom(contributions), [9, 3, 9])


def test_a_fixed_band_for_a_distribution_function_is_kolmogorovs():
    points = np.linspace(0, 1, 1001)
    below = np.random.default_rng(4).random((2500, 1)) <= points
    result = mb.correct(below.mean(axis=0), influence=below, band="fixed", draws=4000, rng=1)
    half_width = (result.initial_upper - result.initial)[0]
    assert half_width == pytest.approx(stats.kstwo.ppf(0.95, 2500), rel=0.04)


def test_standard_errors_against_statsmodels():
    rng = np.random.default_rng(5)
    y, village = rng.normal(size=(300, 2)), rng.integers(15, size=300)
    result = mb.correct(y.mean(axis=0), influence=y, cluster=village, increasing=None)
    for error, column in zip(result.standard_error, y.T, strict=True):
        fit = sm.OLS(column, np.ones(300)).fit(cov_type="cluster", cov_kwds={"groups": village})
        assert error == pytest.approx(fit.bse[0])


@pytest.mark.parametrize("source", ["influence", "resamples", "clusters"])
@pytest.mark.slow
def test_the_default_band_covers_where_standard_errors_collapse(source):
    rng, hits = np.random.default_rng(6), {"stabilized": 0, "studentized": 0}
    for _ in range(150):
        village = np.arange(300) // 12
        shared = 0.3 if source == "clusters" else 0
        y = shared**0.5 * rng.normal(size=25)[village] + (1 - shared) ** 0.5 * rng.normal(size=300)
        estimate, influence = ecdf(y)
        given = {"influence": influence, "cluster": village if shared else None}
        if source == "resamples":
            given = {
                "resamples": estimate + rng.multinomial(300, [1 / 300] * 300, 199) @ influence / 300
            }
        for band in hits:
            result = mb.correct(estimate, band=band, draws=199, rng=rng, **given)
            hits[band] += covers(result, stats.norm.cdf(POINTS))
    assert 133 <= hits["stabilized"] < 150
    assert hits["studentized"] < 75


@pytest.mark.parametrize("name", ["influence", "resamples"])
def test_labels_holes_shapes_and_units_do_not_matter(name):
    rng = np.random.default_rng(7)
    estimate = rng.random((3, 4))
    stack = estimate * (name == "resamples") + rng.normal(size=(99, 3, 4))
    estimate[1, 2] = stack[:, 1, 2] = np.nan
    options = {"nan_policy": "omit", "force_trend": True, "rng": 1}
    expected = mb.correct(estimate, **{name: stack}, **options)
    assert np.isnan(expected.lower).sum() == 1

    long = pd.Series(estimate.ravel(), pd.MultiIndex.from_product([range(3), range(4)]))
    table = pd.DataFrame(stack.reshape(99, -1), columns=long.index).sample(
        frac=1, axis=1, random_state=1
    )
    labelled = mb.correct(long.dropna(), **{name: table.dropna(axis=1)}, **options)
    assert_allclose(labelled.after, expected.after)
    assert labelled.standard_error.index.equals(long.dropna().index)
    for unit in (1e-170, 1e170):
        scaled = mb.correct(unit * estimate, **{name: unit * stack}, **options)
        assert_allclose(scaled.upper / unit, expected.upper, rtol=1e-5)
    assert_allclose(pickle.loads(pickle.dumps(expected)).standard_error, expected.standard_error)


@pytest.mark.parametrize("name", ["influence", "resamples"])
def test_an_order_that_a_built_band_rules_out_is_refused(name):
    survival, noise = np.array([0.9, 0.6, 0.2]), np.random.default_rng(9).normal(size=(400, 3))
    errors = {name: noise if name == "influence" else survival + noise / 20, "rng": 1}
    with pytest.raises(mb.FitError, match="contradict the trend"):
        mb.correct(survival, **errors)
    assert_allclose(mb.correct(survival, increasing=False, **errors).estimate, survival)
    assert_allclose(mb.correct(survival, force_trend=True, **errors).estimate, survival.mean())


def test_a_tables_columns_are_the_grids_points_unless_that_is_ambiguous():
    values = np.random.default_rng(8).normal(size=(200, 3)) * [1, 10, 100]
    for doses in ([10, 20, 30], [0, 1, 2]):
        influence = pd.DataFrame(values, columns=doses)
        shuffled = mb.correct([1, 2, 3], grid=doses, influence=influence[doses[::-1]])
        assert_allclose(shuffled.standard_error, influence.sem(ddof=0))
    long = pd.DataFrame({"dose": [2, 0, 1], "risk": [3, 1, 2]})
    with pytest.raises(ValueError, match="could be either the grid's points or"):
        mb.correct("risk", data=long, grid="dose", influence=influence)
    result = mb.correct("risk", data=long.set_axis(list("abc")), grid="dose", influence=influence)
    assert_allclose(result.standard_error, influence.sem(ddof=0)[[2, 0, 1]])


def test_resamples_of_a_few_clusters_cover_once_those_are_named():
    rng, village, hits = np.random.default_rng(9), np.arange(240) // 30, [0, 0]
    for _ in range(300):
        y = 0.3**0.5 * rng.normal(size=8)[village] + 0.7**0.5 * rng.normal(size=240)
        estimate, influence = ecdf(y)
        resamples = estimate + rng.multinomial(8, [1 / 8] * 8, 199)[:, village] @ influence / 240
        for named, cluster in enumerate([None, village]):
            result = mb.correct(estimate, resamples=resamples, cluster=cluster)
            hits[named] += covers(result, stats.norm.cdf(POINTS))
    assert hits[0] < 272 < hits[1] < 297


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"influence": np.eye(3), "lower": [0, 0, 0]}, "only one of"),
        ({"influence": np.eye(3), "resamples": np.eye(3)}, "only one of"),
        ({"cluster": [1, 2, 3]}, "need influence values"),
        ({"influence": np.ones((3, 9))}, r"shape \(3,\), but has shape \(3, 9\)"),
        ({"influence": np.zeros((9, 3))}, "all the same"),
        ({"influence": [[0, 1, 2], [1, np.nan, 0]]}, "missing or infinite in row 1, at x = 1"),
        ({"resamples": 100 + np.eye(30, 3)}, "on its scale"),
        ({"resamples": np.eye(3)}, "3 resamples are too few"),
        ({"influence": np.eye(3), "cluster": [1, 2]}, "for each observation"),
        ({"influence": np.eye(3), "cluster": [1, None, 2]}, "cluster is missing in row 1"),
        ({"influence": np.eye(3), "cluster": list("abc")}, "too few clusters for a band: .* has 3"),
        ({"influence": np.eye(3), "band": "score"}, "band must be"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        mb.correct([1, 2, 3], **options)


@pytest.mark.parametrize("columns", [None, ["2", "1", "0"], [3, 1, 0]])
def test_columns_with_two_readings_or_none_are_refused(columns):
    influence = pd.DataFrame(np.eye(3), columns=columns)
    with pytest.raises(ValueError, match="pass an array"):
        mb.correct([3, 2, 1], grid=[2, 1, 0], influence=influence)


def test_levels_of_labels_are_matched_by_name():
    index = pd.MultiIndex.from_product([[0, 1], [0, 1]], names=["u", "v"])
    values = np.random.default_rng(10).normal(size=(50, 4)) * [1, 2, 3, 4]
    influence, estimate = pd.DataFrame(values, columns=index), pd.Series([1, 2, 3, 4], index)
    assert_allclose(
        mb.correct(estimate.swaplevel(), influence=influence).standard_error, influence.sem(ddof=0)
    )
    assert_allclose(mb.correct(estimate.swaplevel(), estimate - 1).initial_lower, [0, 1, 2, 3])
