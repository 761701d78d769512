import numpy as np
import pandas as pd
import polars as pl
import pytest

import monoband as mb
from monoband.cli.main import main

DOSES = pd.DataFrame({"arm": ["a", "b", "c", "Total"], "dose": [1, 2, 3, 6], "y": [1, 3, 5, 3]})


@pytest.mark.parametrize(
    "table",
    [DOSES, DOSES[::-1], DOSES.set_index("arm"), DOSES.astype({"arm": "category"})],
    ids=["last", "first", "index", "category"],
)
def test_a_total_is_refused_though_its_label_is_not_in_use(table):
    with pytest.raises(ValueError, match=r"'Total' in row \w+, which seems to sum up"):
        mb.correct("y", data=table, grid="dose")


@pytest.mark.parametrize("label", ["Total", "Total patients"])
@pytest.mark.parametrize("form", [pd.DataFrame, pl.from_pandas])
def test_an_estimator_refuses_a_total_but_not_a_label_that_other_rows_have(form, label):
    data = pd.DataFrame({"id": [f"p{k}" for k in range(60)], "y": np.arange(60.0)})
    data.loc[60] = [label, data["y"].sum()]
    with pytest.raises(ValueError, match=f"'{label}' in row 60"):
        mb.counterfactual_cdf(form(data), "y", None, [], band=None)
    data["id"] = [label, "partial"] * 30 + [label]
    assert "Rows used: 61" in str(mb.counterfactual_cdf(form(data), "y", None, []).summary())


def test_a_margin_on_an_ordered_axis_needs_to_be_listed():
    labels = ["mild", "severe", "All"]
    wide = pd.DataFrame([[1, 5, 3], [2, 6, 4]], columns=labels)
    with pytest.raises(ValueError, match="include 'All', which looks like a margin"):
        mb.correct(wide)
    assert mb.correct(wide, increasing=[True, None]).summary().moved == 0
    assert mb.correct(wide, order={"x2": labels}).summary().moved == 4
    assert mb.correct("y", data=DOSES, grid="arm", order={"arm": DOSES["arm"]}).summary().moved == 2


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_the_command_refuses_a_total_in_the_first_row(tmp_path, capsys, name):
    table = pd.concat([DOSES[::-1], *[DOSES[:3]] * 3])
    (table.to_csv if name == "a.csv" else table.to_excel)(tmp_path / name, index=False)
    assert main(["correct", str(tmp_path / name), "--axes", "dose", "--estimate", "y"]) == 1
    assert "'Total' in row 2" in capsys.readouterr().err
