"""Running a command, and the two that smooth."""

import re
import warnings
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

import monoband as mb
from monoband.cli import counterfactual
from monoband.cli.correcting import correct
from monoband.cli.options import as_values, assign, call, columns_in, load, read
from monoband.cli.output import Extra, Report, check_destinations, deliver
from monoband.correction.summary import NOTHING_FITS
from monoband.grids.labels import OrderNeeded
from monoband.progress import showing_progress
from monoband.tables.factors import NotAFactor

INPUTS = ("table", "influence", "resamples", "new")


def run(options: Namespace) -> None:
    paths = {name: path for name, path in vars(options).items() if isinstance(path, Path)}
    destinations = [path for name, path in paths.items() if name not in INPUTS]
    for name in paths.keys() & INPUTS:
        check_destinations(paths[name], destinations, options.plot)
    command = {
        "correct": correct,
        "counterfactual-cdf": counterfactual.distribution,
        "counterfactual-survival": counterfactual.follow_up,
        "counterfactual-incidence": counterfactual.follow_up,
        "conditional-cdf": _conditional,
        "additive-model": _additive,
    }[options.command]
    with showing_progress(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", f"Overlap|{NOTHING_FITS}")  # the summary says the same
        try:
            report = command(options)
            summary = _with_flags(report.summary, options)
            deliver(report._replace(summary=summary), options.output, options.plot)
        except (NotAFactor, OrderNeeded) as error:
            cause = str(error).removesuffix(" with order=")
            raise ValueError(
                f"{cause} (on the command line, to take a column as labels in a set order, pass "
                "--order COLUMN FIRST SECOND ...)"
            ) from None
        except ValueError as error:
            raise ValueError(_with_flags(str(error), options)) from None


def _with_flags(text: str, options: Namespace) -> str:
    """Return the library's advice with the command's flags in place of the arguments it names."""
    text = text.replace("give a bandwidth", "give bandwidth=")
    text = text.replace("force_trend=True", "force_trend=").replace("=[]", "= with no value")
    for name in vars(options):
        flag = f" --{name.replace('_', '-')}"
        text = re.sub(rf" {name}=(?=[\s,;.)]|$)", flag, text).replace(f" {name}=", f"{flag} ")
    return text.replace("counterfactual_incidence", "counterfactual-incidence")


def _conditional(options: Namespace) -> Report:
    names = options.exposure
    if (options.keep or options.new_output) and not options.new:
        raise ValueError("--keep and --new-output are for the table of --new")
    if options.at and len(options.at) != len(names):
        raise ValueError(f"give --at once for each of the {len(names)} exposures, or not at all")
    data = load(options, [options.outcome], names)
    at = options.at and [
        None if values == ["auto"] else as_values(values, data[name], "--at")
        for name, values in zip(names, options.at, strict=True)
    ]
    trend = options.trend and [None if trend == "none" else trend for trend in options.trend]
    fit = call(mb.conditional_cdf, options, data=data, at=at, trend=trend)
    wanted = {"probabilities": options.quantiles} if options.quantiles else {}
    quantiles = partial(fit.quantiles, **wanted, simultaneous=not options.pointwise)
    extras: list[Extra] = [("Quantiles" if wanted else None, options.quantiles_output, quantiles)]
    if wanted:
        shares = partial(fit.observed_shares, **wanted)
        extras.append(("Shares of the rows beyond them", None, shares))
    if options.new:
        title = None if options.new_output else "New observations"
        extras.append((title, options.new_output, partial(_place, fit, data, options)))
    plot = partial(fit.plot, **wanted)
    return Report(fit.to_frame(), str(fit.summary()), plot, fit.methods(), extras)


def _place(fit: Any, data: pd.DataFrame, options: Namespace) -> pd.DataFrame:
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
    numeric = [options.outcome, *options.smooth, *quantities, *more_quantities]
    data = load(options, numeric, others + more)
    monotone = assign(options, options.smooth, increasing="up", decreasing="down")
    fit = call(mb.additive_model, options, data=data, start=start, monotone=monotone)
    parameters = None, options.parameters_output, fit.parameter_table().reset_index
    return Report(fit.to_frame(), fit.summary(), fit.plot, fit.methods(), [parameters])
