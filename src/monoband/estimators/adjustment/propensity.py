"""Each row's probability of each arm, and how well the arms overlap."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit

from monoband.arrays import Floats
from monoband.estimators.adjustment.crossfitting import CrossFitting
from monoband.estimators.adjustment.flexible import Misfit
from monoband.estimators.adjustment.learners import (
    SUM_TOLERANCE,
    features_for,
    is_classifier,
    is_learner,
)
from monoband.estimators.adjustment.logistic import fitted_probabilities
from monoband.estimators.adjustment.sample import Sample
from monoband.estimators.adjustment.weighting import NO_CHANCE, Weighting
from monoband.grids.grid import show
from monoband.tables.dtypes import as_pandas

# The user is warned if an arm says nothing of more than this share of the target population.
TOLERATED_SHARE = 0.01


class OverlapWarning(UserWarning):
    """Some units could hardly have had another exposure, so the data cannot speak for them."""


@dataclass(frozen=True)
class Overlap:
    """How well the arms overlap: whether each row could have had each exposure.

    Attributes
    ----------
    propensity : Series or DataFrame
        Each row's probability, before clipping, of the second of two levels or of each of more.
    bound : float
        How far from 0 and 1 the propensities were kept.
    clipped : Index
        The labels of the rows whose propensity lay beyond that bound.
    separated : Index
        Those of the target's rows that some arm says nothing of. Their probability of it is under
        1e-6, or they are a large group beyond that arm's range of propensities or of a covariate.
    unknown : Series
        For each arm, the share of the target that it says nothing of.
    """

    propensity: pd.Series | pd.DataFrame
    bound: float
    clipped: pd.Index
    separated: pd.Index
    unknown: pd.Series


def fit_propensity(model: Any, sample: Sample, cross_fitting: CrossFitting) -> Floats:
    """Return arms × rows, from "logistic", a classifier or given values."""
    if len(sample.arms) == 1:
        return np.ones(sample.arms.shape)
    if isinstance(model, str):
        if model != "logistic":
            raise ValueError(
                f"propensity must be 'logistic', a classifier or values, not {model!r}"
            )
        return _logistic(sample)
    if not is_learner(model):
        return _given(as_pandas(model), sample)
    if not is_classifier(model):
        raise ValueError(
            "a learner for the propensity must be a classifier, with a predict_proba method"
        )
    features, everyone = features_for(model, sample.for_propensity), np.ones(len(sample.arm), bool)
    predicted = cross_fitting.probabilities(model, features, sample.arm, len(sample.arms), everyone)
    logistic = cross_fitting.logistic(sample.for_propensity.basis, sample.arms)
    return _calibrated(predicted.T, logistic, sample)


def _logistic(sample: Sample) -> Floats:
    return sample.for_propensity.fitted(
        "propensity", lambda basis: fitted_probabilities(basis, sample.arms, sample.weights)
    )


def _calibrated(predicted: Floats, logistic: Floats, sample: Sample) -> Floats:
    """Apply Platt scaling: a logistic regression of each arm on out-of-fold predictions.

    A forest's predictions of exactly 0 and 1 would decide the slope of the log odds, so the
    probability itself is a second term. The third is the logistic model's log odds, without which
    rows that cannot be in an arm are pooled with those that the learner wrongly puts near 0.
    """
    log_odds = logit(np.clip([predicted, logistic], NO_CHANCE, 1 - NO_CHANCE))
    calibrated = np.empty(predicted.shape)
    for level, arm in enumerate(sample.arms):
        basis = np.column_stack([np.ones(len(arm)), predicted[level], *log_odds[:, level]])
        calibrated[level] = fitted_probabilities(basis, np.array([arm, ~arm]), sample.weights)[0]
    return calibrated / calibrated.sum(axis=0)


def propensity_misfits(model: Any, sample: Sample) -> Iterator[Misfit]:
    """Yield those of the logistic model, which also serves to calibrate a learner."""
    if (isinstance(model, str) or is_learner(model)) and len(sample.arms) > 1:
        propensities = _logistic(sample)
        first = 1 if len(propensities) == 2 else 0  # two arms leave the same residuals
        for arm, fitted in zip(sample.arms[first:], propensities[first:], strict=True):
            yield Misfit(sample.for_propensity, arm - fitted, fitted * (1 - fitted))


def _given(values: Any, sample: Sample) -> Floats:
    labels = sample.levels.labels.tolist()
    if len(labels) == 2 and np.shape(values)[1:] != (2,):
        second = sample.probabilities(values, "propensity")
        return np.array([1 - second, second])
    if isinstance(values, pd.DataFrame):
        if set(values.columns) != set(labels):
            raise ValueError(f"propensity must have a column for each level: {labels}")
        values = values.iloc[:, [values.columns.tolist().index(label) for label in labels]]
    propensities = sample.probabilities(values, "propensity", (len(labels),)).T
    if (wrong := np.abs(propensities.sum(axis=0) - 1) > SUM_TOLERANCE).any():
        row = sample.rows.labels[sample.positions[wrong.argmax()]]
        raise ValueError(f"the propensities of the arms do not add up to 1 in row {row}")
    return propensities


def assess_overlap(
    sample: Sample, propensities: Floats, bound: float, weighting: Weighting
) -> tuple[Overlap, list[str]]:
    """Return the report and its notes. A failure of overlap is also a warning."""
    in_data_order = np.argsort(sample.order)
    labels, levels = sample.rows.table.index, sample.levels.labels
    by_row, represented = propensities.T[in_data_order], weighting.represented.min(axis=0)
    is_wanted = (weighting.population > 0)[in_data_order]
    needed = by_row if weighting.target is None else np.delete(by_row, weighting.target, axis=1)
    overlap = Overlap(
        pd.Series(by_row[:, 1], labels)
        if len(levels) == 2
        else pd.DataFrame(by_row, labels, levels),
        bound,
        labels[needed.min(axis=1, initial=1) < bound],
        labels[is_wanted & (represented[in_data_order] == 0)],
        pd.Series((1 - weighting.represented) @ weighting.population, levels),
    )
    shown = by_row[:, 1] if len(levels) == 2 else by_row
    notes = [
        f"Propensity: {shown.min():.4f} to {shown.max():.4f}; units clipped to "
        f"[{bound:g}, {1 - bound:g}]: {len(overlap.clipped):,}"
    ]
    if len(overlap.separated) or overlap.unknown.max() > TOLERATED_SHARE:
        notes.append(_failure(overlap, sample.levels.name, weighting.target))
        warnings.warn(notes[-1], OverlapWarning, stacklevel=4)
    return overlap, notes if len(levels) > 1 else []


def _failure(overlap: Overlap, exposure: str, target: int | None) -> str:
    worst = overlap.unknown.argmax()
    level = overlap.unknown.index.tolist()[worst]
    share, whole = 100 * overlap.unknown.iloc[worst], "units" if target is None else "target"
    text = (
        f"Overlap (positivity) fails: the arm {exposure} = {show(level)} has no counterpart for "
        f"{share:.3g}% of the {whole}. For them the estimate is an extrapolation, and the default "
        "band allows any outcome."
    )
    if count := len(overlap.separated):
        rows = ", ".join(map(str, overlap.separated[:10])) + " and others" * (count > 10)
        text += f" An arm has no one like {count:,} of the rows: {rows}."
    if target is None:
        text += f" The effect on that arm's own members may be better known: pass target={level!r}."
    return text
