import gzip
import io
import tracemalloc
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest
import xlsxwriter
import xlwt

from monoband.cli import delimited, limits, parquet, statistical

DATA = pd.DataFrame(
    {"dose": [1.5, 1.5, 20, 20], "age": ["0-39", "120+"] * 2, "risk": [0.5, 0.25, 0.75, None]}
)
CORRECT = ["correct", "--axes", "dose", "age", "--estimate", "risk"]
NAMES = [
    "a.csv.gz",
    "a.TSV.GZ",
    "a.csv.bz2",
    "a.csv.xz",
    "a.xlsx",
    "a.parquet",
    "a.dta",
    "a.dta.gz",
    "a.xls",
    "a.ods",
    "a.sav",
    "a.zsav",
    "a.sas7bdat",
]


def save(data, name):
    if ".dta" in name:
        data.to_stata(name, write_index=False, version=118)
    elif name.endswith("sav"):
        pyreadstat.write_sav(data, name, compress=name.endswith(".zsav"))
    elif name.endswith(".sas7bdat"):
        pyreadstat.write_sas7bdat(data, name)
    elif name.endswith(".xpt"):
        pyreadstat.write_xport(data, name)
    elif name.endswith(".xls"):
        book = xlwt.Workbook()
        sheet = book.add_sheet("Data")
        for (row, column), value in np.ndenumerate(np.vstack([data.columns, data])):
            sheet.write(row, column, None if pd.isna(value) else value)
        book.save(name)
    elif name.endswith((".xlsx", ".ods")):
        data.to_excel(name, index=False)
    elif name.endswith(".parquet"):
        data.to_parquet(name)
    else:
        data.to_csv(name, index=False, sep="\t" if "TSV" in name else ",")
    return Path(name)


def estimates(out):
    """The corrected value at each point of the one axis, as printed."""
    table = pd.read_csv(io.StringIO(out), dtype=str, na_filter=False)
    return list(zip(table.iloc[:, 0], table["estimate"], strict=True))


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save("a.xlsx")
    return "a.xlsx"


@pytest.mark.parametrize("name", [*NAMES, "a.xpt"])
def test_every_format_gives_what_csv_gives(run, name):
    assert run(save(DATA.rename(columns=str.title), name), *CORRECT) == run(DATA, *CORRECT)


@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_file_gets_one_line(run, name):
    path = save(DATA, name)
    whole = path.read_bytes()
    for content in [whole[: len(whole) // 2], b"dose,age,risk\n1,a,1\n", b""]:
        path.write_bytes(content)
        status, out, err = run(path, *CORRECT)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert f"cannot read {name}" in err or not content


@pytest.mark.parametrize("name", ["a.csv", "a.xpt", *NAMES[3:]])
@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_ROWS", 3, "3 rows"),
        ("MAX_LABELS", 1, "1 distinct"),
        ("MAX_CELLS", 11, "11 cells"),
        ("MAX_BYTES", 60, "MB"),
    ],
)
def test_limits_hold_in_every_format(run, monkeypatch, name, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    assert cause in run(save(DATA, name), *CORRECT)[2]


@pytest.mark.parametrize("name", ["a.csv.gz", "a.xlsx", "a.ods", "a.parquet", "a.zsav"])
def test_a_small_file_may_unpack_to_more_than_the_limit(run, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_BYTES", 50_000)
    path = save(pd.DataFrame({"dose": range(100), "age": "a" * 1000, "risk": 1}), name)
    assert path.stat().st_size < 50_000
    assert "over the limit of 0.05 MB" in run(path, *CORRECT)[2]


def test_standard_input_has_the_same_limit(run, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 60)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(DATA.to_csv().encode())))
    assert "over the limit" in run(Path("-"), *CORRECT)[2]


