"""The cubic B-splines of several curves, stored by the four of each that are not zero in a row."""

from typing import NamedTuple

import numpy as np
from scipy.interpolate import BSpline
from scipy.sparse import csr_array

from monoband.arrays import Floats, Integers
from monoband.compiling import compiled
from monoband.smoothing.atom import APART, places_apart

DEGREE = 3
ORDER = DEGREE + 1


class Basis(NamedTuple):
    """The sparse matrix B of rows × functions, with one curve's functions after another's."""

    first: Integers  # rows × curves: the first function that is not zero
    heights: Floats  # rows × curves × ORDER: of that function and the next ones
    functions: int

    @classmethod
    def at(cls, u: Floats, knots: list[Floats]) -> "Basis":
        """Evaluate the splines at `u`, curves × rows. Each atom's indicator comes before them."""
        first, heights = np.empty(u.T.shape, np.uint32), np.empty((*u.T.shape, ORDER))
        functions = 0
        for curve, own in enumerate(knots):
            places = places_apart(u[curve])
            _evaluate(u[curve].clip(0, 1), own, curve, functions + len(places), first, heights)
            for function, place in enumerate(places, functions):
                rows = u[curve] == place
                first[rows, curve], heights[rows, curve] = function, np.eye(ORDER)[0]
            functions += len(places) + len(own) - ORDER
        return cls(first, heights, functions)

    def times(self, coefficients: Floats) -> Floats:
        """Return B @ coefficients."""
        product = _times(self.first, self.heights, _as_columns(coefficients))
        return product if coefficients.ndim == 2 else product[:, 0]

    def transposed_times(self, values: Floats) -> Floats:
        """Return Bᵀ @ values."""
        product = _transposed_times(self.first, self.heights, self.functions, _as_columns(values))
        return product if values.ndim == 2 else product[:, 0]

    def scaled(self, factors: Floats) -> "Basis":
        """Return B with each row multiplied by its factor."""
        return self._replace(heights=self.heights * factors[:, None, None])

    def sparse(self) -> csr_array:
        columns, rows = (self.first[..., None] + np.arange(ORDER)).ravel(), len(self.first)
        starts = np.arange(rows + 1) * self.heights[0].size
        return csr_array((self.heights.ravel(), columns, starts), (rows, self.functions))

    def gram(self) -> Floats:
        """Return BᵀB."""
        return _gram(self.first, self.heights, self.functions)


class Spline(NamedTuple):
    """One curve on the unit interval, and its level at each atom."""

    smooth: BSpline
    levels: Floats

    @classmethod
    def of(cls, knots: Floats, coefficients: Floats) -> "Spline":
        """Build it from one curve's coefficients in a `Basis`, which may have several columns."""
        own = np.ascontiguousarray(coefficients[ORDER - len(knots) :])
        return cls(BSpline.construct_fast(knots, own, DEGREE), coefficients[: -len(own)])

    def __call__(self, u: Floats, derivative: int = 0) -> Floats:
        values = self.smooth(u.clip(0, 1), derivative)
        if len(self.levels) and not derivative:
            values[u == -APART], values[u == APART] = self.levels[0], self.levels[-1]
        return values


def _as_columns(values: Floats) -> Floats:
    return np.ascontiguousarray(values if values.ndim == 2 else values[:, None])


@compiled
def _evaluate(
    u: Floats, knots: Floats, curve: int, earlier_functions: int, first: Integers, heights: Floats
) -> None:
    """Fill in one curve's part of `first` and `heights`, by the recursion of Cox and de Boor."""
    for row, x in enumerate(u):
        # This bisection has no branch that the processor could guess wrong.
        start, remaining = 0, len(knots) - 2 * ORDER + 1
        while remaining > 1:
            half = remaining // 2
            start += half * (knots[DEGREE + start + half] <= x)
            remaining -= half
        first[row, curve], heights[row, curve, 0] = earlier_functions + start, 1
        for degree in range(1, ORDER):
            rising = 0.0
            for k in range(degree):
                left, right = knots[start + ORDER + k - degree], knots[start + ORDER + k]
                share = heights[row, curve, k] / (right - left)
                heights[row, curve, k], rising = rising + (right - x) * share, (x - left) * share
            heights[row, curve, degree] = rising


@compiled
def _times(first: Integers, heights: Floats, coefficients: Floats) -> Floats:
    rows, curves = first.shape
    product = np.zeros((rows, coefficients.shape[1]))
    for row in range(rows):
        for curve in range(curves):
            start, (a, b, c, d) = first[row, curve], heights[row, curve]
            for column in range(coefficients.shape[1]):
                product[row, column] += (
                    a * coefficients[start, column]
                    + b * coefficients[start + 1, column]
                    + c * coefficients[start + 2, column]
                    + d * coefficients[start + 3, column]
                )
    return product


@compiled
def _transposed_times(first: Integers, heights: Floats, functions: int, values: Floats) -> Floats:
    rows, curves = first.shape
    product = np.zeros((values.shape[1], functions))
    for row in range(rows):
        for column in range(values.shape[1]):
            for curve in range(curves):
                start, value = first[row, curve], values[row, column]
                for k in range(ORDER):
                    product[column, start + k] += heights[row, curve, k] * value
    return product.T


@compiled
def _gram(first: Integers, heights: Floats, functions: int) -> Floats:
    rows, curves = first.shape
    gram = np.zeros((functions, functions))
    for row in range(rows):
        for curve in range(curves):
            for other in range(curve + 1):
                for j in range(ORDER):
                    i, start = first[row, curve] + j, first[row, other]
                    height = heights[row, curve, j]
                    for k in range(ORDER):
                        gram[i, start + k] += height * heights[row, other, k]
    for i in range(functions):
        for j in range(i):
            gram[j, i] = gram[i, j]
    return gram
