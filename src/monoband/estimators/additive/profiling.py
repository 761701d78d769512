"""Stage one: profile nonlinear least squares, with the curves as splines."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from monoband.arrays import Floats
from monoband.errors import FitError
from monoband.estimators.additive.differences import OfBeta
from monoband.estimators.additive.first_stage import FirstStage
from monoband.estimators.additive.minimum import SINGULAR, Solution, find_minimum, follow, search
from monoband.estimators.additive.parametric import Nonlinear, Parametric
from monoband.inference.units import Units
from monoband.progress import batches
from monoband.smoothing.basis import DEGREE
from monoband.smoothing.splines import SplineDesign, spline_design
from monoband.tables.rows import Rows

CRITERIA = {
    "bic": lambda rss, n, size: n * math.log(rss / n) + size * math.log(n),
    "gcv": lambda rss, n, size: n * rss / (n - size) ** 2,
}
# A combination of gradients is not identified if the splines leave less than this share of it.
IDENTIFIED = 1e-6
# The search ends once this many further knots have brought no better score.
PATIENCE = 8
_RUNAWAY = (
    "the best fit may lie at infinity or at the edge of g's domain: try other starting values or "
    "a simpler g"
)


def fit_first_stage(
    y: Floats, u: Floats, model: Parametric, rows: Rows, counts: Sequence[int], criterion: str
) -> FirstStage:
    """Fit each knot count in turn, starting from the last β, and keep the best."""
    profile, best, lowest = _Profile(y, model, rows), None, math.inf
    for batch in batches(len(counts), 1, "choosing knots"):
        if best is not None and counts[batch.start] > best.interior_knots + PATIENCE:
            break
        if (splines := spline_design(u, counts[batch.start])) is None:
            continue
        stage, _ = profile.fit(splines, counts[batch.start])
        if stage.sigma <= 1e-10 * profile.spread:
            raise FitError("the model fits the outcome exactly, so there is no error to estimate")
        if best is None and model.nonlinear is None:
            _check_identified(stage, profile.magnitudes)  # more knots could not help
        # With a cluster's own residuals, either criterion would spend knots on its shared error.
        left = stage.inflated_residuals if stage.units.are_clusters else stage.residuals
        score = CRITERIA[criterion](left @ left, len(y), stage.size)
        if best is None or score < lowest:
            best, lowest = stage, score
    if best is None:
        raise FitError(
            "the curves are not identified: one smooth column is a function of the others, or "
            "has too few distinct values for the knots"
        )
    if model.nonlinear is None:
        _check_identified(best, profile.magnitudes)
        return best
    best, is_minimum = profile.fit(best.splines, best.interior_knots, polishing=best.beta)
    _check_jacobian(model.nonlinear, best, rows)
    _check_identified(best, profile.magnitudes, f". If that is not so of the model, {_RUNAWAY}")
    if not is_minimum:
        raise FitError(f"the fit did not converge, and stopped at {_describe(best)}; {_RUNAWAY}")
    return best


def knot_counts(knots: int | str, n: int, curves: int, parameters: int) -> Sequence[int]:
    knots = int(knots) if isinstance(knots, np.integer) else knots
    if knots not in tuple(CRITERIA) and (not isinstance(knots, int) or knots < 0):
        raise ValueError(f"knots must be 'bic', 'gcv' or a whole number, not {knots!r}")
    fewest = knots if isinstance(knots, int) else 1
    if n < (needed := 2 * (1 + curves * (fewest + DEGREE) + parameters)):
        raise ValueError(f"too few rows: {n} are complete, and this model needs at least {needed}")
    if isinstance(knots, int):
        return [knots]
    most = min(math.ceil(2 * n**0.2), (n // 4 - 1 - parameters) // curves - DEGREE)
    return range(1, max(1, most) + 1)


class _Profile:
    """The least-squares problem in g's parameters, with the splines and linear terms profiled out.

    Everything is centred, so that no column's origin costs digits.
    """

    def __init__(self, y: Floats, model: Parametric, rows: Rows) -> None:
        self.y, self.spread = y, float(y.std())
        if not self.spread:
            raise FitError(f"the outcome is {y[0]:g} in every row")
        self.units = Units.of(len(y), rows.clusters)
        self.names, terms = model.terms(rows)
        self.term_means, self.magnitudes = terms.mean(axis=0), _lengths(terms)
        self.terms = terms - self.term_means
        self.g: OfBeta = lambda _: np.zeros(len(y))
        self.jacobian: OfBeta = lambda _: np.empty((len(y), 0))
        self.start: Floats = np.empty(0)
        self.is_settled = False  # whether `start` has become a minimum for some knots
        if (own := model.nonlinear) is not None:
            self.g, self.jacobian = _memoized(own.g(rows)), _memoized(own.jacobian(rows))
            self.names, self.start = own.names + self.names, own.start
            self.magnitudes = np.r_[0 * own.start, self.magnitudes]
            if len(undefined := rows.table.index[~(np.abs(self.g(own.start)) < 1e150)]):
                raise ValueError(
                    f"g is NaN, infinite or huge at its start, first in row {undefined[0]}"
                )

    def fit(
        self, splines: SplineDesign, interior_knots: int, polishing: Floats | None = None
    ) -> tuple[FirstStage, bool]:
        """Return the fit with these splines, and whether its β is known to be a minimum.

        Once one has been found, later fits are only good enough to compare knot counts. For an
        accurate one, give the β to start from as `polishing`.
        """
        free = splines.residual(self.terms)
        lengths = _lengths(free)
        solver = np.linalg.pinv(free / lengths, SINGULAR) / lengths[:, None]

        def unexplained(values: Floats) -> Floats:
            # Unlike the mean, the first value takes a constant to exactly zero.
            left = splines.residual(values - values[0])
            return left - free @ (solver @ left) if len(solver) else left

        beta, is_minimum = self._minimise(
            _memoized(lambda beta: unexplained(self.y - self.g(beta))),
            _memoized(lambda beta: -unexplained(self.jacobian(beta))),
            polishing,
        )
        partial = self.y - self.g(beta)
        origin = partial.mean()
        slopes = solver @ splines.residual(partial - origin)
        partial = partial - origin - self.terms @ slopes
        coefficients = splines.solve(partial)
        residuals = partial - splines.fitted(coefficients)
        coefficients[0] += origin - self.term_means @ slopes
        own = self.jacobian(self.start if self.is_settled and polishing is None else beta)
        gradient = np.hstack([own - own.mean(axis=0), self.terms])
        stage = FirstStage(
            splines,
            interior_knots,
            self.names,
            np.r_[beta, slopes],
            gradient,
            coefficients,
            residuals,
            self.units,
        )
        return stage, is_minimum

    def _minimise(self, residuals: OfBeta, jacobian: OfBeta, polishing: Floats | None) -> Solution:
        if not len(self.start):
            return Solution(self.start, True)
        if polishing is not None:
            return find_minimum(residuals, jacobian, polishing[: len(self.start)])
        if self.is_settled:
            return Solution(follow(residuals, jacobian, self.start), False)
        solution = search(residuals, jacobian, self.start)
        if solution.is_minimum:
            self.start, self.is_settled = solution
        return solution


def _memoized(function: OfBeta) -> OfBeta:
    """Return it with a cache of its last value, for which the solver often asks again."""
    at_bytes = lru_cache(1)(lambda key: function(np.frombuffer(key)))
    return lambda beta: at_bytes(beta.tobytes())


def _check_jacobian(model: Nonlinear, stage: FirstStage, rows: Rows) -> None:
    """Refuse a Jacobian that is not finite or not g's, since the standard errors rest on it."""
    beta, used = stage.beta[: len(model.names)], stage.gradient[:, : len(model.names)]
    if not np.isfinite(used).all():
        raise FitError(f"the Jacobian of g is NaN or infinite at {_describe(stage)}")
    if model.differences is not None:
        measured = model.differences(rows)(beta)
        measured -= measured.mean(axis=0)
        # At a kink the two differ, but only in the rows that lie on it.
        gaps = np.abs(used - measured - np.median(used - measured, axis=0))
        size = np.abs(measured).mean(axis=0)
        wrong = (np.quantile(gaps, 0.7, axis=0) > 1e-3 * size) | (gaps.mean(axis=0) > size / 4)
        if (wrong := wrong & (size > 0)).any():
            raise ValueError(
                f"the jacobian is not the derivative of g for {model.names[wrong.argmax()]}"
            )


