"""A project that `monoband new-study` wrote, as its owner edits, copies and interrupts it."""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from importlib import metadata

import pytest
import yaml
from projects import ROOT, Project, linux_only

from monoband.cli.main import main

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("own study")]
SEQUENCES = int(os.environ.get("MONOBAND_SEQUENCES", "1"))
STUDY = "studies/dose_response"
TABLE = "results/dose_response/table.md"
OTHER_METHOD = """
from . import fit

def estimate(data, rng, settings):
    return fit.estimate(data, rng, settings | {{"correction": "{}"}})
"""


def new_project(folder):
    assert main(["new-study", str(folder)]) == 0
    project = Project(folder, replicates=6, sample_sizes=[50])
    project.write("mine.py", "SHRINK = 1.0\n")
    project.replace(
        f"{STUDY}/fit.py",
        "    risk = events / patients",
        "    from mine import SHRINK\n\n    risk = SHRINK * events / patients",
    )
    project.replace(f"{STUDY}/study.yaml", "  - {name: shallow, slope: 0.5}\n", "")
    return project


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = new_project(tmp_path_factory.mktemp("own"))
    project.first_output = project.run()
    return project


@pytest.fixture
def project(finished, tmp_path):
    shutil.copytree(finished.folder, tmp_path, dirs_exist_ok=True)
    return Project(tmp_path, **finished.config)


def test_it_gets_every_summary_without_code_of_its_own(finished):
    summary = finished.table("results/dose_response/summary.csv")
    assert {"coverage_corrected", "difference_bias", "difference_sd", "difference_se"} < set(
        summary
    )
    assert (summary["coverage_corrected_replicates_needed"] > 6).all()
    curves = finished.table("results/dose_response/curves.csv")
    assert (
        curves[["bias_corrected", "sd_initial", "se", "coverage_corrected"]].notna().all(axis=None)
    )
    assert set(finished.table("results/dose_response/differences.csv")["reference"]) == {
        "projection",
        "initial",
    }
    assert "**Estimand.** The risk" in finished.read(TABLE)
    drawn = {path.name for path in finished.folder.glob("figures/dose_response/*.pdf")}
    assert drawn == {"overview.pdf", "curves.pdf", "misses.pdf", "zip.pdf", "dots.pdf"}


def test_new_study_overwrites_nothing(finished, capsys):
    assert main(["new-study", str(finished.folder)]) == 1
    assert "will not be overwritten" in capsys.readouterr().err
    profile = "profiles/default/config.yaml"
    assert finished.read(profile) == (ROOT / profile).read_text()


def test_the_run_is_brief_and_ends_with_its_findings_and_its_page(finished):
    lines = finished.first_output.splitlines()
    assert len(lines) < 40
    assert "dose_response runs because results are yet to be made: 12 fits to do." in lines
    assert re.search(r"^12 of 12 fits", finished.first_output, re.MULTILINE)
    assert lines[-3].startswith("dose_response: Of 12 fits, none failed. ")
    assert lines[-1] == "Open results/index.html"


def test_only_additions_are_fitted(project):
    before = project.stored("[df]*")
    project.replace(
        f"{STUDY}/study.yaml",
        "{name: projection}",
        "{name: renamed}\n  - {name: envelope, correction: envelope}",
    )
    project.run(TABLE, replicates=10, sample_sizes=[50, 60])
    assert project.stored("[df]*").items() > before.items()
    new = project.stored("[df]*").keys() - before
    assert sorted((path.parts[-4], path.parts[-2], path.name.split(".")[0]) for path in new) == [
        ("data", "n50", "7-10"), ("data", "n60", "1-10"),
        ("fits", "n50", "1-6"), *[("fits", "n50", "7-10")] * 3, *[("fits", "n60", "1-10")] * 3,
    ]  # fmt: skip
    assert project.planned(TABLE, replicates=8)["fit"] == 0


def test_the_record_decides_whatever_the_dates_and_a_dry_run_touches_nothing(project):
    shutil.rmtree(project.folder / ".snakemake")
    for path in project.folder.rglob("*"):
        os.utime(path, (moment := time.time() + random.Random(path.name).uniform(-99, 999), moment))
    dates = {path: path.stat().st_mtime_ns for path in project.folder.glob("[rf]*/**/*")}
    assert project.planned() == {}
    project.replace("mine.py", "1.0", "0.9")
    jobs = project.planned()
    assert (jobs["generate"], jobs["fit"]) == (0, 1)
    assert "dose_response runs because mine changed: 12 fits to do." in project.output
    assert {path: path.stat().st_mtime_ns for path in project.folder.glob("[rf]*/**/*")} == dates
    project.run()


