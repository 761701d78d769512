"""Y = μ + g(X, β) + Σ αₖ(Uₖ) + ε, fitted in two stages."""

from __future__ import annotations  # so that help() shows the types by their short names

from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from monoband.arrays import Seed, real_array
from monoband.errors import FitError
from monoband.estimators.additive.bands import (
    BANDS,
    BandName,
    Options,
    check_band_memory,
    check_clusters,
    check_direction,
)
from monoband.estimators.additive.first_stage import FirstStage
from monoband.estimators.additive.parametric import Parametric, make_parametric
from monoband.estimators.additive.profiling import fit_first_stage, knot_counts
from monoband.estimators.additive.result import AdditiveFit
from monoband.estimators.additive.scale import GRID_POINTS, make_scale
from monoband.estimators.additive.second_stage import Curve
from monoband.estimators.additive.user_function import Function
from monoband.estimators.options import check_flags
from monoband.estimators.settings import seeded, settings_of
from monoband.inference.critical import check_band
from monoband.inference.units import Units
from monoband.smoothing.basis import DEGREE
from monoband.tables.dtypes import Table, as_frame
from monoband.tables.rows import Rows, column_names, take_rows

SMOOTHERS = ("spline", "local-linear")


def additive_model(
    data: Table,
    outcome: str,
    smooth: str | Sequence[str],
    *,
    parametric: str | Function | None = None,
    start: Mapping[str, float] | ArrayLike | None = None,
    jacobian: Function | None = None,
    linear: str | Sequence[str] | None = None,
    monotone: Mapping[str, Literal["up", "down"]] | None = None,
    force_trend: bool = False,
    cluster: str | list[str] | None = None,
    band: BandName = "multiplier",
    level: float = 0.95,
    joint: bool = False,
    draws: int = 1000,
    smoother: Literal["spline", "local-linear"] | None = None,
    knots: int | Literal["bic", "gcv"] = "bic",
    bandwidth: Mapping[str, float | None] | None = None,
    support: Mapping[str, tuple[float, float]] | None = None,
    sandwich: bool = True,
    rng: Seed = None,
) -> AdditiveFit:
    """Fit a known function of some columns plus an unknown curve in each of the others.

    The model is Y = μ + g(X, β) + α₁(U₁) + ... + αₚ(Uₚ) + ε. Each curve α has mean zero over the
    sample, and gets a simultaneous band.

    Parameters
    ----------
    data : DataFrame
        A pandas or Polars DataFrame, or an Arrow table. Rows with a missing value in any column
        that the model reads are dropped and counted.
    outcome : str
        The numeric column Y. If it is 0 or 1, the model is linear in the risk, and `predict` keeps
        that within [0, 1].
    smooth : str or list of str
        The columns U, each of which gets an unknown curve. An end of its range with many rows, such
        as a dose of zero, is a level of its own, and always on the grid.
    parametric : str or function, optional
        The part g. With `start` as a dict, an arithmetic expression such as `"emax * dose / (ed50 +
        dose)"`. Without `start`, the right-hand side of a linear formula. Or a function `g(data,
        beta)` that returns a value for each row. It gets the complete rows as a pandas DataFrame,
        with numbers in 64 bits and the columns that it does not read empty. To predict for new
        rows, it must treat each row on its own.
    start : dict or array_like, optional
        The starting values of a nonlinear g's parameters. A dict also names them.
    jacobian : function, optional
        `jacobian(data, beta)` gives g's derivatives as rows × parameters, and is checked against g.
        By default they are central differences. Those of an expression are exact.
    linear : str or list of str, optional
        Linear terms and factors beside a nonlinear `parametric`, as a formula or as columns.
    monotone : dict, optional
        "up" or "down" for each curve known to be monotone, which is then corrected.
    force_trend : bool
        Whether to impose a direction that a test rejects at the 1% level, and not to refuse it.
    cluster : str or list of str, optional
        The column that tells which rows' errors may be dependent. It needs the default or the
        "wild" band, and the standard errors then leave out a cluster at a time. That of a parameter
        which rests on one cluster is NaN, and so then are the intervals of `predict`.
    band : {"multiplier", "wild", "bootstrap", "gumbel", "gumbel-rice", "gumbel-corrected"}
        "multiplier" and "wild" allow for bias and for unequal variances. "gumbel" is the paper's
        limit, which covers too rarely, and the last two are variants of it. "bootstrap" stands in
        for the paper's bootstrap, but is linearised and resamples nothing.
    level : float
        The chance that a curve's band holds it at all grid points at once. It is also the level of
        the intervals for β and for predictions.
    joint : bool
        Whether the level holds for all curves together.
    draws : int
        How many errors are simulated to find a band's critical value. The Gumbel bands need none.
    smoother : "spline" or "local-linear", optional
        The second stage's estimate and its derivative: a penalized spline, or the paper's local
        line, which has a larger error. That is the default only for a curve with a `bandwidth`.
    knots : "bic", "gcv" or int
        The number of interior knots of the first stage, or how to choose it.
    bandwidth : dict, optional
        The kernel's half-width for some curves, in their own units, and for a long-tailed column at
        its median. It serves the local line, and every band but the default. By default it comes
        from a plug-in rule.
    support : dict, optional
        The known range (low, high) of some columns. Their bands then span 5% to 95% of that range,
        not the 5% to 95% sample quantiles.
    sandwich : bool
        Whether β gets HC3 sandwich standard errors, or classical ones.
    rng : int or Generator, optional
        The source of the draws. Give a seed to get the same result each time.

    Returns
    -------
    AdditiveFit
        The parameters, and each curve with its band.

    Raises
    ------
    FitError
        If β is not identified, no minimum is found, or the data contradict a direction in
        `monotone`.

    References
    ----------
    Li and Zhang (2021). Two-stage estimation and simultaneous confidence band in partially
    nonlinear additive model. *Metrika*.

    Examples
    --------
    >>> import monoband as mb
    >>> import numpy as np
    >>> import pandas as pd
    >>> rng = np.random.default_rng(1)
    >>> data = pd.DataFrame(rng.random((400, 2)), columns=["x", "u"])
    >>> data["y"] = np.exp(1.5 * data.x) + np.sin(6 * data.u) + rng.normal(0, 0.2, 400)
    >>> fit = mb.additive_model(data, "y", ["u"], parametric="exp(b * x)", start={"b": 1}, rng=1)
    >>> float(fit.params["b"].round(1)), fit.components["u"].admits()["line"]
    (1.5, False)
    """
    generator, seed = seeded(rng)
    settings = settings_of(additive_model, locals(), rng=seed)
    check_band(band, BANDS, level, draws)
    if smoother not in (None, *SMOOTHERS):
        raise ValueError(f"smoother must be 'spline' or 'local-linear', not {smoother!r}")
    check_flags(joint=joint, sandwich=sandwich, force_trend=force_trend)
    check_clusters(cluster is not None, band, sandwich)
    data, names = as_frame(data), column_names(smooth)
    monotone, widths, support = monotone or {}, bandwidth or {}, support or {}
    _check_curve_options(names, monotone, widths, support)
    model = make_parametric(parametric, start, jacobian, linear, data)
    rows = take_rows(data, [outcome], [*names, *model.columns], cluster=cluster)
    units = Units.of(len(rows), rows.clusters)
    units.check_enough(for_band=True)
    scales = [
        make_scale(rows.table[name], support.get(name), monotone.get(name), rows.clusters)
        for name in names
    ]
    parameters = model.size(rows)
    counts = knot_counts(knots, len(rows), len(names), parameters)
    options = Options(level, joint, draws, generator)
    splines = 1 + len(names) * (max(counts) + DEGREE)
    check_band_memory(units, len(names), GRID_POINTS, splines, parameters, options)

    u = np.array(
        [scale.to_unit(rows.numbers(name)) for name, scale in zip(names, scales, strict=True)]
    )
    criterion = knots if isinstance(knots, str) else "bic"
    stage = fit_first_stage(rows.numbers(outcome), u, model, rows, counts, criterion)
    _check_not_a_curve(model, stage, rows, [name for name in names if name in model.columns])
    if len(decisive := rows.table.index[stage.leverage > 1 - 1e-8]):
        raise FitError(
            f"row {decisive[0]} alone determines a parameter or part of a curve (its leverage is "
            "1); check it for an outlier, or a level that no other row has"
        )
    curves = []
    for number, (name, scale) in enumerate(zip(names, scales, strict=True)):
        given = None if (width := widths.get(name)) is None else width / scale.span
        is_penalized = given is None if smoother is None else smoother == "spline"
        curves.append(Curve(name, number, scale, u[number], stage, given, is_penalized))
        if name in monotone and not force_trend:
            check_direction(curves[-1])
    return AdditiveFit(rows, outcome, model, curves, sandwich, band, options, settings)


