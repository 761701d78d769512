import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm
from statsmodels.nonparametric.kernel_regression import KernelReg

from monoband import conditional_cdf
from monoband.estimators.conditional.bootstrap import (
    bootstrap,
    resample_counts,
    sufficient_precision,
)
from monoband.smoothing.kernel import Smoother, Windows, centres_of, cumulate


def sample(n, seed=1):
    rng = np.random.default_rng(seed)
    a, b = rng.random((2, n))
    return pd.DataFrame({"a": a, "b": b, "y": a - b + rng.normal(size=n)})


def resampling_problem(n, names, thresholds):
    data = sample(n).sort_values("y")
    centres = centres_of([np.linspace(0.2, 0.8, 3)] * len(names)).reshape(-1, len(names))
    windows = Windows(centres, np.full(centres.shape, 0.15))
    smoother = Smoother(
        data[names].to_numpy().T, np.ones(n), (True,) * len(names), ((),) * len(names)
    )
    below, weights = np.searchsorted(data["y"], thresholds, "right"), smoother.weights(windows, 1)
    counts = resample_counts(n, 200, np.random.default_rng(2))
    return data, (smoother, windows), below, cumulate(weights, below), counts


@pytest.mark.parametrize("names", [["a"], ["a", "b"]])
@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_local_linear_fit_against_statsmodels(names):
    data, widths = sample(150), [0.1, 0.2][: len(names)]
    frame = conditional_cdf(
        data, "y", names, thresholds=[0.3], bandwidth=widths, smoother="local-linear", band=None
    ).to_frame()
    model = KernelReg((data["y"] <= 0.3) * 1.0, data[names], "c" * len(names), bw=widths)
    assert_allclose(frame["initial"], model.fit(frame[names])[0], atol=1e-10)


@pytest.mark.parametrize("names", [["a"], ["a", "b"]])
def test_bootstrap_against_refitting_each_resample(names):
    thresholds = np.array([-9, -0.5, -0.499, 0, 1, 9])
    data, smoother, below, estimate, counts = resampling_problem(80, names, thresholds)
    assert_array_equal(counts.sum(axis=0), 80)
    options = {
        "at": np.linspace(0.2, 0.8, 3),
        "thresholds": thresholds,
        "bandwidth": 0.15,
        "smoother": "local-linear",
        "band": None,
        "sparse": "extrapolate",
    }
    resamples = (data.iloc[np.repeat(range(80), drawn)] for drawn in counts.T)
    refits = [conditional_cdf(resample, "y", names, **options).initial for resample in resamples]
    refits = np.reshape(refits, (200, *estimate.shape))
    deviation, errors = refits.std(axis=0, ddof=1), np.abs(refits - estimate)
    result = bootstrap(*smoother, below, estimate, counts, np.float64)
    assert_allclose(result.deviation, deviation, atol=1e-12)
    assert_allclose(result.absolute, errors.max(axis=(1, 2)))
    assert_allclose(result.studentized, (errors[..., 1:-1] / deviation[:, 1:-1]).max(axis=(1, 2)))


@pytest.mark.parametrize("n", [300, 1000, 20_000])
def test_single_precision_against_double(n):
    _, smoother, below, estimate, counts = resampling_problem(n, ["a"], np.linspace(-1.5, 1.5, 30))
    sizes = 1 / (smoother[0].weights(smoother[1], 1) ** 2).sum(axis=1)
    assert sufficient_precision(estimate, sizes) is np.float32
    assert sufficient_precision(estimate, sizes * 0 + 10) is np.float64
    assert sufficient_precision(estimate * 1e-4, sizes) is np.float64
    single, double = (
        bootstrap(*smoother, below, estimate, counts, kind) for kind in (np.float32, np.float64)
    )
    assert_allclose(single.deviation, double.deviation, rtol=1e-4)
    assert_allclose(single.studentized, double.studentized, rtol=1e-3)


@pytest.mark.parametrize("band", [None, "score", "studentized", "fixed"])
def test_standard_errors_of_levels_are_binomial(band):
    data = sample(600).assign(x=[0, 1, 1] * 200)
    fit = conditional_cdf(data, "y", "x", thresholds=[-9, 0, 1], band=band, draws=4000, rng=1)
    expected = [
        [(y <= t).std(ddof=0) / len(y) ** 0.5 for t in (-9, 0, 1)]
        for _, y in data.groupby("x")["y"]
    ]
    assert_allclose(fit.standard_error, expected, rtol=1e-9 if band in (None, "score") else 0.05)
    if band == "studentized":
        assert_allclose(fit.before.widths(), 2 * fit.critical_value * fit.standard_error)


