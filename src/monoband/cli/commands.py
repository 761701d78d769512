"""Running a command, and the two that smooth."""

import warnings
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

import monoband as mb
from monoband.cli import counterfactual
from monoband.cli.correcting import correct
from monoband.cli.options import as_values, assign, band_options, columns_in, load, read
from monoband.cli.output import Report, check_destinations, deliver, section
from monoband.correction.summary import NOTHING_FITS
from monoband.grids.labels import OrderNeeded
from monoband.progress import showing_progress
from monoband.tables.factors import NotAFactor

if TYPE_CHECKING:  # the estimators are slow to import
    from monoband.estimators.conditional.result import ConditionalCDF

INPUTS = ("table", "influence", "resamples", "new")
# The library's advice names its own options.
FLAGS = {
    "pass target=": "pass --target ",
    "pass force_trend=True": "pass --force-trend",
    "check at=": "check --at",
    "give a bandwidth": "give --bandwidth",
    "fix one with at=": "choose some with --at",
    "with event_value=": "with --event-value",
    "with censored=": "with --censored",
    "pass censored=[]": "pass --censored with no value",
    "censored=": "--censored ",
    "with start=": "with --start",
    "with times=": "with --times",
    "use counterfactual_incidence": "use counterfactual-incidence",
    "with censoring_covariates=": "with --censoring-covariates",
}


def run(options: Namespace) -> None:
    paths = {name: path for name, path in vars(options).items() if isinstance(path, Path)}
    destinations = [path for name, path in paths.items() if name not in INPUTS]
    for name in paths.keys() & INPUTS:
        check_destinations(paths[name], destinations, options.plot)
    command = {
        "correct": correct,
        "counterfactual-cdf": counterfactual.distribution,
        "counterfactual-survival": counterfactual.survival,
        "counterfactual-incidence": counterfactual.incidence,
        "conditional-cdf": _conditional,
        "additive-model": _additive,
    }[options.command]
    with showing_progress(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", f"Overlap|{NOTHING_FITS}")  # the summary says the same
        try:
            report = command(options)
        except (NotAFactor, OrderNeeded) as error:
            cause = str(error).removesuffix(" with order=")
            raise ValueError(
                f"{cause} (on the command line, to take a column as labels in a set order, pass "
                "--order COLUMN FIRST SECOND ...)"
            ) from None
        except ValueError as error:
            raise ValueError(_with_flags(str(error))) from None
        deliver(report._replace(summary=_with_flags(report.summary)), options.output, options.plot)


def _with_flags(text: str) -> str:
    for option, flag in FLAGS.items():
        text = text.replace(option, flag)
    return text


def _conditional(options: Namespace) -> Report:
    names = options.exposure
    if (options.keep or options.new_output) and not options.new:
        raise ValueError("--keep and --new-output are for the table of --new")
    data = load(options, [options.outcome], names)
    if options.at and len(options.at) != len(names):
        raise ValueError(f"give --at once for each of the {len(names)} exposures, or not at all")
    fit = mb.conditional_cdf(
        data,
        options.outcome,
        names,
        thresholds=options.thresholds,
        at=options.at
        and [
            None if values == ["auto"] else as_values(values, data[name], "--at")
            for name, values in zip(names, options.at, strict=True)
        ],
        bandwidth=options.bandwidth,
        smoother=options.smoother,
        sample_weight=options.sample_weight,
        cluster=options.cluster,
        outcome_bounds=options.outcome_bounds,
        force_trend=options.force_trend,
        trend=options.trend and [None if trend == "none" else trend for trend in options.trend],
        **band_options(options),
    )
    wanted = {"probabilities": options.quantiles} if options.quantiles else {}
    summary, further = str(fit.summary()), {}
    if options.quantiles or options.quantiles_output:
        quantiles = fit.quantiles(**wanted, simultaneous=not options.pointwise)
        further[options.quantiles_output] = quantiles
    if options.quantiles:
        summary += section("Quantiles", quantiles)
        summary += section("Shares of the rows beyond them", fit.observed_shares(**wanted))
    if options.new:
        further[options.new_output] = placed = _place(fit, data, options)
        summary += "" if options.new_output else section("New observations", placed)
    return Report(fit.to_frame(), summary, partial(fit.plot, **wanted), further, fit.methods())


def _place(fit: "ConditionalCDF", data: pd.DataFrame, options: Namespace) -> pd.DataFrame:
    """Return the new table's rows with their centiles and z-scores."""
    numeric = [
        name for name in [options.outcome, *options.exposure] if data[name].dtype.kind in "iuf"
    ]
    others = [name for name in options.exposure if name not in numeric]
    try:
        new = read(options.new, options, numeric, others, options.keep)
        if taken := {"centile", "z_score"}.intersection(new):
            raise ValueError(f"the result would have two columns named {taken.pop()!r}; rename one")
        return new.assign(centile=fit.centile(new), z_score=fit.z_score(new))
    except ValueError as error:
        raise ValueError(f"in {options.new}: {error}") from None


def _additive(options: Namespace) -> Report:
    start = options.start and dict(options.start)
    others, quantities = columns_in(options.parametric, start or ())
    more, more_quantities = columns_in(options.linear)
    fit = mb.additive_model(
        load(
            options,
            [options.outcome, *options.smooth, *quantities, *more_quantities],
            others + more,
        ),
        options.outcome,
        options.smooth,
        parametric=options.parametric,
        start=start,
        linear=options.linear,
        monotone=assign(
            options.smooth,
            {
                "--increasing": (options.increasing, "up"),
                "--decreasing": (options.decreasing, "down"),
            },
        ),
        force_trend=options.force_trend,
        cluster=options.cluster,
        joint=options.joint,
        **band_options(options),
    )
    return Report(
        fit.to_frame(),
        fit.summary(),
        fit.plot,
        {options.parameters_output: fit.parameter_table().reset_index()},
        fit.methods(),
    )
