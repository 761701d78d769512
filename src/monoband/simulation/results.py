"""A study's stored results, as its figures and tables get them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from monoband.simulation.layout import leading_figures
from monoband.simulation.storage import File, read_replicates, read_table
from monoband.simulation.summaries import parameters_in
from monoband.simulation.words import Words, describe_run
from monoband.simulation.yamlfiles import load_yaml


class Results:
    """A study's stored results, each read when first asked for.

    Parameters
    ----------
    folder : path
        The study's folder, results/STUDY.
    example : path, optional
        The fits of one replayed replicate. The workflow passes it to an output with `example:
        true`.
    labels : dict, optional
        The study's words for its factors, methods, parameters and figures.
    figures : list of str
        The columns of the summary that it wants shown.
    """

    def __init__(
        self,
        folder: File,
        example: File | None = None,
        labels: Mapping[str, str] | None = None,
        figures: Sequence[str] = (),
    ) -> None:
        self.folder, self._example = Path(folder), example
        self._labels, self.figures = labels or {}, figures

    @cached_property
    def settings(self) -> dict[str, Any]:
        """What these results were made with. `cases` lists each scenario and method in full."""
        return load_yaml(self.folder / "settings.yaml")

    @property
    def description(self) -> str:
        """The seed, the size and the level of the run, in words for a caption."""
        return describe_run(self.settings)

    @cached_property
    def replicates(self) -> pd.DataFrame:
        """A row for each n, replicate, scenario, method and variant."""
        return read_replicates(self.folder / "replicates.csv", self._factors)

    @cached_property
    def summary(self) -> pd.DataFrame:
        """The figures over replicates, each with its Monte Carlo SE in `NAME_mcse`."""
        # The copy joins its many columns, or pandas would warn when one is added.
        return self._read("summary.csv").copy()

    @cached_property
    def curves(self) -> pd.DataFrame:
        """Bias, spread and coverage along the curve."""
        return self._read("curves.csv")

    @cached_property
    def differences(self) -> pd.DataFrame:
        """Each method less the reference, on the same data sets."""
        return self._read("differences.csv")

    @cached_property
    def warnings(self) -> pd.DataFrame:
        """How many replicates gave each warning."""
        return self._read("warnings.csv")

    @cached_property
    def failures(self) -> pd.DataFrame:
        """How many replicates failed from each cause."""
        return self._read("failures.csv")

    @cached_property
    def times(self) -> pd.DataFrame:
        """The seconds that one fit took."""
        return self._read("times.csv")

    @cached_property
    def leading(self) -> list[str]:
        """The columns of the summary that the standard tables and figures show."""
        return leading_figures(self.summary, self.figures)

    @cached_property
    def words(self) -> Words:
        """`words.column(name)` is the heading of a column, and `words.of(label)` a label."""
        return Words(self._labels, parameters_in(self.summary, "bias"))

    @cached_property
    def example(self) -> pd.DataFrame:
        """Every grid point of the first replicate at the middle n, with the truth."""
        if self._example is None:
            raise ValueError("an output that shows an example needs `example: true` in study.yaml")
        return read_table(self._example)

    @cached_property
    def _factors(self) -> dict[str, type]:
        """Return the type of each factor's levels. Results of format 1 have no settings file."""
        settings = self.settings if (self.folder / "settings.yaml").exists() else {}
        return {name: type(levels[0]) for name, levels in settings.get("factors", {}).items()}

    def _read(self, name: str) -> pd.DataFrame:
        text = [factor for factor, kind in self._factors.items() if kind is str]
        return read_table(self.folder / name, text)
