"""The commands that compare arms."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

import monoband as mb
from monoband.cli.options import as_values, band_options, columns_in, load
from monoband.cli.output import Report, section

# A table's title in the summary, or None to leave it out there; its file; and how to make it.
Extra = tuple[str | None, Path | None, Callable[[], pd.DataFrame]]


def distribution(options: Namespace) -> Report:
    data, shared, reference = _study(options, [options.outcome])
    fit: Any = mb.counterfactual_cdf(
        data,
        options.outcome,
        thresholds=options.thresholds,
        outcome_bounds=options.outcome_bounds,
        **shared,
    )
    table: Extra = None, options.table_output, partial(fit.table, reference=reference)
    if not hasattr(fit, "quantiles"):
        if options.quantiles or options.quantiles_output or options.effects_output:
            raise ValueError(
                f"{options.outcome!r} has two values, so the result is its risk; for quantiles, "
                "give both values to --thresholds"
            )
        title = None if reference is None else "Risks"  # the summary compares with the first arm
        return _report(fit, reference, options, [(title, *table[1:])], [], fit.plot)
    wanted = [options.quantiles] if options.quantiles else []
    quantiles = "Quantiles", options.quantiles_output, partial(fit.quantiles, *wanted)
    effects = partial(fit.quantile_effects, *wanted, reference=reference)
    compared = [("Quantile effects", options.effects_output, effects)]
    return _report(fit, reference, options, [table, quantiles], compared, fit.plot)


def survival(options: Namespace) -> Report:
    fit, reference = _follow(options, mb.counterfactual_survival, "event_value")
    medians = "Median survival", options.medians_output, fit.median_survival
    return _report_curves(fit, reference, options, "survival", medians)


def incidence(options: Namespace) -> Report:
    fit, reference = _follow(options, mb.counterfactual_incidence, "cause")
    return _report_curves(fit, reference, options, "time lost")


def _follow(options: Namespace, estimator: Callable[..., Any], mark: str) -> tuple[Any, Any]:
    """Return the fit and the reference level. `mark` is the option that names the event."""
    times = [options.time] if options.entry is None else [options.time, options.entry]
    data, shared, reference = _study(
        options, times, options.event, *(options.censoring_covariates or ())
    )
    for name in (mark, "censored"):
        if (words := getattr(options, name)) is not None:
            shared[name] = as_values(words, data[options.event], f"--{name.replace('_', '-')}")
    for name in ("times", "entry", "start", "censoring_covariates"):
        shared[name] = getattr(options, name)
    return estimator(data, options.time, options.event, **shared), reference


def _study(
    options: Namespace, measured: Sequence[str], *labels: str
) -> tuple[pd.DataFrame, dict[str, Any], Any]:
    """Return the table, the arguments that all these estimators take, and the reference level."""
    exposure = [] if options.exposure is None else [options.exposure]
    if exposure and options.covariates is None and options.formula is None:
        raise ValueError("give --formula or --covariates, with no names for no adjustment")
    covariates, quantities = columns_in(options.formula)
    covariates = options.covariates or covariates
    data = load(options, [*measured, *quantities], [*labels, *exposure, *covariates])

    def level(word: str | None, flag: str) -> Any:
        if word is not None and not exposure:
            raise ValueError(f"{flag} needs --exposure")
        return None if word is None else as_values([word], data[options.exposure], flag)[0]

    shared = {
        "exposure": options.exposure,
        "covariates": options.formula or covariates,
        "target": level(options.target, "--target"),
        "sample_weight": options.sample_weight,
        "cluster": options.cluster,
        "trend": options.trend,
        "force_trend": options.force_trend,
        "splines": not options.no_splines,
        "propensity_bound": options.propensity_bound,
    }
    return data, shared | band_options(options), level(options.reference, "--reference")


def _report_curves(fit: Any, reference: Any, options: Namespace, area: str, *more: Extra) -> Report:
    table = partial(fit.table, options.at, reference=reference, complement=options.complement)
    title = f"{'1 − the curve at' if options.complement else 'At'} the chosen times"
    tables: list[Extra] = [
        (
            f"{title}, with intervals that each hold alone" if options.at else None,
            options.table_output,
            table,
        ),
        *more,
        (
            f"Restricted mean {area}",
            options.means_output,
            partial(fit.restricted_mean, options.horizon),
        ),
    ]
    effects = partial(fit.restricted_mean_effects, options.horizon, reference=reference)
    compared = [("Effects on the restricted mean", options.effects_output, effects)]
    plot = partial(fit.plot, complement=options.complement)
    return _report(fit, reference, options, tables, compared, plot)


def _report(
    fit: Any,
    reference: Any,
    options: Namespace,
    tables: Sequence[Extra],
    compared: Sequence[Extra],
    plot: Callable[[], Any],
) -> Report:
    """Return the report. The `compared` tables are printed only if there are arms to compare."""

    def frame(curves: Any) -> pd.DataFrame:
        return curves.to_frame(simultaneous=not options.pointwise)

    lines, has_arms = str(fit.summary()).splitlines(), options.exposure is not None
    if has_arms:
        lines += [note for note in fit.difference(reference).notes if note not in lines]
    summary, extras = "\n".join(lines), {}
    for title, path, make in [
        *tables,
        *((title if has_arms else None, path, make) for title, path, make in compared),
        (None, options.difference_output, lambda: frame(fit.difference(reference))),
        (None, options.ratio_output, lambda: frame(fit.ratio(reference))),
    ]:
        if title or path:
            extras[path] = make()
            summary += section(title, extras[path]) if title else ""
    return Report(frame(fit), summary, plot, extras, fit.methods())
