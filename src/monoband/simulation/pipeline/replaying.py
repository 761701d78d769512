"""One replicate over again, with its fits kept for inspection."""

import pandas as pd

from monoband.simulation.pipeline.cases import Case, Chunk
from monoband.simulation.pipeline.fitting import each_fitted
from monoband.simulation.pipeline.generating import generate_chunk
from monoband.simulation.pipeline.presenting import save_figure
from monoband.simulation.pipeline.replay_figure import replicate_figure
from monoband.simulation.storage import write_table


def replay(outputs: list[str], cases: list[Case], chunk: Chunk) -> None:
    """Writes the data, every grid point of every fit with the truth, the measures and a plot."""
    data, rows, frames, shown = {}, [], [], {}
    for case in cases:
        stored = generate_chunk(case, chunk)
        data[case.scenario] = stored.assign(scenario=case.scenario) if case.scenario else stored
        (fitted,) = each_fitted(case, chunk, stored)
        rows += [case.labels | row for row in fitted.rows]
        for variant, scored in fitted.variants.items():
            shown[", ".join([*case.labels.values(), variant])] = scored.curves
            for name, fit, truth, _ in scored.curves:
                frame = fit.to_frame().assign(truth=truth.ravel(), **case.labels, variant=variant)
                if name:
                    frame = frame.rename(columns={name: "x"}).assign(component=name)
                frames.append(frame)
    write_table(pd.concat(data.values()), outputs[0])
    write_table(pd.concat(frames or [pd.DataFrame(columns=["variant"])]), outputs[1])
    write_table(pd.DataFrame(rows), outputs[2])
    title = f"{chunk.study}, n = {chunk.n}, replicate {chunk.first}"
    curves = {name: each for name, each in shown.items() if each}
    if figures := outputs[3:]:
        save_figure(lambda: replicate_figure(title, curves), figures)
