"""How a correction fared against the truth in one replicate."""

import numpy as np

from monoband.arrays import Floats
from monoband.bands.grid import Band
from monoband.bands.result import Correction
from monoband.isotonic.order import count_violations, running_maximum
from monoband.simulation.plan import Row


def compare(fit: Correction, truth: Floats, rate: float, *, arm_by_arm: bool = False) -> Row:
    """Errors, widths and coverage on the grid. `rate` scales the discrepancy.

    With `arm_by_arm`, coverage is the share of the first axis's levels that are covered.
    """
    discrepancy = np.abs(fit.after.estimate - fit.before.estimate).max()
    row: Row = {"discrepancy": discrepancy, "scaled_discrepancy": rate * discrepancy}
    has_band = fit.before.lower is not None
    for stage, band in [("initial", fit.before), ("corrected", fit.after)]:
        error = band.estimate - truth
        row[f"error_{stage}"] = np.abs(error).max()
        row[f"l2_error_{stage}"] = np.sqrt((error**2).mean())
        if has_band:
            widths = band.widths()
            row[f"width_{stage}"], row[f"mean_width_{stage}"] = widths.max(), widths.mean()
            covered = (
                misses(band, truth).reshape(len(truth) if arm_by_arm else 1, -1).max(axis=1) <= 0
            )
            row[f"covered_{stage}"] = covered.mean()
    row["error_ratio"] = row["error_initial"] / row["error_corrected"]
    if has_band:
        row["width_ratio"] = row["width_initial"] / row["width_corrected"]
    for number, axis in enumerate(fit.grid.axes):
        if axis.increasing is not None:
            row[f"violations_{axis.name}"] = count_violations(
                fit.before.estimate, number, axis.increasing
            )
    return row | breaches_of_theorem_1(fit, truth)


def misses(band: Band, truth: Floats) -> Floats:
    """How far the truth lies outside the band; negative inside."""
    lower, upper = band.limits()
    return np.maximum(lower - truth, truth - upper)


def breaches_of_theorem_1(fit: Correction, truth: Floats) -> Row:
    """By how much each guarantee fails, in the worst of the separately projected slices.

    All should be zero or less, but for rounding. They are relative to the largest initial value
    if that is above 1.
    """
    if fit.method != "projection":
        return {}
    ordered = tuple(number for number, way in enumerate(fit.grid.directions) if way is not None)
    before, after = fit.before, fit.after

    def growth(old: Floats, new: Floats) -> Floats:
        return new.max(axis=ordered) - old.max(axis=ordered)

    breaches = {
        "excess_error": growth(np.abs(before.estimate - truth), np.abs(after.estimate - truth))
    }
    if before.lower is not None:
        # The miss itself cannot grow, which includes that a band that covers still covers.
        breaches["excess_miss"] = growth(
            *(np.maximum(misses(band, truth), 0) for band in (before, after))
        )
        breaches["excess_width"] = growth(before.widths(), after.widths())
        if fit.bounds is None:  # clipping narrows a band
            breaches["mean_width_change"] = np.abs(
                (after.widths() - before.widths()).mean(axis=ordered)
            )
    size = max(1.0, *(np.abs(part).max() for part in before if part is not None))
    breaches["disorder"] = np.array(
        [running_maximum(part, fit.grid.directions) - part for part in after if part is not None]
    )
    # A NaN must not pass for a guarantee that was not checked.
    return {
        name: np.nan_to_num(np.max(values) / size, nan=np.inf) for name, values in breaches.items()
    }
