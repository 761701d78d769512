"""How a corrected curve or surface fared against the truth in one replicate."""

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.correction.result import Correction
from monoband.grids.grid import Band
from monoband.isotonic.order import count_violations, running_maximum
from monoband.simulation.kit import Row


class ScoredCurve:
    """A fit beside its truth, with what all measures of it share, by stage of the correction."""

    def __init__(
        self, fit: Correction, truth: Floats, standard_error: Floats | None = None, name: str = ""
    ) -> None:
        self.fit, self.truth, self.standard_error = fit, truth, standard_error
        self.name = name  # that of a model's component; empty if the fit is one curve
        self.errors, self.misses, self.widths = {}, {}, {}
        for stage, band in stages(fit):
            self.errors[stage] = band.estimate - truth
            if band.lower is not None or band.upper is not None:
                self.misses[stage] = misses(band, truth)
            if band.lower is not None and band.upper is not None:
                self.widths[stage] = band.widths()

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each grid point, with the truth. A model's components share an axis."""
        frame = self.fit.to_frame().assign(truth=self.truth.ravel())
        if self.name:
            return frame.rename(columns={self.name: "x"}).assign(component=self.name)
        return frame


def compare(fit: Correction, truth: Floats) -> Row:
    """Measure errors, widths and coverage, over the cells that have an estimate.

    Parameters
    ----------
    fit : Correction
        The result of `correct` or of an estimator.
    truth : ndarray
        The true values on the fit's grid.

    Returns
    -------
    dict
        The standard columns of replicates.csv.
    """
    return standard_measures(ScoredCurve(fit, truth))


def standard_measures(curve: ScoredCurve) -> Row:
    """Return what `compare` does."""
    fit, known = curve.fit, ~np.isnan(curve.fit.before.estimate)
    row: Row = {"discrepancy": discrepancy(fit)}
    for stage, errors in curve.errors.items():
        error = errors[known]
        row[f"error_{stage}"] = np.abs(error).max()
        row[f"l2_error_{stage}"] = np.sqrt(error @ error / len(error))
        if stage in curve.widths:
            widths = curve.widths[stage][known]
            row[f"width_{stage}"], row[f"mean_width_{stage}"] = widths.max(), widths.mean()
        if stage in curve.misses:
            row[f"covered_{stage}"] = float((curve.misses[stage][known] <= 0).all())
    with np.errstate(all="ignore"):
        for name in ("error", "width"):
            if f"{name}_initial" in row:
                row[f"{name}_ratio"] = row[f"{name}_initial"] / row[f"{name}_corrected"]
    for number, axis in enumerate(fit.grid.axes):
        if axis.increasing is not None:
            violations = count_violations(fit.before.estimate, number, axis.increasing)
            row[f"violations_{axis.name}"] = violations
    return row


def stages(fit: Correction) -> list[tuple[str, Band]]:
    """Give the estimate and limits before and after the correction.

    Parameters
    ----------
    fit : Correction
        The result of `correct` or of an estimator.

    Returns
    -------
    list of (str, Band)
        "initial" and "corrected", each with the arrays `estimate`, `lower` and `upper`.
    """
    return [("initial", fit.before), ("corrected", fit.after)]


def discrepancy(fit: Correction) -> float:
    """Find the furthest that the correction moved the estimate.

    Parameters
    ----------
    fit : Correction
        The result of `correct` or of an estimator.

    Returns
    -------
    float
        The largest absolute change.
    """
    return _largest(np.abs(fit.after.estimate - fit.before.estimate))


def misses(band: Band, truth: Floats) -> Floats:
    """Find how far the truth lies outside a band.

    Parameters
    ----------
    band : Band
        As from `stages`.
    truth : ndarray
        The true values on its grid.

    Returns
    -------
    ndarray
        The distance at each grid point, negative inside the band.
    """
    lower, upper = band.limits()
    return np.maximum(lower - truth, truth - upper)


def disorder(values: Floats, fit: Correction) -> float:
    """Return the largest amount by which two values on the fit's grid break its order."""
    return _largest(running_maximum(values, fit.grid.directions) - values)


def breaches_of_theorem_1(curve: ScoredCurve, truth_is_monotone: bool = True) -> Row:
    """Return by how much each guarantee fails, in the worst of the separately projected slices.

    All should be zero or less, but for rounding. They are relative to the largest initial value
    if that is above 1. Without a monotone truth, only those that need none are given.
    """
    fit = curve.fit
    ordered = tuple(number for number, way in enumerate(fit.grid.directions) if way is not None)
    if fit.method != "projection" or not ordered:
        return {}
    before, after = fit.before, fit.after

    def growth(old: Floats, new: Floats) -> float:
        return _largest(np.fmax.reduce(new, ordered) - np.fmax.reduce(old, ordered))

    breaches = {"disorder": max(disorder(part, fit) for part in after if part is not None)}
    if (np.isnan(after.estimate) > np.isnan(before.estimate)).any():
        breaches["disorder"] = np.inf  # a NaN must not pass for a guarantee that held
    if truth_is_monotone:
        breaches["excess_error"] = growth(*map(np.abs, curve.errors.values()))
    if truth_is_monotone and curve.misses:
        # The miss itself cannot grow, which includes that a band that covers still covers.
        breaches["excess_miss"] = growth(*(np.maximum(each, 0) for each in curve.misses.values()))
    if curve.widths:
        old, new = curve.widths.values()
        breaches["excess_width"] = growth(old, new)
        if fit.bounds is None and not fit.is_tightened:  # either narrows a band
            weights = np.where(np.isnan(new), 0, 1 if fit.weights is None else fit.weights)
            change = np.where(weights > 0, weights * (new - old), 0).sum(ordered)
            breaches["mean_width_change"] = np.abs(change / weights.sum(ordered).clip(1e-300)).max()
    size = max(1.0, *(_largest(np.abs(part)) for part in before if part is not None))
    return {name: breach / size for name, breach in breaches.items()}


def _largest(values: Floats) -> float:
    """Return the largest value that is not NaN."""
    return float(np.fmax.reduce(values, None))
