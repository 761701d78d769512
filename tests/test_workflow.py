"""Small runs of the real workflow, in a copy of the project."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).parents[1]
SMALL = {"replicates": 4, "chunk_size": 4, "sample_sizes": [100]}
posix_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux signals and /proc")
pytestmark = pytest.mark.xdist_group("workflow")


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.environment = os.environ | {"PYTHONPATH": str(folder / "src")}

    def start(self, *arguments, cores=2, **config):
        settings = [f"{key}={value}" for key, value in (SMALL | config).items()]
        command = [
            sys.executable,
            "-m",
            "snakemake",
            *arguments,
            "--cores",
            str(cores),
            "--config",
            *settings,
        ]
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True,
        )  # fmt: skip

    def run(self, *arguments, succeeds=True, **options):
        process = self.start(*arguments, **options)
        output, _ = process.communicate()
        assert (process.returncode == 0) == succeeds, output
        return output

    def planned(self, *arguments, **config):
        """How many jobs of each rule would run."""
        output = self.run(*arguments, "--dry-run", **config)
        return Counter(
            {
                rule: int(count)
                for rule, count in re.findall(r"^(\w+) +(\d+)$", output, re.MULTILINE)
            }
        )

    def read(self, path):
        return (self.folder / path).read_text(encoding="utf-8")

    def append(self, path, text):
        (self.folder / path).write_text(self.read(path) + text, encoding="utf-8")


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    for name in ("src", "workflow", "config"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("Snakefile", "environment.yml", ".gitignore"):
        shutil.copy2(ROOT / name, folder)
    subprocess.run("git init -q && git add .", shell=True, cwd=folder, check=True)
    project = Project(folder)
    project.run()
    return project


@pytest.fixture
def project(finished, tmp_path):
    shutil.copytree(finished.folder, tmp_path, dirs_exist_ok=True)
    return Project(tmp_path)


def test_a_run_makes_every_output_and_a_second_does_nothing(finished):
    table = pd.read_csv(finished.folder / "results/table1.csv")
    assert list(table)[:7] == ["variant", "n", "band", "coverage", "mcse", "replicates", "paper"]
    assert table["paper"].tolist() == [92.5, 92.5, 93.9, 95.7]
    assert (table["replicates"] == 4).all()
    assert "window was chosen to fit Table 2" in finished.read("results/reproduction.md")
    assert "not run as in the paper**: `replicates` is 4" in finished.read(
        "results/reproduction.md"
    )
    assert r"\toprule" in finished.read("results/table2.tex")
    assert {path.name for path in finished.folder.glob("figures/*")} == {
        f"{name}.{kind}" for name in ("figure1", "figure2", "additive") for kind in ("png", "pdf")
    }
    assert "Nothing to be done" in finished.run()
    unclean = ["git", "ls-files", "--modified", "--others", "--exclude-standard"]
    assert not subprocess.check_output(unclean, cwd=finished.folder)


def test_a_replay_repeats_its_replicate(finished):
    replayed = pd.read_csv(finished.folder / "results/replay/additive/n100/1/measures.csv")
    stored = pd.read_csv(finished.folder / "results/additive/replicates.csv")
    pd.testing.assert_frame_equal(replayed, stored[stored["replicate"] == 1], check_exact=True)


def test_the_report_builds(project):
    project.run("--report", "report.html")
    assert all(
        name in project.read("report.html")
        for name in ("figure1.png", "table2.html", "provenance.yaml")
    )


@pytest.mark.parametrize(
    ("edited", "generated", "fitted", "drawn"),
    [
        ("estimators/conditional/bootstrap.py", 0, 1, {"draw_conditional"}),
        ("studies/gcomp/design.py", 1, 1, {"draw_gcomp"}),
        ("reporting/distributions.py", 0, 0, {"draw_gcomp", "draw_conditional"}),
    ],
)
def test_an_edit_reruns_what_depends_on_it_and_nothing_else(
    project, edited, generated, fitted, drawn
):
    project.append(f"src/monoband/{edited}", "# edited\n")
    jobs = project.planned()
    assert (jobs["generate"], jobs["fit"]) == (generated, fitted)
    assert {rule for rule in jobs if rule.startswith("draw_")} == drawn


def test_a_setting_reruns_its_stage_and_more_replicates_reuse_chunks(finished):
    jobs = finished.planned(gcomp={"fit": {"draws": 500}})
    assert (jobs["generate"], jobs["fit"], jobs["draw_conditional"]) == (0, 1, 0)
    assert finished.planned(replicates=8)["fit"] == 3
    assert finished.planned(seed=1)["generate"] == 3
    assert "'replicats' was unexpected" in finished.run(replicats=8, succeeds=False)


def test_results_of_other_settings_are_never_passed_off_as_current(project):
    assert "differs from the config in seed" in project.run(
        "--report", "x.html", seed=7, succeeds=False
    )
    shutil.rmtree(project.folder / ".snakemake")
    assert "differs from the config in seed" in project.run(seed=7, succeeds=False)


def test_an_edit_made_while_a_job_ran_is_noticed(project):
    project.append("src/monoband/studies/gcomp/fit.py", "# edited\n")
    os.utime(project.folder / "src/monoband/studies/gcomp/fit.py", (0, 0))
    assert project.planned()["fit"] == 1


def test_fewer_replicates_rebuild_the_tables(project):
    project.run("table2", replicates=8)
    project.run("table2")
    assert set(pd.read_csv(project.folder / "results/table2.csv")["replicates"]) == {4}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@posix_only
def test_interruptions_cores_and_chunks_do_not_change_the_results(project):
    target, options = "results/conditional/replicates.csv", {"replicates": 100}
    project.run(target, cores=1, chunk_size=100, **options)
    unbroken = project.read(target)
    options["chunk_size"] = 50
    for interruption in (signal.SIGINT, signal.SIGKILL):
        for folder in ("results/conditional", "results/logs"):
            shutil.rmtree(project.folder / folder)
        process = project.start(target, **options)
        wait_for(lambda: len(list(project.folder.glob("results/logs/conditional/fit/*/*"))) == 2)
        os.killpg(process.pid, interruption)
        process.communicate()
        (kept,) = project.folder.glob("results/conditional/fits/*/[!.]*")
        written = kept.stat().st_mtime_ns
        project.run("--unlock")
        project.run(target, "--rerun-incomplete", **options)
        assert project.read(target) == unbroken
        assert kept.stat().st_mtime_ns == written


@posix_only
def test_a_killed_worker_fails_clearly(project):
    process = project.start("table2", replicates=500, chunk_size=500)
    find = ["pgrep", "--session", str(process.pid), "--full", "LokyProcess"]
    worker = wait_for(lambda: subprocess.run(find, capture_output=True).stdout.split())[0]
    os.kill(int(worker), signal.SIGKILL)
    assert "unexpectedly terminated" in process.communicate()[0]
    assert process.returncode != 0
    assert not (project.folder / "results/conditional/fits/n100/1-500.parquet").exists()


def test_the_example_of_a_new_study_runs(project):
    blocks = re.findall(
        r"`([\w./]+)`[^`]*:\n\n```\w+\n(.*?)```",
        (ROOT / "docs/new-study.md").read_text("utf-8"),
        re.DOTALL,
    )
    assert len(blocks) == 5
    for path, text in blocks:
        (project.folder / path).parent.mkdir(exist_ok=True)
        (project.folder / path).touch()
        project.append(path, text)
    project.run("binomial")
    summary = pd.read_csv(project.folder / "results/extensions/binomial.csv")
    assert (summary["error_corrected"] <= summary["error_initial"]).all()
    assert (project.folder / "figures/extensions/binomial.png").exists()
