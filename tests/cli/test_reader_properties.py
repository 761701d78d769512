"""Random tables through the readers. MONOBAND_FUZZ_CASES sets how many each test tries."""

import gzip
import os
import re
from itertools import product
from pathlib import Path
from random import Random

import pandas as pd
import pyarrow as pa
import pytest

from monoband.cli import delimited, numerals

CASES = range(int(os.environ.get("MONOBAND_FUZZ_CASES", "30")))
PIECES = ["a", "é", "字", "7", " ", ",", ";", "\t", "|", '"', "'", "\\", "\n", "# ", "Note: "]
DAMAGE = [b'"', b",", b"\n", b"\r", b"\0", b"\\", b" ", b"\xff", b"\xef\xbb\xbf", b"1e999", b""]
ODD_FIELDS = [
    *["", "NA", "nan", "NAN", ".", "-99", "-99.0", "1.250", "1,250", "750", "007", " 1 ", "1 000"],
    *["0x1F", "+1", "1e3", "inf", "infinity", "<1", "Total", "Mean", "\xa0", "\x1c1", "# a", "x"],
    *['"', '""', '"1"', '"1"2', ' "1"', '"a\nb"', 'a"b', '"a\\"b"', "Note: a", "\n", "\ufeff1"],
]


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK", 300)


def random_table(rng):
    def words():
        return "".join(rng.choices(PIECES, k=rng.randrange(5)))

    def number():
        return rng.choice([rng.randint(-99, 99), rng.gauss(0, 1) * 10 ** rng.randint(-9, 9)])

    makers = {
        "x": number,
        "y": number,
        "label": lambda: f"a{words()}z{rng.getrandbits(30)}",
        "unused": words,
    }
    names = rng.sample(list(makers), len(makers))
    return pd.DataFrame(
        [{name: makers[name]() for name in names} for _ in range(rng.randint(2, 20))]
    )


def as_text(table, rng):
    """The table in a random dialect, and whether its quotes can be told from its content."""
    delimiter, newline = rng.choice(",;\t| "), rng.choice(["\n", "\r\n", "\r"])
    escape, mark = rng.choice(['""', '\\"']), rng.choice(".,")
    row_names = rng.random() < 0.3
    quote_all = row_names or rng.random() < 0.3

    def field(value):
        text = value if isinstance(value, str) else str(value).replace(".", mark)
        is_special = not text or any(character in text for character in f'{delimiter}"\n#:')
        if is_special or (quote_all and isinstance(value, str)):
            return '"' + text.replace('"', escape) + '"'
        return text

    lines = rng.choice([[], ["Table 1", ""], ["# x, y and label"]])
    lines.append(delimiter.join(map(field, table.columns)))
    for number, *row in table.itertuples():
        lines.append(delimiter.join(map(field, [str(number)] * row_names + row)))
        lines += rng.choices([[], [""], ["# a comment"], [delimiter * 3]], [20, 1, 1, 1])[0]
    lines += rng.choice([[], [""], ["", "Source: a survey, 2020"]])
    text = "\n".join(lines)
    is_clear = not re.search(rf'\\"+ *[\n{delimiter}]', text)
    return text.replace("\n", newline), is_clear


def save(table, rng):
    path = Path(rng.choice(["a.csv", "a.csv", "a.csv.gz", "a.xlsx", "a.parquet", "a.dta"]))
    if path.suffix == ".xlsx":
        table.to_excel(path, startrow=rng.randrange(3), startcol=rng.randrange(2))
    elif path.suffix == ".parquet":
        table.set_index(rng.choice(table.columns)).to_parquet(path, row_group_size=7)
    elif path.suffix == ".dta":
        table.to_stata(path, version=118, convert_strl=rng.choice([[], ["label"]]))
    else:
        content = as_text(table, rng)[0].encode()
        path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    return path


def assert_same(data, table):
    assert data["label"].tolist() == table["label"].tolist()
    for name in "xy":  # a workbook keeps 16 digits
        assert data[name].tolist() == pytest.approx(table[name].tolist(), rel=1e-15, abs=0)


@pytest.mark.parametrize("seed", CASES)
def test_a_table_in_any_dialect_is_read_exactly(load, seed):
    rng = Random(seed)
    table = random_table(rng)
    text, is_clear = as_text(table, rng)
    Path("a.csv").write_bytes(text.encode())
    try:
        data = load("a.csv", ["x", "y"], ["label"])
    except ValueError:
        assert not is_clear
    else:
        assert_same(data if is_clear else data.assign(label=table["label"].tolist()), table)


@pytest.mark.parametrize("seed", CASES)
def test_a_row_that_lost_a_field_is_refused(load, seed):
    rng = Random(seed)
    rows = [["x", "y", "z"], *([str(k), "0.5", "a"] for k in range(rng.randint(4, 60)))]
    if rng.random() < 0.5:
        rows[1:] = [[f'"r{k}"', *row] for k, row in enumerate(rows[1:])]
    at = rng.randrange(1, len(rows))
    del rows[at][rng.randrange(1, len(rows[at])) :]
    Path("a.csv").write_text("\n".join(map(rng.choice(",;\t| ").join, rows)))
    with pytest.raises(ValueError, match=f"row {at + 1} has"):
        load("a.csv", ["x", "y"])


