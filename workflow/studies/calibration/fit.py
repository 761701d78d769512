"""Each estimator as a user gets it: told of the study's design, and otherwise at its defaults."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

import monoband as mb
from monoband.simulation import Settings
from studies.calibration import charts, earnings, population
from studies.calibration.confounded import Confounded, Lifetimes
from studies.calibration.families import member_of

RESAMPLES, IMPUTATIONS = 499, 5


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> Any:
    warnings.simplefilter("ignore", mb.OverlapWarning)  # its share is a measure
    options = {"level": settings["level"], "draws": settings["draws"], "rng": rng}
    if settings["band"]:
        options["band"] = settings["band"]
    if settings["estimator"] in ("influence", "resamples"):
        return _own_estimate(data, settings, options)
    is_random = settings["member"] is not None
    if settings["clusters"] or (is_random and "cluster" in data):
        options["cluster"] = "cluster"
    if "weight" in data:
        options["sample_weight"] = "weight"
    if is_random and settings["estimator"] == "conditional":
        return mb.conditional_cdf(data, "y", "a", **options)
    if is_random and isinstance(
        law := member_of(settings["estimator"], settings["member"]), Confounded
    ):
        return adjusted(law, data, options)
    if is_random:
        return mb.additive_model(data, "y", ["x1", "x2"], linear="x3", **options).components["x1"]
    if settings["estimator"] == "conditional":
        exposures = charts.exposures(settings["shape"]) if settings["shape"] else "x1"
        return mb.conditional_cdf(data, "y", exposures, trend=settings["trend"], **options)
    if settings["estimator"] == "additive":
        return mb.additive_model(data, "y", "x1", linear=["x2"], **options).components["x1"]
    options["target"] = settings["target"]
    is_real = settings["outcome_law"] == "earnings"
    covariates = earnings.COVARIATES if is_real else population.covariates(settings)
    if settings["estimator"] == "survival":
        return mb.counterfactual_survival(data, "time", "event", "a", covariates, **options)
    return mb.counterfactual_cdf(data, "y", "a", covariates, **options)


def adjusted(law: Confounded, data: pd.DataFrame, options: dict[str, Any]) -> Any:
    """Return the fit to a member of a random family, pooled over imputations if it has gaps."""
    if data.isna().any(axis=None):
        tables = [imputed(data, options["rng"]) for _ in range(IMPUTATIONS)]
        return mb.pool([adjusted(law, each, options) for each in tables])
    options = options | {"exposure": "a", "covariates": list(law.columns), "target": law.target}
    if not isinstance(law, Lifetimes):
        return mb.counterfactual_cdf(data, "y", **options)
    options["entry"] = "entry" if law.last_entry else None
    if law.causes is None:
        return mb.counterfactual_survival(data, "time", "event", **options)
    return mb.counterfactual_incidence(data, "time", "event", cause=1, **options)


def imputed(data: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Fill the one column with gaps by a Bayesian normal regression on all else."""
    (name,) = data.columns[data.isna().any()]
    others = data.drop(columns=[name, "cluster"], errors="ignore").astype({"a": "category"})
    ranks = {outcome: data[outcome].rank(pct=True) for outcome in ("y", "time") if outcome in data}
    x = pd.get_dummies(others.assign(**ranks, constant=1), drop_first=True).to_numpy(float)
    is_seen = data[name].notna().to_numpy()
    solver, seen = np.linalg.pinv(x[is_seen]), data[name].to_numpy()[is_seen]
    residuals = seen - x[is_seen] @ solver @ seen
    sigma = np.sqrt(residuals @ residuals / rng.chisquare(len(seen) - x.shape[1]))
    drawn = rng.normal(x @ (solver @ rng.normal(seen, sigma)), sigma)
    return data.assign(**{name: data[name].where(is_seen, drawn)})


def _own_estimate(data: pd.DataFrame, settings: Settings, options: dict[str, Any]) -> Any:
    """The empirical distribution function, out to where its standard error collapses."""
    thresholds, rng = np.linspace(-4, 4, 41), options["rng"]
    below = data[["y"]].to_numpy() <= thresholds
    estimate = below.mean(axis=0)
    if settings["estimator"] == "resamples":
        counts = rng.multinomial(len(data), np.full(len(data), 1 / len(data)), RESAMPLES)
        options["resamples"] = counts / len(data) @ below
    else:
        cluster = data["cluster"] if settings["clusters"] else None
        options |= {"influence": below - estimate, "cluster": cluster}
    return mb.correct(estimate, grid={"y": thresholds}, bounds=(0, 1), **options)
