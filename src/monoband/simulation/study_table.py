"""The page that every study gets: what it is, what it was run with, and its leading figures."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from monoband.simulation.differences import INITIAL
from monoband.simulation.layout import MOST_FIGURES, commonest, in_design_order, varying
from monoband.simulation.parameters import COUNTS
from monoband.simulation.results import Results
from monoband.simulation.tables import Table, as_text, markdown, with_errors
from monoband.simulation.words import Words

ABOUT = {
    "aim": "Aim",
    "data": "Data-generating model",
    "estimand": "Estimand",
    "methods": "Methods",
    "measures": "Measures",
}
_OF_RIVALS = "## Paired differences\n\nEach row less its reference, on the same data sets."
_OF_STAGES = "## What the correction does\n\nThe corrected curve less the initial one, in each fit."
_STAGED = ["coverage", "error", "width"]


def study_table(results: Results, about: Mapping[str, str]) -> Table:
    summary, shown, words = results.summary, results.leading, results.words
    keys = varying(summary, ["scenario", "n", "method", "variant", "level"]) or ["n"]
    # A count is shown in every row if it says something of any.
    counts = [f"{name}_replicates" for name in shown] + ["failures", "warnings"]
    counts += [f"{name}_{count}" for name in words.parameters for count in COUNTS]
    counts = [name for name in counts if name in summary and summary[name].any()]
    is_failures = summary.filter(regex="_missing$").eq(summary["failures"], axis=0).all()
    counts = [name for name in counts if not is_failures.get(name)]
    rows = in_design_order(summary)[[*keys, *shown, *(f"{name}_mcse" for name in shown), *counts]]
    caption = (
        f"The study {results.settings['study']}. {results.description} Monte Carlo "
        "standard errors are in brackets." + " No fit failed." * ("failures" not in counts)
    )
    lines = [f"# {as_text(results.settings['study'])}\n"]
    lines += [f"- **{ABOUT[key]}.** {as_text(about[key])}" for key in ABOUT if key in about]
    statement = "\n".join([*lines, *_design_in_words(results.settings)])
    needed = summary.filter([f"{name}_replicates_needed" for name in shown])
    is_own = results.differences["reference"] == INITIAL
    absent = [name for name in results.figures if name not in summary]
    below = [
        *(as_text(f"The summary has no {name}.") for name in absent),
        *["Methods at different levels are not compared."] * ("level" in keys),
        *_replicates_needed(needed),
        *_differences(results.differences[~is_own], keys, results),
        *_side_by_side(_OF_STAGES, results.differences[is_own], keys, _STAGED, words),
        *_commonest(results.failures, "status", "Failures"),
        *_commonest(results.warnings, "warning", "Warnings"),
    ]
    laid_out = _in_words(rows, keys, words)
    return Table(summary, laid_out, caption, statement, "\n\n".join(below), len(keys) - 1)


def _in_words(rows: pd.DataFrame, keys: list[str], words: Words) -> pd.DataFrame:
    labels = {key: [words.of(each, key) for each in rows[key]] for key in keys}
    texts = with_errors(rows).assign(**labels)
    return texts.set_axis(pd.Index(list(map(words.column, texts)), dtype=object), axis=1)


def _design_in_words(settings: Mapping[str, Any]) -> list[str]:
    lines = []
    for name, levels in settings["factors"].items():
        lines.append(f"- Factor *{as_text(name)}*: {as_text(', '.join(map(str, levels)))}.")
    for kind in ("scenario", "method"):
        for each in settings[f"{kind}s"]:
            changes = ", ".join(f"{key} = {value}" for key, value in each.items() if key != "name")
            name, changes = as_text(each["name"]), as_text(changes or "no change")
            lines.append(f"- {kind.capitalize()} *{name}*: {changes}.")
    return lines


def _replicates_needed(needed: pd.DataFrame) -> list[str]:
    return [
        f"To reach the `wanted_mcse` of {as_text(name.removesuffix('_replicates_needed'))} would "
        f"take about {most:,.0f} replicates, in the row that needs most."
        for name, most in needed.max().dropna().items()
    ]


def _differences(differences: pd.DataFrame, keys: list[str], results: Results) -> list[str]:
    endings = [
        re.sub("_(sd|r?mse)$", "_squared_error", name).replace("_bias", "_error")
        for name in results.leading
    ]
    # What variants share, such as a parameter's estimate, is no comparison.
    is_shared = (differences["difference"] == 0) & ("method" not in differences)
    differing = differences.loc[~is_shared, "measure"].unique()
    wanted = [name for name in dict.fromkeys(endings) if name in differing]
    # A figure over several curves has no difference of its own, but each curve's has.
    wanted = wanted or [name for name in differing if name.endswith(tuple(endings))][:MOST_FIGURES]
    return _side_by_side(_OF_RIVALS, differences, [*keys, "reference"], wanted, results.words)


def _side_by_side(
    heading: str, differences: pd.DataFrame, keys: list[str], measures: list[str], words: Words
) -> list[str]:
    """Return a section with a column for each measure's differences, or none if it has no rows."""
    keys = [key for key in keys if key in differences]
    wanted = in_design_order(differences[differences["measure"].isin(measures)])
    rows: dict[tuple[object, ...], dict[str, object]] = {}
    for each in wanted.to_dict("records"):
        labels = {key: each[key] for key in keys}
        figure = {each["measure"]: each["difference"], f"{each['measure']}_mcse": each["mcse"]}
        rows.setdefault(tuple(labels.values()), labels).update(figure)
    if not rows:
        return []
    laid_out = _in_words(pd.DataFrame(rows.values()), keys, words)
    table = Table(differences, laid_out, "", heading, groups=max(len(keys) - 2, 0))
    return [table.markdown().rstrip()]


def _commonest(counted: pd.DataFrame, column: str, heading: str) -> list[str]:
    if counted.empty:
        return []
    counts = commonest(counted, column, *["method"] * ("method" in counted))[:10]
    return [f"## {heading}", markdown(counts.reset_index().map(as_text))]
