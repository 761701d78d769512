"""The complete rows of a study with a two-valued exposure, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Flags, Floats, Integers
from monoband.bands.grid import show
from monoband.estimators.columns import check_roles, complete_rows, numbers
from monoband.estimators.distribution import Trend, exposure_levels
from monoband.estimators.formulas import column_terms, formula_columns, formula_terms
from monoband.isotonic.inputs import real_array

Covariates = str | Sequence[str]


@dataclass(frozen=True)
class Sample:
    """Rows are sorted by outcome, so that their order in the data does not affect the draws."""

    outcome: Floats
    exposed: Flags  # whether the exposure is at the second of its `levels`
    covariates: Floats
    propensity_covariates: Floats
    levels: pd.Index
    positions: Integers  # of these rows in the data
    labels: pd.Index  # of all rows of the data

    @property
    def arms(self) -> tuple[Flags, Flags]:
        return ~self.exposed, self.exposed

    def probabilities(self, given: Any, name: str, columns: tuple[int, ...] = ()) -> Floats:
        """A user's predictions for all rows of the data, cut down to these rows."""
        if isinstance(given, pd.Series | pd.DataFrame) and not given.index.equals(self.labels):
            raise ValueError(f"{name} and the data have different row labels")
        values, shape = real_array(given, name), (len(self.labels), *columns)
        if values.shape not in (shape, columns):
            raise ValueError(f"{name} must have shape {shape}, not {values.shape}")
        values = np.broadcast_to(values, shape)[self.positions]
        if len(faults := np.argwhere(~((values >= 0) & (values <= 1)))):
            row = self.labels[self.positions[faults[0, 0]]]
            raise ValueError(f"{name} is not a probability in row {row}")
        return values


def take_sample(
    data: pd.DataFrame,
    outcome: str,
    exposure: str,
    covariates: Covariates | None,
    for_propensity: Covariates | None,
    trend: Trend,
) -> Sample:
    covariates = [] if covariates is None else covariates
    models = [covariates] if for_propensity is None else [covariates, for_propensity]
    # A lone column name is no formula, whatever characters it has.
    models = [[each] if isinstance(each, str) and each in data else each for each in models]
    columns = [formula_columns(each) if isinstance(each, str) else list(each) for each in models]
    needed = [outcome, exposure, *dict.fromkeys(name for names in columns for name in names)]
    check_roles(needed)
    positions = np.flatnonzero(complete_rows(data, needed))
    rows = data if len(positions) == len(data) else data.iloc[positions]
    levels = exposure_levels(rows[exposure], trend)
    if len(levels) != 2:
        shown = ", ".join(repr(show(level)) for level in levels[:5]) + ", ..." * (len(levels) > 5)
        raise ValueError(f"the exposure {exposure!r} must take two values, but takes {shown}")
    terms = [
        formula_terms(model, rows[names]).matrix
        if isinstance(model, str)
        else column_terms(names, rows)
        for model, names in zip(models, columns, strict=True)
    ]
    y, exposed = numbers(rows[outcome]), np.asarray(rows[exposure].to_numpy() == levels[1], bool)
    order = np.lexsort((*terms[-1].T, *terms[0].T, exposed, y))
    return Sample(
        y[order],
        exposed[order],
        terms[0][order],
        terms[-1][order],
        levels,
        positions[order],
        data.index,
    )


def regression_basis(covariates: Floats) -> Floats:
    """Orthogonal columns of unit mean square that span the intercept and the covariates."""
    varying = covariates[:, np.ptp(covariates, axis=0) > 0]
    standard = (varying - varying.mean(axis=0)) / varying.std(axis=0)
    design = np.column_stack([np.ones(len(standard)), standard])
    directions, lengths, _ = np.linalg.svd(design, full_matrices=False)
    return directions[:, lengths > 1e-10 * lengths[0]] * np.sqrt(len(design))
