"""Both kinds of standard error for β, and each curve's squared error beside an oracle's."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from monoband.arrays import Floats
from monoband.estimators.additive.result import AdditiveFit
from monoband.simulation import Row, Settings
from studies.additive.design import PARAMETERS, SMOOTH, curve


def measure(
    fit: AdditiveFit, truth: Mapping[str, Floats], data: pd.DataFrame, settings: Settings
) -> Row:
    row: Row = {"knots": fit.knots}
    errors, critical = fit.stage.beta - settings["beta"], ndtri((1 + settings["level"]) / 2)
    for kind in ("sandwich", "classical"):
        deviations = np.sqrt(np.diag(fit.stage.covariance(kind == "sandwich")))
        for name, error, se in zip(PARAMETERS, errors, deviations, strict=True):
            row |= {f"{name}_se_{kind}": se, f"{name}_covered_{kind}": abs(error) <= critical * se}
    noise = data["error"].to_numpy()
    for name, component in fit.components.items():
        own = component.curve
        known_to_oracle = curve(name, own.u, settings) + noise
        estimates = {
            "stage1": component.first_stage,
            "stage2": component.before.estimate,
            "corrected": component.after.estimate,
            "oracle": _local_line(own) @ (known_to_oracle - known_to_oracle.mean()),
        }
        for kind, values in estimates.items():
            row[f"{name}_ise_{kind}"] = ((values - truth[name]) ** 2).mean()
        row[f"{name}_bandwidth"] = own.bandwidth * component.scale.span
    return row


@lru_cache(len(SMOOTH))
def _local_line(own: Any) -> Floats:
    """Return the weights of a curve's local line, which all bands of one fit share."""
    return own.local_linear.smoother()
