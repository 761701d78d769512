"""The complete rows of a study with a two-valued exposure, in an order of their own."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Flags, Floats, Integers, align, real_array
from monoband.errors import FitError
from monoband.estimators.distribution import Levels
from monoband.formulas.design import Columns, Design, Matrix
from monoband.tables.factors import listing
from monoband.tables.rows import Rows


@dataclass(frozen=True)
class Covariates:
    """What one of the two models adjusts for."""

    matrix: Matrix
    rows: Rows
    listed: list[str]  # the columns, if they were given as a list
    order: Integers

    def columns(self) -> pd.DataFrame:
        """The listed columns as they were in the data."""
        return self.rows.table[self.listed].iloc[self.order]

    def basis(self) -> Floats:
        """Orthogonal columns of unit mean square that span the intercept and the covariates."""
        values = self.matrix.values
        spans = np.ptp(values, axis=0)
        design = np.ones((len(values), 1 + np.count_nonzero(spans)))
        standard = design[:, 1:]
        standard[:] = values[:, spans > 0]
        standard -= standard.mean(axis=0)
        standard /= spans[spans > 0]  # first, so that the squares below cannot overflow
        standard /= standard.std(axis=0)
        directions, lengths, _ = np.linalg.svd(design, full_matrices=False)
        return directions[:, lengths > 1e-10 * lengths[0]] * np.sqrt(len(design))


@dataclass(frozen=True)
class Sample:
    """Rows are sorted by outcome, so that their order in the data does not affect the draws."""

    outcome: Floats
    exposed: Flags  # whether the exposure is at the second of its `levels`
    for_outcome: Covariates
    for_propensity: Covariates
    levels: pd.Index
    positions: Integers  # of these rows in the data
    labels: pd.Index  # of all rows of the data

    @property
    def arms(self) -> tuple[Flags, Flags]:
        return ~self.exposed, self.exposed

    def probabilities(self, given: Any, name: str, columns: tuple[int, ...] = ()) -> Floats:
        """A user's predictions for all rows of the data, cut down to these rows."""
        values = real_array(align(given, [self.labels], f"{name} and the data"), name)
        shape = (len(self.labels), *columns)
        if values.shape not in (shape, columns):
            raise ValueError(f"{name} must have shape {shape}, not {values.shape}")
        values = np.broadcast_to(values, shape)[self.positions]
        if len(faults := np.argwhere(~((values >= 0) & (values <= 1)))):
            row = self.labels[self.positions[faults[0, 0]]]
            raise ValueError(f"{name} is not a probability in row {row}")
        return values


def two_levels(rows: Rows, exposure: str) -> Levels:
    levels = Levels.of(rows.table[exposure])
    if len(levels.labels) != 2:
        raise (FitError if len(levels.labels) == 1 else ValueError)(
            f"the exposure {exposure!r} must take two values, but takes {listing(levels.labels)}"
        )
    return levels


def make_sample(rows: Rows, y: Floats, levels: Levels, designs: list[Design]) -> Sample:
    """`designs` holds the outcome model's covariates and, if they differ, the propensity's."""
    exposed = levels.labels.get_indexer(rows.table[levels.name]) == 1
    matrices = [design.matrix(rows) for design in designs]
    order = np.argsort(y)
    if not np.diff(y[order]).all():  # only ties need the slower sort
        order = np.lexsort((*matrices[-1].values.T, *matrices[0].values.T, exposed, y))
    covariates = [
        Covariates(
            Matrix(matrix.names, matrix.values[order]),
            rows,
            design.columns if isinstance(design, Columns) else [],
            order,
        )
        for design, matrix in zip(designs, matrices, strict=True)
    ]
    return Sample(
        y[order],
        exposed[order],
        covariates[0],
        covariates[-1],
        levels.labels,
        rows.positions[order],
        rows.labels,
    )
