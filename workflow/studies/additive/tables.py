"""The tables of the additive study."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from monoband.simulation.results import Results
from monoband.simulation.summaries import case_columns
from monoband.simulation.tables import Table, with_error


class Column(NamedTuple):
    measure: str
    heading: str
    digits: int
    factor: float = 1


COLUMNS = {
    "parameters": [
        Column("bias", "Bias", 4),
        Column("sd", "SD", 4),
        Column("se_sandwich", "Sandwich SE", 4),
        Column("coverage_sandwich", "Coverage", 1),
        Column("se_classical", "Classical SE", 4),
        Column("coverage_classical", "Classical coverage", 1),
    ],
    "curves": [
        Column("mise_stage1", "Stage one", 2, 1000),
        Column("mise_stage2", "Stage two", 2, 1000),
        Column("mise_corrected", "Corrected", 2, 1000),
        Column("mise_oracle", "Oracle", 2, 1000),
        Column("mise_ratio", "Stage two / oracle", 2),
    ],
    "bands": [
        Column("coverage_initial", "Coverage", 1),
        Column("coverage_corrected", "Corrected coverage", 1),
        Column("mean_width_initial", "Mean width", 3),
        Column("width_initial", "Maximal width", 3),
        Column("width_corrected", "Corrected maximal width", 3),
    ],
}
CAPTIONS = {
    "parameters": "Estimates of the parameters, and the coverage (%) of their intervals.",
    "curves": "Mean squared error of each curve over its grid, times 1000 in the laid-out table.",
    "bands": "Coverage (%) and width of each band. Correction keeps the mean width.",
}
NOTE = (
    "Only u2 and u3 are monotone. The design is ours. Monte Carlo standard errors are in brackets."
)


def parameters(results: Results) -> Table:
    return _table("parameters", results)


def curves(results: Results) -> Table:
    return _table("curves", results)


def bands(results: Results) -> Table:
    return _table("bands", results)


def _table(name: str, results: Results) -> Table:
    summary = results.summary
    cases = case_columns(summary)
    targets: Sequence[str] = ("beta1", "beta2") if name == "parameters" else ("u1", "u2", "u3")
    # The estimates are the same under every band.
    cells = summary if name == "bands" else summary.drop_duplicates([*cases, "n"])
    tidy, laid_out = [], []
    for target in targets:
        for _, cell in cells.sort_values([*cases, "variant", "n"]).iterrows():
            keys = (
                dict(cell[cases])
                | {"target": target}
                | ({"band": cell["variant"]} if name == "bands" else {})
                | {"n": cell["n"]}
            )
            tidy.append(keys | {"replicates": cell["replicates"], "failures": cell["failures"]})
            laid_out.append(dict(keys))
            for measure, heading, digits, factor in COLUMNS[name]:
                value, error = cell[f"{target}_{measure}"], cell[f"{target}_{measure}_mcse"]
                tidy[-1] |= {measure: value, f"{measure}_mcse": error}
                laid_out[-1][heading] = with_error(factor * value, factor * error, digits)
            laid_out[-1]["Failed"] = cell["failures"]
    return Table(
        pd.DataFrame(tidy),
        pd.DataFrame(laid_out),
        f"{CAPTIONS[name]} {NOTE} {results.description}",
        groups=len(keys) - 1,
    )
