"""Which smoother to use, and at what bandwidths."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from monoband.arrays import Floats, real_array
from monoband.errors import FitError
from monoband.estimators.conditional.bandwidth import Ladder
from monoband.estimators.conditional.centiles import Centiles, Guides
from monoband.estimators.conditional.sample import Sample
from monoband.progress import batches
from monoband.smoothing.kernel import Windows
from monoband.smoothing.plugin import plugin_bandwidths

DEGREES = {"local-quadratic": 2, "local-linear": 1}
BOOTSTRAP_BANDS = ("studentized", "fixed")


class Tuning(NamedTuple):
    windows: Windows  # at the grid points
    is_local: bool  # whether the bandwidths vary over the grid
    centiles: Centiles
    skipped_thresholds: int


def choose_smoother(smoother: str | None, bandwidths: Sequence[Any], band: str | None) -> str:
    """Return the smoother: by default ours, but the local line for its own bands and rule."""
    is_bootstrapped = band in BOOTSTRAP_BANDS
    if smoother is None:
        has_plugin = any(isinstance(each, str) for each in bandwidths)
        return "local-linear" if is_bootstrapped or has_plugin else "local-quadratic"
    if smoother not in DEGREES:
        raise ValueError(f"smoother must be 'local-quadratic' or 'local-linear', not {smoother!r}")
    if is_bootstrapped and smoother != "local-linear":
        raise ValueError(f"the {band} band is for the local-linear smoother; use the default band")
    return smoother


def tune(
    sample: Sample, centres: Floats, thresholds: Floats, smoother: str, given: Sequence[Any]
) -> Tuning:
    """Return the bandwidths, from the user's option for each exposure in `given`.

    `centres` has the shape of the grid, then the exposures.
    """
    is_continuous, shape, skipped = sample.smoother.is_continuous, centres.shape[:-1], 0
    centres = centres.reshape(-1, len(given))
    bandwidths = np.ones(centres.shape)
    ladders = [Ladder(each) for each in sample.by_level()] if any(is_continuous) else []
    rules = {k: rule for k, rule in enumerate(given) if is_continuous[k]}
    if smoother == "local-linear":
        rules = {k: "mean-plugin" if rule is None else rule for k, rule in rules.items()}
    if any(rule is None for rule in rules.values()):
        for ladder in ladders:
            own = ladder.has(centres)
            bandwidths[own] = ladder.windows(ladder.for_distribution, centres[own]).bandwidths
    for k, rule in rules.items():
        if isinstance(rule, str) and rule == "mean-plugin":
            tried = _plugins(sample.smoother.exposures[k], sample.outcomes, thresholds)
            bandwidths[:, k], skipped = np.nanmean(tried), skipped + int(np.isnan(tried).sum())
        elif rule is not None:
            bandwidths[:, k] = _checked(rule, shape).ravel()
    is_local = not all(isinstance(rule, Real | str) for rule in rules.values())
    guides = [Guides(each, None if is_local else bandwidths[0], sample) for each in ladders]
    return Tuning(Windows(centres, bandwidths), is_local, Centiles(sample, guides), skipped)


def _checked(bandwidth: Any, shape: tuple[int, ...]) -> Floats:
    values = np.array(np.nan) if isinstance(bandwidth, str) else real_array(bandwidth, "bandwidth")
    if not ((values > 0) & (values < np.inf)).all():
        raise ValueError(f"bandwidth must be a positive number or 'mean-plugin', not {bandwidth!r}")
    if values.shape not in [(), shape]:
        raise ValueError(
            f"an array of bandwidths must have the shape of the exposures' grid, {shape}, not "
            f"{values.shape}; give the grid that they were chosen for"
        )
    return values


def _plugins(x: Floats, y: Floats, thresholds: Floats) -> Floats:
    """Return the plug-in bandwidth at each threshold, or NaN where there is none."""
    # Tied exposures go in a fixed, scrambled order of their outcomes. The data's own order would
    # make the answer depend on it, and sorted outcomes would feign a trend within each tie.
    by_outcome = np.lexsort((y, x))
    scramble = np.arange(len(x)) * ((np.sqrt(5) - 1) / 2) % 1
    order = by_outcome[np.lexsort((scramble, x[by_outcome]))]
    x, y, bandwidths = x[order], y[order], np.empty(len(thresholds))
    for batch in batches(len(thresholds), 2_000_000 // len(x), "bandwidth"):
        bandwidths[batch] = plugin_bandwidths(x, y <= thresholds[batch, None])
    if np.isnan(bandwidths).all():
        raise FitError("the plug-in bandwidth exists at none of the thresholds; give a bandwidth")
    return bandwidths