def test_engel_reference_value_and_correction(engel):
    paper = {"smoother": "local-linear", "bandwidth": 100}
    fit = conditional_cdf(engel, "foodexp", "income", thresholds=[600], at=[800], **paper)
    assert fit.initial.item() == pytest.approx(0.7303947, abs=5e-8)
    fit = conditional_cdf(engel, "foodexp", "income", at=range(500, 1901, 50), trend="up", **paper)
    assert fit.supported.all()
    assert fit.initial.min() < 0 < 1 < fit.initial.max()
    assert min(fit.summary().violations.values()) > 24
    assert 0 <= np.min(fit.after) <= np.max(fit.after) <= 1
    assert (np.diff(fit.estimate, axis=0) <= 0).all()


def test_a_bandwidth_changes_nothing_but_the_bandwidth():
    data = sample(400).assign(a=lambda data: (data["a"] - 0.3).clip(0))
    chosen = conditional_cdf(data, "y", "a", at=[0.1])
    given = conditional_cdf(data, "y", "a", at=[0.1], bandwidth=chosen.bandwidths["a"].item())
    assert_allclose(given.after, chosen.after)
    assert np.isfinite(conditional_cdf(data.assign(a=1), "y", "a", bandwidth=1).estimate).all()


@pytest.mark.parametrize("band", ["score", "studentized"])
def test_defaults_ignore_row_order_origin_and_units(engel, band):
    engel["income"] = engel["income"].round(-1)
    moved = engel.sample(frac=1, random_state=1).assign(
        income=lambda data: 1e5 + data["income"] / 10
    )
    first, second = (
        conditional_cdf(data, "foodexp", "income", band=band, rng=1) for data in (engel, moved)
    )
    assert first.bandwidths["income"] == pytest.approx(10 * second.bandwidths["income"])
    assert_allclose(first.after, second.after, atol=1e-6)


def test_default_grid_spans_the_central_90_percent_and_assumes_no_trend():
    data = sample(103)
    fit = conditional_cdf(data, "y", "a")
    for axis in fit.grid.axes:
        low, high = data[axis.name].quantile([0.06, 0.94])
        assert axis.points[0] <= low < high <= axis.points[-1]
    assert fit.grid.directions == [None, True]
    assert "centre" in fit.to_frame()


@pytest.mark.parametrize("band", ["score", "studentized", "fixed"])
def test_a_gap_is_flagged_and_does_not_disturb_the_rest(band):
    data = pd.DataFrame({"x": [0, 1, 2, 20, 21, 22], "y": [1, 3, 2, 6, 4, 5]})
    options = {"bandwidth": 1, "band": band, "trend": "up", "rng": 1}
    fit = conditional_cdf(data, "y", "x", at=range(23), **options)
    assert np.flatnonzero(fit.supported).tolist() == [0, 1, 2, 20, 21, 22]
    assert "Unsupported" in str(fit.summary())
    assert set(fit.quantiles().query("x == 10")["grid_status"]) == {"unsupported"}
    alone = conditional_cdf(data, "y", "x", at=data["x"], **options)
    assert_allclose(np.array(fit.after)[:, fit.supported], alone.after)


@pytest.mark.parametrize("levels", [[0, 5, 20], ["none", "some", "much"]])
def test_a_discrete_exposure_gets_each_levels_empirical_cdf(levels):
    data = sample(90).assign(x=levels * 30)
    frame = conditional_cdf(data, "y", "x", thresholds=[0]).to_frame().set_index("x")
    assert_allclose(frame["initial"], (data["y"] <= 0).groupby(data["x"]).mean()[frame.index])


def test_a_trend_needs_the_order_of_text_labels():
    data = sample(90).assign(x=["none", "some", "much"] * 30)
    with pytest.raises(ValueError, match="order of the labels"):
        conditional_cdf(data, "y", "x", trend="up")


@pytest.mark.parametrize(
    ("draw", "mean"),
    [
        (lambda rng: rng.lognormal(0, 1.5, 700), np.log),
        (lambda rng: -rng.lognormal(0, 1.5, 700), lambda x: np.log(-x)),
        (lambda rng: rng.gamma(2, 10, 700) * (rng.random(700) < 0.5), lambda x: 2.0 * (x > 0)),
    ],
)
@pytest.mark.slow
def test_the_default_band_covers_with_a_long_tail_or_many_zeros(draw, mean):
    rng, covered = np.random.default_rng(6), 0
    for _ in range(100):
        x = draw(rng)
        data = pd.DataFrame({"x": x, "y": mean(x) + rng.normal(size=700)})
        frame = (
            conditional_cdf(
                data,
                "y",
                "x",
            )
            .to_frame()
            .query("supported")
        )
        assert frame["x"].nunique() >= 15
        covered += (
            pd.Series(norm.cdf(frame["y"] - mean(frame["x"])), frame.index)
            .between(frame["lower"], frame["upper"])
            .all()
        )
    assert covered >= 89


