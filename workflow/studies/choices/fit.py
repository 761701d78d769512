"""Each study's own fit, unless a `choice` changes one thing in it."""

from typing import Any

import numpy as np
import pandas as pd

from monoband.simulation import Settings
from studies.choices import aipw, local_linear
from studies.conditional import fit as conditional
from studies.gcomp import fit as gcomp


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> dict[str, Any]:
    choice = settings["choice"]
    if settings["base"] != "gcomp":
        return (local_linear if choice else conditional).estimate(data, rng, settings)
    if choice == "first author":
        return aipw.first_author(data, rng, settings)
    if choice not in (None, "joint", "separate"):
        return aipw.estimate(data, rng, settings)
    fits = gcomp.estimate(data, rng, settings)
    if choice == "joint":
        fits["d=1"] = fits["d=1"].with_options(trend=None, joint=True)
    elif choice == "separate":
        fits["d=2"] = fits["d=2"].with_options(trend=gcomp.trend(settings), joint=False)
    return fits
