"""The probability of exposure, and how well the two arms overlap."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.estimators.counterfactual.learners import CrossFitting, features_for, is_learner
from monoband.estimators.counterfactual.logistic import fitted_probabilities
from monoband.estimators.counterfactual.sample import Sample

# A unit with less chance than this of being in an arm has no counterpart there.
NO_CHANCE = 1e-6


class OverlapWarning(UserWarning):
    """Some units could not have had the other exposure, so the data cannot speak for them."""


@dataclass(frozen=True)
class Overlap:
    """Fitted propensities before clipping, by row label, and the rows that give trouble."""

    propensity: pd.Series
    bound: float
    clipped: pd.Index
    separated: pd.Index

    def notes(self) -> list[str]:
        notes = [
            f"Propensity: {self.propensity.min():.4f} to {self.propensity.max():.4f}; units "
            f"clipped to [{self.bound:g}, {1 - self.bound:g}]: {len(self.clipped):,}",
        ]
        if count := len(self.separated):
            rows = ", ".join(map(str, self.separated[:10])) + ", ..." * (count > 10)
            notes.append(
                f"Overlap (positivity) fails for {count:,} of the units, whose propensity is 0 or "
                f"1: rows {rows}. The estimate for their other arm is an extrapolation."
            )
        return notes


def fit_propensity(model: Any, sample: Sample, cross_fitting: CrossFitting) -> Floats:
    """The probability of the second level, from "logistic", a classifier or given values."""
    if isinstance(model, str):
        if model != "logistic":
            raise ValueError(
                f"propensity must be 'logistic', a classifier or values, not {model!r}"
            )
        return fitted_probabilities(sample.for_propensity.basis(), sample.exposed)
    if not is_learner(model):
        return sample.probabilities(model, "propensity")
    if not hasattr(model, "predict_proba"):
        raise ValueError("a learner for the propensity needs a predict_proba method")
    everyone = np.ones(len(sample.exposed), bool)
    features = features_for(model, sample.for_propensity)
    return cross_fitting.predict(model, features, sample.exposed, everyone)


def assess_overlap(propensity: Floats, sample: Sample, bound: float) -> Overlap:
    in_data_order = np.argsort(sample.positions)
    labels = sample.labels[sample.positions[in_data_order]]
    rarer = np.minimum(propensity, 1 - propensity)[in_data_order]
    overlap = Overlap(
        pd.Series(propensity[in_data_order], labels),
        bound,
        labels[rarer < bound],
        labels[rarer < NO_CHANCE],
    )
    if len(overlap.separated):
        warnings.warn(overlap.notes()[-1], OverlapWarning, stacklevel=3)
    return overlap
