import io
import os
import subprocess
import sys
from datetime import time
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import monoband as mb
from monoband.cli.arguments import parse_arguments
from monoband.cli.main import main

CLEAN = "dose,age,risk\n1.5,0-39,0.5\n1.5,120+,0.25\n20,0-39,0.75\n20,120+,NA\n"
CORRECT = ["correct", "--axes", "dose", "age", "--estimate", "risk"]


def table(text):
    return pd.read_csv(io.StringIO(text))


def test_the_table_goes_to_standard_output_and_the_summary_to_standard_error(run):
    status, out, err = run(CLEAN, *CORRECT)
    assert status == 0
    assert table(out)["estimate"].tolist()[:3] == [0.375, 0.375, 0.75]
    assert "0-39 < 120+; violations: 1" in err


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("NA", ""),
        CLEAN.replace("NA", "#N/A"),
        CLEAN.replace("20,120+,NA\n", ""),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n,,\n\n"),
        "The risk by dose and age\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("dose,age,risk", " Dose ,AGE,Risk"),
        CLEAN.replace("0.5", '"0,5"').replace("0.25", '"0,25"').replace("0.75", '"0,75"'),
        table(CLEAN).to_csv(),
        table(CLEAN).rename(index="r{}".format).to_csv(index_label=False, quoting=2),
        table(CLEAN).to_csv(sep=" ", index_label=False, na_rep="NA"),
        table(CLEAN)[::-1].to_csv(index=False),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "|").rstrip(),
        CLEAN.replace(",", "   ").replace("\n", " \n  "),
        CLEAN.replace("120+", ' "120+" '),
        CLEAN.replace("\n", ",\n").replace("risk,", "risk"),
        CLEAN.replace("\n20,0", "\n\ufeffdose,age,risk\n20,0"),
        CLEAN.replace("\n20,0", '\n# checked, twice, "by" Ann\n20,0'),
        CLEAN.replace(",", " ").replace("\n20 0", "\n# checked twice\n20 0"),
        "# dose, age, risk\n" + CLEAN,
        '"A title\n' + CLEAN,
        CLEAN + "Source: the registry\n",
        CLEAN + "\nSource: Smith, Jones, 2020\nRisks are per year, and rounded.\n",
        CLEAN + '"Notes: a, b",,\nSource: WHO, "Report" 2020\n',
        CLEAN.replace(",", " ") + "Source: the registry\n",
    ],
)
@pytest.mark.slow
def test_files_as_people_save_them_give_the_clean_result(run, content):
    assert run(content, *CORRECT) == run(CLEAN, *CORRECT)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (
            CLEAN.replace("risk", "rsk"),
            [],
            "no column 'risk'; its columns are 'dose', 'age', 'rsk'",
        ),
        (CLEAN.replace("0.25", "0.2x"), [], "column 'risk' has '0.2x' in row 3"),
        (CLEAN.replace("0.25", "25%"), [], "'25%' in row 3"),
        (CLEAN.replace("0.25", "Inf"), [], "infinite in row 3"),
        (CLEAN.replace("0.25", "0,25"), [], "row 3 has 4 fields"),
        (CLEAN.replace("0.25", '"0.25'), [], "row 3 has a quotation mark"),
        (CLEAN + "30", [], "row 6 has 1 fields"),
        (CLEAN + "30,0-39\nSource: the registry\n", [], "row 6 has 2 fields"),
        (CLEAN + "Source: the registry\n30,0-39\n", [], "row 7 looks like data"),
        (CLEAN + "Note: new\n30,0-39,1\n", [], "row 7 looks like data"),
        (CLEAN + "Total,,1\n", [], "'Total' in row 6"),
        ('dose,age,risk,z\n1,a,1,"x\n2,a,2,"y\n3,a,3,z\n', [], "row 2 has a quotation mark"),
        ('dose,age,risk,z\n1,a,1,"x\n\ny"\n\n2,a,?,y\n', [], "'?' in row 6"),
        (CLEAN.replace("0.25", "0.\x0025"), [], "is not UTF-8 text"),
        (CLEAN, ["--encoding", "latin-99"], "no encoding 'latin-99'"),
        (CLEAN, ["--sheet", "Data"], "--sheet is for a workbook"),
        (CLEAN.replace("20,0-39", "2O,0-39"), [], "pass --order COLUMN"),
        (CLEAN.replace("20,0-39", ",0-39"), [], "'dose' is empty in row 4"),
        (CLEAN.replace("20,0-39", "2O,0-39"), [], "'2O' in row 4"),
        (CLEAN + "20,0-39,1\n", ["--method", "envelope"], "age = 0-39 is given 2 times"),
        ("dose,age,risk\n1,a,0,5\n2,a,0,7\n", [], "row 2 has 4 fields"),
        ("dose;age;risk\n1;a;1,250\n", [], "pass --decimal"),
        ("dose,age,risk\n1,old,1\n2,Old,1\n", [], "'Old' in row 3"),
        ("dose,age,risk\n1,a b,1\n2,a\xa0 b\u200b,1\n", [], "another case or spacing"),
        ("dose,age,risk\n1,old,1\n2,\uff4fld,1\n", [], "another case or spacing"),
        ("dose,age,risk\n1,old,1\n2,old.,1\n", [], "with a full stop"),
        ("dose,age,risk,risk\n1,a,1,2\n", [], "more than one column 'risk'"),
        ("dose,age,risk\n", [], "no rows"),
        ("dose\tage\trisk\n500\ta\t1\n1.000\ta\t2\n", [], "pass --decimal"),
        (CLEAN, ["--lower", "RISK"], "more than one role"),
        ("", [], "empty"),
        (CLEAN.encode("utf-16"), [], "--encoding"),
        (CLEAN, ["--decreasing", "risk"], "--decreasing names 'risk'"),
        (CLEAN, ["--order", "age", "0-39"], "leaves out '120+'"),
        (CLEAN, ["--plot", "plot.doc"], "must end in"),
        (CLEAN, ["--plot", "absent/plot.png"], "no folder"),
        (CLEAN, ["-o", "./in.csv"], "will not be overwritten"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing_behind(run, tmp_path, content, options, cause):
    status, out, err = run(content, *CORRECT, "-o", "out.csv", *options)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_row_of_dashes_leaves_whole_numbers_whole(run):
    command = ["correct", "--axes", "x", "--estimate", "y"]
    assert run("x,y\n-,-\n1,2\n2,1\n", *command) == run("x,y\n1,2\n2,1\n", *command)


def test_options_settle_what_a_file_cannot(run):
    ambiguous = "dose;age;risk\n1;a;1,250\n"
    for mark, value in [("comma", 1.25), ("point", 1250)]:
        assert table(run(ambiguous, *CORRECT, "--decimal", mark)[1])["estimate"].item() == value
    assert run(CLEAN.encode("utf-16"), *CORRECT, "--encoding", "utf-16") == run(CLEAN, *CORRECT)
    reordered = table(run(CLEAN, *CORRECT, "--order", "age", "120+", "0-39")[1])
    assert reordered["estimate"].tolist()[:2] == [0.25, 0.5]


def test_a_label_is_the_same_however_its_accent_is_encoded(run):
    composed, decomposed = "caf\xe9", "cafe\u0301"
    content = f"dose,age,risk\n1,{composed},1\n1,tea,2\n2,{decomposed},3\n2,tea,4\n"
    for options in [["--unordered", "age"], ["--order", "age", decomposed, "tea"]]:
        assert table(run(content, *CORRECT, *options)[1])["age"].tolist() == [composed, "tea"] * 2
    data = pd.DataFrame({"g": [composed, decomposed, "tea"] * 30, "y": range(90)})
    out = run(data, "conditional-cdf", "--outcome", "y", "--exposure", "g", "--at", decomposed)[1]
    assert set(table(out)["g"]) == {composed}


def test_negative_numbers_in_any_form_are_not_options(run):
    out = run("dose,age,risk\n1,a,-5000\n2,a,7\n", *CORRECT, "--bounds", "-1e3", "1")[1]
    assert table(out)["estimate"].tolist() == [-1000, 1]
    line = (
        "conditional-cdf -1.csv --outcome y --exposure x --thresholds -1E-2 -.5e+1 -2. -inf "
        "--at -1e3 --order g -10-0 0-10 --level -1e0"
    )
    options = parse_arguments(line.split())
    assert options.thresholds == [-0.01, -5, -2, -np.inf]
    assert (options.at, options.order) == ([["-1e3"]], [["g", "-10-0", "0-10"]])
    assert (options.table.name, options.level) == ("-1.csv", -1)


def test_a_failed_plot_leaves_the_old_table(run, tmp_path, monkeypatch):
    def full_disk(*arguments, **options):
        raise OSError("No space left on device")

    monkeypatch.setattr("matplotlib.pyplot.savefig", full_disk)
    (tmp_path / "out.csv").write_text("old")
    assert run(CLEAN, *CORRECT, "-o", "out.csv", "--plot", "out.png")[0] == 1
    assert (tmp_path / "out.csv").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_labels_that_a_spreadsheet_would_run_stay_text(run):
    out = run("=g,y\n@x,-1\n=1+1,2\n", "correct", "--axes", "=g", "--estimate", "y")[1]
    assert [line.split(",")[:2] for line in out.splitlines()] == [
        ["'=g", "initial"],
        ["'@x", "-1.0"],
        ["'=1+1", "2.0"],
    ]


@pytest.mark.parametrize(
    ("arguments", "call"),
    [
        (
            ["counterfactual-cdf", "--exposure", "a", "--formula", "u + C(site)", "--trend", "up"],
            lambda data: mb.counterfactual_cdf(data, "y", "a", "u + C(site)", trend="up", rng=0),
        ),
        (
            [
                "conditional-cdf",
                "--exposure",
                "u",
                "x",
                "--trend",
                "up",
                "none",
                "--quantiles",
                "0.5",
            ],
            lambda data: mb.conditional_cdf(data, "y", ["u", "x"], trend=["up", None], rng=0),
        ),
        (
            [
                "additive-model",
                "--smooth",
                "u",
                "--parametric",
                "b * x^2",
                "--start",
                "b=1",
                "--increasing",
                "u",
            ],
            lambda data: mb.additive_model(
                data, "y", ["u"], parametric="I(x**2)", monotone={"u": "up"}, rng=0
            ),
        ),
    ],
)
@pytest.mark.slow
def test_each_estimator_gives_what_the_library_gives(run, tmp_path, arguments, call):
    rng = np.random.default_rng(1)
    data = pd.DataFrame(rng.random((200, 3)), columns=["u", "x", "y"])
    data = data.assign(
        a=rng.random(200) < 0.5, site=list("pq") * 100, y=data["y"].where(data.index > 0)
    )
    status, out, _ = run(data, *arguments, "--outcome", "y", "-o", "out.tsv", "--plot", "out.png")
    assert status == 0
    assert "dropped for missing values: 1" in out
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    pd.testing.assert_frame_equal(
        pd.read_csv(tmp_path / "out.tsv", sep="\t"),
        call(data).to_frame(),
        atol=1e-5,
        check_dtype=False,
    )


def test_import_and_help_load_nothing_heavy():
    check = "import sys, monoband.cli.main; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.slow
def test_standard_output_is_utf_8_in_any_locale():
    program = "from monoband.cli.main import main; main('correct - --axes x --estimate y'.split())"
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output(
        [sys.executable, "-c", program], input="x,y\nZoë,1\n".encode(), env=environment
    )
    assert "Zoë,1.0" in out.decode()


def test_an_expression_may_compare_labels_and_stand_beside_linear_terms(run):
    rng = np.random.default_rng(2)
    data = pd.DataFrame(rng.random((200, 3)), columns=["u", "x", "y"]).assign(site=list("pq") * 100)
    model = ["--parametric", "b * x * (site == 'q')", "--start", "b=1", "--linear", "site + x"]
    status, out, _ = run(data, "additive-model", "--outcome", "y", "--smooth", "u", *model)
    expected = mb.additive_model(data, "y", "u", parametric="site * x", rng=0)
    assert status == 0
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(out)), expected.to_frame(), atol=1e-5)


