import io
import stat
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from monoband.cli import formats
from monoband.writing import replacing

TABLE = "x,y\n1,2\n2,1\n3,\n"
CORRECT = ["correct", "--axes", "x", "--estimate", "y"]


def read(name):
    if name.endswith(".xlsx"):
        return pd.read_excel(name)
    if name.endswith(".parquet"):
        return pd.read_parquet(name)
    return pd.read_csv(name, sep="\t" if ".tsv" in name else ",")


@pytest.mark.parametrize(
    "name",
    ["a.xlsx", "a.parquet", "a.csv.gz", "a.tsv.gz", "a.csv.bz2", "a.csv.xz", "a.txt", "a_0.95"],
)
def test_the_extension_sets_the_format(run, name):
    expected = pd.read_csv(io.StringIO(run(TABLE, *CORRECT)[1]))
    assert run(TABLE, *CORRECT, "-o", name)[0] == 0
    pd.testing.assert_frame_equal(read(name), expected, check_dtype=False)


@pytest.mark.parametrize("extension", [".xlsx", ".parquet", ".csv.gz"])
@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("counterfactual-cdf --exposure a --covariates u", ["--quantiles", "--effects"]),
        ("additive-model --smooth u --parametric a", ["--parameters"]),
    ],
)
def test_every_output_option_takes_every_format(run, command, flags, extension):
    rng = np.random.default_rng(1)
    data = pd.DataFrame({"u": rng.random(99), "y": rng.random(99), "a": list("pqq") * 33})
    for ending in [".csv", extension]:
        outputs = [f"{flag}-output={flag[2:]}{ending}" for flag in flags]
        assert run(data, *command.split(), "--outcome", "y", *outputs)[0] == 0
    for name in (flag[2:] for flag in flags):
        pd.testing.assert_frame_equal(
            read(name + extension), read(f"{name}.csv"), check_dtype=False
        )


@pytest.mark.parametrize("name", ["a.xls", "a.dta", "a.json", "a.csv.zip", "a.7z", "a.xlsx.gz"])
def test_a_format_that_is_not_written_is_refused(run, name):
    assert f"cannot write {name}" in run(TABLE, *CORRECT, "-o", name)[2]
    assert not Path(name).exists()


def test_labels_stay_text_in_a_workbook(run):
    labels = ["=1+1", "-1 a", "#REF!", "007"]
    data = pd.DataFrame({"=x": labels, "y": range(4)})
    run(
        data, "correct", "--axes", "=x", "--estimate", "y", "--order", "=x", *labels, "-o", "a.xlsx"
    )
    cells = openpyxl.load_workbook("a.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(x, "s") for x in ["=x", *labels]]


def test_what_a_sheet_cannot_hold_is_refused(run, monkeypatch):
    assert "cannot hold the label" in run("x,y\na\x07b,1\n", *CORRECT, "-o", "a.xlsx")[2]
    monkeypatch.setattr(formats, "SHEET_ROWS", 3)
    assert "do not fit in a sheet" in run(TABLE, *CORRECT, "-o", "a.xlsx")[2]
    assert not Path("a.xlsx").exists()


def test_the_input_is_safe_behind_a_link_or_a_standard_stream(run, monkeypatch):
    source = Path("x.csv")
    source.write_text(TABLE)
    Path("link.csv").symlink_to(source)
    assert "will not be overwritten" in run(source, *CORRECT, "-o", "link.csv")[2]
    with source.open("r+") as file, monkeypatch.context() as patch:
        patch.setattr("sys.stdin", file)
        assert "will not be overwritten" in run(Path("-"), *CORRECT, "-o", "x.csv")[2]
        patch.setattr("sys.stdout", file)
        assert "goes to the input" in run(source, *CORRECT)[2]
    assert source.read_text() == TABLE


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o400])
def test_a_replaced_file_keeps_its_mode_and_is_private_meanwhile(mode):
    path = Path("a.csv")
    path.touch()
    path.chmod(mode)
    with replacing(path) as scratch:
        scratch.write_text("new")
        assert stat.S_IMODE(scratch.stat().st_mode) == 0o600
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)
