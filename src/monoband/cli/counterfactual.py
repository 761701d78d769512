"""The commands that compare arms."""

from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd

import monoband as mb
from monoband.cli.options import as_values, call, columns_in, load
from monoband.cli.output import Extra, Report


def distribution(options: Namespace) -> Report:
    fit, reference = _fit(mb.counterfactual_cdf, options, [options.outcome])
    table = partial(fit.table, reference=reference)
    if not hasattr(fit, "quantiles"):
        if options.quantiles or options.quantiles_output or options.effects_output:
            raise ValueError(
                f"{options.outcome!r} has two values, so the result is its risk; for quantiles, "
                "give both values to --thresholds"
            )
        title = None if reference is None else "Risks"  # the summary compares with the first arm
        return _report(fit, reference, options, [(title, options.table_output, table)])
    wanted = [options.quantiles] if options.quantiles else []
    effects = partial(fit.quantile_effects, *wanted, reference=reference)
    extras = [
        (None, options.table_output, table),
        ("Quantiles", options.quantiles_output, partial(fit.quantiles, *wanted)),
        (options.exposure and "Quantile effects", options.effects_output, effects),
    ]
    return _report(fit, reference, options, extras)


def follow_up(options: Namespace) -> Report:
    """Return the report on survival curves, or on cumulative incidences if there is a cause."""
    is_survival = "cause" not in options
    estimator = mb.counterfactual_survival if is_survival else mb.counterfactual_incidence
    times = [options.time] if options.entry is None else [options.time, options.entry]
    others = [options.event, *(options.censoring_covariates or ())]
    fit, reference = _fit(estimator, options, times, others)
    table = partial(fit.table, options.at, reference=reference, complement=options.complement)
    title = "1 − the curve at" if options.complement else "At"
    title += " the chosen times, with intervals that each hold alone"
    extras: list[Extra] = [(options.at and title, options.table_output, table)]
    if is_survival:
        extras.append(("Median survival", options.medians_output, fit.median_survival))
    area = "survival" if is_survival else "time lost"
    effects = partial(fit.restricted_mean_effects, options.horizon, reference=reference)
    means = partial(fit.restricted_mean, options.horizon)
    extras += [
        (f"Restricted mean {area}", options.means_output, means),
        (options.exposure and "Effects on the restricted mean", options.effects_output, effects),
    ]
    return _report(fit, reference, options, extras, complement=options.complement)


def _fit(
    estimator: Any, options: Namespace, measured: Sequence[str], others: Sequence[str] = ()
) -> tuple[Any, Any]:
    """Return the fit and the reference level."""
    exposure = [] if options.exposure is None else [options.exposure]
    if exposure and options.covariates is None and options.formula is None:
        raise ValueError("give --formula or --covariates, with no names for no adjustment")
    covariates, quantities = columns_in(options.formula)
    covariates = options.covariates or covariates
    data = load(options, [*measured, *quantities], [*others, *exposure, *covariates])
    own = {"covariates": options.formula or covariates, "splines": not options.no_splines}
    for name in ("event_value", "cause", "censored"):
        if words := getattr(options, name, None):
            own[name] = as_values(words, data[options.event], f"--{name.replace('_', '-')}")
    for name in ("target", "reference"):
        if (word := getattr(options, name)) is not None:
            if not exposure:
                raise ValueError(f"--{name} needs --exposure")
            own[name] = as_values([word], data[options.exposure], f"--{name}")[0]
    reference = own.pop("reference", None)
    return call(estimator, options, data=data, exposure=options.exposure, **own), reference


def _report(
    fit: Any, reference: Any, options: Namespace, extras: Sequence[Extra], **look: Any
) -> Report:
    def frame(curves: Any) -> pd.DataFrame:
        return curves.to_frame(simultaneous=not options.pointwise)

    lines = str(fit.summary()).splitlines()
    if options.exposure is not None:
        lines += [note for note in fit.difference(reference).notes if note not in lines]
    extras = [
        *extras,
        (None, options.difference_output, lambda: frame(fit.difference(reference))),
        (None, options.ratio_output, lambda: frame(fit.ratio(reference))),
    ]
    return Report(frame(fit), "\n".join(lines), partial(fit.plot, **look), fit.methods(), extras)
