"""Measures and summaries, on a study whose right answers are known."""

import sys
import warnings
from copy import deepcopy
from types import SimpleNamespace
from zlib import crc32

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose
from projects import fit_here
from scipy.stats import norm, ttest_rel

from monoband import correct
from monoband.grids.grid import Band
from monoband.simulation import Curve, FitError, Parameter, standard, summaries
from monoband.simulation.along import summarize_profiles
from monoband.simulation.differences import paired_differences
from monoband.simulation.measures import ScoredCurve, breaches_of_theorem_1
from monoband.simulation.pipeline.cases import Case, Chunk
from monoband.simulation.pipeline.curves import profile
from monoband.simulation.pipeline.generating import stream
from monoband.simulation.pipeline.scoring import Scorer
from monoband.simulation.pipeline.summarizing import with_replicates_needed
from monoband.simulation.storage import read_replicates, read_table, write_in_parts, write_table
from monoband.simulation.tables import Table, html, with_error, with_errors

X = np.array([0.0, 100, 200])


def estimate(data, rng, settings):
    """Each value has SD 1, and claims 2. The last has a bias of 1."""
    values = data["y"].to_numpy() + settings["shift"] * np.array([0, 0, 1])
    if values[0] > 1:
        warnings.warn("high", stacklevel=1)
        warnings.warn("very", stacklevel=1)
        warnings.simplefilter("ignore")  # which must not reach the next replicate
    if values[0] > settings["fails_above"]:
        raise settings["error"]("too high")
    fit = correct(values, values - 1, values + 1, grid={"x": X})
    return {
        "curve": Curve(fit, np.full(3, 2)),
        "last": Parameter(values[2], 1 if values[0] < settings["no_se_above"] else np.nan),
    }


@pytest.fixture
def simulate(monkeypatch):
    study = SimpleNamespace(
        generate=lambda n, rng, design: pd.DataFrame({"y": X + rng.normal(size=3)}),
        truth=lambda at, data, design: at["x"],
        parameters=lambda design: {"last": 200},
        estimate=estimate,
        measure=lambda fit, truth, data, settings: {"own": data["y"][0] > 0},
    )
    monkeypatch.setitem(sys.modules, "known", study)

    def simulate(replicates, **changes):
        fit = {
            "level": 0.9,
            "shift": 1,
            "fails_above": 9,
            "no_se_above": 9,
            "error": FitError,
        } | changes
        case = Case(None, None, {"truth_is_monotone": True}, fit, "known", "known", ("known",))
        rows, profiles, _ = fit_here(case, Chunk(1, "known", 3, 1, replicates))
        return rows.to_pandas().assign(variant="curve"), profiles.to_pandas()

    return simulate


def assert_near(table, name, expected):
    assert (np.abs(table[name] - expected) <= 3.5 * table[f"{name}_mcse"]).all(), name


def test_every_figure_finds_its_known_value(simulate):
    replicates, profiles = simulate(1000)
    summary, curves = standard.summarize(replicates), summarize_profiles(profiles)
    inside = norm.cdf(1 - np.array([0, 0, 1])) - norm.cdf(-1 - np.array([0, 0, 1]))
    for name, expected in {
        "bias_corrected": [0, 0, 1], "sd_initial": 1, "se": 2,
        "coverage_corrected": 100 * inside, "missed_initial": 100 * (1 - inside),
    }.items():  # fmt: skip
        assert_near(curves, name, expected)
    z = norm.ppf(0.95)
    for name, expected in {
        "coverage_corrected": 100 * inside.prod(), "own": 0.5, "last_bias": 1, "last_sd": 1,
        "last_rmse": 2**0.5, "last_coverage": 100 * (norm.cdf(z - 1) - norm.cdf(-z - 1)),
    }.items():  # fmt: skip
        assert_near(summary, name, expected)
    assert_allclose(curves["sd_initial_mcse"], 1 / np.sqrt(2000), rtol=0.2)
    assert summary["warnings"].item() == pytest.approx(1000 * norm.sf(1), abs=40)
    needed = with_replicates_needed(summary, {"own": 0.005})["own_replicates_needed"]
    assert needed.item() == pytest.approx(0.25 / 0.005**2, rel=0.01)


