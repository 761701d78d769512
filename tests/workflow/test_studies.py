"""Our studies, without Snakemake."""

import ast
import re
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose
from projects import ROOT, plan, run_here

from monoband.correction.result import Correction
from monoband.grids.grid import Band
from monoband.isotonic.order import running_maximum
from monoband.simulation.summaries import Estimate
from studies.choices import aipw, local_linear
from studies.conditional import design as conditional
from studies.conditional import fit as conditional_fit
from studies.conditional import reference as conditional_reference
from studies.dimension3 import design as dimension3
from studies.gcomp import design as gcomp
from studies.gcomp import fit as gcomp_fit
from studies.gcomp import reference as gcomp_reference
from studies.paper import coverage, distributions, findings, reproduction
from studies.paper.verdicts import Claim, Evidence
from studies.theorems import measure as theorems

DRAWS = 400_000
STUDIES = ("gcomp", "conditional")

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def small_run(study, n=100, replicates=3, edit=lambda table: table, **changes):
    return run_here(plan(replicates=replicates, sample_sizes=[n], **{study: changes}), study, edit)


def checked():
    (path,) = Path("results").glob("*/theorem1.csv")
    return pd.read_csv(path)["checked"].tolist()


def design_of(study, **changes):
    return plan(**{study: {"design": changes}}).runs[study].cases[0].design


def assert_within_monte_carlo_error(indicators, expected):
    assert (np.abs((indicators - expected).mean(axis=0)) < 4 * 0.5 / np.sqrt(len(indicators))).all()


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"outcome_law": "skewed"},
        {"effect": 1, "variance": 2, "w1_effect": -1, "w1_probability": 0.2, "sd_slopes": [1, 0.5]},
        {"w2_effect": 0, "intercept": -1},
    ],
)
def test_counterfactual_truth_against_a_randomised_simulation(changes):
    design, thresholds = design_of("gcomp", confounding=0, **changes), np.array([0.1, 0.4, 0.9])
    data = gcomp.generate(DRAWS, np.random.default_rng(1), design)
    for arm, rows in data.groupby("a"):
        truth = gcomp.truth({"a": arm, "y": thresholds}, data, design)
        assert_within_monte_carlo_error(rows[["y"]].to_numpy() <= thresholds, truth)


