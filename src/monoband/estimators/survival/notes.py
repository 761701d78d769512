"""What the summary and the methods paragraph say of the events, the risk sets and the models."""

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.estimators.adjustment.methods import describe_terms, in_each_arm
from monoband.estimators.adjustment.propensity import TOLERATED_SHARE
from monoband.estimators.adjustment.sample import Sample
from monoband.estimators.survival.curves import Curves
from monoband.estimators.survival.entry import Calibration
from monoband.estimators.survival.events import Coding
from monoband.estimators.survival.followup import CENSORING, COMPETING, EVENT, FollowUp
from monoband.estimators.survival.times import THIN_COUNT
from monoband.grids.grid import Grid, show
from monoband.tables.factors import FEW_LEVELS


def event_notes(coding: Coding, sample: Sample, follow_up: FollowUp) -> list[str]:
    """Return a line for the event, for each kind that competes, and for censoring."""
    codes = coding.codes[sample.order]
    competing = np.flatnonzero(coding.endings == COMPETING)
    kinds = [("Events", np.flatnonzero(coding.endings == EVENT))]
    for group in competing[:, None] if len(competing) <= FEW_LEVELS else [competing]:
        kinds.append(("Competing events", group))
    kinds.append(("Censored", np.flatnonzero(coding.endings == CENSORING)))
    is_counted, notes = (follow_up.exits > follow_up.start) | (not follow_up.is_delayed), []
    for title, group in kinds:
        counts = (sample.arms & is_counted & np.isin(codes, group)).sum(axis=1)
        by_arm = zip(sample.levels.labels, counts, strict=True)
        listed = ", ".join(f"{show(arm)}: {count:,}" for arm, count in by_arm)
        notes.append(f"{title} ({coding.describe(group)}) in each arm: {listed}")
    return notes


def entry_notes(grid: Grid, curves: Curves, *, is_adjusted: bool) -> list[str]:
    """Return lines on where the curves start, and where a risk set on the grid is thin or empty."""
    (arms, axis), follow_up = grid.axes, curves.follow_up
    start, end = follow_up.start, axis.points[-1]
    notes = [
        f"The curves start at {axis.name} = {start:g}, and are for those with no event by then. "
        f"Rows that had left by then: {(follow_up.exits <= start).sum():,}. Choose another time "
        "with start="
    ]
    if is_adjusted:
        notes.append("They are averaged over the sample's covariates, which favour late survivors")
    for label, curve, last_time in zip(arms.points, curves.arms, curves.last_time, strict=True):
        own, name = follow_up[curve.arm], f"{arms.name} = {show(label)}"
        changes = np.unique(np.r_[own.entries, own.exits].clip(start, min(end, last_time)))
        if len(thin := np.flatnonzero(own.at_risk(changes[1:]) < THIN_COUNT)):
            notes.append(
                f"Too few for a sound curve: {name} has under {THIN_COUNT} at risk, first after "
                f"{changes[thin[0]]:g} and last at {changes[thin[-1] + 1]:g}"
            )
        if last_time < own.exits[-1]:
            notes.append(
                f"The risk set of {name} runs out at {last_time:g}, so its curve is unknown after "
                "that. Those who enter later need a later start"
            )
    return notes


def extrapolation_note(grid: Grid, curves: Curves) -> str | None:
    """Return a line if most of an arm's curve rests on kinds of row that it had none of at risk."""
    arms, axis = grid.axes
    for label, curve in zip(arms.points, curves.arms, strict=True):
        if isinstance(curve.observation, Calibration):
            share = curve.observation.extrapolated[curves.knots.searchsorted(axis.points[-1])]
            if share > 0.5:
                return (
                    f"Overlap (positivity) fails for entry: {min(share, 1):.0%} of the events in "
                    f"the curve of {arms.name} = {show(label)} come at times when no one with such "
                    "covariates was at risk, so the curve and its band rest on the Cox models. "
                    "Leave out a covariate that all but gives the entry, such as the year of birth"
                )
    return None


def follow_up_notes(grid: Grid, beyond: Flags, lost: Floats) -> list[str]:
    """Return lines on the grid points that are `beyond` follow-up, or to which many are `lost`."""
    notes = []
    if beyond.any():
        notes.append(
            f"Beyond an arm's follow-up, and left empty: {beyond.sum()} grid points, the first at "
            f"{grid.describe_cell(beyond.argmax())}"
        )
    if lost.max() > TOLERATED_SHARE:
        notes.append(describe_loss(lost.max(), grid.describe_cell(lost.argmax())))
    return notes


def describe_loss(share: float, where: str) -> str:
    return (
        f"Overlap (positivity) fails for censoring: {100 * share:.3g}% of the units could hardly "
        f"have been followed to ({where}), and the default band allows any later outcome for them. "
        "Stop the times earlier, or leave a covariate that does not bear on the event, such as the "
        "year of entry, out with censoring_covariates="
    )


def describe_estimator(follow_up: FollowUp, *, of_survival: bool, is_adjusted: bool) -> str:
    """Name the estimator, which under delayed entry is only roughly doubly robust."""
    if not is_adjusted:
        name = "Kaplan–Meier" if of_survival else "Aalen–Johansen"
        return f"the {'left-truncated ' * follow_up.is_delayed}{name} estimator"
    source = (
        "Westling, Luedtke, Gilbert and Carone, 2024, Journal of the American Statistical "
        "Association 119, 1541–1553"
    )
    extensions = ["competing risks"] * (not of_survival) + ["delayed entry"] * follow_up.is_delayed
    extended = f", extended to {' and '.join(extensions)}" if extensions else ""
    kind = "one-step" if follow_up.is_delayed else "doubly robust one-step"
    return f"a {kind} estimator ({source}){extended}"


def describe_events(coding: Coding, follow_up: FollowUp, entry: str | None) -> str:
    """Return the sentences on who was at risk, and on the events."""

    def counted(ending: int) -> str:
        marks = coding.describe(np.flatnonzero(coding.endings == ending))
        return f"({marks}) was {(follow_up.endings == ending).sum():,}"

    competing = f", that of competing events {counted(COMPETING)}" * (
        COMPETING in follow_up.endings
    )
    text = (
        f"The number of events {counted(EVENT)}{competing}, and all other times were taken as "
        "censored."
    )
    if not follow_up.is_delayed:
        return text
    left = (follow_up.exits <= follow_up.start).sum()
    return (
        f"Subjects were at risk from their time of entry ({entry}), and the curves are conditional "
        f"on no event by {follow_up.start:g}, after which events were counted; {left:,} had left "
        f"by then. {text}"
    )


def describe_models(sample: Sample, follow_up: FollowUp) -> str:
    """Return the sentences on the Cox models."""
    hazards = "The hazard of the event"
    if COMPETING in follow_up.endings:
        hazards = "The cause-specific hazards of the event and of all competing events each"
    text = (
        f"{hazards} came from a lightly penalized Cox regression{in_each_arm(sample)} "
        f"{describe_terms(sample.for_outcome)}, and that of censoring from one "
        f"{describe_terms(sample.for_censoring)}."
    )
    if not follow_up.is_delayed:
        return text
    return (
        f"{text} The target population consists of sampled subjects, whenever they entered. The "
        "weights of each risk set were calibrated to its event-free part, on the fitted risks and "
        "the predicted time of entry (Deville and Särndal, 1992, Journal of the American "
        "Statistical Association 87, 376–382). The standard errors allow for the fitting of the "
        "Cox models."
    )
