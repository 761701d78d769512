"""The page that sets each of the paper's claims beside our results."""

import math

import pandas as pd

from monoband.simulation.results import Results
from monoband.simulation.tables import as_text, markdown, with_error
from studies.paper.claims import study_1, study_2
from studies.paper.departures import as_in_the_paper, departures
from studies.paper.verdicts import DIFFERS, Claim, Evidence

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


def page(gcomp: Results, conditional: Results) -> str:
    """A study is judged on its first case that has the paper's settings, if it has one."""
    runs = dict(enumerate([gcomp, conditional], start=1))
    tables = {number: _the_papers_case(number, results) for number, results in runs.items()}
    first, second = (table[table["status"] == "ok"] for table in tables.values())
    studies = {
        1: study_1(first) if len(first) else [],
        2: study_2(second, first) if len(second) else [],
    }
    parts = [INTRODUCTION]
    for number, results in runs.items():
        if text := departures(number, results):
            judged = "" if studies[number] else " So its claims are not judged."
            parts.append(f"**Study {number} was not run as in the paper.** {as_text(text)}{judged}")
    overview = [
        {"": f"{study}.{number}", "Claim": claim.statement, "Verdict": _stress(claim.verdict())}
        for study, claims in studies.items()
        for number, claim in enumerate(claims, start=1)
    ]
    parts.append(markdown(pd.DataFrame(overview)))
    for study, table in tables.items():
        if claims := studies[study]:
            failed = (table["status"] != "ok").groupby([table["n"], table["replicate"]]).any()
            parts.append(f"## {TITLES[study - 1]}")
            parts.append(f"Of {len(failed)} replicates over all n, {failed.sum()} failed.")
            parts += [_section(f"{study}.{at}", claim) for at, claim in enumerate(claims, start=1)]
    return "\n\n".join(filter(None, (part.strip() for part in parts))) + "\n"


def _the_papers_case(number: int, results: Results) -> pd.DataFrame:
    replicates = results.replicates
    matching = replicates[as_in_the_paper(number, results, replicates)]
    return matching.drop_duplicates(["n", "replicate", "variant"])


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
