"""Drawing a chunk of data sets."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from monoband.simulation.plan import Chunk, Settings, variations

Generate = Callable[[int, np.random.Generator, Settings], pd.DataFrame]


def generate_chunk(
    generate: Generate, chunk: Chunk, design: Settings, scenarios: Sequence[Settings]
) -> pd.DataFrame:
    """The data sets stacked, with their `replicate` and, if there are any, their `scenario`.

    The scenarios of a replicate start from the same random numbers, to sharpen comparisons.
    """
    tables = []
    for scenario, settings in variations(design, scenarios):
        drawn = [
            generate(chunk.n, chunk.stream(number, "data"), settings) for number in chunk.replicates
        ]
        table = pd.concat(drawn, ignore_index=True)
        table.insert(0, "replicate", np.repeat(chunk.replicates, [len(data) for data in drawn]))
        if scenario is not None:
            table.insert(0, "scenario", scenario)
        tables.append(table)
    stacked = pd.concat(tables, ignore_index=True)
    return stacked.astype({"scenario": "category"}) if scenarios else stacked
