"""How a smooth column maps to the unit interval, and where its grid lies."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers
from monoband.errors import FitError
from monoband.grids.among import spread_among
from monoband.grids.grid import Axis
from monoband.smoothing.atom import APART, find_atoms
from monoband.smoothing.warp import Warp, choose_warp
from monoband.tables.factors import numbers

GRID_POINTS = 91
GRID_SPAN = (0.05, 0.95)
FEWEST_DISTINCT = 10


class Scale(NamedTuple):
    low: float  # with `high`, the ends of the unit interval
    high: float
    axis: Axis
    warp: Warp

    @property
    def grid(self) -> Floats:
        return self.axis.points.to_numpy()

    @property
    def atoms(self) -> tuple[float, ...]:
        """The ends of the column whose rows are levels of their own."""
        return self.axis.atoms

    @property
    def span(self) -> float:
        return float(np.ptp(self.warp.forward(np.array([self.low, self.high]))))

    @property
    def limits(self) -> tuple[float, float]:
        """The ends of the whole column, atoms included."""
        return min([self.low, *self.atoms]), max([self.high, *self.atoms])

    def to_unit(self, values: Floats) -> Floats:
        """Map values to the unit interval. One beyond the limits counts as at the nearer one."""
        values, start = values.clip(*self.limits), self.warp.forward(np.array([self.low]))
        u = ((self.warp.forward(values) - start) / self.span).clip(0, 1)
        for atom in self.atoms:
            u[values == atom] = -APART if self.is_below(atom) else APART
        return u

    def from_unit(self, u: Floats) -> Floats:
        start = self.warp.forward(np.array([self.low]))
        values = self.warp.backward(start + u.clip(0, 1) * self.span)
        return np.select([u == -APART, u == APART], self.limits, values)

    def is_below(self, atom: float) -> bool:
        return atom <= self.low

    def toward(self, atom: float, values: Floats) -> Floats:
        """Return how far each value lies across the gap to an atom, from 0 to 1."""
        edge = self.low if self.is_below(atom) else self.high
        if edge == atom:
            return 1.0 * (values.clip(*self.limits) == atom)
        return ((values - edge) / (atom - edge)).clip(0, 1)

    def across_gaps(self, values: Floats) -> Floats:
        """Return the values, with those in the gap beside an atom moved onto it."""
        for atom in self.atoms:
            values = np.where(self.toward(atom, values), atom, values)
        return values


def make_scale(
    column: pd.Series,
    support: tuple[float, float] | None,
    monotone: str | None,
    clusters: Integers | None,
) -> Scale:
    values = numbers(column)
    if len(values) < FEWEST_DISTINCT:
        raise ValueError(f"too few rows: only {len(values)} are complete")
    if support is not None and (values.min() < support[0] or values.max() > support[1]):
        raise ValueError(f"column {column.name!r} has values outside its support {support}")
    distinct = len(np.unique(values))
    atoms = find_atoms(values, clusters) if distinct >= FEWEST_DISTINCT else ()
    spread = values[~np.isin(values, atoms)]
    low, high = map(float, (spread.min(), spread.max()) if support is None else support)
    if support is None:
        first, last = np.quantile(spread, GRID_SPAN, method="nearest")
    else:  # nothing lies beyond an atom
        for atom in atoms:
            low, high = (atom, high) if atom < spread[0] else (low, atom)
        first, last = low + np.array(GRID_SPAN) * (high - low)
    if distinct < FEWEST_DISTINCT or first == last:
        raise FitError(
            f"column {column.name!r} has too few distinct values for a curve: {distinct}, where "
            f"{FEWEST_DISTINCT} are needed and none inside the range may fill nine rows in ten; "
            "put it in the parametric part"
        )
    count, warp = GRID_POINTS - len(atoms), Warp()
    if support is None:  # nothing is known of a curve in a gap, as between whole years
        central = spread[(first <= spread) & (spread <= last)]
        grid, warp = spread_among(central, count, to_the_ends=True), choose_warp(spread)
    else:  # which is meant on the column's own scale
        grid = np.linspace(first, last, count)
    increasing = None if monotone is None else monotone == "up"
    axis = Axis(str(column.name), pd.Index(np.union1d(grid, atoms)), increasing, atoms=atoms)
    return Scale(float(low), float(high), axis, warp)