def test_memory_follows_the_columns_in_use(load, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK", 100_000)
    text = "x,y" + ",z" * 48 + "\n" + ("1,2" + ",0.1234567890123456789" * 48 + "\n") * 8000
    Path("a.csv.gz").write_bytes(gzip.compress(text.encode()))
    tracemalloc.start()
    try:
        assert len(load("a.csv.gz", ["x", "y"])) == 8000
        assert tracemalloc.get_traced_memory()[1] < len(text) / 2
    finally:
        tracemalloc.stop()


def test_a_workbook_is_searched_for_its_table(load):
    rows = [["Table 1"], [], [None, "x", "y"], [None, 1, 2], [], ["# checked"], [None, 3, "NA"]]
    path = workbook(About=[["x", "the dose"]], Data=[*rows, ["Source: us"], ["More on that"]])
    assert load(path, ["x", "y"]).fillna(0).to_dict() == {"x": {4: 1, 7: 3}, "y": {4: 2, 7: 0}}


def test_two_sheets_with_the_columns_need_a_choice(load):
    path = workbook(Men=[["x"], [1]], Women=[["x"], [2]])
    with pytest.raises(ValueError, match=r"'Men', 'Women' .* --sheet"):
        load(path, ["x"])
    with pytest.raises(ValueError, match="no sheet 'All'"):
        load(path, ["x"], sheet="All")
    assert load(path, ["x"], sheet="women")["x"].item() == 2


def test_cells_of_a_workbook_keep_their_types(load):
    days = [datetime(2020, 2, 1), datetime(2020, 1, 2)]
    columns = [
        ["x", 1.234, 750, "2,5"],
        ["day", *days, "NA"],
        ["ok", True, False, None],
        ["n", 0, 1, "2+"],
    ]
    path = workbook(Data=zip(*columns, strict=True))
    data = load(path, ["x"], ["day", "ok", "n"], decimal="comma")
    assert data["x"].tolist() == [1.234, 750, 2.5]
    assert data["day"].dropna().tolist() == days
    assert data["ok"].dropna().tolist() == [True, False]
    assert data["n"].tolist() == ["0", "1", "2+"]


@pytest.mark.parametrize("cell", ["#DIV/0!", datetime(2020, 1, 2), True])
def test_an_error_or_a_date_among_numbers_is_refused(load, cell):
    with pytest.raises(ValueError, match="in row 3, where a number"):
        load(workbook(Data=[["x"], [1], [cell]]), ["x"])


def test_parquet_columns_keep_their_types(load):
    columns = {
        "narrow": pa.array([0.1, None], pa.float32()),
        "money": [Decimal("1.234"), Decimal("750")],
        "day": [date(2020, 2, 1), None],
        "ok": [True, None],
        "code": ["NA", "1,250"],
    }
    pq.write_table(pa.table(columns | {"list": [[1], [2]]}), "a.parquet")
    data = load("a.parquet", ["narrow", "money"], ["day", "ok", "code"], decimal="comma")
    assert data["narrow"].dtype == np.float32
    assert data["money"].tolist() == [1.234, 750]
    assert (data["day"][1], data["ok"].dtype) == (datetime(2020, 2, 1), "boolean")
    assert data["code"].tolist() == ["NA", "1,250"]
    ordered = load("a.parquet", [], ["money"], orders={"money": ["750", "1.234"]})
    assert ordered["money"].cat.codes.tolist() == [1, 0]
    for name, cause in [("day", "holds dates"), ("list", "not numbers or labels")]:
        with pytest.raises(ValueError, match=cause):
            load("a.parquet", [name])


@pytest.mark.parametrize("index", [pd.RangeIndex(10, 40, 10), pd.Index([10, 20, 30])])
def test_parquet_keeps_categories_and_a_stored_index(load, monkeypatch, index):
    monkeypatch.setattr(parquet, "ROWS_AT_ONCE", 2)
    levels = ["low", "unused", "\xe9lev\xe9", "e\u0301leve\u0301"]
    grade = pd.Categorical.from_codes([3, 2, 0], levels, ordered=True)
    site = pd.Categorical([3, 1, 2])
    save(pd.DataFrame({"grade": grade, "site": site}, index.rename("dose")), "a.parquet")
    data = load("a.parquet", ["dose"], ["grade", "site"])
    assert data["dose"].tolist() == [10, 20, 30]
    assert data["grade"].cat.categories.tolist() == ["low", "\xe9lev\xe9"]
    assert data["grade"].cat.codes.tolist() == [1, 1, 0]
    assert data["site"].dtype == "category"


def test_periods_in_parquet_are_dates(load):
    save(pd.DataFrame({"month": pd.PeriodIndex(["2020-02", None], freq="M")}), "a.parquet")
    assert load("a.parquet", [], ["month"])["month"].tolist() == [datetime(2020, 2, 1), pd.NaT]


def test_stata_value_labels_and_missing_codes(load, monkeypatch):
    monkeypatch.setattr(statistical, "CELLS_AT_ONCE", 8)
    codes = {"grade": [2, 2, 1, 77], "age": [90, 90, 30, 40], "dead": [1, 0, 0, 1]}
    labels = {"grade": {1: "low", 2: "high"}, "age": {90: "90+"}, "dead": {0: "no", 1: "yes"}}
    data = pd.DataFrame(codes, dtype="int8").assign(town=["NA", "", "b", "b"])
    data.to_stata("a.dta", write_index=False, value_labels=labels)
    extended_missing = 102  # .a
    content = Path("a.dta").read_bytes()
    Path("a.dta").write_bytes(content.replace(bytes([77, 40]), bytes([extended_missing, 40])))
    data = load("a.dta", ["dead"], ["grade", "age", "town"])
    assert data["grade"].cat.categories.tolist() == ["low", "high"]
    assert data["grade"].cat.codes.tolist() == [1, 1, 0, -1]
    assert (data["age"].tolist(), data["dead"].tolist()) == (codes["age"], codes["dead"])
    assert data["town"].dropna().tolist() == ["NA", "b", "b"]


@pytest.mark.parametrize("writer", ["xlsxwriter", "openpyxl"])
@pytest.mark.parametrize("rows", [{"x": [1, 2], "y": [5, "=A3*2"]}, {"y": [5, "=1+1"]}])
def test_a_formula_that_was_never_worked_out_is_refused(load, writer, rows):
    pd.DataFrame(rows).to_excel("a.xlsx", index=False, engine=writer)
    with pytest.raises(ValueError, match="'y' has a formula with no saved result in row 3"):
        load("a.xlsx", ["y"])


def test_saved_results_are_read_whatever_other_columns_hold(load):
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("B2", ["x", "unused"])
        sheet.write_row("B3", [0, "=1+1"])
        sheet.write_formula("B4", "=1+1", value=2)
    assert load("a.xlsx", ["x"])["x"].to_dict() == {3: 0, 4: 2}


def test_a_formula_whose_result_is_empty_text_is_missing(load):
    workbook(Data=[["x", "y"], [1, 2], [3, '=""'], ['=""', '=""']])
    with ZipFile("a.xlsx") as written, ZipFile("b.xlsx", "w") as saved:
        for name in written.namelist():  # as Excel saves such results
            saved.writestr(name, written.read(name).replace(b"><f>", b' t="str"><f>'))
    assert load("b.xlsx", ["x", "y"]).fillna(0).to_dict("list") == {"x": [1, 3], "y": [2, 0]}


@pytest.mark.parametrize("name", ["a.dta", "a.sav", "a.zsav", "a.sas7bdat", "a.xpt"])
@pytest.mark.parametrize("rows", [300, 301])
def test_a_file_that_is_read_in_parts_keeps_each_row_once(load, name, rows):
    days = pd.Series(pd.date_range("2020-01-01", periods=rows))[150:]
    data = pd.DataFrame({"x": range(rows), "day": days}, range(rows))
    read = load(save(data, name), ["x"], ["day"])
    assert read.to_dict("list") == data.to_dict("list")


def test_a_merged_cell_fills_its_range_and_a_merged_note_stays_a_note(run):
    DATA.set_index(["dose", "age"]).to_excel("a.xlsx", startrow=1, startcol=1)
    book = openpyxl.load_workbook("a.xlsx")
    assert len(book.active.merged_cells.ranges) == 2
    for cells, note in [("B1:D1", "Risk"), ("B8:D9", "Source: the registry")]:
        book.active[cells[:2]] = note
        book.active.merge_cells(cells)
    book.save("a.xlsx")
    assert run(Path("a.xlsx"), *CORRECT) == run(DATA, *CORRECT)


def test_merged_cells_that_cannot_be_placed_are_refused(run):
    DATA.set_index(["dose", "age"]).to_excel("a.ods")
    assert "may be part of a merged one" in run(Path("a.ods"), *CORRECT)[2]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_an_error_among_labels_is_refused(load, name):
    with pytest.raises(ValueError, match="'site' has the error '#REF!' in row 3"):
        load(save(pd.DataFrame({"site": ["a", "#REF!", "#1"]}), name), [], ["site"])


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_total_is_refused_though_its_label_is_not_in_use(load, name):
    data = pd.DataFrame({"arm": ["a", "b", "c", "Total"], "dose": [1, 2, 3, 6]})
    with pytest.raises(ValueError, match="'Total' in row 5"):
        load(save(data, name), ["dose"])
    with pytest.raises(ValueError, match="'Total' in row 5"):
        load(save(data.assign(arm=[None, None, None, "Total"]), name), ["dose"])
    assert len(load(save(data.assign(arm=["partial", "total"] * 2), name), ["dose"])) == 4


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.parquet", "a.dta"])
def test_an_option_says_what_is_missing(load, name):
    path = save(pd.DataFrame({"region": ["NA", "?", "", "EU"], "y": [0.5, -99, 1, 2]}), name)
    data = load(path, ["y"], ["region"], missing=["?", "-99"])
    assert data["region"].fillna("").tolist() == ["NA", "", "", "EU"]
    assert data["y"].fillna(0).tolist() == [0.5, 0, 1, 2]


def test_a_region_may_be_called_na(run):
    command = ["correct", "--axes", "region", "--estimate", "y", "--missing"]
    out = run("region,y\nNA,1\nEU,2\nAS,NA\n", *command)[1]
    assert estimates(out) == [("NA", "1.0"), ("EU", "2.0"), ("AS", "")]


def test_an_unordered_dictionary_has_no_order_of_its_own(run):
    doses = pa.array(["40 mg", "10 mg", "20 mg"]).dictionary_encode()
    pq.write_table(pa.table({"dose": doses, "y": [3, 1, 2]}), "a.parquet")
    out = run(Path("a.parquet"), "correct", "--axes", "dose", "--estimate", "y")[1]
    assert estimates(out) == [("10 mg", "1.0"), ("20 mg", "2.0"), ("40 mg", "3.0")]


def test_an_order_that_parquet_lost_is_asked_for(run):
    grade = pd.Categorical([1, 2, 3], [3, 2, 1], ordered=True)
    path = save(pd.DataFrame({"grade": grade, "y": [3, 2, 1]}), "a.parquet")
    command = ["correct", "--axes", "grade", "--estimate", "y"]
    assert "--order" in run(path, *command)[2]
    out = run(path, *command, "--order", "grade", "3", "2", "1")[1]
    assert estimates(out) == [("3", "1.0"), ("2", "2.0"), ("1", "3.0")]


def test_an_index_that_outlived_its_rows_is_not_used(load):
    data = pd.DataFrame({"y": range(6)}, pd.RangeIndex(2000, 2006, name="year"))
    pq.write_table(pa.Table.from_pandas(data).slice(3), "a.parquet")
    assert load("a.parquet", ["y"])["y"].tolist() == [3, 4, 5]
    with pytest.raises(ValueError, match="no column 'year'"):
        load("a.parquet", ["year", "y"])


@pytest.mark.parametrize("name", ["a.parquet", "folder"])
@pytest.mark.parametrize("column", ["age", "dose"])
def test_a_partitioned_folder_is_one_table(run, name, column):
    DATA.to_parquet(name, partition_cols=[column])
    assert run(Path(name), *CORRECT) == run(DATA, *CORRECT)


@pytest.mark.parametrize("name", ["a.dta", "a.sav"])
def test_codes_that_share_a_label_are_one_level(load, name):
    write = pyreadstat.write_dta if name == "a.dta" else pyreadstat.write_sav
    labels = {"smokes": {1: "yes", 98: "unknown", 99: "unknown"}}
    write(pd.DataFrame({"smokes": [99, 1, 98]}), name, variable_value_labels=labels)
    smokes = load(name, [], ["smokes"])["smokes"]
    assert smokes.cat.categories.tolist() == ["yes", "unknown"]
    assert smokes.cat.codes.tolist() == [1, 0, 1]


def test_stata_periods_are_dates_and_years_are_numbers(load):
    units = ["tc", "td", "tw", "tm", "tq", "th", "ty"]
    days = pd.to_datetime(["1959-08-20", None, "2021-12-31"])
    data = pd.DataFrame(dict.fromkeys(units, days))
    data.to_stata("a.dta", convert_dates={unit: unit for unit in units})
    data, expected = load("a.dta", [], units), pd.read_stata("a.dta")
    assert data.pop("ty").dropna().tolist() == [1959, 2021]
    assert data.to_dict("list") == expected[units[:-1]].to_dict("list")


def test_whole_numbers_in_stata_stay_numbers_if_one_is_missing(load):
    save(pd.DataFrame({"age": pd.array([30, None, 9], "Int16")}), "a.dta")
    assert load("a.dta", [], ["age"])["age"].dropna().to_dict() == {1: 30, 3: 9}


def test_a_stata_file_in_another_encoding_than_it_claims_needs_the_option(run):
    path = save(pd.DataFrame({"town": ["cafQ", "bar"], "y": [1, 2]}), "a.dta")
    path.write_bytes(path.read_bytes().replace(b"cafQ", b"caf\xe9"))
    command = ["correct", "--axes", "town", "--estimate", "y"]
    assert "--encoding" in run(path, *command)[2]
    assert estimates(run(path, *command, "--encoding", "cp1252")[1])[0] == ("caf\xe9", "1.0")


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_a_missing_code_counts_even_if_it_has_a_label(load, write):
    name = "a.sav" if write is pyreadstat.write_sav else "a.dta"
    labels = {"x": {1: "low", 2: "high", -99: "refused"}}
    write(pd.DataFrame({"x": [1, -99, 2]}), name, variable_value_labels=labels)
    column = load(name, [], ["x"], missing=["-99"])["x"]
    assert column.cat.categories.tolist() == ["low", "high"]
    assert column.isna().tolist() == [False, True, False]


def test_codes_that_are_text_give_labels_without_an_order(load):
    labels = {"x": {"L": "low", "H": "high"}}
    pyreadstat.write_sav(pd.DataFrame({"x": ["L", "H"]}), "a.sav", variable_value_labels=labels)
    column = load("a.sav", [], ["x"])["x"]
    assert column.tolist() == ["low", "high"]
    assert column.dtype != "category"


def test_a_duration_goes_on_past_a_day(load):
    hours = np.array([6.0, 24, 30])
    pyreadstat.write_sav(pd.DataFrame({"x": 3600 * hours}), "a.sav", variable_format={"x": "TIME8"})
    assert load("a.sav", [], ["x"])["x"].tolist() == pd.to_timedelta(hours, "h").tolist()


def test_a_missing_code_follows_the_decimal_comma(load):
    Path("a.csv").write_text("x;y\n1;0,5\n2;99,90\n")
    assert load("a.csv", ["x", "y"], missing=["99,9"])["y"].isna().tolist() == [False, True]


@pytest.mark.parametrize(("ending", "labels"), [("Total,3\n", ["g"]), ("Mean,1.5\nSD,0.7\n", [])])
def test_closing_summaries_are_refused_whether_or_not_their_label_is_in_use(load, ending, labels):
    Path("a.csv").write_text(f"g,y\nmild,1\nsevere,2\n{ending}")
    with pytest.raises(ValueError, match="in row 4, which seems to sum up"):
        load("a.csv", ["y"], labels)
    order = {"g": ["mild", "severe", "Total", "Mean", "SD"]}
    assert len(load("a.csv", ["y"], ["g"], orders=order)) == 2 + ending.count("\n")


@pytest.mark.slow
def test_a_quote_within_a_field_is_refused_far_down_a_file_too(load):
    Path("a.csv").write_text("x,y\n" + "1,2\n" * 70_000 + '"1"5,2\n1,2\n')
    with pytest.raises(ValueError, match="row 70002 has a quotation mark"):
        load("a.csv", ["x", "y"])


def test_the_files_of_a_parquet_folder_must_agree(load):
    Path("parts").mkdir()
    for name, levels in [("a", ["low", "high"]), ("b", ["low", "mid", "high"])]:
        part = pd.DataFrame({"x": pd.Categorical(levels, levels, ordered=True), name: 1.0})
        part.to_parquet(f"parts/{name}.parquet")
    with pytest.raises(ValueError, match="does not keep the order"):
        load("parts", [], ["x"])
    with pytest.raises(ValueError, match=r"b\.parquet has no column 'a'"):
        load("parts", ["a"])


def test_partitions_that_differ_only_as_text_stay_apart(load):
    pd.DataFrame({"x": ["1.1", "1.10"], "y": [1, 2]}).to_parquet("parts", partition_cols=["x"])
    assert sorted(load("parts", ["y"], ["x"])["x"]) == ["1.1", "1.10"]
