"""Natural splines for the listed covariates whose straight lines the data reject.

A confounder does harm through both models, so a curve that either asks for goes into both.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from monoband.arrays import Floats
from monoband.estimators.adjustment.sample import Covariates, Sample

SIGNIFICANCE = 0.01
FEWEST_VALUES = 5
MOST_SPLINES = 12
EXTRA_TERMS = 3  # of a spline on four degrees of freedom, beside its straight line
# Curves are added only while the smallest arm has this many rows for each term.
ROWS_PER_TERM = 4


class Misfit(NamedTuple):
    """What a fitted model leaves in each row: its score for a further term, and the variance."""

    covariates: Covariates
    residuals: Floats
    variances: Floats


def with_splines(sample: Sample, misfits: Callable[[Sample], Iterable[Misfit]]) -> Sample:
    """`misfits` fits the models. A strong curve can hide a weak one, so they are tested again."""
    candidates = {
        name: values
        for covariates in sample.covariates.values()
        for name in covariates.listed
        if covariates.rows.is_numeric(name)
        and len(np.unique(values := covariates.rows.numbers(name)[sample.order])) >= FEWEST_VALUES
    }
    terms = max(len(each.matrix.names) for each in sample.covariates.values())
    room = sample.arms.sum(axis=1).min() // ROWS_PER_TERM - terms - 1
    chosen: dict[str, Floats] = {}
    while candidates and room > 0 and len(chosen) < MOST_SPLINES:
        tests = [(each.covariates.listed, _score_test(each, sample)) for each in misfits(sample)]
        p_values = {}
        for name, values in candidates.items():
            added = bends(values)
            p_values[name] = min((test(added) for among, test in tests if name in among), default=1)
        ranked = sorted(p_values, key=p_values.__getitem__)
        curved = [name for name in ranked if p_values[name] < SIGNIFICANCE]
        if not curved:
            break
        for name in curved[: MOST_SPLINES - len(chosen)]:
            if room > 0:
                chosen[name] = bends(candidates.pop(name))[:, : None if room >= EXTRA_TERMS else 1]
                room -= chosen[name].shape[1]
        sample = _extended(sample, chosen)
    return sample


def bends(x: Floats) -> Floats:
    """What a natural spline with knots at the quartiles adds to a line.

    Each column is the natural spline with one of those knots, the median's first.
    """
    u = (x - x.min()) / np.ptp(x)
    quartiles = np.sort(u)[(len(u) - 1) * np.array([2, 1, 3]) // 4]
    knots = np.array([knot for knot in dict.fromkeys(quartiles) if 0 < knot < 1])
    if not len(knots):  # most rows share an end of the range
        knots = np.median(u[(u > 0) & (u < 1)], keepdims=True)
    beyond = (u[:, None] - knots).clip(0)
    return beyond * beyond * beyond / (1 - knots) - (u * u * u)[:, None]


def _score_test(misfit: Misfit, sample: Sample) -> Callable[[Floats], float]:
    """For some bends, the lesser p-value of the first alone and of all, by a sandwich."""
    basis = misfit.covariates.basis
    weighted = basis * (sample.weights * misfit.variances)[:, None]
    inverse = np.linalg.pinv(weighted.T @ basis, hermitian=True)

    def p_value(terms: Floats) -> float:
        new = terms - basis @ (inverse @ (weighted.T @ terms))
        new[:, np.abs(new).max(axis=0) < 1e-9] = 0  # the model has such a term already
        scores = sample.units.sums(new * (sample.weights * misfit.residuals)[:, None])
        total, spread = scores.sum(axis=0), scores.T @ scores
        alone = total[0] ** 2 / spread[0, 0] if spread[0, 0] else 0
        together = total @ np.linalg.pinv(spread, 1e-10, hermitian=True) @ total
        return float(min(chdtrc(1, alone), chdtrc(len(total), max(together, 0))))

    return p_value


def _extended(sample: Sample, chosen: dict[str, Floats]) -> Sample:
    covariates = {
        model: replace(each, splines={name: chosen[name] for name in chosen if name in each.listed})
        for model, each in sample.covariates.items()
    }
    return replace(sample, covariates=covariates)


def splines_note(sample: Sample) -> list[str]:
    names = dict.fromkeys(name for each in sample.covariates.values() for name in each.splines)
    return [f"Covariates given a spline: {', '.join(map(str, names))}"] if names else []
