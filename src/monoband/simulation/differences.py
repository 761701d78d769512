"""Each method less a reference, on the same data sets."""

from collections.abc import Iterator

import pandas as pd

from monoband.simulation.kit import Row
from monoband.simulation.standard import is_coverage, measures, parameters
from monoband.simulation.summaries import cell_columns, mean, percent

COLUMNS = ["reference", "measure", "difference", "mcse", "pairs"]


def paired_differences(replicates: pd.DataFrame, reference: str | None = None) -> pd.DataFrame:
    """The mean difference in each measure, over the replicates in which neither failed.

    The reference is by default the first method of each scenario. Where a scenario has only one
    method, its variants are compared instead. Bands at different levels are not compared.
    """
    fitted = replicates[replicates["status"] == "ok"]
    if reference and not (replicates.filter(["method", "variant"]) == reference).any(axis=None):
        raise ValueError(f"the reference {reference!r} is neither a method nor a variant")
    squares = {f"{name}_squared_error": fitted[f"{name}_error"] ** 2 for name in parameters(fitted)}
    fitted = fitted.assign(**squares)
    scenarios = fitted.groupby("scenario", sort=False) if "scenario" in fitted else [("", fitted)]
    rows = [row for _, scenario in scenarios for row in _within(scenario, reference)]
    return pd.DataFrame(rows, columns=[*cell_columns(replicates), *COLUMNS])


def _within(scenario: pd.DataFrame, wanted: str | None) -> Iterator[Row]:
    rival = "method" if "method" in scenario and scenario["method"].nunique() > 1 else "variant"
    names = scenario[rival].unique().tolist()
    reference = wanted if wanted in names else names[0]
    base, keys = scenario[scenario[rival] == reference], cell_columns(scenario)
    for labels, cell in scenario[scenario[rival] != reference].groupby(keys, sort=False):
        row = dict(zip(keys, labels, strict=True))
        same = base[(base["n"] == row["n"]) & (base["level"] == cell["level"].iloc[0])]
        if same["variant"].nunique() > 1:
            same = same[same["variant"] == row["variant"]]
        own, other = (each.set_index("replicate")[measures(scenario)] for each in (cell, same))
        for name, gaps in (own - other).dropna(axis=1, how="all").items():
            value, error = percent(gaps) if is_coverage(name) else mean(gaps)
            measure = name.replace("covered", "coverage") if is_coverage(name) else name
            yield row | dict(
                zip(COLUMNS, (reference, measure, value, error, gaps.count()), strict=True)
            )