def test_a_tiny_group_does_not_override_a_large_one_under_a_trend():
    y = np.r_[np.random.default_rng(7).normal(0.5, 1, 2000), -1, -0.4, 0.6]
    data = pd.DataFrame({"status": [0] * 2000 + [1] * 3, "y": y})
    medians = conditional_cdf(data, "y", "status", trend="up", rng=1).quantiles([0.5])
    assert medians["status"].tolist() == [0, 1]
    assert medians["estimate"][0] == pytest.approx(np.median(y[:2000]), abs=0.05)


def test_a_count_outcome_is_read_off_in_steps():
    fit = conditional_cdf(sample(200).assign(y=[0, 1, 2, 3] * 50), "y", "a", at=[0.5], rng=1)
    assert fit(0.5, 0.99) == fit(0.5, 0) < fit(0.5, 1)


@pytest.mark.parametrize("kind", [str, lambda days: pd.Timestamp(days, unit="D")])
def test_dates_and_numbers_as_text_are_not_taken_for_factors(kind):
    with pytest.raises(ValueError, match="dates or numbers as text"):
        conditional_cdf(sample(100).assign(a=[kind(day) for day in range(50)] * 2), "y", "a")


def test_degenerate_resamples_are_counted():
    data = pd.DataFrame({"x": [0, 0, 0, 1], "y": [1, 2, 3, 4]})
    fit = conditional_cdf(data, "y", "x", band="studentized", rng=1)
    assert fit.degenerate_resamples == pytest.approx(1000 * (0.75**4 + 0.25**4), abs=60)
    assert np.isfinite(fit.after).all()


def test_thresholds_without_a_plugin_bandwidth_are_skipped_and_counted():
    data = sample(200)
    data["y"] += 100 * (data["a"] > 0.5)  # separated at 50, and constant at -50
    options = {"bandwidth": "mean-plugin", "band": None}
    assert (
        conditional_cdf(data, "y", "a", thresholds=[-50, 0, 50], **options).skipped_thresholds == 2
    )
    with pytest.raises(ValueError, match="none of the thresholds"):
        conditional_cdf(data, "y", "a", thresholds=[-50, 50], **options)


def test_the_grid_does_not_select_the_data():
    data, options = sample(200), {"bandwidth": 0.1, "band": None}
    narrow = conditional_cdf(data, "y", "a", at=[0.5], thresholds=[0], **options)
    wide = conditional_cdf(data, "y", "a", at=[0.1, 0.5, 0.9], thresholds=[-2, 0, 2], **options)
    assert narrow.initial.item() == pytest.approx(wide.initial[1, 1], abs=1e-14)


def test_two_exposures_cover_the_truth_with_a_trend_for_each():
    data = sample(3000).assign(group=[0, 1] * 1500)
    fit = conditional_cdf(data, "y", ["a", "b"], trend={"a": "up", "b": "down"}, rng=1)
    frame = fit.to_frame()
    assert fit.grid.directions == [False, True, True]
    assert (
        pd.Series(norm.cdf(frame["y"] - frame["a"] + frame["b"]))
        .between(frame["lower"], frame["upper"])
        .all()
    )
    options = {"at": {"a": [0.5]}, "bandwidth": {"a": 0.2}, "thresholds": [0], "band": None}
    mixed = conditional_cdf(data, "y", ["group", "a"], **options)
    assert mixed.initial[1].item() == pytest.approx(
        conditional_cdf(data[1::2], "y", "a", **options).initial.item()
    )


def test_quantiles_bracket_the_truth_and_flag_what_the_data_cannot_tell():
    data = sample(4000).assign(y=lambda data: data["y"] + data["b"])
    fit = conditional_cdf(data, "y", "a", at=[0.5], rng=1)
    quantiles = fit.quantiles([1e-5, 0.5, 1 - 1e-5])
    assert quantiles["grid_status"].tolist() == ["unsupported", "ok", "unsupported"]
    assert (
        pd.Series(0.5 + norm.ppf(quantiles["probability"]))
        .between(quantiles["lower"], quantiles["upper"])
        .all()
    )
    assert quantiles["estimate"].isna().tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"exposure": "z"}, "no column 'z'"),
        ({"exposure": "y"}, "more than one role"),
        ({"exposure": ["a", "b", "c"]}, "one or two"),
        ({"bandwidth": 0}, "positive"),
        ({"bandwidth": "wide"}, "positive"),
        ({"smoother": "loess"}, "smoother must be"),
        ({"smoother": "local-quadratic", "band": "fixed"}, "for the local-linear smoother"),
        ({"trend": "increasing"}, "trend must be"),
        ({"level": 95}, "between 0 and 1"),
        ({"draws": 5}, "too few"),
        ({"band": "wide"}, "band must be"),
        ({"at": [50]}, "no grid point"),
        ({"thresholds": [np.nan]}, "finite"),
        ({"at": np.arange(1e6)}, "limit"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        conditional_cdf(sample(100), "y", **{"exposure": "a"} | options)
