"""Each is a mean over the three curves, and those of the limit over three points of each too."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import ndtri

from monoband.arrays import Floats
from monoband.estimators.additive.result import AdditiveFit
from monoband.simulation import Row, Settings
from monoband.simulation.measures import misses
from studies.additive.design import curve

POINTS = [20, 45, 70]  # of the grid, at u = 0.25, 0.5 and 0.75
# ∫t²K, ∫K² and ∫t²K² for the Epanechnikov kernel. Each u has density 1.
KAPPA_2, NU_0, NU_2 = 1 / 5, 3 / 5, 3 / 35
STEP = 1e-4


def measure(
    fit: AdditiveFit, truth: Mapping[str, Floats], data: pd.DataFrame, settings: Settings
) -> Row:
    critical, rows = ndtri((1 + settings["level"]) / 2), []
    for name, component in fit.components.items():
        own, h = component.curve, component.curve.bandwidth
        before, at, after = (curve(name, own.grid + k * STEP, settings) for k in (-1, 0, 1))
        slope, bend = (after - before) / (2 * STEP), (after - 2 * at + before) / STEP**2
        unit = np.sqrt(settings["variance"] / (len(data) * h))
        value_error = own.local_linear.estimate - truth[name] - KAPPA_2 * h**2 * bend / 2
        slope_error = component.derivative - slope
        row = {
            "spline_error": np.mean((component.first_stage - truth[name]) ** 2),
            "derivative_covered": np.mean(
                np.abs(slope_error) <= critical * component.derivative_standard_error
            ),
        }
        for what, z in [
            ("value", value_error[POINTS] / (unit * np.sqrt(NU_0))),
            ("slope", slope_error[POINTS] / (unit * np.sqrt(NU_2) / (KAPPA_2 * h))),
        ]:
            row |= {f"{what}_limit_covered": np.mean(np.abs(z) <= critical)}
            row |= {f"{what}_z_square": np.mean(z**2), f"{what}_z_fourth": np.mean(z**4)}
        rows.append(row)
    means, some = data["y"] - data["error"], data[:200]
    limits = fit.predict(some, intervals=True)
    return pd.DataFrame(rows).mean().to_dict() | {
        "knots": fit.knots,
        "mean_covered": means[some.index].between(limits["lower"], limits["upper"]).mean(),
        "joint_covered": all(
            (misses(each.before, truth[name]) <= 0).all() for name, each in fit.components.items()
        ),
    }
