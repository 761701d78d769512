"""One fit of the additive model, with each band as a variant."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

from monoband.arrays import Floats
from monoband.estimators.additive.model import additive_model
from monoband.estimators.additive.result import AdditiveFit
from monoband.simulation.plan import Row, Settings
from monoband.studies.additive.design import BETA, MONOTONE, SMOOTH, curve
from monoband.studies.measures import breaches_of_theorem_1, misses


def variants(settings: Settings) -> list[str]:
    return settings["bands"]


def estimate(
    data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> dict[str, AdditiveFit]:
    first, *others = settings["bands"]
    fit = additive_model(
        data,
        "y",
        SMOOTH,
        parametric="x1 + x2" if settings["linear"] else "exp(beta1 * x1 + beta2 * x2)",
        start=None if settings["linear"] else {"beta1": 0.1, "beta2": 0.1},
        monotone=dict.fromkeys(MONOTONE, "up"),
        band=first,
        level=settings["level"],
        joint=False,
        draws=settings["draws"],
        knots=settings["knots"],
        support=dict.fromkeys(SMOOTH, (0, 1)),
        sandwich=True,
        rng=rng,
    )
    return {first: fit} | {band: fit.with_band(band, rng=rng) for band in others}


def truth(fit: AdditiveFit, data: pd.DataFrame, settings: Settings) -> Floats:
    """Curves × grid points. The target is each curve less its mean over the sample."""
    return np.array([
        curve(each.name, each.grid, settings) - curve(each.name, each.u, settings).mean()
        for each in fit.curves
    ])  # fmt: skip


def measure(fit: AdditiveFit, data: pd.DataFrame, settings: Settings) -> Row:
    row: Row = {"knots": fit.knots}
    errors = fit.stage.beta - BETA
    for kind in ("sandwich", "classical"):
        deviations = np.sqrt(np.diag(fit.stage.covariance(kind == "sandwich")))
        for name, error, se in zip(("beta1", "beta2"), errors, deviations, strict=True):
            covered = abs(error) <= ndtri((1 + settings["level"]) / 2) * se
            row |= {
                f"{name}_error": error,
                f"{name}_se_{kind}": se,
                f"{name}_covered_{kind}": float(covered),
            }
    noise = data["error"].to_numpy()
    for (name, component), target in zip(
        fit.components.items(), truth(fit, data, settings), strict=True
    ):
        own = component.curve
        known_to_oracle = curve(name, own.u, settings) + noise
        estimates = {
            "stage1": own.spline(own.grid),
            "stage2": component.before.estimate,
            "corrected": component.after.estimate,
            "oracle": own.local_linear.smoother() @ (known_to_oracle - known_to_oracle.mean()),
        }
        row |= {
            f"{name}_ise_{kind}": ((values - target) ** 2).mean()
            for kind, values in estimates.items()
        }
        for stage, band in [("initial", component.before), ("corrected", component.after)]:
            row[f"{name}_covered_{stage}"] = float(misses(band, target).max() <= 0)
            row[f"{name}_mean_width_{stage}"] = band.widths().mean()
            row[f"{name}_width_{stage}"] = band.widths().max()
        row[f"{name}_bandwidth"] = component.bandwidth
        if name in MONOTONE:
            for guarantee, breach in breaches_of_theorem_1(component, target).items():
                row[guarantee] = max(float(breach), row.get(guarantee, -np.inf))
    return row
