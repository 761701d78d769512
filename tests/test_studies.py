"""The simulation machinery and the studies' parts, without Snakemake."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from numpy.testing import assert_allclose
from snakemake.exceptions import WorkflowError
from snakemake.utils import update_config

from monoband import correct
from monoband.bands.grid import Band
from monoband.isotonic.order import running_maximum
from monoband.reporting.coverage import coverage_table
from monoband.reporting.verdicts import Claim, Evidence
from monoband.simulation import summaries
from monoband.simulation.collecting import check_theorem_1, collect
from monoband.simulation.fitting import Analysis, fit_chunk
from monoband.simulation.generating import generate_chunk
from monoband.simulation.plan import Chunk
from monoband.simulation.summaries import Estimate
from monoband.studies.conditional import design as conditional
from monoband.studies.dimension3 import design as dimension3
from monoband.studies.gcomp import design as gcomp
from monoband.studies.measures import breaches_of_theorem_1
from monoband.studies.summary import summarize
from workflow.helpers import settings, studies
from workflow.helpers.sources import sources

ROOT = Path(__file__).parents[1]


def config(**changes):
    loaded = json.loads(json.dumps(yaml.safe_load((ROOT / "config/config.yaml").read_text())))
    update_config(loaded, changes)
    return settings.checked(loaded)


def part(study, name):
    return import_module(studies.module(study, name))


def run(study, n, replicates, edit=lambda data: data, **changes):
    block, chunk = config(**changes)[study], Chunk(1, study, n, 1, replicates)
    design, scenarios = block["design"], block.get("scenarios", [])
    analysis = Analysis(
        studies.module(study, "fit"), design, scenarios, block["fit"], block.get("methods", [])
    )
    data = generate_chunk(part(study, "design").generate, chunk, design, scenarios)
    return fit_chunk(analysis, chunk, edit(data), workers=1)


def assert_within_monte_carlo_error(indicators, expected):
    assert (np.abs((indicators - expected).mean(axis=0)) < 4 * 0.5 / np.sqrt(len(indicators))).all()


@pytest.mark.parametrize("law", ["paper", "skewed"])
def test_counterfactual_truth_against_a_randomised_simulation(law):
    design, thresholds = {"outcome_law": law, "confounding": 0}, np.array([0.1, 0.4, 0.9])
    data = gcomp.generate(400_000, np.random.default_rng(1), design)
    for arm, truth in enumerate(gcomp.true_cdf(thresholds, design)):
        assert_within_monte_carlo_error(
            data.loc[data["a"] == arm, ["y"]].to_numpy() <= thresholds, truth
        )


@pytest.mark.parametrize("model", ["paper", "curved", "skewed", "flat", "sloped"])
def test_conditional_truth_against_simulation(model):
    data = conditional.generate(400_000, np.random.default_rng(2), {"model": model})
    thresholds = np.quantile(data["y"], [0.1, 0.5, 0.9])
    for _, slab in data.groupby(pd.qcut(data["a"], 4)):
        truth = conditional.true_cdf(slab[["a"]].to_numpy(), thresholds, {"model": model})
        assert_within_monte_carlo_error(slab[["y"]].to_numpy() <= thresholds, truth)


def test_three_dimensional_truth_against_simulation():
    data = dimension3.generate(400_000, np.random.default_rng(3), {"model": "paper"})
    for _, slab in data.groupby([data["a1"] > 0.4, data["a2"] > 0.4]):
        truth = dimension3.true_cdf(slab["a1"], slab["a2"], 0.7, {"model": "paper"})
        assert_within_monte_carlo_error(slab["y"] <= 0.7, truth)


def test_each_key_of_a_stream_changes_it_and_the_chunk_does_not():
    def first(seed=1, study="gcomp", n=100, replicate=7, purpose="data", span=(1, 10)):
        return Chunk(seed, study, n, *span).stream(replicate, purpose).random()

    changes = {"seed": 2, "study": "flat", "n": 250, "replicate": 8, "purpose": "band"}
    assert len({first(), *(first(**{key: value}) for key, value in changes.items())}) == 6
    assert first(span=(5, 9)) == first()


def test_a_failed_replicate_is_recorded_and_counted():
    def expose_everyone_in_replicate_2(data):
        return data.assign(a=data["a"].where(data["replicate"] != 2, 1))

    replicates = run("gcomp", 100, 3, expose_everyone_in_replicate_2)
    failed = replicates[replicates["status"] != "ok"]
    assert failed[["replicate", "variant"]].to_numpy().tolist() == [[2, "d=1"], [2, "d=2"]]
    assert failed["status"].str.contains("must take two values").all()
    table = coverage_table(1, summarize(replicates))
    assert table.tidy[["replicates", "failures"]].drop_duplicates().to_numpy().tolist() == [[2, 1]]
    assert "1 of 3" in table.markdown()


@pytest.mark.parametrize(
    "wrong",
    [lambda values: running_maximum(values, [True, True]), np.copy, lambda values: values * np.nan],
)
def test_a_wrong_projection_stops_the_run(monkeypatch, wrong):
    assert check_theorem_1(run("conditional", 100, 2), 1e-10)["checked"].tolist() == [2] * 5
    monkeypatch.setattr("monoband.bands.result.Correction._make_monotone", staticmethod(wrong))
    with pytest.raises(ArithmeticError, match="Theorem 1"):
        check_theorem_1(run("conditional", 100, 2), 1e-10)


def test_theorem_1_is_checked_arm_by_arm():
    zero = np.zeros((2, 1))
    fit = correct([[1], [0.1]], zero - 2, zero + 2, increasing=[None, True])
    object.__setattr__(
        fit, "after", Band(np.array([[1], [0.6]]), np.array([[-2], [0.2]]), zero + 2)
    )
    breaches = breaches_of_theorem_1(fit, zero)
    assert breaches == pytest.approx(
        {
            "excess_error": 0.25,
            "excess_miss": 0.1,
            "excess_width": 0,
            "mean_width_change": 1.1,
            "disorder": 0,
        }
    )


@pytest.mark.parametrize("study", config()["extensions"])
def test_every_extension_runs_from_design_to_figure(study):
    replicates = collect(run(study, n, 3, **{study: {"fit": {"draws": 99}}}) for n in (100, 150))
    assert (replicates["status"] == "ok").all()
    check_theorem_1(replicates, 1e-10)
    summary = part(study, "summary").summarize(replicates)
    keys = {*summaries.CELL, "replicates", "failures"}
    figures = [
        name
        for name in summary
        if name not in keys and not name.endswith(("_mcse", "_lower", "_upper"))
    ]
    assert all(f"{name}_mcse" in summary for name in figures)
    figure = part(study, "figure").draw(replicates, summary)
    figure.draw_without_rendering()
    assert any(ax.lines for ax in figure.axes)


@pytest.mark.parametrize(
    "statistic",
    [
        summaries.mean,
        summaries.standard_deviation,
        lambda x: summaries.quantile(x, 0.75),
        lambda x: summaries.ratio_of_means(x + x**2, x + 1),
    ],
)
def test_monte_carlo_errors_match_the_spread_of_repeated_studies(statistic):
    rng = np.random.default_rng(4)
    values, errors = np.array([statistic(pd.Series(rng.gamma(4, size=500))) for _ in range(400)]).T
    assert_allclose(errors.mean(), values.std(), rtol=0.12)


@pytest.mark.parametrize(
    ("evidence", "verdict"),
    [
        ([Evidence("", Estimate(90, 1), 94, 94)], "differs"),
        ([Evidence("", Estimate(90, 1), 94, 94, paper_error=2)], "consistent"),
        ([Evidence("", Estimate(90, 1), high=95)], "confirmed"),
        (
            [Evidence("", Estimate(90, 1), high=95), Evidence("", Estimate(96, 1), high=95)],
            "consistent",
        ),
        ([Evidence("", Estimate(np.nan, np.nan), high=95)], "not tested"),
    ],
)
def test_verdicts_allow_for_error_on_both_sides(evidence, verdict):
    assert Claim("", "", evidence).verdict() == verdict


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"gcomp": {"methods": [{"name": "a"}]}}, "gcomp: its tables need"),
        ({"bands": {"fit": {"band": "fixed"}}}, "bands.fit: .*'band'"),
        ({"replicate": 5}, "'replicate' was unexpected"),
        ({"replicates": 0}, "replicates: 0 is less"),
        ({"sample_sizes": [100, 5]}, "sample_sizes.1"),
        ({"studies": ["gcomb"]}, "'gcomb' is not one of"),
        ({"gcomp": {"fit": {"drawz": 100}}}, "gcomp.fit: .*'drawz'"),
        ({"gcomp": {"fit": {"level": 95}}}, "gcomp.fit.level"),
        ({"gcomp": {"fit": {"level": float("nan")}}}, "gcomp.fit.level"),
        ({"conditional": {"fit": {"window": [0.9, 0.1]}}}, "conditional.fit.window: .* ascending"),
        ({"windows": {"methods": [{"name": "a", "widow": 1}]}}, "windows.methods.0: .*'widow'"),
        ({"windows": {"methods": [{"name": "a"}, {"name": "a"}]}}, "same name"),
        ({"rates": {"methods": [{"name": "a", "only": ["study 3"]}]}}, "no scenario 'study 3'"),
    ],
)
def test_a_bad_config_is_refused_by_name(changes, named):
    with pytest.raises(WorkflowError, match=named):
        config(**changes)


def test_numbers_that_arrive_as_text_are_accepted():
    checked = config(tolerance="1e-9", sample_sizes=["100"], gcomp={"fit": {"draws": "200"}})
    assert (checked["tolerance"], checked["sample_sizes"], checked["gcomp"]["fit"]["draws"]) == (
        1e-9,
        [100],
        200,
    )


@pytest.mark.parametrize("study", ["gcomp", "conditional", "additive", "bands"])
def test_declared_sources_are_the_files_that_a_fit_loads(study):
    block = config()[study]
    program = f"""
import sys, numpy as np
from monoband.simulation import fitting, generating, logs, storage
from {studies.module(study, "fit")} import estimate, measure
from {studies.module(study, "design")} import generate
settings, rng = {block["design"] | block["fit"]}, np.random.default_rng(1)
data = generate(100, rng, settings)
[measure(fit, data, settings) for fit in estimate(data, rng, settings).values()]
for name, module in sys.modules.items():
    if name.startswith("monoband."):
        print(module.__file__)
"""
    loaded = {
        Path(line)
        for line in subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    }
    declared = [
        *sources("fit.py", studies.module(study, "fit")),
        *sources("generate.py", studies.module(study, "design")),
    ]
    assert {path for path in loaded if path.name != "__init__.py"} == {
        Path(path).resolve() for path in declared
    }
