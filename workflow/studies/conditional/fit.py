"""Study 2: the local linear estimate on the paper's mesh, projected along both axes."""

from dataclasses import replace

import numpy as np
import pandas as pd

from monoband import conditional_cdf
from monoband.arrays import Floats
from monoband.estimators.conditional.result import ConditionalCDF
from monoband.simulation import FitError, Settings
from studies.conditional.design import true_trend


def estimate(
    data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> dict[str, ConditionalCDF]:
    return {"d=2": fit_surface(data, ["a"], rng, settings)}


def fit_surface(
    data: pd.DataFrame, exposures: list[str], rng: np.random.Generator, settings: Settings
) -> ConditionalCDF:
    bandwidth = settings["bandwidth"]
    if not isinstance(bandwidth, str | None):
        bandwidth *= len(data) ** (-1 / (4 + len(exposures)))
    # Every option is given, so that a change of default cannot change the study.
    fit = conditional_cdf(
        data,
        "y",
        exposures,
        thresholds=mesh(data["y"], settings),
        at=[mesh(data[name], settings) for name in exposures],
        bandwidth=bandwidth,
        smoother="local-linear",
        trend=true_trend(settings) if settings["trend"] == "as the truth" else settings["trend"],
        force_trend=True,
        band=settings["band"],
        level=settings["level"],
        draws=settings["draws"],
        clip=False,
        weighted=False,
        tighten=False,
        sparse="extrapolate",
        rng=rng,
    )
    is_projected = settings["correction"] == "projection"
    return (
        determined(fit) if is_projected else replace(determined(fit), method=settings["correction"])
    )


def determined(fit: ConditionalCDF) -> ConditionalCDF:
    """A replicate fails unless it has an estimate on its whole grid."""
    if not fit.supported.all():
        raise FitError(f"the estimate is undetermined at {(~fit.supported).sum()} exposures")
    return fit


def mesh(column: pd.Series, settings: Settings) -> Floats:
    """Equal steps across the window, which is given in sample quantiles or in values."""
    window = settings["window"]
    low, high = (
        np.quantile(column.to_numpy(), window) if settings["window_scale"] == "quantile" else window
    )
    step = settings["mesh_factor"] * len(column) ** -settings["mesh_exponent"]
    return low + step * np.arange((high - low) // step + 1)
