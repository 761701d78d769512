"""The commands and their options. An option that the library also has goes by the same name."""

from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from typing import Any

from monoband.cli.usage import Parser, declare, file

SCALES = "stabilized|studentized|fixed"
FORCE_TREND = "--force-trend", "impose a trend that the data contradict"
REPEATABLE: dict[str, Any] = {"action": "extend", "default": []}


def parse_arguments(words: Sequence[str]) -> Namespace:
    parser = Parser("monoband", description="Monotone estimates and confidence bands for a table.")
    parser.add_argument("--version", action="version", version=f"monoband {version('monoband')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> Parser:
        return commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")

    arms = "under each level of an exposure"
    _correct(command("correct", "make a gridded estimate and its band monotone"))
    _counterfactual(command("counterfactual-cdf", f"estimate the outcome's distribution {arms}"))
    _survival(command("counterfactual-survival", f"estimate the survival curve {arms}"))
    _incidence(command("counterfactual-incidence", f"estimate a competing event's risk {arms}"))
    _conditional(command("conditional-cdf", "estimate the outcome's distribution given exposures"))
    _additive(command("additive-model", "fit a parametric part plus smooth curves, with bands"))
    for each in commands.choices.values():
        _files(each)
    study = command("new-study", "write a small project with a simulation study of your own")
    study.add_argument("folder", type=file, help="which is made if need be")
    return parser.read(words)


def _files(parser: Parser) -> None:
    formats = "a text, workbook, Parquet, Stata, SPSS or SAS file, or - for text on standard input"
    parser.add_argument("table", type=file, help=formats)
    group = parser.add_argument_group("reading and writing")
    formats = "for the table, as .csv, .tsv, .csv.gz, .xlsx or .parquet (default: standard output)"
    group.add_argument("-o", "--output", type=file, metavar="FILE", help=formats)
    add = partial(declare, group)
    add("--plot FILE", "draw the result, as .png, .pdf or .svg")
    add("--order COLUMN LABEL...", "its labels, from first to last", action="append", default=[])
    add("--missing [WORD...]", "what marks a missing value, in place of NA, NULL and the like")
    add("--decimal point|comma", "the decimal mark, if 1,234 could be either")
    add("--sheet NAME", "of a workbook (default: the one that has the columns)")
    add("--encoding NAME", "of the input (default: UTF-8)", default="utf-8-sig")


def _correct(parser: Parser) -> None:
    add = partial(declare, parser)
    add("--axes COLUMN...", "the grid, with one row per point", required=True, **REPEATABLE)
    add("--estimate COLUMN", "an empty cell is a hole", required=True)
    add("--lower COLUMN", "the band's lower limit")
    add("--upper COLUMN", "the band's upper limit")
    add("--weights COLUMN", "such as sample sizes (default: equal)")
    add("--decreasing COLUMN...", "axes along which it falls (default: it rises)", **REPEATABLE)
    add("--unordered COLUMN...", "axes with no order", **REPEATABLE)
    add("--bounds LOW HIGH", "of the corrected values; either may be none")
    add("--method projection|rearrangement|envelope|block", "default: projection")
    add(*FORCE_TREND)
    group = parser.add_argument_group(
        "building a band, from a second table with the same axes in place of --lower and --upper"
    )
    add = partial(declare, group.add_mutually_exclusive_group())
    add("--influence FILE", "a row per observation and grid point")
    add("--resamples FILE", "a row per resample and grid point")
    add = partial(declare, group)
    add("--by COLUMN", "which names the observation or resample")
    add("--values COLUMN", "which holds the values (default: as --estimate)")
    add("--cluster COLUMN...", "which name each observation's cluster")
    _band(parser, SCALES)


def _counterfactual(parser: Parser) -> None:
    declare(parser, "--outcome COLUMN", required=True)
    _arms(parser, "the outcome is higher", "quantile effects")
    _distribution(parser)


def _survival(parser: Parser) -> None:
    add = partial(declare, parser)
    add("--event-value VALUE...", "what marks the event, if not 1, true, yes, dead or the like")
    _follow_up(parser, "survival is longer")
    add("--medians-output FILE", "for the table of median survival")


def _incidence(parser: Parser) -> None:
    meaning = "what marks the wanted event; all else but censoring (by default 0) competes"
    declare(parser, "--cause VALUE...", meaning, required=True)
    _follow_up(parser, "the incidence is higher")


def _follow_up(parser: Parser, rising: str) -> None:
    add = partial(declare, parser)
    add("--time COLUMN", "when each row's follow-up ended", required=True)
    add("--event COLUMN", "how it ended", required=True)
    add("--censored [VALUE...]", "what marks censoring")
    add("--entry COLUMN", "when follow-up began, on the scale of --time")
    add("--start T", "of curves with --entry (default: once enough are at risk)")
    _arms(parser, rising, "effects on the restricted mean")
    add("--censoring-covariates [COLUMN...]", "if they are not the same")
    add("--times T...", "default: event times, while data last")
    add("--at T...", "print the arms, differences and ratios then")
    add("--complement", "give 1 − the curve in that table and the plot")
    add("--horizon T", "of the restricted mean (default: the last time)")
    add("--means-output FILE", "for the table of restricted means")


def _arms(parser: Parser, rising: str, effects: str) -> None:
    declare(parser, "--exposure COLUMN", "with 2 to 20 levels (default: one group)")
    add = partial(declare, parser.add_mutually_exclusive_group())
    add("--covariates [COLUMN...]", "text columns are factors; name none for no adjustment")
    add("--formula FORMULA", "the covariates as in 'C(sex) + age + I(age**2)'")
    add = partial(declare, parser)
    add("--no-splines", "take --covariates as straight and additive")
    add("--target LEVEL", "whose members the curves are for (default: all)")
    add("--reference LEVEL", "of the differences (default: the first)")
    add("--trend up|down", f"up: {rising} at each further level")
    add(*FORCE_TREND)
    add("--propensity-bound P", "the least distance from 0 and 1 (default: 0.01, less if rare)")
    add("--difference-output FILE", "for the curves' differences")
    add("--ratio-output FILE", "for their ratios")
    add("--pointwise", "the curves' tables get intervals, not the band")
    add("--table-output FILE", "for the arms, differences and ratios together")
    add("--effects-output FILE", f"for the table of {effects}")
    _sampling(parser)
    _band(parser, SCALES)


def _conditional(parser: Parser) -> None:
    add = partial(declare, parser)
    add("--outcome COLUMN", required=True)
    add("--exposure COLUMN...", "one or two", required=True, **REPEATABLE)
    add("--at VALUE...", "once per exposure: its grid, or auto for round values", action="append")
    add("--bandwidth H...", "one per exposure: the kernel's SD, auto (the default) or mean-plugin")
    add(
        "--smoother local-quadratic|local-linear",
        "ours or the paper's, which is the default with mean-plugin or a bootstrap band",
    )
    add("--pointwise", "each quantile's interval holds on its own")
    add("--trend up|down|none...", "up: the outcome rises with the exposure; one per exposure")
    add(*FORCE_TREND)
    _distribution(parser)
    add = partial(declare, parser.add_argument_group("placing new observations on the chart"))
    add("--new FILE", "a table with the outcome and the exposures")
    add("--keep COLUMN...", "its further columns to pass on, such as an identifier", **REPEATABLE)
    add("--new-output FILE", "for its centiles and z-scores")
    _sampling(parser)
    _band(parser, "score|studentized|fixed")


def _additive(parser: Parser) -> None:
    add = partial(declare, parser)
    add("--outcome COLUMN", required=True)
    add("--smooth COLUMN...", "columns with an unknown curve", required=True, **REPEATABLE)
    add("--parametric G", "a formula, 'x + C(site)', or with --start an expression, 'a * exp(b*x)'")
    add("--start NAME=VALUE...", "each parameter's starting value")
    add("--linear FORMULA", "linear terms beside an expression, 'age + C(site)'")
    add("--increasing COLUMN...", "curves known to rise", **REPEATABLE)
    add("--decreasing COLUMN...", "curves known to fall", **REPEATABLE)
    add(*FORCE_TREND)
    add("--joint", "hold the level for all curves together")
    add("--parameters-output FILE", "for the table of parameters")
    _sampling(parser, weights=False)
    _band(parser, "multiplier|wild|bootstrap|gumbel|gumbel-rice|gumbel-corrected")


def _distribution(parser: Parser) -> None:
    add = partial(declare, parser)
    add("--thresholds T...", "default: the outcome's quantiles from 2%% to 98%%")
    add("--quantiles P...", "print the quantiles at these probabilities")
    add("--quantiles-output FILE", "for the table of quantiles")
    add("--outcome-bounds LOW HIGH", "the outcome's range, as in '0 none'; closes open intervals")


def _sampling(parser: Parser, *, weights: bool = True) -> None:
    add = partial(declare, parser.add_argument_group("how the rows were sampled"))
    add("--cluster COLUMN...", "rows with the same labels may be dependent")
    if weights:
        add("--sample-weight COLUMN", "inverse chances of being sampled")


def _band(parser: Parser, kinds: str) -> None:
    add = partial(declare, parser.add_argument_group("the band"))
    add(f"--band {kinds}", f"default: {kinds.partition('|')[0]}")
    add("--level P", "default: 0.95")
    add("--draws N", "for the critical value (default: 1000)")
    add("--seed N", "of the draws (default: 0)", dest="rng", default=0)
