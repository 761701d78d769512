"""Tables in the forms that R's write.table, write.csv and write.csv2 give them."""

from itertools import product
from pathlib import Path

import pytest

DOSE, RISK = [10, 20, 40], [0.1, 0.3, 0.2]


def write_table(notes, sep, quote, row_names, qmethod="escape", dec="."):
    """As R writes it. `row_names` is True, False, or "headed" for col.names = NA."""

    def text(value):
        escaped = value.replace('"', '\\"' if qmethod == "escape" else '""')
        return f'"{escaped}"' if quote else value

    lines = [[text("")] * (row_names == "headed") + [text("dose"), text("risk"), text("notes")]]
    for number, (dose, risk, note) in enumerate(zip(DOSE, RISK, notes, strict=True), start=1):
        last = "" if note is None else text(note)  # na = ""
        lines.append(
            [text(str(number))] * bool(row_names) + [str(dose), str(risk).replace(".", dec), last]
        )
    Path("in.txt").write_text("".join(sep.join(line) + "\n" for line in lines))


@pytest.mark.parametrize("sep", "\t ,;")
@pytest.mark.parametrize(
    "notes",
    [["", "", ""], ['say "a", b', '5"', '"; "\t"'], ['a"\nb', "C:\\dir\\", "x"]],
    ids=["empty", "quotes", "backslash"],
)
def test_quoted_tables_give_their_true_columns(load, sep, notes):
    for row_names, qmethod in product([True, False, "headed"], ["escape", "double"]):
        if qmethod == "escape" and "\n" in notes[0]:
            notes = ['a"b\nc', *notes[1:]]
        write_table(notes, sep, True, row_names, qmethod, dec="," if sep == ";" else ".")
        data = load("in.txt", ["dose", "risk"], ["notes"])
        assert (data["dose"].tolist(), data["risk"].tolist()) == (DOSE, RISK)
        assert data["notes"].dropna().tolist() == [note for note in notes if note]


@pytest.mark.parametrize("sep", "\t ,;")
@pytest.mark.parametrize("quote", [True, False])
def test_row_names_with_an_empty_last_column_are_ambiguous(load, sep, quote):
    write_table([None] * 3, sep, quote, True)
    with pytest.raises(ValueError, match=r"row 2 .* either it starts with a row name"):
        load("in.txt", ["dose", "risk"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("dose notes risk\n1 10  0.1\n2 20  0.3\n", "row name"),
        ("dose risk n arm\n10 0.1 5 Arm A\n20 0.3 6 Arm B\n", "row name"),
        (" dose risk notes\n1 10 0.1 \n2 20 0.3 \n", "row name"),
        ("dose\trisk\tnotes\n1\t10\t0.1\t\n2\t20\t0.3\t\n3\t40\t0.2", "row name"),
        ("dose\trisk\n1\t10\t0.1\n2\t20\t0.3\n3\t40", "row 4 has 2 fields"),
    ],
)
def test_an_empty_or_lost_field_never_shifts_the_columns(load, content, cause):
    Path("in.txt").write_text(content)
    with pytest.raises(ValueError, match=cause):
        load("in.txt", ["dose", "risk"])
