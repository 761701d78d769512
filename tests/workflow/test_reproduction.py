"""Small runs of our own studies by Snakemake, each beside the repository's results."""

import os
import re
import shutil
import signal
from base64 import b64encode

import pandas as pd
import pytest
import yaml
from projects import ROOT, Project, linux_only, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("reproduction")]


def project_in(folder):
    where = ["--snakefile", str(ROOT / "Snakefile"), "--directory", str(folder)]
    return Project(folder, *where, replicates=4, sample_sizes=[100])


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = project_in(tmp_path_factory.mktemp("finished"))
    project.run("--report", "report.html", "--report-after-run")
    return project


@pytest.fixture
def project(finished, tmp_path):
    shutil.copytree(finished.folder, tmp_path, dirs_exist_ok=True)
    return project_in(tmp_path)


def test_a_run_makes_every_output_and_a_second_does_nothing(finished):
    table = finished.table("results/table1.csv")
    assert list(table)[:7] == ["variant", "n", "band", "coverage", "mcse", "replicates", "paper"]
    assert table["paper"].tolist() == [92.5, 92.5, 93.9, 95.7]
    assert (table["replicates"] == 4).all()
    assert "window was chosen to fit Table 2" in finished.read("results/reproduction.md")
    assert "run has 4 replicates, and the paper 1000" in finished.read("results/reproduction.md")
    assert r"\toprule" in finished.read("results/table2.tex")
    for suffix in ("md", "tex", "html", "csv"):
        assert "ours was fitted to Table 2" in finished.read(f"results/table2.{suffix}")
    assert (finished.table("results/gcomp/check.csv")["estimate_gap"] < 1e-9).tolist() == [True] * 2
    page = finished.read("results/index.html")
    headings = ["Findings</h2>", "not the published ones", "Figure 1</h3>", "and versions</h2>"]
    assert sorted(headings, key=page.index) == headings
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    assert "index.html" in finished.read("report.html")
    for name in (
        "figure1",
        "figure2",
        "additive",
        "gcomp/curves",
        "conditional/misses",
        "additive/zip",
    ):
        assert (finished.folder / f"figures/{name}.pdf").read_bytes().startswith(b"%PDF")
        assert b64encode((finished.folder / f"figures/{name}.png").read_bytes()).decode() in page
    output = finished.run()
    assert "Nothing to be done" in output
    assert re.search(r"Verdicts on 24 numerical claims.*\n\nOpen \S*results/index.html\n$", output)


def test_a_replay_repeats_its_replicate(project):
    project.run("results/replay/conditional/n100/3/plot.png")
    for replayed, study, number in [
        ("replay/conditional/n100/3", "conditional", 3),
        ("additive/example", "additive", 1),
    ]:
        stored = project.table(f"results/{study}/replicates.csv").query(f"replicate == {number}")
        pd.testing.assert_frame_equal(
            project.table(f"results/{replayed}/measures.csv"),
            stored.reset_index(drop=True),
            check_dtype=False,
            rtol=1e-14,
        )


def test_single_rules_rerun_and_a_setting_reruns_only_its_stage(finished):
    assert finished.planned("gcomp", "-R", "fit", "--until", "fit") == {"fit": 1, "total": 1}
    assert finished.planned("figure1", "-R", "fit")["draw_gcomp"] == 1
    jobs = finished.planned(gcomp={"fit": {"draws": 500}})
    assert (jobs["generate"], jobs["fit"], jobs["draw_conditional"]) == (0, 1, 0)
    assert "gcomp runs because draws went from 1000 to 500: 4 fits to do." in finished.output
    assert "did you mean 'replicates'" in finished.run(replicats=8, succeeds=False)


def test_the_config_of_format_1_reruns_nothing(project, fixtures):
    project.write("config/config.yaml", (fixtures / "format1_config.yaml").read_text())
    assert "Nothing to be done" in project.run()


def test_a_report_and_its_provenance_give_each_file_its_own_record(project):
    project.run("table1", gcomp={"fit": {"level": 0.9}})
    assert "90% bands" in project.read("results/table1.md")
    assert project.table("results/table1.csv")["paper"].isna().all()
    project.run("figure1")
    project.run("--report", "report.html", seed=7)
    page = project.read("results/index.html")
    assert "Seed 7" not in page
    assert "Out of date: gcomp" in page
    assert "level = 0.9" in page
    runs = yaml.safe_load(project.read("results/provenance.yaml"))["runs"]
    levels = {name: run["fit"]["level"] for run in runs for name in run["files"]}
    assert (levels["results/table1.md"], levels["figures/figure1.png"]) == (0.9, 0.95)
    assert project.planned() == {"tabulate_table1": 1, "provenance": 1, "all": 1, "total": 3}


def test_publishing_never_shrinks_the_snapshot(project):
    for folder in ("results", "figures"):
        shutil.copytree(ROOT / folder / "published", project.folder / folder / "published")
    assert "has 5000 replicates" in project.run("publish", succeeds=False)
    assert "would delete" in project.run("publish", extensions=[], succeeds=False)
    for folder in ("results", "figures"):
        shutil.rmtree(project.folder / folder / "published")
    project.run("publish", extensions=[])
    assert project.read("results/published/table1.md") == project.read("results/table1.md")
    assert "replicates: 4" in project.read("results/published/provenance.yaml")


@linux_only
def test_interruptions_cores_and_chunks_do_not_change_the_results(project):
    target, options = "results/conditional/replicates.csv", {"replicates": 120}
    project.run(target, cores=1, **options)
    unbroken = project.read(target)
    options["chunk_size"] = 30
    for interruption in (signal.SIGINT, signal.SIGKILL):
        for folder in ("results/conditional", "results/records/fit"):
            shutil.rmtree(project.folder / folder)
        process = project.start(target, **options)
        wait_for(lambda: list(project.folder.glob("results/records/fit/conditional/*/*")))
        os.killpg(process.pid, interruption)
        process.communicate()
        assert not (project.folder / target).exists()
        kept = min(project.folder.glob("results/conditional/fits/*/*/[!.]*"), key=os.path.getmtime)
        written = kept.stat().st_mtime_ns
        project.run("--unlock")
        project.run(target, **options)
        assert project.read(target) == unbroken
        assert kept.stat().st_mtime_ns == written
