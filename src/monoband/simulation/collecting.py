"""Joining a study's chunks, and holding every replicate to Theorem 1."""

from collections.abc import Iterable

import pandas as pd

from monoband.simulation.summaries import cell_columns

GUARANTEES = {
    "disorder": "(premise) the result is monotone",
    "excess_error": "(i) the maximal error does not grow",
    "excess_miss": "(iv) a band that covers still covers",
    "excess_width": "(v) the maximal width does not grow",
    "mean_width_change": "(v) the mean width does not change",
}


def collect(chunks: Iterable[pd.DataFrame]) -> pd.DataFrame:
    replicates = pd.concat(chunks, ignore_index=True)
    if not (replicates["status"] == "ok").any():
        raise ValueError(f"every replicate failed, the first with {replicates['status'].iloc[0]}")
    return replicates.sort_values(["n", "replicate"], kind="stable", ignore_index=True)


def check_theorem_1(replicates: pd.DataFrame, tolerance: float) -> pd.DataFrame:
    """The largest breach of each guarantee; an error if one is more than rounding."""
    rows = []
    for column, guarantee in GUARANTEES.items():
        breaches = replicates.get(column, pd.Series(dtype=float)).dropna()
        if breaches.max() > tolerance:
            where = replicates.loc[breaches.idxmax(), [*cell_columns(replicates), "replicate"]]
            raise ArithmeticError(
                f"Theorem 1 {guarantee}: off by {breaches.max():.3g} at {where.to_dict()}"
            )
        rows.append(
            {
                "guarantee": guarantee,
                "checked": len(breaches),
                "largest_breach": breaches.max(),
                "tolerance": tolerance,
            }
        )
    return pd.DataFrame(rows)
