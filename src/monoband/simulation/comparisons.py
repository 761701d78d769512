"""The standard tables that compare a study's methods and factors."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.simulation.layout import in_design_order, varying
from monoband.simulation.parameters import COUNTS, MEASURES
from monoband.simulation.results import Results
from monoband.simulation.summaries import case_columns, cell_columns
from monoband.simulation.tables import Table, with_error, with_errors
from monoband.simulation.words import Math, joined

MOST_METHODS_ACROSS = 5
# Interactions are left out of a model that would have more columns than this.
MOST_TERMS = 1000


def performance_table(results: Results) -> Table:
    """Return every measure of each parameter, with a column for each method."""
    summary, words = in_design_order(results.summary), results.words
    keys = [*case_columns(summary), "n"]  # variants share parameters
    summary = summary.drop_duplicates(keys)
    methods = summary["method"].unique().tolist() if "method" in keys else []
    is_across = 0 < len(methods) <= MOST_METHODS_ACROSS
    down = varying(summary, ["scenario", "n", *["method"] * (not is_across)])
    across, is_several = methods if is_across else [None], len(words.parameters) > 1
    tidy, laid_out = [], []
    for parameter in words.parameters:
        for measure in (*MEASURES, *COUNTS):
            name = f"{parameter}_{measure}"
            column = summary.get(name, pd.Series())
            if not (column.any() if measure in COUNTS else column.count()):
                continue
            values = {"value": summary[name], "mcse": summary.get(f"{name}_mcse", np.nan)}
            tidy.append(summary[keys].assign(parameter=parameter, measure=measure, **values))
            lead = [words.of(parameter)] * is_several + [words.column(name, is_alone=True)]
            texts = with_errors(summary.filter([name, f"{name}_mcse"]))[name]
            rows: dict[tuple[Math, ...], dict[object, object]] = {}
            for row, text in zip(summary[keys].to_dict("records"), texts, strict=True):
                place = (*lead, *(words.of(row[key], key) for key in down))
                rows.setdefault(place, {})[row["method"] if is_across else None] = text
            laid_out += [
                [*place, *(own.get(each, "") for each in across)]
                for place, own in rows.items()
                if any(own.values()) or measure in COUNTS
            ]
    labels = ["Parameter"] * is_several + ["Measure", *map(words.column, down)]
    head = [*labels, *(map(words.of, methods) if is_across else ["Value"])]
    caption = f"Performance, with Monte Carlo standard errors in brackets. {results.description}"
    empty = pd.DataFrame(columns=[*keys, "parameter", "measure", "value", "mcse"])
    shown = pd.DataFrame(laid_out, columns=head, dtype=object)
    return Table(pd.concat(tidy or [empty]), shown, caption, groups=len(labels) - 1 or 1)


def variation_table(results: Results) -> Table:
    """Return the share of each leading figure's variation that each factor explains."""
    summary, words = results.summary, results.words
    factors = varying(summary, cell_columns(summary))
    sizes = {name: summary[name].nunique() for name in factors}
    terms = [term for size in (1, 2) for term in combinations(factors, size)]
    if sum(np.prod([sizes[name] for name in term]) for term in terms) > MOST_TERMS:
        terms = terms[: len(factors)]
    names = [" × ".join(term) for term in terms] + ["the rest", "Monte Carlo error"]
    rows = [
        (name, term, share, error)
        for name in results.leading
        if len(own := summary[np.isfinite(summary[name])]) > 1 and own[name].nunique() > 1
        for term, share, error in zip(names, *shares_of_variation(own, name, terms), strict=True)
    ]
    tidy = pd.DataFrame(rows, columns=["measure", "term", "percent", "mcse"])
    sources = [joined(*map(words.column, term), between=" × ") for term in terms]
    columns: dict[object, list[Any]] = {"Source": [*sources, "The rest", "Monte Carlo error alone"]}
    for name, own in tidy.groupby("measure", sort=False):
        columns[words.column(name)] = list(map(with_error, own["percent"], own["mcse"]))
    caption = (
        "The share (%) of each figure's variation between the rows of the summary that each factor "
        "and each pair explains, by an analysis of variance in this order. The rest is higher "
        "interactions. The last line is how much of the whole variation Monte Carlo error alone "
        "would give: near 100, the shares above it mean nothing. Monte Carlo SEs, in brackets, "
        "take the rows to be independent, though they share random numbers."
    )
    return Table(tidy, pd.DataFrame(columns), caption)


def shares_of_variation(
    summary: pd.DataFrame, figure: str, terms: list[tuple[str, ...]]
) -> tuple[Floats, Floats]:
    """Return shares in percent, and their SEs.

    They are each term's sequential sum of squares, the residual's, and that of Monte Carlo error.
    """
    centred = (summary[figure] - summary[figure].mean()).to_numpy()
    design, fitted = np.ones((len(summary), 1)), [np.zeros(len(summary))]
    for term in terms:
        levels = summary.groupby(list(term), sort=False).ngroup()
        design = np.c_[design, pd.get_dummies(levels, drop_first=True, dtype=float)]
        # The columns are linearly dependent, but the fitted values are unique.
        fitted.append(design @ np.linalg.lstsq(design, centred)[0])
    parts, total = np.diff([*fitted, centred], axis=0), centred @ centred
    shares = (parts**2).sum(axis=1) / total
    variances = summary[f"{figure}_mcse"].fillna(0).to_numpy() ** 2
    shares = np.r_[shares, variances.mean() * (len(summary) - 1) / total]
    gradients = 2 * (np.r_[parts, [0 * centred]] - np.outer(shares, centred)) / total
    return 100 * shares, 100 * np.sqrt(gradients**2 @ variances)  # by the delta method
