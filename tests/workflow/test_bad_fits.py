"""Fits that raise, hang or end their worker, and runs that are stopped from outside."""

import os
import re
import signal
import subprocess

import pytest
from projects import linux_only, project_with, wait_for

from monoband.simulation.pipeline.cases import Chunk
from monoband.simulation.pipeline.generating import stream

pytestmark = [pytest.mark.slow, linux_only, pytest.mark.xdist_group("bad fits")]
REPLICATES = "results/bad/replicates.csv"
STUDY = """
about: {aim: To see.}
design: {mean: 0}
fit: {faults: {}}
scenarios: [{name: plain}]
methods: [{name: sound, file: sound.py}, {name: frail, file: frail.py}]
"""
DESIGN = """
def generate(n, rng, design): return {"y": rng.random(n)}
def parameters(design): return {"mean": 0.5}
"""
SOUND = """
from monoband.simulation import Parameter
def estimate(data, rng, settings): return {"mean": Parameter(data["y"].mean(), 0.1)}
"""
FRAIL = """
import ctypes, os, pathlib, re, time
from . import sound

def hang():
    pathlib.Path("hanging").touch()
    time.sleep(600)

def imports_slowly():
    from . import slow

FAULTS = {{
    "raises": lambda: 1 / 0,
    "sleeps": hang,
    "spins": lambda: re.match("(a+)+b", "a" * 99),
    "exits": lambda: os._exit(3),
    "crashes": lambda: ctypes.string_at(0),
    "imports": imports_slowly,
    "wanders": lambda: os.chdir("/"),
}}

def estimate(data, rng, settings):
    replicate = {firsts}.index(data["y"][0]) + 1
    for fault, at in settings["faults"].items():
        if at == replicate:
            FAULTS[fault]()
    return sound.estimate(data, rng, settings)
"""


@pytest.fixture
def project(tmp_path):
    firsts = [stream(Chunk(1, "bad", 5, 1, 12), each, "data").random() for each in range(1, 13)]
    files = {"study.yaml": STUDY, "design.py": DESIGN, "sound.py": SOUND}
    files |= {"frail.py": FRAIL.format(firsts=firsts), "slow.py": "import time; time.sleep(1.5)"}
    return project_with(tmp_path, "bad", files, seed=1, replicates=12, sample_sizes=[5])


def config(faults, **block):
    frail = {"name": "frail", "file": "frail.py", "faults": faults}
    return {"bad": block | {"methods": [{"name": "sound", "file": "sound.py"}, frail]}}


def workers_of(process):
    found = subprocess.run(["pgrep", "--full", f"serving .* {process.pid}$"], capture_output=True)
    return found.stdout.split()


def test_each_kind_of_fault_is_recorded_with_its_cause_and_the_rest_goes_on(project):
    faults = {
        "sleeps": 1,
        "wanders": 2,
        "raises": 3,
        "exits": 4,
        "imports": 6,
        "spins": 7,
        "crashes": 12,
    }
    assert "Of 24 fits, 5 failed" in project.run(
        "bad", **config(faults, time_limit=1, on_error="record")
    )
    table = project.table(REPLICATES).set_index(["method", "replicate"])
    assert table.loc[table["status"] != "ok", "status"]["frail"].to_dict() == {
        1: "TimedOut: it ran past the time limit of 1 s",
        3: "ZeroDivisionError: division by zero",
        4: "WorkerDied: its process exited with status 3",
        7: "TimedOut: it ran past the time limit of 1 s",
        12: "WorkerDied: its process was ended by SIGSEGV",
    }
    sound, frail = (table.loc[name, "mean_estimate"] for name in ("sound", "frail"))
    assert (sound == frail).sum() == 7
    assert project.table("results/bad/failures.csv")["replicates"].sum() == 5
    log = project.read("results/logs/bad/fit/n5/1.log")
    assert "in hang" in log
    assert "replicate 3:\nTraceback" in log
    # Those failures stand only under the settings that let them pass. The sound method's fits stay.
    for stricter in ({"time_limit": 1}, {"time_limit": 9, "on_error": "record"}):
        project.planned("bad", **config(faults, **stricter))
        assert ": 12 fits to do" in project.output


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("raises", r"ZeroDivisionError: division by zero\n  studies/bad/frail.py, line \d+"),
        ("sleeps", "TimedOut: it ran past the time limit of 1 s"),
        ("exits", "WorkerDied: its process exited with status 3"),
    ],
)
def test_otherwise_the_run_stops_and_names_the_fit(project, fault, cause):
    output = project.run("bad", succeeds=False, **config({fault: 9}, time_limit=1))
    named = "Error: in study bad, scenario 'plain', method 'frail', n = 5, replicate 9:\n"
    assert re.search(re.escape(named) + cause, output)
    assert len(output[output.index(named) :].splitlines()) <= 5


def test_after_a_failed_run_the_page_says_that_its_results_are_out_of_date(project):
    project.run()
    assert "Out of date" not in project.read("results/index.html")
    project.run(succeeds=False, **config({"raises": 1}))
    assert "Out of date" in project.read("results/index.html")
    project.run()
    assert "Out of date" not in project.read("results/index.html")


def test_a_replay_that_fails_leaves_its_data(project):
    output = project.run(
        "results/replay/bad/n5/9/plot.png", succeeds=False, **config({"raises": 9})
    )
    assert "replicate 9:\nZeroDivisionError" in output
    assert project.table("results/replay/bad/n5/9/data.csv").shape == (5, 3)


def test_a_check_that_fails_stops_the_run(project):
    project.write("studies/bad/study.yaml", STUDY + "check: own.check")
    project.write(
        "studies/bad/own.py", "def check(fits, data, *_): assert fits['mean'][0] > 1, 'low'"
    )
    assert "replicate 1:\nAssertionError: low" in project.run("bad", succeeds=False)
    assert not (project.folder / REPLICATES).exists()


def test_ctrl_c_while_workers_start_prints_one_line(project):
    process = project.start("bad", **config({"sleeps": 2}))
    wait_for(lambda: workers_of(process))
    os.killpg(process.pid, signal.SIGINT)
    lines = process.communicate(timeout=60)[0].splitlines()
    assert lines[-2:] == [
        "bad runs because results are yet to be made: 24 fits to do.",
        "Interrupted. Finished work is kept.",
    ]
    assert process.returncode != 0
    assert not workers_of(process)


def test_workers_end_when_snakemake_is_killed(project):
    process = project.start("bad", **config({"sleeps": 2}))
    wait_for((project.folder / "hanging").exists)
    assert workers_of(process)
    process.kill()
    process.communicate(timeout=60)
    wait_for(lambda: not workers_of(process))
