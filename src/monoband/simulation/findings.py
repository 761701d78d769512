"""What any study found, in a few sentences."""

from collections.abc import Iterator
from statistics import NormalDist

import pandas as pd

from monoband.simulation.layout import commonest, described, varying
from monoband.simulation.results import Results
from monoband.simulation.summaries import case_columns, cell_columns
from monoband.simulation.tables import as_text, with_errors
from monoband.simulation.words import Math, Words

SIGNIFICANCE = 0.05
MOST_CAUSES = 3
_RULE = (
    "A row is one scenario, method, variant and n. Monte Carlo SEs are in brackets, and *clearly* "
    "means by more than they explain, at 5% over all rows together."
)


def findings(results: Results) -> str:
    """Return Markdown whose first paragraph can stand alone."""
    settings, failures = results.settings, int(results.failures["replicates"].sum())
    fits = settings["replicates"] * len(settings["sample_sizes"]) * len(settings["cases"])
    opening = f"Of {fits:,} fits, {f'{failures:,}' if failures else 'none'} failed."
    sentences = [*map(Math, _of_figures(results)), *_of_failures(results)]
    first, *others = map(as_text, sentences or [""])
    paragraphs = [f"{opening} {first}", "\n".join(f"- {each}" for each in others), _RULE]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _of_figures(results: Results) -> Iterator[str]:
    """Yield sentences on coverage, bias and accuracy, for the curve and for each parameter."""
    summary, words = results.summary, results.words
    shared = summary.drop_duplicates([*case_columns(summary), "n"])  # variants share parameters
    parameters = {name: words.of(name) for name in words.parameters}

    def known(table: pd.DataFrame, name: str) -> list[tuple[pd.DataFrame, str]]:
        """Return the rows that have a figure, with its name, or nothing if none has."""
        is_known = f"{name}_mcse" in table and table[name].count()
        return [(table.dropna(subset=name), name)] if is_known else []

    bands = known(summary, "coverage_corrected")
    coverage = [_coverage(*each, "The band covers", words) for each in bands]
    for name, label in parameters.items():
        subject = f"Intervals for {label} cover"
        coverage += [_coverage(*each, subject, words) for each in known(shared, f"{name}_coverage")]
    # The opening is about the coverage that falls furthest short, if any clearly does.
    yield from (sentence for _, sentence in sorted(coverage, key=lambda each: -each[0]))
    for name, label in parameters.items():
        yield from (_bias(*each, label, words) for each in known(shared, f"{name}_bias"))
    yield from _against_reference(results, "error_corrected", "maximal error")
    for name, label in parameters.items():
        yield from _against_reference(
            results, f"{name}_squared_error", f"squared error for {label}"
        )
    for each in known(summary, "error_over_initial"):
        yield f"Correction multiplies the mean maximal error by {_range_in_words(*each)}."
    if not (coverage or parameters):  # as in a study of tests, which has only diagnostics
        for name in results.leading:
            yield f"The mean of {name} is {_range_in_words(summary, name)}."


def _of_failures(results: Results) -> Iterator[str]:
    causes = commonest(results.failures, "status")
    listed = causes.nlargest(MOST_CAUSES)
    yield from (f"{count:,} failed with {cause}" for cause, count in listed.items())
    if others := causes.sum() - listed.sum():
        yield f"{others:,} failed from other causes."
    if len(warned := commonest(results.warnings, "warning")):
        yield f"The commonest warning, in {warned.max():,} fits, was {warned.idxmax()}"


def _coverage(rows: pd.DataFrame, name: str, subject: str, words: Words) -> tuple[float, str]:
    """Return the largest shortfall from the level, or 0 if none is clear, and a sentence."""
    shortfalls, opening = (
        100 * rows["level"] - rows[name],
        f"{subject} {_range_in_words(rows, name)} percent",
    )
    if not (short := (shortfalls / rows[f"{name}_mcse"] > _critical_value(rows)).sum()):
        return 0, f"{opening}, and in no row clearly less than the level."
    return shortfalls.max(), (
        f"{opening}: clearly less than the level in {short} of {len(rows)} rows, "
        f"and least {_row_in_words(rows, rows[name].idxmin(), words)}."
    )


def _bias(rows: pd.DataFrame, name: str, parameter: Math, words: Words) -> str:
    clear = rows[rows[name].abs() > _critical_value(rows) * rows[f"{name}_mcse"]]
    if clear.empty:
        return f"No row shows clear bias in {parameter}."
    worst = clear[name].abs().idxmax()
    return (
        f"The estimate of {parameter} is clearly biased in {len(clear)} of {len(rows)} rows, most "
        f"{_row_in_words(rows, worst, words)}, by {_value_in_words(rows, name, worst)}."
    )


def _against_reference(results: Results, measure: str, subject: str) -> Iterator[str]:
    """Yield for each method how often it beats the reference, on the same data sets."""
    rows = results.differences[results.differences["measure"] == measure]
    rival = "method" if "method" in rows and results.summary["method"].nunique() > 1 else "variant"
    for (own, reference), pairs in rows.groupby([rival, "reference"], sort=False):
        if (pairs["difference"] != 0).any():
            own, reference = map(results.words.of, (own, reference))
            margin = _critical_value(rows) * pairs["mcse"]
            better, worse = ((sign * pairs["difference"] > margin).sum() for sign in (-1, 1))
            yield (
                f"In {subject}, {own} is clearly better than {reference} in {better} of "
                f"{len(pairs)} rows, and clearly worse in {worse}."
            )


def _critical_value(rows: pd.DataFrame) -> float:
    """Return the normal critical value for testing all these rows, by Bonferroni's rule."""
    return NormalDist().inv_cdf(1 - SIGNIFICANCE / 2 / len(rows))


def _range_in_words(rows: pd.DataFrame, name: str) -> str:
    ends = rows[name].idxmin(), rows[name].idxmax()
    return " to ".join(dict.fromkeys(_value_in_words(rows, name, at) for at in ends))


def _value_in_words(rows: pd.DataFrame, name: str, at: int) -> str:
    return with_errors(rows.loc[[at], [name, f"{name}_mcse"]]).iloc[0, 0]


def _row_in_words(rows: pd.DataFrame, at: int, words: Words) -> str:
    labels = described(rows.loc[[at]], varying(rows, cell_columns(rows)[:-1]), words)[at].text
    return f"for {labels} " * bool(labels) + f"at n = {rows.loc[at, 'n']}"
