"""Study 1 under another outcome model, other weights, or the first author's own band."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from monoband import Correction
from monoband.arrays import Floats
from monoband.grids.grid import Axis, Band, Grid
from monoband.inference.critical import critical_value
from monoband.simulation import Settings
from studies.gcomp import fit as gcomp
from studies.gcomp.reference import aipw


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Arms(Correction):
    """The measures ask whether the band's level is for both arms together."""

    band: str
    joint: bool


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> dict[str, Arms]:
    """Return the reference estimator of that `choice`, with the paper's multiplier band."""
    thresholds = np.unique(gcomp.thresholds(data, settings))
    curves, influence = aipw(data, thresholds, settings, settings["choice"])
    lengths = np.linalg.norm(influence, axis=1)
    standardized = (influence / lengths[:, None].clip(1e-300)).astype(np.float32)
    normals = rng.standard_normal((settings["draws"], len(data)), np.float32)
    maxima, fits = np.abs(normals @ standardized).max(axis=2), {}
    for variant, own in [("d=1", maxima), ("d=2", maxima.max(axis=0, keepdims=True))]:
        critical = np.array([[critical_value(each, settings["level"])] for each in own])
        margins = critical * lengths / len(data)
        band = curves, curves - margins, curves + margins
        fits[variant] = _corrected(band, thresholds, variant, settings, joint=variant == "d=2")
    return fits


def first_author(
    data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> dict[str, Arms]:
    """Return the clipped band around the clipped estimate, with Bonferroni's level for each arm."""
    fit = gcomp.estimate(data, rng, {**settings, "level": (1 + settings["level"]) / 2})["d=1"]
    curves, margins = fit.before.estimate.clip(0, 1), fit.before.widths() / 2
    band = curves, (curves - margins).clip(0), (curves + margins).clip(max=1)
    thresholds = fit.grid.axes[1].points.to_numpy()
    return {
        variant: _corrected(band, thresholds, variant, settings, joint=True)
        for variant in ("d=1", "d=2")
    }


def _corrected(
    band: tuple[Floats, ...], thresholds: Floats, variant: str, settings: Settings, *, joint: bool
) -> Arms:
    over_arms = None if variant == "d=1" else gcomp.trend(settings) == "down"
    grid = Grid((Axis("a", pd.Index([0, 1]), over_arms), Axis("y", pd.Index(thresholds))))
    return Arms(grid, Band(*band), band=settings["band"], joint=joint)
