"""Tables 1 and 2: our coverage beside the paper's."""

import pandas as pd

from monoband.reporting import paper
from monoband.reporting.typesetting import Table, with_error

SUBJECTS = {1: "counterfactual", 2: "conditional"}
STAGES = {"initial": "initial", "monotone": "corrected"}


def coverage_table(number: int, summary: pd.DataFrame) -> Table:
    tidy = pd.DataFrame([
        {
            "variant": cell["variant"],
            "n": cell["n"],
            "band": band,
            "coverage": cell[f"coverage_{stage}"],
            "mcse": cell[f"coverage_{stage}_mcse"],
            "replicates": cell["replicates"],
            "paper": paper.coverage(number, cell["variant"], band, cell["n"]),
            "failures": cell["failures"],
        }
        for _, cell in summary.sort_values(["variant", "n"]).iterrows()
        for band, stage in STAGES.items()
    ])  # fmt: skip
    caption = (
        f"Coverage (%) of simultaneous bands for the true {SUBJECTS[number]} distribution "
        f"function, with Monte Carlo standard errors, beside Table {number} of the paper. "
        "Coverage is over the replicates that did not fail."
    )
    return Table(tidy, _lay_out(tidy), caption)


def _lay_out(tidy: pd.DataFrame) -> pd.DataFrame:
    lines = []
    for (variant, band), cells in tidy.groupby(["variant", "band"], sort=False):
        title = (
            f"{variant}, {band} band"
            if tidy["variant"].nunique() > 1
            else f"{band.capitalize()} band"
        )
        lines.append([title, "ours", *map(with_error, cells["coverage"], cells["mcse"])])
        lines.append(["", "paper", *cells["paper"].map("{:.1f}".format, na_action="ignore")])
    sizes = tidy.groupby("n")[["failures", "replicates"]].first()
    lines.append(
        ["Failed replicates", "", *(f"{bad} of {bad + good}" for bad, good in sizes.to_numpy())]
    )
    return pd.DataFrame(lines, columns=["", "n", *map(str, sizes.index)])