def test_only_a_fits_own_failure_is_recorded(simulate):
    replicates, _ = simulate(20, fails_above=0.5)
    assert set(replicates["status"]) == {"ok", "FitError: too high"}
    assert standard.summarize(replicates)[["replicates", "failures"]].sum(axis=1).item() == 20
    with pytest.raises(ValueError, match="too high"):
        simulate(20, fails_above=0.5, error=ValueError)


def test_a_figure_that_some_replicates_lack_is_counted_and_every_warning_kept(simulate):
    replicates, _ = simulate(40, no_se_above=1)
    summary = standard.summarize(replicates)
    assert summary["last_coverage_replicates"].item() == 40 - summary["warnings"].item() < 40
    assert set(replicates["warning"].dropna()) == {"UserWarning: high\nUserWarning: very"}


def test_a_level_that_some_samples_lack_shifts_no_other():
    frames = []
    for replicate, (stages, doses) in enumerate(
        [("ab", [1, 2, 50]), ("b", [2, 50]), ("ab", [1, 50])] * 2
    ):
        truth = np.add.outer([100.0 * (stage == "b") for stage in stages], doses)
        fit = correct(truth, grid={"stage": list(stages), "dose": doses})
        frames.append(pd.DataFrame(profile(ScoredCurve(fit, truth))).assign(replicate=replicate))
    curves = summarize_profiles(pd.concat(frames, ignore_index=True))
    assert curves["truth"].tolist() == [1, 2, 50, 101, 102, 150]
    assert curves["replicates"].tolist() == [4, 2, 4, 4, 4, 6]


def test_paired_differences_are_those_of_a_paired_t_test(simulate):
    methods = {"a": {"shift": 0}, "b": {"fails_above": 1}, "c": {"level": 0.8}}
    tables = {
        name: simulate(40, **changes)[0].assign(method=name) for name, changes in methods.items()
    }
    found = paired_differences(pd.concat(tables.values()))
    of_stages = found.query("reference == 'initial' and measure == 'error' and method == 'c'")
    gaps = tables["c"]["error_corrected"] - tables["c"]["error_initial"]
    assert of_stages[["difference", "pairs"]].to_numpy().tolist() == [[gaps.mean(), 40]]
    found = found.query("reference == 'a'").set_index(["method", "measure"])
    own, other = tables["b"]["error_corrected"], tables["a"]["error_corrected"]
    row = found.loc["b", "error_corrected"]
    assert row["pairs"] == own.count() < 40
    assert row["difference"] / row["mcse"] == pytest.approx(
        ttest_rel(own, other, nan_policy="omit")[0]
    )
    assert "c" not in found.index


def test_each_key_of_a_stream_changes_it_and_the_chunk_does_not():
    def first(seed=1, study="gcomp", n=100, replicate=7, purpose="data", span=(1, 10)):
        return stream(Chunk(seed, study, n, *span), replicate, purpose).random()

    changes = {"seed": 2, "study": "flat", "n": 250, "replicate": 8, "purpose": "band"}
    assert len({first(), *(first(**{key: value}) for key, value in changes.items())}) == 6
    assert first(span=(5, 9)) == first()


def test_a_stream_is_numpys_own_however_often_it_is_used():
    def use(rng):
        return [rng.random(), *(child.random() for child in rng.spawn(2)), deepcopy(rng).random()]

    key = crc32(b"gcomp"), 100, 7, crc32(b"data")
    expected = use(np.random.default_rng(np.random.SeedSequence(1, spawn_key=key)))
    for _ in range(3):
        assert use(stream(Chunk(1, "gcomp", 100, 1, 9), 7, "data")) == expected


def test_theorem_1_is_checked_arm_by_arm():
    zero = np.zeros((2, 1))
    fit = correct([[1], [0.1]], zero - 2, zero + 2, increasing=[None, True])
    wrong = Band(np.array([[1], [0.6]]), np.array([[-2], [0.2]]), zero + 2)
    object.__setattr__(fit, "after", wrong)
    assert breaches_of_theorem_1(ScoredCurve(fit, zero)) == pytest.approx(
        {
            "excess_error": 0.25,
            "excess_miss": 0.1,
            "excess_width": 0,
            "mean_width_change": 1.1,
            "disorder": 0,
        }
    )


def test_theorem_1_holds_with_weights_and_holes():
    rng = np.random.default_rng(1)
    values, margin, weights = rng.random((3, 4, 5))
    values[1, 2] = np.nan
    fit = correct(values, values - margin, values + margin, weights=weights, nan_policy="omit")
    breaches = breaches_of_theorem_1(ScoredCurve(fit, np.full((4, 5), 0.5)))
    assert len(breaches) == 5
    assert all(breach < 1e-14 for breach in breaches.values())


