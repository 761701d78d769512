"""Study 1's reference estimator with its band, under another outcome model, weights or band."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.correction.result import Correction
from monoband.estimators.fit import trend_direction
from monoband.grids.grid import Axis, Band, Grid
from monoband.inference.band import Simultaneous
from monoband.inference.process import multiplier_process
from monoband.simulation import Settings
from studies.gcomp import fit as gcomp
from studies.gcomp.reference import aipw


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Arms(Correction):
    band: str
    joint: bool


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> dict[str, Arms]:
    thresholds = np.unique(gcomp.thresholds(data, settings))
    curves, influence = aipw(data, thresholds, settings, settings["choice"])
    process = multiplier_process(
        np.hstack([*influence]) / len(data), settings["draws"], rng
    ).in_groups(2)
    simultaneous, fits = Simultaneous.of(process, settings["band"]), {}
    for variant, trend in [("d=1", None), ("d=2", gcomp.trend(settings))]:
        arms = Axis("a", pd.Index([0, 1]), trend_direction(trend))
        grid, joint = Grid((arms, Axis("y", pd.Index(thresholds)))), bool(trend)
        if settings["choice"] == "first author":
            band, joint = _clipped_first(simultaneous, curves, settings["level"]), True
        else:
            band = simultaneous.band(curves, settings["level"], joint=joint)
        fits[variant] = Arms(grid, band, band=settings["band"], joint=joint)
    return fits


def _clipped_first(simultaneous: Simultaneous, curves: Floats, level: float) -> Band:
    """Return the clipped band around the clipped estimate, with Bonferroni's level for each arm."""
    band = simultaneous.band(curves.clip(0, 1), (1 + level) / 2, joint=False)
    return band.map(lambda values: values.clip(0, 1))
