"""A factorial study with no code but its design and its methods."""

import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from projects import Project, needs, project_with
from statsmodels.stats.anova import anova_lm

from monoband.simulation import Math, comparisons, factorial, performance
from monoband.simulation.panels import PAGE, draw_trends, page, wrapped
from monoband.simulation.results import Results
from monoband.simulation.tables import Table, html

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("factorial")]
FILES = {
    "study.yaml": r"""
about: {aim: To see.}
fit: {trim: 0}
factors: {spread: [1, 2.5], site: ["01", "=NA", "5% of $x_1 ≥ α²"], trim: [0, 1]}
scenarios: [{name: centred}, {name: shifted, centre: 1}]
design: {centre: 0}
methods: [{name: mean, file: mean.py}, {name: median, file: median.py}]
reference: median
null_values: {centre: 1}
labels: {spread: 'SD \(\sigma\)', mean: The mean}
""",
    "design.py": """
def generate(n, rng, design): return {"y": rng.normal(design["centre"], design["spread"], n)}
def parameters(design): return {"centre": design["centre"]}
""",
    "mean.py": """
import numpy as np
from monoband.simulation import Parameter
def estimate(data, rng, settings):
    y = np.sort(data["y"])[settings["trim"]:]
    return {"centre": Parameter(y.mean(), y.std(ddof=1) / len(y) ** 0.5), "is_high": y[-1] > 2}
""",
    "median.py": """
import numpy as np
from monoband.simulation import Parameter
def estimate(data, rng, settings):
    first, second = data["y"][:2]
    estimate = np.median(data["y"]) if first < 3 else np.nan
    return {"centre": Parameter(estimate, 0.5 if second < 3 else np.nan)}
""",
}
LABELS = ["scenario", "spread", "site", "trim", "method"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = project_with(
        tmp_path_factory.mktemp("grid"), "grid", FILES, replicates=40, sample_sizes=[10]
    )
    project.run()
    return project


@pytest.fixture(scope="module")
def results(finished):
    return Results(finished.folder / "results/grid")


@pytest.fixture
def project(finished, tmp_path):
    shutil.copytree(finished.folder, tmp_path, dirs_exist_ok=True)
    return Project(tmp_path, **finished.config)


def test_each_factor_is_a_column_of_every_table(finished, results):
    for table in (
        results.replicates,
        results.summary,
        results.differences,
        results.failures,
        results.times,
    ):
        assert list(table)[:5] == LABELS
        assert set(table["site"]) == {"01", "=NA", "5% of $x_1 ≥ α²"}
    assert len(results.summary) == len(results.times) == 48
    assert (results.times["seconds"] > 0).all()
    assert len(finished.stored("data")) == 12  # since `trim` is a setting of the fit
    assert "'=NA" in finished.read("results/grid/performance.csv")


def test_the_summary_is_what_performance_gives_for_the_same_estimates(results):
    table = results.replicates.assign(truth=lambda rows: 1.0 * (rows["scenario"] == "shifted"))
    outside = performance(
        table, "centre_estimate", "centre_se", truth="truth", method="method", by=LABELS[:4],
        replicate="replicate", reference="median", null=1,
    )  # fmt: skip
    assert outside["missing"].max() > 0 < outside["missing_se"].max()
    for name in outside.columns[6:]:
        assert_allclose(results.summary[f"centre_{name}"], outside[name], atol=1e-6, err_msg=name)
    high = table.groupby(LABELS, sort=False)["is_high"].mean()
    assert_allclose(results.summary["is_high"], high)
    assert 0 < high.min() < high.max()


def test_one_more_level_fits_only_what_is_new(project):
    before = project.stored("[df]*")
    output = project.run("results/grid/summary.csv", grid={"factors": {"spread": [0.5, 1, 2.5]}})
    assert "grid runs because spread 0.5 is new: 960 fits to do." in output
    assert project.stored("[df]*").items() > before.items()


def test_500_cells_make_no_more_jobs_than_one(project):
    factors = {"spread": list(range(1, 51)), "site": list("abcde")}
    jobs = project.planned(grid={"factors": factors, "scenarios": [{"name": "a"}]})
    assert (jobs["generate"], jobs["fit"]) == (1, 1)
    assert "40,000 fits to do" in project.output


def test_a_run_until_precise_equals_one_with_its_final_number(project, tmp_path_factory):
    small = {"factors": {"spread": [1], "site": ["a"], "trim": [0]}, "chunk_size": 25}
    precise = small | {"wanted_mcse": {"centre_bias": 0.04}, "max_replicates": 500}
    assert "grid is precise enough" in project.run(grid=precise)
    looks = project.table("results/grid/precision.csv")
    assert looks["replicates"].tolist() == [40, *range(50, looks["replicates"].max() + 1, 25)]
    assert (looks["largest_mcse"] > 0.04).tolist() == [True] * (len(looks) - 1) + [False]
    assert "Nothing to be done" in project.run(grid=precise)

    fixed = project_with(tmp_path_factory.mktemp("fixed"), "grid", FILES, sample_sizes=[10])
    fixed.run(grid=precise | {"max_replicates": None}, replicates=looks["replicates"].max())
    for name in ("grid/replicates.csv", "grid/summary.csv", "grid/settings.yaml", "index.html"):
        assert fixed.read(f"results/{name}") == project.read(f"results/{name}"), name

    target = "results/grid/summary.csv"
    output = project.run(target, grid=precise | {"max_replicates": 60})
    assert "stopped at 60 replicates, for `max_replicates`, though centre_bias has" in output
    output = project.run(target, succeeds=False, grid=precise | {"wanted_mcse": {"bias": 1}})
    assert "wanted_mcse names 'bias'" in output
    project.run(target, grid=precise)
    project.run(target, grid=small)
    assert not (project.folder / "results/grid/precision.csv").exists()


def test_the_shares_of_variation_are_those_of_an_analysis_of_variance(results):
    found = comparisons.variation_table(results).tidy.query("measure == 'centre_sd'")
    model = smf.ols(
        "centre_sd ~ (scenario + C(spread) + site + C(trim) + method) ** 2", results.summary
    )
    squares = anova_lm(model.fit())["sum_sq"]
    squares.index = [
        re.sub(r"C\((\w+)\)", r"\1", name).replace(":", " × ") for name in squares.index
    ]
    expected = 100 * squares.rename({"Residual": "the rest"}) / squares.sum()
    assert_allclose(found["percent"][:-1], expected[found["term"][:-1]], atol=1e-8)


def test_the_error_of_a_share_matches_its_spread():
    rng = np.random.default_rng(1)
    cells = pd.DataFrame({"a": np.repeat(range(4), 5), "b": np.tile(range(5), 4), "y_mcse": 0.2})
    draws = [
        comparisons.shares_of_variation(
            cells.assign(y=rng.normal(cells["a"] + cells["b"], 0.2)), "y", [("a",), ("b",)]
        )
        for _ in range(200)
    ]
    shares, errors = np.swapaxes(draws, 0, 1)
    assert_allclose(errors.mean(axis=0)[:2], shares.std(axis=0)[:2], rtol=0.15)
    assert_allclose(shares[:, 3].mean(), shares[:, 2].mean() * 19 / 12, rtol=0.1)


@pytest.mark.parametrize("draw", [factorial.dot_plot, factorial.nested_loop, factorial.zip_plot])
@pytest.mark.filterwarnings("error:constrained_layout")
def test_a_figure_fits_a_page_at_any_number_of_scenarios(draw, finished, results):
    large = Results(results.folder)
    for name in ("summary", "replicates"):
        table = getattr(results, name)
        copies = [table.assign(site=table["site"] + f" {number}") for number in range(20)]
        vars(large)[name] = pd.concat(copies, ignore_index=True)
    figure = draw(large)
    assert (figure.get_size_inches() <= PAGE).all()
    assert all(ax.has_data() for ax in figure.axes)
    figure.draw_without_rendering()


def test_a_dot_plot_leaves_out_levels_of_the_longest_factor_only(results):
    large = Results(results.folder)
    copies = [results.summary.assign(site=f"site {number}") for number in range(60)]
    vars(large)["summary"] = pd.concat(copies, ignore_index=True)
    shown = [label.get_text() for label in factorial.dot_plot(large).axes[0].get_yticklabels()]
    assert len(shown) == factorial.MOST_DOT_ROWS
    assert sum("site" not in label for label in shown) == 6  # two scenarios, spreads and trims


def test_a_gain_in_coverage_is_not_drawn_on_the_scale_of_the_level():
    summary = pd.DataFrame({"n": [10, 20], "level": 0.95, "method": "a"})
    summary = summary.assign(coverage_gain=[1.0, 2.0], coverage_gain_mcse=0.1)
    draw_trends(ax := page().subplots(), summary, "coverage_gain", by="method")
    assert ax.get_ylim()[1] < 3


@needs("pdflatex")
def test_the_tables_compile_break_across_pages_and_keep_text_as_text(finished, tmp_path):
    cells = pd.DataFrame(
        {Math(r"\(\beta\) in %"): [Math(r"\(\frac{1}{2}\)"), r"\(\undefined\) $ & _"]}
    )
    own = Table(cells, cells, Math(r"On \(|x|\), 50% of \undefined"))
    assert html(own.markdown()).count("<math") == 3
    (tmp_path / "own.tex").write_text(own.latex())
    assert r"$\frac{1}{2}$" in own.latex()
    tables = [tmp_path / "own.tex", *sorted(finished.folder.glob("results/grid/*.tex"))]
    assert [r"\begin{longtable}" in path.read_text() for path in tables] == [
        False,
        True,
        True,
        False,
    ]
    assert r"SD $\sigma$" in tables[1].read_text()
    assert r"\addlinespace" in tables[1].read_text()
    start = (
        r"\documentclass{article}\usepackage[margin=2cm]{geometry}\usepackage{booktabs,longtable}"
    )
    body = "".join(rf"\input{{{path}}}" for path in tables)
    (tmp_path / "all.tex").write_text(rf"{start}\begin{{document}}{body}\end{{document}}")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    subprocess.run(command, cwd=tmp_path, capture_output=True)  # longtable aligns on a second pass
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert ran.returncode == 0, ran.stdout
    assert "Overfull" not in ran.stdout
    assert int(re.search(r"\((\d+) pages", ran.stdout)[1]) > 4


def test_a_dot_is_a_mean_over_the_cells_that_all_methods_have(results):
    comparison = factorial.Comparison.of(results)
    summary = comparison.summary.assign(centre_sd=comparison.summary["spread"])
    summary.loc[(summary["method"] == "mean") & (summary["spread"] > 1), "centre_sd"] = np.nan
    means = factorial._means_by_level(comparison._replace(summary=summary), "trim")
    assert means["centre_sd"].tolist() == [1] * 4


def test_mathematics_that_matplotlib_lacks_is_drawn_as_characters():
    assert wrapped(Math(r"Trim \(\alpha \le 0.1\), \(\beta\)"), 40) == r"Trim α≤0.1, $\beta$"
