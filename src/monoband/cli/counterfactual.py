"""The two commands that compare arms."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

import pandas as pd

import monoband as mb
from monoband.cli.options import as_values, band_options, columns_in, load
from monoband.cli.output import Report, section
from monoband.estimators.counterfactual.result import CounterfactualCDF


def distribution(options: Namespace) -> Report:
    data, shared, reference = _study(options, options.outcome)
    fit = mb.counterfactual_cdf(
        data,
        options.outcome,
        thresholds=options.thresholds,
        outcome_bounds=options.outcome_bounds,
        **shared,
    )
    if not isinstance(fit, CounterfactualCDF):
        return _report(fit, reference, options, [])
    probabilities = [options.quantiles] if options.quantiles else []
    quantiles = fit.quantiles(*probabilities)
    effects = fit.quantile_effects(*probabilities, reference=reference)
    tables = [
        ("Quantiles", options.quantiles_output, quantiles),
        ("Quantile effects", options.effects_output, effects),
    ]
    return _report(fit, reference, options, tables)


def survival(options: Namespace) -> Report:
    data, shared, reference = _study(
        options, options.time, options.event, *(options.censoring_covariates or ())
    )
    marks = options.event_value and as_values(
        options.event_value, data[options.event], "--event-value"
    )
    fit = mb.counterfactual_survival(
        data,
        options.time,
        options.event,
        times=options.times,
        event_value=marks,
        censoring_covariates=options.censoring_covariates,
        **shared,
    )
    effects = fit.restricted_mean_effects(options.horizon, reference=reference)
    tables = [
        ("Median survival", options.medians_output, fit.median_survival()),
        ("Restricted mean survival", options.means_output, fit.restricted_mean(options.horizon)),
        ("Effects on the restricted mean", options.effects_output, effects),
    ]
    return _report(fit, reference, options, tables)


def _study(
    options: Namespace, measured: str, *labels: str
) -> tuple[pd.DataFrame, dict[str, Any], Any]:
    """The table, the arguments that both estimators take, and the reference level."""
    covariates, quantities = columns_in(options.formula)
    covariates = options.covariates or covariates
    data = load(options, [measured, *quantities], [*labels, options.exposure, *covariates])

    def level(word: str | None, flag: str) -> Any:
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


def _report(
    fit: Any, reference: Any, options: Namespace, tables: Sequence[tuple[str, Any, pd.DataFrame]]
) -> Report:
    difference = fit.difference(reference)
    lines = str(fit.summary()).splitlines()
    summary = "\n".join([*lines, *(note for note in difference.notes if note not in lines)])
    summary += "".join(section(title, table) for title, _, table in tables)
    extras = {path: table for _, path, table in tables}
    return Report(
        fit.to_frame(),
        summary,
        fit.plot,
        extras | {options.difference_output: difference.to_frame()},
    )