@pytest.mark.parametrize(
    "statistic",
    [
        summaries.mean,
        summaries.standard_deviation,
        summaries.root_mean_square,
        lambda x: summaries.quantile(x, 0.75),
        lambda x: summaries.ratio_of_means(x + x**2, x + 1),
    ],
)
def test_monte_carlo_errors_match_the_spread_of_repeated_studies(statistic):
    rng = np.random.default_rng(4)
    values, errors = np.array([statistic(pd.Series(rng.gamma(4, size=500))) for _ in range(400)]).T
    assert_allclose(errors.mean(), values.std(), rtol=0.12)


def test_no_share_is_shown_as_certain():
    assert with_error(*summaries.percent(np.ones(20))) == "100.0 (7.7)"
    assert with_error(*summaries.percent(np.ones(10_000))) == "100.0 (<0.1)"


def test_a_figure_keeps_its_digits_in_any_units():
    summary = pd.DataFrame({"a": [1.234e-9], "a_mcse": [2e-11], "b": [0.5], "b_mcse": [1e-17]})
    assert with_errors(summary).iloc[0].tolist() == ["1.23e-09 (2.0e-11)", "0.500000 (<0.000001)"]


def test_a_users_labels_stay_text(tmp_path):
    table = pd.DataFrame({"scenario": ["=1+1", "'=2", "<b>a|b</b> *_c_* 5% $x$"]})
    write_table(table, tmp_path / "table.csv")
    assert (tmp_path / "table.csv").read_text().split()[1] == "'=1+1"
    assert read_table(tmp_path / "table.csv")["scenario"].tolist() == table["scenario"].tolist()
    write_in_parts([pa.table(table[:1]), pa.table(table[1:])], tmp_path / "long.csv")
    assert (tmp_path / "long.csv").read_text().split()[1] == '"\'=1+1"'
    for read in (read_table, read_replicates):
        assert read(tmp_path / "long.csv")["scenario"].tolist() == table["scenario"].tolist()
    typeset = Table(table, table, r"\input{x}")
    assert "&lt;b&gt;a|b&lt;/b&gt; *_c_* 5% $x$</td>" in html(typeset.markdown())
    assert r"\caption{\textbackslash{}input\{x\}}" in typeset.latex()
    assert r"5\% \$x\$" in typeset.latex()


def test_a_table_of_format_1_opens_whole(fixtures):
    path = fixtures / "format1_summary.csv"
    pd.testing.assert_frame_equal(read_table(path), pd.read_csv(path), check_dtype=False)


@pytest.mark.parametrize(
    ("returned", "expected"),
    [
        (
            {"a": Parameter(np.nan), "b": 3, "fine": True},
            {"b_estimate": 3, "b_error": 1, "fine": 1},
        ),
        ({"a": Parameter(np.nan), "fine": False}, (FitError, "estimate of a is nan")),
        ({"a": Parameter(1, -1)}, (ValueError, "is negative")),
        ({"a": Parameter(1), "a_se": 2}, (ValueError, "cannot be named 'a_se'")),
        ({"failures": 2}, (ValueError, "cannot be named 'failures'")),
    ],
)
def test_each_entry_is_an_estimate_a_missing_one_or_a_diagnostic(returned, expected, monkeypatch):
    monkeypatch.setitem(sys.modules, "two", SimpleNamespace(parameters=lambda _: {"a": 1, "b": 2}))
    scorer = Scorer(Case(None, None, {}, {"level": 0.95}, "two", "two"))
    if isinstance(expected, dict):
        assert (
            pd.Series(scorer.score(returned, None)["estimate"].row).dropna().to_dict() == expected
        )
        return
    with pytest.raises(expected[0], match=expected[1]):
        scorer.score(returned, None)


def test_a_column_that_spans_decades_shows_every_row():
    summary = pd.DataFrame({"sd": [0.5, 3e-3, 3e-7], "sd_mcse": [0.02, 2e-4, 1e-8]})
    shown = ["0.500 (0.020)", "0.0030 (0.0002)", "3.00e-07 (1.0e-08)"]
    assert with_errors(summary)["sd"].tolist() == shown