@pytest.mark.parametrize("name", ["in.xlsx", "in.parquet"])
def test_times_of_day_go_in_their_own_order(tmp_path, capsys, name):
    times, risks = [time(9), time(8), time(10)], [0.3, 0.1, 0.4]
    pd.DataFrame({"at": times, "risk": risks}).to_parquet(tmp_path / "in.parquet")
    book = openpyxl.Workbook()
    for row in [("at", "risk"), *zip(times, risks, strict=True)]:
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    assert main(["correct", str(tmp_path / name), "--axes", "at", "--estimate", "risk"]) == 0
    assert pd.read_csv(io.StringIO(capsys.readouterr().out))["estimate"].tolist() == [0.1, 0.3, 0.4]


def test_arithmetic_takes_the_codes_of_a_labelled_stata_column(tmp_path, capsys):
    data = pd.DataFrame(np.random.default_rng(3).random((90, 3)), columns=["u", "x", "y"])
    data = data.assign(a=[0, 1] * 45)
    data.to_stata(tmp_path / "in.dta", value_labels={"a": {0: "placebo", 1: "drug"}})
    options = ["--outcome", "y", "--smooth", "u", "--parametric", "x + I(a * x)"]
    assert main(["additive-model", str(tmp_path / "in.dta"), *options]) == 0
    expected = mb.additive_model(data, "y", "u", parametric="x + I(a * x)", rng=0).to_frame()
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(capsys.readouterr().out)), expected)