def test_whatever_is_lost_or_damaged_is_restored(project):
    expected, data = outputs(project), {path: path.read_bytes() for path in project.stored("data")}
    for path in data:
        path.write_bytes(data[path][:-20])
    fits = project.stored("fits")
    project.run()
    assert {path: path.read_bytes() for path in project.stored("data")} == data
    assert project.stored("fits") == fits

    for path in (min(project.stored("curves")), *data):  # one bit, and the same size
        content = bytearray(path.read_bytes())
        content[len(content) // 3] ^= 1
        path.write_bytes(content)
    assert "stored fits are missing or damaged: 6 fits to do" in project.run()
    assert {path: path.read_bytes() for path in project.stored("data")} == data

    for name in ("replicates.csv", "curves.csv", "settings.yaml"):  # as after a kill in `collect`
        (project.folder / "results/dose_response" / name).unlink()
    project.write("results/index.html", "")
    assert "replicates.csv is missing." in project.run()
    assert outputs(project) == expected


@pytest.mark.parametrize("options", [(), ("--verbose",), ("--quiet", "all")])
def test_a_damaged_page_is_restored_though_no_job_runs(project, finished, options):
    project.write("results/index.html", "")
    project.run(*options)
    assert project.read("results/index.html") == finished.read("results/index.html")


def test_code_that_cannot_be_read_is_not_taken_for_unchanged(project):
    project.write("mine.py", "SHRINK = (")
    assert "mine.py, line 1" in project.run(succeeds=False)


def test_a_forced_rule_does_its_work_again(project):
    data, fits = project.stored("data"), project.stored("fits")
    project.run("dose_response", "-R", "fit", "--until", "fit")
    assert project.stored("data") == data
    assert project.stored("fits").keys() == fits.keys()
    assert not project.stored("fits").items() & fits.items()


@pytest.mark.parametrize("quiet", ["all", "progress"])
def test_a_quiet_run_does_the_same_work(project, finished, quiet):
    output = project.run("-R", "generate", "--quiet", quiet)
    assert outputs(project) == outputs(finished)
    assert ("Open results/index.html" in output) == (quiet != "all")


def test_a_figure_that_the_study_no_longer_has_is_deleted(project):
    draw = "from matplotlib.figure import Figure\ndef draw(results): return Figure()\n"
    project.write(f"{STUDY}/own.py", draw)
    project.write("figures/dose_response/overview.pdf", "changed by hand")
    declared = "outputs: [{figure: figures/own, from: own.draw, title: <b>Own</b>}]\n"
    project.write(f"{STUDY}/study.yaml", project.read(f"{STUDY}/study.yaml") + declared)
    project.run()
    assert not (project.folder / "figures/dose_response/overview.png").exists()
    assert project.read("figures/dose_response/overview.pdf") == "changed by hand"
    assert "<h3>&lt;b&gt;Own&lt;/b&gt;</h3>" in project.read("results/index.html")


def test_code_that_is_loaded_behind_the_imports_back_is_refused(project):
    project.write("elsewhere/helper.py", "SHRINK = 1.0\n")
    path = "import sys\nsys.path.append('elsewhere')\n"
    project.write("mine.py", f"{path}from helper import SHRINK\n")
    assert "helper.py, whose edits would not rerun it" in project.run(TABLE, succeeds=False)


def outputs(project):
    """All files but the stored chunks and the notes on how they were made."""
    kept_apart = {"data", "fits", "curves", "times", "logs", "records"}
    paths = [*project.folder.glob("results/**/*.*"), *project.folder.glob("figures/**/*.*")]
    return {
        str(name): path.read_bytes()
        for path in paths
        if not kept_apart & set((name := path.relative_to(project.folder)).parts)
        and not path.name.startswith((".partial", "times."))
    }


@linux_only
@pytest.mark.parametrize("seed", range(SEQUENCES))
def test_after_any_history_the_outputs_are_those_of_a_fresh_run(
    seed, project, finished, tmp_path_factory
):
    rng = random.Random(seed)

    def configure():
        project.config |= rng.choice([
            {"replicates": rng.randint(3, 12)},
            {"seed": rng.randint(1, 2)},
            {"chunk_size": rng.randint(3, 9)},
            {"sample_sizes": rng.sample([50, 60], rng.randint(1, 2))},
            {"dose_response": {"fit": {"level": rng.choice([0.9, 0.95])}}},
            {"dose_response": {"design": {"slope": rng.choice([2, 3])}}},
        ])  # fmt: skip

    def edit():
        project.write("mine.py", f"SHRINK = {rng.choice([0.9, 0.99, 1.0])}\n")

    def edit_a_method():
        correction = rng.choice(["envelope", "block"])
        project.write(f"{STUDY}/other.py", OTHER_METHOD.format(correction))
        project.replace(f"{STUDY}/study.yaml", "correction: rearrangement", "file: other.py")

    def add_a_measure():
        project.write(f"{STUDY}/measure.py", f"def measure(*_): return {{'own': {rng.random()}}}")

    def comment():
        path = f"{STUDY}/{rng.choice(['design', 'fit'])}.py"
        project.write(path, f"# A comment.\n{project.read(path)}")

    def damage():
        paths = sorted(project.folder.glob("[rf]*/**/*.*"))
        for path in rng.sample(paths, len(paths) // 4):
            content = path.read_bytes()
            path.write_bytes(rng.choice([content[: len(content) // 2], content[::-1], b""]))

    def copy_older_results():
        part = rng.choice(["results", "results/dose_response", "results/records", "figures"])
        copy = rng.choice([shutil.copy, shutil.copy2])
        shutil.copytree(
            finished.folder / part, project.folder / part, copy_function=copy, dirs_exist_ok=True
        )

    def lose():
        part = rng.choice(
            [
                ".snakemake",
                "results/records",
                "results/dose_response/data",
                "results/dose_response/fits",
            ]
        )
        shutil.rmtree(project.folder / part, ignore_errors=True)

    def kill():
        process = project.start()
        time.sleep(rng.uniform(2, 7))
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        project.run("--unlock")

    def run():
        project.run(
            rng.choice([TABLE, "results/dose_response/replicates.csv"]), cores=rng.randint(1, 2)
        )

    history = [configure, configure, configure, copy_older_results, lose, damage, kill, run, run]
    history += [edit, edit_a_method, add_a_measure, comment]
    for step in rng.sample(history, len(history)):
        step()
    project.run()
    fresh = Project(tmp_path_factory.mktemp("fresh"), **project.config | {"chunk_size": 1000})
    made = shutil.ignore_patterns("results", "figures", ".snakemake")
    shutil.copytree(project.folder, fresh.folder, ignore=made, dirs_exist_ok=True)
    fresh.run()
    found, expected = outputs(project), outputs(fresh)
    assert [name for name in found | expected if found.get(name) != expected.get(name)] == []
    assert len(found) > 15


def test_a_project_pins_this_very_monoband_and_every_version(finished, tmp_path):
    lines = finished.read("pinned/requirements.txt").splitlines()
    pins = dict(line.split("==") for line in lines if "==" in line)
    assert {"numpy", "scipy", "snakemake", "statsmodels", "llvmlite", "pygments"} < pins.keys()
    assert all(metadata.version(name) == version for name, version in pins.items())
    assert f"--python {sys.version_info[0]}.{sys.version_info[1]} " in finished.read("README.md")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    built, pinned = (
        {name: wheel.read(name) for name in wheel.namelist() if name.startswith("monoband/")}
        for path in (next(tmp_path.glob("*.whl")), finished.folder / lines[1].partition("[")[0])
        for wheel in [zipfile.ZipFile(path)]
    )
    assert built == pinned


def test_the_pinned_wheel_runs_the_manuals_example_which_builds_on_our_study(
    finished, tmp_path, monkeypatch
):
    zipfile.ZipFile(next(finished.folder.glob("pinned/*.whl"))).extractall(
        tmp_path / "site-packages"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site-packages"))
    write = "from monoband.cli.main import main; main(['new-study', 'mine'])"
    subprocess.run([sys.executable, "-c", write], cwd=tmp_path, check=True)
    project = Project(tmp_path / "mine", replicates=3, sample_sizes=[100])
    page = (ROOT / "docs/studies/new-study.md").read_text("utf-8")
    for path, text in re.findall(r"`(studies/[\w./]+)`:\n\n```\w+\n(.*?)```", page, re.DOTALL):
        project.write(path, text)
    output = project.run("results/heavy_tails/table.md", "--printshellcmds")
    assert str(ROOT) not in output.replace(sys.prefix, "")
    settings = yaml.safe_load(project.read("results/heavy_tails/settings.yaml"))
    assert (settings["design"]["effect"], settings["fit"]["draws"]) == (-0.3, 499)
    summary = project.table("results/heavy_tails/summary.csv")
    assert summary["scenario"].nunique() == 2
    assert (summary["error_corrected"] < 0.3).all()
