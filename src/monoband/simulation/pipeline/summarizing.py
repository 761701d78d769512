"""From a study's replicates to its summary tables."""

import math
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd

from monoband.simulation.differences import paired_differences
from monoband.simulation.pipeline.precision import wanted_errors
from monoband.simulation.results import Results
from monoband.simulation.storage import write_table
from monoband.simulation.summaries import case_columns, parameters_in


def summarize(
    folder: Path,
    module: str,
    reference: str | None,
    null_values: dict[str, float],
    wanted_mcse: dict[str, float],
) -> None:
    """Write the differences, the counts, and the summary that `module` makes."""
    replicates = Results(folder).replicates
    for absent in null_values.keys() - set(parameters_in(replicates, "error")):
        raise ValueError(f"null_values names {absent!r}, which is no parameter")
    write_table(paired_differences(replicates, reference), folder / "differences.csv")
    warned = replicates[replicates["warning"].notna()]
    warned = warned.assign(warning=warned["warning"].str.split("\n")).explode("warning")
    write_table(_counted(warned, "warning"), folder / "warnings.csv")
    failed = replicates[replicates["status"] != "ok"]
    write_table(_counted(failed, "status"), folder / "failures.csv")
    # This comes last, since a study's own function may change what it is given.
    replicates.attrs = {"reference": reference, "null_values": null_values}
    summary = import_module(module).summarize(replicates)
    write_table(with_replicates_needed(summary, wanted_mcse), folder / "summary.csv")


def _counted(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """Count the replicates with each text, once whatever their variants."""
    keys = [*case_columns(rows), "n", column]
    once = rows.drop_duplicates([*keys, "replicate"])
    return once.groupby(keys, sort=False).size().rename("replicates").reset_index()


def with_replicates_needed(summary: pd.DataFrame, wanted_mcse: dict[str, float]) -> pd.DataFrame:
    """Add how many replicates each wanted SE would take, as an SE falls with their square root."""
    needed, run = {}, summary["replicates"] + summary["failures"]
    for name, wanted in wanted_errors(summary.columns, wanted_mcse).items():
        replicates = run * (summary[f"{name}_mcse"] / wanted) ** 2
        needed[f"{name}_replicates_needed"] = np.ceil(replicates.replace(math.inf, np.nan))
    return pd.concat([summary, pd.DataFrame(needed, summary.index)], axis=1)