def test_the_growth_chart_from_the_command_line(tmp_path):
    heights = Path(__file__).parents[2] / "docs/heights.csv"

    def median_width(*flags):
        command = ["conditional-cdf", str(heights), "--outcome", "height"]
        command += ["--exposure", "age", "--quantiles", "0.5", "--at", "4", "8", "12", *flags]
        files = ["-o", tmp_path / "cdf.csv", "--quantiles-output", tmp_path / "medians.csv"]
        assert main([*command, *map(str, [*files, "--plot", tmp_path / "chart.png"])]) == 0
        table = pd.read_csv(tmp_path / "medians.csv")
        return (table["upper"] - table["lower"]).mean()

    assert median_width("--pointwise") < median_width()


def test_new_observations_get_centiles_and_z_scores(tmp_path, capsys):
    boys = pd.read_csv(Path(__file__).parents[2] / "docs/heights.csv")
    boys.assign(site=["01", "b"] * 702 + ["b"]).to_csv(table := tmp_path / "boys.csv")
    new = "id,site,age,height\n007,01,4,98\n7,01,14,185\n8,01,,120\n"
    (tmp_path / "new.csv").write_text(new)
    command = ["conditional-cdf", table, "--outcome", "height", "--exposure", "age", "site"]
    command += ["--order", "site", "01", "b", "--new", tmp_path / "new.csv", "--keep", "id"]
    assert main(list(map(str, [*command, "--new-output", tmp_path / "z.csv"]))) == 0
    placed = pd.read_csv(tmp_path / "z.csv", dtype={"id": str, "site": str})
    fit = mb.conditional_cdf(pd.read_csv(table), "height", ["age", "site"])
    assert placed["id"].tolist() == ["007", "7", "8"]
    assert_allclose(placed["z_score"], fit.z_score(placed))
    assert_allclose(placed["centile"], fit.centile(placed))
    assert placed["centile"].isna().tolist() == [False, False, True]
    assert main(list(map(str, [*command, "--new-output", tmp_path / "new.csv"]))) == 1
    assert "is the input" in capsys.readouterr().err