def _check_curve_options(
    names: list[str],
    monotone: Mapping[str, str],
    bandwidth: Mapping[str, float | None],
    support: Mapping[str, Any],
) -> None:
    if not names or any(names.count(name) > 1 for name in names):
        raise ValueError("smooth must name at least one column, and each only once")
    for option, given in [("monotone", monotone), ("bandwidth", bandwidth), ("support", support)]:
        if not isinstance(given, Mapping) or not set(given) <= set(names):
            raise ValueError(f"{option} must be a dict whose keys are among {names}, not {given!r}")
    for name, direction in monotone.items():
        if direction not in ("up", "down"):
            raise ValueError(f"monotone[{name!r}] must be 'up' or 'down', not {direction!r}")
    for name, width in bandwidth.items():
        if width is not None and not (isinstance(width, Real) and 0 < float(width) < np.inf):
            raise ValueError(f"bandwidth[{name!r}] must be a positive number, not {width!r}")
    for name, ends in support.items():
        if (ends := real_array(ends, "support")).shape != (2,) or not np.isfinite(ends).all():
            raise ValueError(f"support[{name!r}] must be two finite numbers (low, high)")


def _check_not_a_curve(model: Parametric, stage: FirstStage, rows: Rows, names: list[str]) -> None:
    """Refuse a gradient that follows one smooth column alone, even if no spline matches it."""
    for name in names:
        table = rows.table.copy(deep=False)
        table[name] = table[name].array.take(np.roll(np.arange(len(rows)), 1))
        try:
            moved = model.gradient(replace(rows, table=table), stage.beta)
        except ValueError:  # a term is undefined for the mixed-up rows, so it reads other columns
            continue
        gaps = np.linalg.norm(
            moved - moved.mean(axis=0) - np.roll(stage.gradient, 1, axis=0), axis=0
        )
        follows = gaps < 1e-5 * np.linalg.norm(stage.gradient, axis=0)
        if follows.any():
            raise FitError(
                f"beta is not identified: the effect of {stage.names[follows.argmax()]} is a "
                f"function of {name!r} alone, so it cannot be told from that curve"
            )
