"""Fitting every replicate of a chunk, in parallel."""

import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from monoband.arrays import Floats
from monoband.simulation.plan import Chunk, Row, Settings, variations

REPLICATES_PER_TASK = 10


class Fitter(Protocol):
    """What a study's `fit` module provides. Its settings are the design's and the fit's in one."""

    def variants(self, settings: Settings) -> Sequence[str]: ...

    def estimate(
        self, data: pd.DataFrame, rng: np.random.Generator, settings: Settings
    ) -> Mapping[str, Any]: ...

    def truth(self, fit: Any, data: pd.DataFrame, settings: Settings) -> Floats: ...

    def measure(self, fit: Any, data: pd.DataFrame, settings: Settings) -> Row: ...


@dataclass(frozen=True)
class Analysis:
    """A study's settings, and its `fit` module by name, so that only workers pay to import it."""

    module: str
    design: Settings
    scenarios: Sequence[Settings]
    fit: Settings
    methods: Sequence[Settings]

    @property
    def fitter(self) -> Fitter:
        return cast(Fitter, import_module(self.module))

    def on_one_thread(self) -> AbstractContextManager[object]:
        """Keeps workers out of each other's way, and their sums in one order."""
        return _thread_pools(self.module).limit(limits=1)

    def cases(self, stored: pd.DataFrame) -> Iterator[tuple[Row, pd.DataFrame, Settings]]:
        """The labels, data and settings of each method in each scenario of one replicate."""
        for scenario, design in variations(self.design, self.scenarios):
            data = stored.drop(columns="replicate")
            if scenario is not None:
                data = data[data.pop("scenario") == scenario].dropna(axis="columns", how="all")
            for method, fit in variations(self.fit, self.methods):
                if scenario in fit.get("only", [scenario]):
                    labels = {"scenario": scenario, "method": method}
                    labels = {key: name for key, name in labels.items() if name is not None}
                    yield labels, data.reset_index(drop=True), design | fit


@cache
def _thread_pools(module: str) -> ThreadpoolController:
    """Those of the libraries that a module loads. Finding them takes as long as a replicate."""
    import_module(module)
    return ThreadpoolController()


def fit_chunk(analysis: Analysis, chunk: Chunk, stored: pd.DataFrame, workers: int) -> pd.DataFrame:
    """One row of measures per replicate, scenario, method and variant."""
    if stored["replicate"].unique().tolist() != list(chunk.replicates):
        raise ValueError(f"the stored data do not hold replicates {chunk.first} to {chunk.last}")
    tasks = stored.groupby((stored["replicate"] - chunk.first) // REPLICATES_PER_TASK)
    results = Parallel(workers, return_as="generator", max_nbytes=None)(
        delayed(_fit_replicates)(analysis, chunk, data) for _, data in tasks
    )
    rows: list[Row] = []
    label = f"{chunk.study}, n = {chunk.n}, replicates {chunk.first}-{chunk.last}"
    with tqdm(
        total=len(chunk.replicates), desc=label, delay=5, mininterval=5, file=sys.stdout
    ) as bar:
        for finished in results:
            rows += finished
            bar.update(finished[-1]["replicate"] - chunk.first + 1 - bar.n)
    return pd.DataFrame(rows)


def _fit_replicates(analysis: Analysis, chunk: Chunk, stored: pd.DataFrame) -> list[Row]:
    fitter, rows = analysis.fitter, []
    # Over thousands of replicates, a study's own warnings would drown the console.
    with analysis.on_one_thread(), warnings.catch_warnings(action="ignore", category=UserWarning):
        for replicate, own in stored.groupby("replicate"):
            for labels, data, settings in analysis.cases(own):
                measured = fit_case(fitter, data, chunk.stream(replicate, "band"), settings)[1]
                rows += [labels | {"n": chunk.n, "replicate": replicate} | row for row in measured]
    return rows


def fit_case(
    fitter: Fitter, data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> tuple[Mapping[str, Any], list[Row]]:
    """The fits and their measures, by variant.

    A numerical failure of the fit is recorded with its cause. Any other error stops the run.
    """
    try:
        fits = fitter.estimate(data, rng, settings)
    except (ValueError, ArithmeticError) as error:
        cause = f"{type(error).__name__}: {error}"
        return {}, [{"variant": variant, "status": cause} for variant in fitter.variants(settings)]
    return fits, [
        {"variant": variant, "status": "ok"} | fitter.measure(fit, data, settings)
        for variant, fit in fits.items()
    ]
