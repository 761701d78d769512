"""One replicate over again, with its fits kept for inspection."""

from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from monoband.simulation.fitting import Analysis, fit_case
from monoband.simulation.plan import Chunk


class Replay(NamedTuple):
    measures: pd.DataFrame  # as in the study's table of replicates
    fits: pd.DataFrame  # every grid point of every fit, with the truth
    figure: Figure


def replay(analysis: Analysis, chunk: Chunk, stored: pd.DataFrame) -> Replay:
    """`chunk` and `stored` hold the one replicate."""
    fitter, rows, frames, shown = analysis.fitter, [], [], {}
    for labels, data, settings in analysis.cases(stored):
        with analysis.on_one_thread():
            fits, measured = fit_case(fitter, data, chunk.stream(chunk.first, "band"), settings)
        rows += [labels | {"n": chunk.n, "replicate": chunk.first} | row for row in measured]
        for variant, fit in fits.items():
            truth = fitter.truth(fit, data, settings).ravel()
            frames.append(fit.to_frame().assign(truth=truth, **labels, variant=variant))
            shown[", ".join([*labels.values(), variant])] = fit
    if not shown:
        figure = Figure(figsize=(8, 1))
        figure.suptitle(str(rows[0]["status"]), wrap=True)
        return Replay(pd.DataFrame(rows), pd.DataFrame(columns=["variant"]), figure)
    panels = max(len(getattr(fit, "components", [fit])) for fit in shown.values())
    figure = Figure(figsize=(2 + 4 * panels, 3.6 * len(shown)), layout="constrained")
    parts = figure.subfigures(len(shown), squeeze=False).ravel()
    for part, (title, fit) in zip(parts, shown.items(), strict=True):
        part.suptitle(title)
        fit.plot(part.subplots(1, panels))
    return Replay(pd.DataFrame(rows), pd.concat(frames, ignore_index=True), figure)