@pytest.mark.parametrize("model", ["paper", "curved", "skewed", "flat", "sloped"])
@pytest.mark.parametrize("changes", [{}, {"effect": 2, "variance": 0.2, "error_shape": 5}])
@pytest.mark.parametrize(
    ("name", "study"), [("conditional", conditional), ("dimension3", dimension3)]
)
def test_conditional_truth_against_simulation(name, study, model, changes):
    design = design_of(name, model=model, **changes)
    data = study.generate(DRAWS // 4, np.random.default_rng(2), design)
    thresholds = np.quantile(data["y"], [0.1, 0.5, 0.9])
    for _, slab in data.groupby(data.iloc[:, 0] > 0.4):
        at = {key: slab[[key]].to_numpy() for key in data} | {"y": thresholds}
        assert_within_monte_carlo_error(
            slab[["y"]].to_numpy() <= thresholds, study.truth(at, data, design)
        )


def test_our_studies_import_only_what_the_reference_documents():
    sections = (ROOT / "docs/reference/kit.md").read_text("utf-8").split("\n## ")[1:]
    public = {
        f"{each.split()[0]}.{name}" for each in sections for name in re.findall(r"`(\w+)", each)
    }
    for page in ROOT.glob("docs/reference/*.md"):
        public.update(re.findall(r"`(monoband[\w.]+)`", page.read_text("utf-8")))
    for path in ROOT.glob("workflow/**/*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if (getattr(node, "module", None) or "").startswith("monoband"):
                assert {f"{node.module}.{each.name}" for each in node.names} <= public, path


def test_a_failed_replicate_is_recorded_in_every_variant():
    def expose_everyone(table, replicates=(2,)):
        a = np.where(np.isin(table["replicate"], replicates), 1, table["a"])
        return table.set_column(table.column_names.index("a"), "a", pa.array(a))

    with pytest.raises(ValueError, match="every replicate failed"):
        small_run("gcomp", edit=lambda table: expose_everyone(table, (1, 2, 3)))
    replicates = small_run("gcomp", edit=expose_everyone).replicates
    assert replicates["replicate"].tolist() == [1, 1, 2, 2, 3, 3]
    failed = replicates[replicates["status"] != "ok"]
    assert failed[["replicate", "variant"]].to_numpy().tolist() == [[2, "d=1"], [2, "d=2"]]
    assert failed["status"].str.contains("must take two values").all()


@pytest.mark.parametrize(
    "wrong",
    [
        lambda values: running_maximum(values, [True, True]),
        np.copy,
        lambda values: np.where(values > 0.5, np.nan, values),
    ],
)
def test_a_wrong_projection_stops_the_run(monkeypatch, wrong):
    small_run("conditional", replicates=2)
    assert checked() == [2] * 5
    monkeypatch.setattr("monoband.correction.result.Correction._make_monotone", staticmethod(wrong))
    with pytest.raises(ArithmeticError, match="Theorem 1"):
        small_run("conditional", replicates=2)


def test_the_trend_follows_the_truth_unless_a_study_declares_that_it_does_not():
    def run(n, **design):
        return small_run(
            "gcomp", n, design={"effect": 2} | design, fit={"trend": "down"}
        ).replicates

    right = small_run("gcomp", 400, design={"effect": 2}).replicates
    with pytest.raises(ValueError, match=r"truth of studies\.gcomp\.design does not rise with a"):
        run(100)
    harmed = run(400, truth_is_monotone=False)
    assert checked() == [6, 0, 0, 6, 6]
    assert harmed["error_ratio"].min() < 1 <= right["error_ratio"].min() + 1e-12


def test_only_the_papers_case_is_compared_with_the_paper():
    varied = plan(
        replicates=3,
        sample_sizes=[100],
        gcomp={"scenarios": [{"name": "=big|", "effect": -1}, {"name": "as printed"}]},
        conditional={"fit": {"level": 0.9}},
    )
    first, second = (run_here(varied, study) for study in STUDIES)
    table = coverage.table1(first)
    assert table.tidy.groupby("scenario")["paper"].count().to_dict() == {
        "=big|": 0,
        "as printed": 4,
    }
    assert r"=big\| is not the paper's: effect is -1.0, not -0.3." in table.markdown()
    assert "beside" not in coverage.table2(second).caption
    assert len(distributions.figure1(first).axes) == 12
    page = reproduction.page(first, second)
    assert "### 1.1" in page
    assert "### 2.1" not in page
    assert "level is 0.9, not 0.95" in page
    assert findings.findings(first, second).startswith("Verdicts on 12 numerical claims")


@pytest.mark.parametrize(
    ("figure", "reason"),
    [
        (Estimate(90, 2), "too small to decide"),
        (Estimate(97, 0.1), "more than Monte Carlo error"),
        (Estimate(np.nan, np.nan), "too few replicates"),
    ],
)
def test_a_verdict_that_is_not_the_published_one_gets_its_reason(figure, reason):
    published = pd.DataFrame({
        "label": ["first", "second"], "figure": ["50.0 (0.5)", "92.0 (0.5)"], "replicates": 5000,
        "own_verdict": "confirmed", "verdict": "confirmed",
    })  # fmt: skip
    evidence = [Evidence("first", Estimate(50, 2), high=94), Evidence("second", figure, high=94)]
    text = findings.reason(Claim("", "", "", evidence), published, 1000)
    assert reason in text
    assert ("was 92.0 (0.5) from 5000" in text) != np.isnan(figure.value)


@pytest.mark.parametrize(
    ("study", "modules"),
    [
        ("gcomp", (gcomp, gcomp_fit, gcomp_reference)),
        ("conditional", (conditional, conditional_fit, conditional_reference)),
    ],
)
@pytest.mark.parametrize("fault", [None, "estimate", "band"])
def test_the_reference_notices_a_wrong_estimate_or_band(study, modules, fault):
    (design, fit, reference), settings = modules, plan().runs[study].cases[0].settings
    data = design.generate(150, np.random.default_rng(1), settings)
    fits = fit.estimate(data, np.random.default_rng(2), settings)
    for each in fits.values() if fault else ():
        centre, lower, upper = each.before
        wrong = {
            "estimate": Band(centre + 1e-4, lower, upper),
            "band": Band(centre, *(centre + 0.85 * (limit - centre) for limit in (lower, upper))),
        }
        object.__setattr__(each, "before", wrong[fault])
    with pytest.raises(ArithmeticError, match=fault) if fault else nullcontext():
        found = reference.check(fits, data, np.random.default_rng(2), settings)
        assert len(found) == {"gcomp": 4, "conditional": 2}[study]


@pytest.mark.parametrize("study", [*plan().top["extensions"], "windows"])
def test_every_extension_runs_from_design_to_figure(study):
    fit = {"draws": 99} if "draws" in plan().runs[study].cases[0].fit else {}
    fewer = {"factors": {"member": [2001, 2002]}} if study in ("adjusted", "cohorts") else {}
    small = plan(replicates=2, **{study: {"fit": fit, "sample_sizes": [100, 150], **fewer}})
    results = run_here(small, study)
    # So small a sample of the real earnings may hold no one who was treated.
    assert results.replicates["status"].str.match("ok|FitError: the exposure 'a' must").all()
    labels = {
        "scenario",
        "method",
        "variant",
        "n",
        "replicates",
        "failures",
        "warnings",
        "level",
        "shape",
        "estimator",
        "member",
    }
    unpaired = [name for name in results.summary if f"{name}_mcse" not in results.summary]
    assert all(
        name in labels
        or name.endswith(
            ("_mcse", "_lower", "_upper", "_needed", "_replicates", "_missing", "_missing_se")
        )
        for name in unpaired
    )
    outputs = small.outputs[study]
    (table,) = (each for each in outputs if each.standard == "table")
    assert set(table.figures) < set(results.summary)
    for own in (each for each in outputs if not each.standard):
        module, function = own.source.rsplit(".", 1)
        made = getattr(import_module(module), function)(results)
        if own.kind == "figure":
            assert any(ax.has_data() for ax in made.axes)
        else:
            assert len(made.tidy if own.kind == "table" else made)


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
        ([Evidence("", Estimate(1, 0), 1, is_enforced=True)], "checked"),
        # A figure with no interval does not widen the other's.
        ([Evidence("", Estimate(2.1, 1), high=0), Evidence("", Estimate(2, 0), 1)], "differs"),
    ],
)
def test_verdicts_allow_for_error_on_both_sides(evidence, verdict):
    assert Claim("", "", "", evidence).verdict() == verdict


