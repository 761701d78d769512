"""Each command, from its parsed options to a call of the library."""

import warnings
from argparse import Namespace
from collections.abc import Collection, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

import monoband as mb
from monoband.cli.cells import plain
from monoband.cli.formats import check_format
from monoband.cli.output import Report, check_destinations, deliver
from monoband.cli.reading import read_cells
from monoband.cli.values import TRUTH, interpret
from monoband.grids.labels import OrderNeeded
from monoband.progress import showing_progress
from monoband.tables.factors import NotAFactor


def run(options: Namespace) -> None:
    destinations = [
        path for name, path in vars(options).items() if isinstance(path, Path) and name != "table"
    ]
    check_destinations(options.table, destinations, options.plot)
    command = {
        "correct": _correct,
        "counterfactual-cdf": _counterfactual,
        "conditional-cdf": _conditional,
        "additive-model": _additive,
    }[options.command]
    with showing_progress(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Overlap")  # the summary says the same
        try:
            report = command(options)
        except (NotAFactor, OrderNeeded) as error:
            raise ValueError(
                f"{error} (on the command line, to take a column as labels in a set order, pass "
                "--order COLUMN FIRST SECOND ...)"
            ) from None
        deliver(report, options.output, options.plot)


def _correct(options: Namespace) -> Report:
    roles = [options.estimate, options.lower, options.upper, options.weights]
    measured = [name for name in roles if name]
    if twice := set(measured) & set(options.axes):
        raise ValueError(f"column {twice.pop()!r} is used in more than one role")
    data = _load(options, measured, options.axes).dropna(how="all")
    for name in options.axes:
        if len(gaps := data.index[data[name].isna()]):
            raise ValueError(
                f"column {name!r} is empty in row {gaps[0]}; every row needs its place on the grid"
            )
    if options.output:
        check_format(options.output, len(data))
    directions = _assign(
        options.axes,
        {"--decreasing": (options.decreasing, False), "--unordered": (options.unordered, None)},
    )
    result = mb.correct(
        options.estimate,
        options.lower,
        options.upper,
        data=data,
        grid=options.axes,
        weights=options.weights,
        increasing=directions,
        bounds=options.bounds,
        nan_policy="omit",
        method=options.method,
    )
    return Report(result.to_frame(), str(result.summary()), result.plot)


def _counterfactual(options: Namespace) -> Report:
    covariates, quantities = _columns_in(options.formula)
    covariates = options.covariates or covariates
    fit = mb.counterfactual_cdf(
        _load(options, [options.outcome, *quantities], [options.exposure, *covariates]),
        options.outcome,
        options.exposure,
        options.formula or covariates,
        thresholds=options.thresholds,
        trend=options.trend,
        propensity_bound=options.propensity_bound,
        **_band(options),
    )
    probabilities = [options.quantiles] if options.quantiles else []
    quantiles, effects = fit.quantiles(*probabilities), fit.quantile_effects(*probabilities)
    summary = (
        f"{fit.summary()}{_section('Quantiles', quantiles)}{_section('Quantile effects', effects)}"
    )
    return Report(
        fit.to_frame(),
        summary,
        fit.plot,
        {options.quantiles_output: quantiles, options.effects_output: effects},
    )


def _conditional(options: Namespace) -> Report:
    names = options.exposure
    data = _load(options, [options.outcome], names)
    if options.at and len(options.at) != len(names):
        raise ValueError(f"give --at once for each of the {len(names)} exposures, or not at all")
    fit = mb.conditional_cdf(
        data,
        options.outcome,
        names,
        thresholds=options.thresholds,
        at=options.at
        and [_grid(values, data[name]) for name, values in zip(names, options.at, strict=True)],
        bandwidth=options.bandwidth,
        trend=options.trend and [None if trend == "none" else trend for trend in options.trend],
        **_band(options),
    )
    quantiles = fit.quantiles(options.quantiles) if options.quantiles else fit.quantiles()
    summary = f"{fit.summary()}{_section('Quantiles', quantiles) if options.quantiles else ''}"
    return Report(fit.to_frame(), summary, fit.plot, {options.quantiles_output: quantiles})


def _additive(options: Namespace) -> Report:
    start = options.start and dict(options.start)
    others, quantities = _columns_in(options.parametric, start or ())
    more, more_quantities = _columns_in(options.linear)
    fit = mb.additive_model(
        _load(
            options,
            [options.outcome, *options.smooth, *quantities, *more_quantities],
            others + more,
        ),
        options.outcome,
        options.smooth,
        parametric=options.parametric,
        start=start,
        linear=options.linear,
        monotone=_assign(
            options.smooth,
            {
                "--increasing": (options.increasing, "up"),
                "--decreasing": (options.decreasing, "down"),
            },
        ),
        joint=options.joint,
        **_band(options),
    )
    return Report(
        fit.to_frame(),
        fit.summary(),
        fit.plot,
        {options.parameters_output: fit.parameter_table().reset_index()},
    )


def _columns_in(text: str | None, parameters: Collection[str] = ()) -> tuple[list[str], list[str]]:
    """Of a formula, or an expression with these parameters: all, and those that must be numbers."""
    from monoband.formulas.expressions import parse_expression  # slow to import
    from monoband.formulas.notation import parse_formula

    if not text:
        return [], []
    nodes = [parse_expression(text)] if parameters else chain.from_iterable(parse_formula(text))
    names, quantities = [], []
    for node in nodes:
        names += [name for name in node.names if name not in parameters]
        quantities += [name for name in node.quantities if name not in parameters]
    return names, quantities


def _load(options: Namespace, numeric: Sequence[str], others: Sequence[str]) -> pd.DataFrame:
    orders = {_among(others, column, "--order"): labels for column, *labels in options.order}
    names = list(dict.fromkeys([*numeric, *others]))
    cells = read_cells(options.table, names, numeric, options.encoding, options.sheet)
    return interpret(cells, numeric, orders, options.decimal)


def _assign(names: Sequence[str], flags: dict[str, tuple[list[str], Any]]) -> dict[str, Any]:
    """For each column listed after one of the flags, that flag's value."""
    assigned: dict[str, Any] = {}
    for flag, (columns, value) in flags.items():
        for column in columns:
            if assigned.setdefault(_among(names, column, flag), value) != value:
                raise ValueError(f"column {column!r} is under both {' and '.join(flags)}")
    return assigned


def _among(names: Sequence[str], column: str, flag: str) -> str:
    matches = (
        [column] if column in names else [name for name in names if plain(name) == plain(column)]
    )
    if not matches:
        raise ValueError(
            f"{flag} names {column!r}, which is not one of {', '.join(map(repr, names))}"
        )
    return matches[0]


def _grid(values: list[str], column: pd.Series) -> Sequence[Any] | None:
    if values == ["auto"]:
        return None
    if column.dtype.kind == "b":
        return [TRUTH.get(value.lower(), value) for value in values]
    kind = (column.cat.categories if column.dtype == "category" else column).dtype.kind
    if kind not in "iufM":
        return values
    try:
        if kind == "M":
            return [pd.Timestamp(value, tz=column.dt.tz) for value in values]
        return [float(value) for value in values]
    except ValueError:
        wanted = "dates" if kind == "M" else "numbers"
        raise ValueError(f"--at must list {wanted} for column {column.name!r}") from None


def _band(options: Namespace) -> dict[str, Any]:
    return {
        "band": options.band,
        "level": options.level,
        "draws": options.draws,
        "rng": options.seed,
    }


def _section(title: str, table: pd.DataFrame) -> str:
    return f"\n\n{title}\n{table.to_string(index=False, float_format='{:.5g}'.format)}"
