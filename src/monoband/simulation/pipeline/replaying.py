"""A few replicates over again: kept for inspection, or held to a reference."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import pandas as pd

from monoband.simulation.pipeline import watch
from monoband.simulation.pipeline.cases import Batch, copier
from monoband.simulation.pipeline.datasets import Stacked, flattened
from monoband.simulation.pipeline.fitting import NO_ESTIMATE, each_fitted, tabulate
from monoband.simulation.pipeline.generating import generate_chunk, stream
from monoband.simulation.storage import write_table


def replay(folder: Path, batches: list[Batch], has_plot: bool) -> None:
    """Write the data, every grid point of every fit with the truth, the measures and a plot.

    The data come first, so that they are there to look at if a fit fails.
    """
    drawn, data, chunk = {}, [], batches[0].chunk
    for batch in watch.batches(batches):
        if (scenario := _scenario(batch)) not in drawn:
            drawn[scenario] = Stacked(generate_chunk(batch.case, chunk))
            data.append(_with_labels(flattened(drawn[scenario].take(slice(None))), dict(scenario)))
            data[-1].insert(0, "replicate", chunk.first)
    write_table(pd.concat(data), folder / "data.csv")

    rows, frames = [], []
    shown: dict[str, list[Any]] = {}
    for batch in watch.batches(batches):
        (fitted,), labels = each_fitted(batch, drawn[_scenario(batch)]), batch.case.labels
        (measures, *_), _ = tabulate(batch, [fitted])
        rows += [labels | row for row in measures.to_pylist()]
        for variant, scored in fitted.variants.items():
            for curve in scored.curves:
                shown.setdefault(", ".join([*map(str, labels.values()), variant]), []).append(curve)
                frames.append(_with_labels(curve.to_frame(), labels | {"variant": variant}))
    write_table(pd.concat(frames or [pd.DataFrame(columns=["variant"])]), folder / "fits.csv")
    write_table(pd.DataFrame(rows), folder / "measures.csv")
    if has_plot:
        # Only this use waits for the plotting code to load.
        from monoband.simulation.pipeline.presenting import save_figure
        from monoband.simulation.pipeline.replay_figure import replicate_figure

        title = f"{chunk.study}, n = {chunk.n}, replicate {chunk.first}"
        save_figure(lambda: replicate_figure(title, shown), folder / "plot")


def _scenario(batch: Batch) -> tuple[tuple[str, Any], ...]:
    return tuple(batch.case.without_method().labels.items())


def _with_labels(frame: pd.DataFrame, labels: dict[str, Any]) -> pd.DataFrame:
    """Return the frame with these labels. One named as a column already is gets "_level" too."""
    return frame.assign(**{name + "_level" * (name in frame): labels[name] for name in labels})


def check(folder: Path, batches: list[Batch], source: str) -> None:
    """Give each fit to the function `source`, which raises an error or returns what it found."""
    compare, rows = resolve_name(source), []
    for batch in watch.batches(batches):
        case, chunk = batch.case, batch.chunk
        stored = Stacked(generate_chunk(case, chunk))
        places = stored.rows(chunk.replicates)
        for fitted, own in zip(each_fitted(batch, stored), places, strict=True):
            replicate, status = fitted.replicate, fitted.status
            row = case.labels | {"n": chunk.n, "replicate": replicate, "status": status}
            if status == "ok":
                rng, settings = stream(chunk, replicate, "band"), copier(case.settings)()
                try:
                    row |= compare(fitted.returned, stored.take(own), rng, settings) or {}
                except NO_ESTIMATE as error:
                    row["status"] = f"the reference has no estimate: {error}"
            rows.append(row)
    write_table(pd.DataFrame(rows), folder / "check.csv")