def _check_identified(stage: FirstStage, magnitudes: Floats, advice: str = "") -> None:
    """Refuse a gradient that is collinear with the splines, or within itself.

    `magnitudes` are the lengths of its columns before centring, to which their rounding scales.
    """
    if not stage.names:
        return
    lengths = _lengths(stage.gradient)
    unit = stage.gradient / lengths
    _, left, directions = np.linalg.svd(stage.splines.residual(unit), full_matrices=False)
    absorbed = left < IDENTIFIED * _lengths(unit @ directions.T)
    rounding = SINGULAR + 1e-14 * np.abs(directions) @ (magnitudes / lengths)
    involved = (np.abs(directions[absorbed | (left < rounding)]) > 0.01).any(axis=0)
    if involved.any():
        raise FitError(
            f"beta is not identified at {_describe(stage)}: the effect of "
            f"{', '.join(np.array(stage.names)[involved])} is nil, or cannot be told from the "
            f"intercept, the curves or another parameter{advice}"
        )


def _lengths(columns: Floats) -> Floats:
    """Return each column's Euclidean length, but 1 in place of 0 so that it can divide."""
    lengths = np.linalg.norm(columns, axis=0)
    return np.where(lengths > 0, lengths, 1)


def _describe(stage: FirstStage) -> str:
    values = (f"{name} = {value:.8g}" for name, value in zip(stage.names, stage.beta, strict=True))
    return ", ".join(islice(values, 8)) + ", ..." * (len(stage.names) > 8)