@pytest.mark.parametrize(("value", "is_close"), [(0.5, False), (3, True), (5.5, True), (8, False)])
def test_a_verdict_is_close_if_our_own_error_could_change_it(value, is_close):
    claim = Claim("", "", "", [Evidence("", Estimate(value, 1), 0, 0, paper_error=2)])
    assert claim.is_close() == is_close
    assert claim.distance() == pytest.approx(value / 5**0.5)


@pytest.mark.parametrize("low", [0.3, 0.31234567891234, 0.6])
def test_two_outcomes_that_nearly_tie_by_chance_stop_no_study(low):
    rng, settings = np.random.default_rng(3), plan().runs["gcomp"].cases[0].settings
    data = gcomp.generate(200, rng, settings)
    data.loc[:1, "y"] = low, low + 4e-10
    fits = gcomp_fit.estimate(data, rng, settings)
    assert gcomp_reference.check(fits, data, rng, settings)["estimate_gap"] < 1e-6
    for choice, estimate in [("by arm", aipw.estimate), ("first author", aipw.first_author)]:
        found = estimate(data, rng, settings | {"choice": choice})["d=1"]
        assert (np.diff(found.after.estimate) >= 0).all()


def test_the_written_out_estimates_are_the_librarys():
    rng, (first, second) = np.random.default_rng(3), (plan().runs[name] for name in STUDIES)
    settings = first.cases[0].settings | {"choice": None, "draws": 20_000}
    data = gcomp.generate(200, rng, settings)
    for variant, ours in gcomp_fit.estimate(data, rng, settings).items():
        assert_allclose(aipw.estimate(data, rng, settings)[variant].after, ours.after, atol=4e-3)
        assert_allclose(
            aipw.estimate(data, rng, settings)[variant].initial, ours.initial, atol=1e-6
        )

    settings = second.cases[0].settings | {"choice": None}
    data = conditional.generate(300, rng, settings)
    ours, plain, binned = (
        study.estimate(data, np.random.default_rng(4), settings | {"choice": choice})["d=2"]
        for study, choice in [
            (conditional_fit, None),
            (local_linear, None),
            (local_linear, "binned"),
        ]
    )
    assert_allclose(plain.after, ours.after, atol=1e-4)
    assert 1e-6 < np.abs(binned.initial - ours.initial).max() < 2e-3


def test_percentile_limits_follow_a_skew_and_hold_fresh_resamples():
    used, fresh = np.random.default_rng(5).gamma(4, size=(2, 5, 8, 2000))
    lower, upper = local_linear.percentile_limits(None, used, 0.9)
    inside = ((lower[..., None] <= fresh) & (fresh <= upper[..., None])).all(axis=(0, 1))
    assert inside.mean() == pytest.approx(0.9, abs=0.03)
    assert (upper - 4 > 1.3 * (4 - lower)).all()


def test_the_theorems_study_stops_at_a_breach():
    settings = plan().runs["theorems"].cases[1].settings
    data = conditional.generate(200, np.random.default_rng(6), settings)
    fit = conditional_fit.estimate(data, None, settings | {"band": None})["d=2"]
    frame = fit.to_frame()
    truth = conditional.truth(frame, data, settings).to_numpy().reshape(fit.grid.shape)
    exact = Correction(fit.grid, Band(truth))
    assert 0 < theorems.measure(exact, truth, data, settings)["off_grid_excess"] < 0.01
    object.__setattr__(exact, "after", Band(truth + 0.3))
    for check, cause in [
        (lambda: theorems.measure(exact, truth, data, settings), "in L1"),
        (lambda: theorems.off_the_grid(exact, truth, data, settings), r"\(ii\) and"),
        (lambda: theorems.lemma_3(exact), "Lemma 3"),
    ]:
        with pytest.raises(ArithmeticError, match=cause):
            check()
