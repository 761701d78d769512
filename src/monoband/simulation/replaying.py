"""One replicate over again, with its fits kept for inspection."""

from typing import Any, NamedTuple

import pandas as pd

from monoband.arrays import Floats
from monoband.simulation.fitting import Analysis, fit_case
from monoband.simulation.plan import Chunk


class Replay(NamedTuple):
    measures: pd.DataFrame  # as in the study's table of replicates
    fits: pd.DataFrame  # every grid point of every fit, with the truth
    results: dict[str, tuple[Any, Floats]]  # each fit and its truth, by title


def replay(analysis: Analysis, chunk: Chunk, stored: pd.DataFrame) -> Replay:
    """`chunk` and `stored` hold the one replicate."""
    fitter, rows, frames, shown = analysis.fitter, [], [], {}
    for labels, data, settings in analysis.cases(stored):
        with analysis.on_one_thread():
            fits, measured = fit_case(fitter, data, chunk.stream(chunk.first, "band"), settings)
        rows += [labels | {"n": chunk.n, "replicate": chunk.first} | row for row in measured]
        for variant, fit in fits.items():
            truth = fitter.truth(fit, data, settings)
            frames.append(fit.to_frame().assign(truth=truth.ravel(), **labels, variant=variant))
            shown[", ".join([*labels.values(), variant])] = fit, truth
    table = pd.concat(frames, ignore_index=True) if frames else pd.DataFrame(columns=["variant"])
    return Replay(pd.DataFrame(rows), table, shown)
