"""The sentences of a methods paragraph that both counterfactual estimators share."""

from collections.abc import Mapping
from typing import Any

from monoband.estimators.adjustment.analysis import Adjusted
from monoband.estimators.adjustment.flexible import FOLDS
from monoband.estimators.adjustment.learners import is_learner
from monoband.estimators.adjustment.propensity import TOLERATED_SHARE
from monoband.estimators.adjustment.sample import Covariates, Sample
from monoband.estimators.methods import describe_rows, in_words
from monoband.formulas.design import Formula
from monoband.grids.grid import show

_WIDTHS = {
    "stabilized": "Its limits are those of a binomial proportion at the effective sample size "
    "(Korn and Graubard, 1998, Survey Methodology 24, 193–201).",
    "studentized": "Its width is proportional to the standard error.",
    "fixed": "Its width is constant along each curve.",
}


def describe_estimate(
    curve: str, estimator: str, models: str, adjusted: Adjusted, settings: Mapping[str, Any]
) -> str:
    """Say what was estimated, from which rows, and by the outcome's `models` and the propensity."""
    sample, target = adjusted.sample, adjusted.weighting.target
    exposure, labels = sample.levels.name, sample.levels.labels
    who = "everyone" if target is None else f"those with {exposure} = {show(labels[target])}"
    levels = f" had {who} had each level of {exposure} ({', '.join(map(show, labels))})"
    sentences = [
        f"We estimated {curve}{levels * (len(labels) > 1)}, by {estimator}.",
        describe_rows(sample.rows, settings["sample_weight"], settings["cluster"]),
        models,
    ]
    if len(labels) > 1:
        sentences.append(_describe_propensity(adjusted, settings["propensity"], settings["folds"]))
    if any(each.is_corrected for each in sample.covariates.values()):
        sentences.append(
            f"The corrections were further terms: {FOLDS}-fold cross-validated predictions of the "
            "regression's residuals, by ridge regression on products of terms and by boosted "
            "trees (LightGBM), each taken only if it lowered the loss and passed a score test."
        )
    if (unknown := adjusted.overlap.unknown.max()) > TOLERATED_SHARE:
        sentences.append(
            f"Overlap was poor: one arm's estimate is an extrapolation for {100 * unknown:.3g}% of "
            "the target population."
        )
    return " ".join(sentences)


def in_each_arm(sample: Sample) -> str:
    """Return those words, to follow a model's name, unless there is only one group."""
    return " in each arm" * (len(sample.arms) > 1)


def describe_terms(covariates: Covariates, *, corrected: bool = True) -> str:
    """Return "on" and a model's terms, as they follow the word "regression"."""
    if not covariates.matrix.names:
        return "with no covariates"
    if isinstance(covariates.design, Formula):
        return f"on the terms {covariates.design.text}"
    text = f"on {in_words(dict.fromkeys(covariates.listed))}"
    return f"{text}, with nonlinear corrections" if corrected and covariates.is_corrected else text


def describe_learner(learner: Any, covariates: Covariates, folds: int) -> str:
    """Name a learner, or a pipeline's steps, with what it was fitted on."""
    steps = [step for _, step in getattr(learner, "steps", [("", learner)])]
    name = " followed by ".join(type(step).__name__ for step in steps if hasattr(step, "fit"))
    return f"{name} {describe_terms(covariates, corrected=False)}, cross-fitted in {folds} folds"


def describe_band(band: str | None, level: float, draws: int, *, joint: bool, arms: int) -> str:
    if band is None:
        return ""
    scope = (" and over the arms" if joint else " within each arm") if arms > 1 else ""
    text = (
        f"A {100 * level:g}% confidence band, simultaneous over the grid{scope}, came from "
        f"{draws:,} normal draws with the covariance of the influence function. {_WIDTHS[band]}"
    )
    compared = (
        " Limits for differences and ratios were recovered from the arms' own (Zou and Donner, "
        "2008, Statistics in Medicine 27, 1693–1702)."
    )
    return text + compared * (arms > 1)


def _describe_propensity(adjusted: Adjusted, model: Any, folds: int) -> str:
    sample, overlap = adjusted.sample, adjusted.overlap
    if isinstance(model, str):
        kind = "logistic" if len(sample.arms) == 2 else "multinomial logistic"
        source = f"came from a {kind} regression {describe_terms(sample.for_propensity)}"
    elif is_learner(model):
        learner = describe_learner(model, sample.for_propensity, folds)
        source = f"came from {learner} and calibrated by logistic regression"
    else:
        source = "were supplied"
    text = f"Propensity scores {source}."
    if len(overlap.clipped):
        text += (
            f" They were truncated to [{overlap.bound:g}, {1 - overlap.bound:g}], which affected "
            f"{len(overlap.clipped):,} of the observations."
        )
    return text