@pytest.mark.filterwarnings("error")  # a warning would be a second line
@pytest.mark.parametrize("seed", CASES)
def test_any_file_is_read_and_once_damaged_gives_a_table_or_one_line(load, run, seed):
    rng = Random(seed)
    table = random_table(rng)
    path = save(table, rng)
    if ".csv" not in path.name:
        assert_same(load(path, ["x", "y"], ["label"]), table)
    content = bytearray(path.read_bytes())
    for _ in range(rng.randint(1, 4)):
        at, damage = rng.randrange(len(content)), rng.choice([*DAMAGE, rng.randbytes(1)])
        content[at : at + rng.choice([len(damage), len(damage), 0, 9])] = damage
    path.write_bytes(content)
    status, out, err = run(path, "correct", "--axes", "x", "label", "--estimate", "y")
    assert (status, bool(out)) == (0, True) or (status, out, err.count("\n")) == (1, "", 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", None),
        (",,", None),
        (' , "", ', None),
        (",\xa0,\xa0", None),
        ("# checked, in May, 2020", None),
        ("z,x,y", None),
        ('"a\nb",1,2,3', "has 4 fields"),
        ('"a,1,2', "has a quotation mark"),
        ('a,1,"2', "has a quotation mark"),
        ("Note: a, b, 2020", "below the note"),
    ],
)
@pytest.mark.slow
def test_a_line_means_the_same_anywhere_in_a_long_file(load, line, cause):
    rows = [f'"a",{k},0.5' for k in range(90)]
    for at in range(30, 60):
        Path("a.csv").write_text("\n".join(["z,x,y", *rows[:at], line, *rows[at:]]), "utf-8")
        if cause:
            with pytest.raises(ValueError, match=f"row {at + 2} {cause}|{cause} in row {at + 2}"):
                load("a.csv", ["x", "y"])
        else:
            numbers = {k + 2 + (k >= at): k for k in range(90)}
            assert load("a.csv", ["x", "y"])["x"].to_dict() == numbers


def test_a_spare_space_is_no_field_anywhere_in_a_long_file(load):
    for at, line in product(range(60, 90), ["1  2", " 1 2", "1 2 "]):
        Path("a.csv").write_text("z x y\n" + "a 1 0.25\n" * at + line + "\na 1 2" * 50)
        with pytest.raises(ValueError, match=f"row {at + 2} has 2 fields"):
            load("a.csv", ["x", "y"])


@pytest.mark.parametrize("ending", ["\n\nSource: us", "\nSD,1,0.25\nCount,1,0.25"])
def test_a_total_is_seen_wherever_the_last_block_ends(load, ending):
    for count in range(60, 100):
        Path("a.csv").write_text("z,x,y\n" + "a,1,0.25\n" * count + "Total,9,0.25" + ending)
        with pytest.raises(ValueError, match=f"'Total' in row {count + 2}"):
            load("a.csv", ["x", "y"])


def test_a_total_is_a_label_wherever_another_row_has_it(load):
    rows = ["a,1,0.25"] * 100
    for at in range(0, 100, 7):
        lines = ["z,x,y", *rows[:at], "total,1,0.25", *rows[at:], "total,1,0.25"]
        Path("a.csv").write_text("\n".join(lines))
        assert len(load("a.csv", ["x", "y"])) == 102


def nearly_plain_text(rng):
    """Rows of numbers and labels, of which a few have an odd field or nothing else."""
    delimiter, has_row_names = rng.choice(",,;\t| "), rng.random() < 0.2
    makers = [
        lambda: str(rng.randrange(1000)),
        lambda: f"{rng.uniform(1, 9):.3f}",
        lambda: str(rng.gauss(0, 1)).replace(".", "," if delimiter == ";" else "."),
    ]
    makers = [*rng.choices(makers, k=2), *[lambda: rng.choice(["a", '"b"'])] * 2]
    rows = [[make() for make in makers] for _ in range(rng.randint(60, 120))]
    for _ in range(rng.randrange(3)):
        row = rng.choice(rng.choice([rows, rows[-6:]]))
        row[:] = rng.choices([row, [""] * 4, [rng.choice(ODD_FIELDS)] * 4], [6, 1, 1])[0]
        row[rng.randrange(4)] = rng.choice(ODD_FIELDS)
    rows = [[f'"{at}"'] * has_row_names + row for at, row in enumerate(rows)]
    return "\n".join(map(delimiter.join, [["x", "y", "label", "unused"], *rows]))


@pytest.mark.parametrize("seed", CASES)
@pytest.mark.slow
def test_the_quick_ways_of_reading_change_no_result_or_message(load, monkeypatch, seed):
    def outcome(**options):
        try:
            data = load("a.csv", ["x"], ["y", "label"], **options)
        except ValueError as error:
            return str(error)
        return data.to_csv(), list(map(str, data.dtypes))

    def refuse(*_):
        raise pa.ArrowInvalid

    rng = Random(seed)
    for _ in range(5):
        Path("a.csv").write_text(nearly_plain_text(rng), encoding="utf-8")
        options = {
            "decimal": rng.choice([None, None, "point", "comma"]),
            "missing": rng.choice([None, None, [], ["-99", "1.250"]]),
        }
        with monkeypatch.context() as slowly:
            slowly.setattr(delimited, "_read_plain", lambda *_: None)
            slowly.setattr(numerals, "_plain_numbers", refuse)
            expected = outcome(**options)
        assert outcome(**options) == expected
