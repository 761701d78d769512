"""The page that sets each of the paper's claims beside our results."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from monoband.reporting import paper
from monoband.reporting.claims import study_1, study_2
from monoband.reporting.typesetting import markdown, with_error
from monoband.reporting.verdicts import DIFFERS, Claim, Evidence

INTRODUCTION = """\
# The claims of section 4, and our results

Each claim of Westling, van der Laan and Carone (2020) is put in our words, with a statistic and
a rule that were fixed before the study was run. Where the paper's words are vague, the rule is
our reading, and our quantiles stand beside it. Monte Carlo standard errors are in brackets.

Each figure gets a 95% interval from our Monte Carlo error and, where the paper gives a simulated
number, from the paper's too. Intervals are Bonferroni-adjusted within a claim. The verdict is

- **confirmed** if every interval lies inside the range that the claim allows;
- **differs** if one lies wholly outside it;
- **consistent** otherwise: the results neither establish the claim nor refute it. This is the best
  that a single printed number can get.

A largest or smallest value has no interval, and is judged only at the paper's scale.

**Study 2's window was chosen to fit Table 2.** The paper does not say what its grid spans, and
Table 2 depends on that strongly. Of some twenty-five windows tried, the default one, from the 10%
to the 90% sample quantile of each variable, is a natural one and came closest. So agreement with
Table 2 is calibrated, not independent. The `windows` extension shows others.
"""
TITLES = ("Study 1: G-computed distribution function", "Study 2: conditional distribution function")


def reproduction_page(
    gcomp: pd.DataFrame, conditional: pd.DataFrame, records: Sequence[Mapping[str, Any]]
) -> str:
    """`records` hold the settings that the two studies were run with."""
    first, second = (table[table["status"] == "ok"] for table in (gcomp, conditional))
    studies = study_1(first), study_2(second, first)
    overview = [
        {"": f"{study}.{number}", "Claim": claim.statement, "Verdict": _stress(claim.verdict())}
        for study, claims in enumerate(studies, start=1)
        for number, claim in enumerate(claims, start=1)
    ]
    parts = [INTRODUCTION, *_departures(records), markdown(pd.DataFrame(overview))]
    for study, (title, claims, table) in enumerate(
        zip(TITLES, studies, (gcomp, conditional), strict=True), start=1
    ):
        failed = (table["status"] != "ok").groupby([table["n"], table["replicate"]]).any()
        parts += [f"## {title}", f"Of {len(failed)} replicates over all n, {failed.sum()} failed."]
        parts += [
            _section(f"{study}.{number}", claim) for number, claim in enumerate(claims, start=1)
        ]
    return "\n\n".join(part.strip() for part in parts) + "\n"


def _departures(records: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    for study, record in enumerate(records, start=1):
        used = {**record, **record["design"], **record["fit"]}
        changes = [
            f"`{key}` is {used[key]}"
            for key, value in paper.SETTINGS[study].items()
            if used[key] != value
        ]
        if changes:
            yield f"**Study {study} was not run as in the paper**: {', '.join(changes)}."


def _section(number: str, claim: Claim) -> str:
    rows = [
        {
            "": each.label,
            "Ours": _ours(each),
            "Claimed": _claimed(each),
            "Verdict": _stress(verdict),
        }
        for each, verdict in zip(claim.evidence, claim.verdicts(), strict=True)
    ]
    parts = [
        f"### {number} {claim.statement}",
        f"Rule: {claim.rule} Verdict: **{claim.verdict()}**.",
        markdown(pd.DataFrame(rows)) if rows else "",
        claim.context,
    ]
    return "\n\n".join(filter(None, parts))


def _ours(evidence: Evidence) -> str:
    value, error = evidence.figure
    return (
        with_error(value, error, evidence.digits) if error > 0 else f"{value:.{evidence.digits}f}"
    )


def _claimed(evidence: Evidence) -> str:
    low, high = (round(end, 6) + 0.0 for end in (evidence.low, evidence.high))
    if low == high:
        return with_error(low, evidence.paper_error)
    if math.isinf(high):
        return f"{'>' if evidence.low > low else '≥'} {low:g}"
    if math.isinf(low):
        return f"{'<' if evidence.high < high else '≤'} {high:g}"
    return f"{low:g} to {high:g}"


def _stress(verdict: str) -> str:
    return f"**{verdict}**" if verdict == DIFFERS else verdict
