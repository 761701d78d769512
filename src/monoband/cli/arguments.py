"""The commands and their options."""

import re
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

TRENDS = ["up", "down"]
SCALES = ["stabilized", "studentized", "fixed"]
NEGATIVE = r"-(?:\.?\d|(?i:inf(?:inity)?)$)"


class OneLineParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")


def parse_arguments(arguments: Sequence[str]) -> Namespace:
    """argparse takes -1e3 for an option, but not if a space stands before it while it looks."""
    shielded = [f" {word}" if re.match(NEGATIVE, word) else word for word in arguments]
    options = make_parser().parse_args(shielded)
    return Namespace(**{name: _unshielded(value) for name, value in vars(options).items()})


def _unshielded(value: Any) -> Any:
    if isinstance(value, list):
        return [_unshielded(each) for each in value]
    if isinstance(value, str | Path):
        return type(value)(re.sub(f"^ (?={NEGATIVE})", "", str(value)))
    return value


def make_parser() -> ArgumentParser:
    parser = OneLineParser(
        prog="monoband",
        description="Monotone estimates and confidence bands for a table.",
    )
    parser.add_argument("--version", action="version", version=f"monoband {version('monoband')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose, add_options in [
        ("correct", "make a gridded estimate and its band monotone", _correct),
        (
            "counterfactual-cdf",
            "estimate the outcome's distribution under each level of an exposure",
            _counterfactual,
        ),
        (
            "counterfactual-survival",
            "estimate the survival curve under each level of an exposure",
            _survival,
        ),
        (
            "counterfactual-incidence",
            "estimate the cumulative incidence of one of competing events, under each level",
            _incidence,
        ),
        (
            "conditional-cdf",
            "estimate the outcome's distribution given one or two exposures",
            _conditional,
        ),
        ("additive-model", "fit a parametric part plus smooth curves, with bands", _additive),
    ]:
        command = commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")
        add_options(command)
        _files(command)
    purpose = "write a small project with a simulation study of your own"
    command = commands.add_parser("new-study", help=purpose, description=f"{purpose.capitalize()}.")
    command.add_argument("folder", type=Path, help="which is made if need be")
    return parser


def _files(parser: ArgumentParser) -> None:
    parser.add_argument(
        "table",
        type=Path,
        help="a text, workbook, Parquet, Stata, SPSS or SAS file, or - for text on standard input",
    )
    add = parser.add_argument_group("reading and writing").add_argument
    add(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="for the table, as .csv, .tsv, .csv.gz, .xlsx or .parquet (default: standard output)",
    )
    add("--plot", type=Path, metavar="FILE", help="draw the result, as .png, .pdf or .svg")
    add(
        "--order",
        nargs="+",
        type=_label,
        action="append",
        default=[],
        metavar=("COLUMN", "LABEL"),
        help="a text column's labels, from first to last",
    )
    add(
        "--missing",
        nargs="*",
        metavar="WORD",
        help="what marks a missing value besides an empty cell, in place of NA, NULL and the like",
    )
    add("--decimal", choices=["point", "comma"], help="the decimal mark, if 1,234 could be either")
    add("--sheet", metavar="NAME", help="of a workbook (default: the one that has the columns)")
    add("--encoding", default="utf-8-sig", help="of the input (default: UTF-8)")


def _correct(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--axes", **_columns(required=True), help="the grid; the table has one row per point")
    add("--estimate", required=True, metavar="COLUMN", help="an empty cell is a hole")
    add("--lower", metavar="COLUMN", help="the band's lower limit")
    add("--upper", metavar="COLUMN", help="the band's upper limit")
    add("--weights", metavar="COLUMN", help="such as sample sizes (default: equal)")
    add("--decreasing", **_columns(), help="axes along which it falls (default: it rises)")
    add("--unordered", **_columns(), help="axes with no order")
    add(
        "--bounds",
        nargs=2,
        type=_bound,
        metavar=("LOW", "HIGH"),
        help="of the corrected values; either may be none",
    )
    add(
        "--method",
        choices=["projection", "rearrangement", "envelope", "block"],
        default="projection",
    )
    _force_trend(parser)
    group = parser.add_argument_group(
        "building a band, from a second table with the same axes in place of --lower and --upper"
    )
    source = group.add_mutually_exclusive_group().add_argument
    source("--influence", type=Path, metavar="FILE", help="a row per observation and grid point")
    source("--resamples", type=Path, metavar="FILE", help="a row per resample and grid point")
    add = group.add_argument
    add("--by", metavar="COLUMN", help="which names the observation or resample")
    add("--values", metavar="COLUMN", help="which holds the values (default: as --estimate)")
    add("--cluster", nargs="+", metavar="COLUMN", help="which name each observation's cluster")
    _band(parser, SCALES)


def _counterfactual(parser: ArgumentParser) -> None:
    parser.add_argument("--outcome", required=True, metavar="COLUMN")
    _arms(parser, "the outcome is higher", "quantile effects")
    _distribution(parser)


def _survival(parser: ArgumentParser) -> None:
    meaning = "what marks the event, if it is not 1, true, yes, dead or the like"
    _follow_up(parser, "survival is longer", "--event-value", help=meaning)
    parser.add_argument(
        "--medians-output", type=Path, metavar="FILE", help="for the table of median survival"
    )


def _incidence(parser: ArgumentParser) -> None:
    meaning = "what marks the wanted event; all else but censoring (by default 0) competes"
    _follow_up(parser, "the incidence is higher", "--cause", help=meaning, required=True)


def _follow_up(parser: ArgumentParser, rising: str, mark: str, **of_mark: Any) -> None:
    add = parser.add_argument
    add("--time", required=True, metavar="COLUMN", help="when each row's follow-up ended")
    add("--event", required=True, metavar="COLUMN", help="how it ended")
    add(mark, nargs="+", type=_label, metavar="VALUE", **of_mark)
    add("--censored", nargs="*", type=_label, metavar="VALUE", help="what marks censoring")
    add("--entry", metavar="COLUMN", help="when follow-up began, on the scale of --time")
    add(
        "--start",
        type=float,
        metavar="T",
        help="of curves with --entry (default: once enough are at risk)",
    )
    _arms(parser, rising, "effects on the restricted mean")
    add("--censoring-covariates", nargs="*", metavar="COLUMN", help="if they are not the same")
    add("--times", nargs="+", type=float, metavar="T", help="default: event times, while data last")
    add(
        "--at",
        nargs="+",
        type=float,
        metavar="T",
        help="print the arms, differences and ratios then",
    )
    add("--complement", action="store_true", help="give 1 − the curve in that table and the plot")
    add(
        "--horizon", type=float, metavar="T", help="of the restricted mean (default: the last time)"
    )
    add("--means-output", type=Path, metavar="FILE", help="for the table of restricted means")


def _arms(parser: ArgumentParser, rising: str, effects: str) -> None:
    add = parser.add_argument
    add("--exposure", metavar="COLUMN", help="with 2 to 20 levels (default: one group)")
    adjustment = parser.add_mutually_exclusive_group()
    adjustment.add_argument(
        "--covariates",
        nargs="*",
        metavar="COLUMN",
        help="text columns are factors; name none for no adjustment",
    )
    adjustment.add_argument("--formula", help="the covariates as in 'C(sex) + age + I(age**2)'")
    add("--no-splines", action="store_true", help="take --covariates as straight and additive")
    add(
        "--target",
        type=_label,
        metavar="LEVEL",
        help="whose members the curves are for (default: all)",
    )
    add("--reference", type=_label, metavar="LEVEL", help="of the differences (default: the first)")
    add("--trend", choices=TRENDS, help=f"up: {rising} at each further level")
    _force_trend(parser)
    add(
        "--propensity-bound",
        type=float,
        metavar="P",
        help="the least distance from 0 and 1 (default: 0.01, less if an exposure is rare)",
    )
    add("--difference-output", type=Path, metavar="FILE", help="for the curves' differences")
    add("--ratio-output", type=Path, metavar="FILE", help="for their ratios")
    add("--pointwise", action="store_true", help="the curves' tables get intervals, not the band")
    add(
        "--table-output",
        type=Path,
        metavar="FILE",
        help="for the arms, differences and ratios together",
    )
    add("--effects-output", type=Path, metavar="FILE", help=f"for the table of {effects}")
    _sampling(parser)
    _band(parser, SCALES)


def _conditional(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--outcome", required=True, metavar="COLUMN")
    add("--exposure", **_columns(required=True), help="one or two")
    add(
        "--at",
        nargs="+",
        type=_label,
        action="append",
        metavar="VALUE",
        help="an exposure's grid, or auto for round values among the data; once for each",
    )
    add(
        "--bandwidth",
        nargs="+",
        type=_bandwidth,
        metavar="H",
        help="one per exposure: the kernel's SD, auto (the default) or mean-plugin",
    )
    add(
        "--smoother",
        choices=["local-quadratic", "local-linear"],
        help="ours or the paper's, which is the default with a bandwidth or a bootstrap band",
    )
    add("--pointwise", action="store_true", help="each quantile's interval holds on its own")
    add(
        "--trend",
        nargs="+",
        choices=[*TRENDS, "none"],
        help="up: the outcome rises with the exposure; one per exposure",
    )
    _force_trend(parser)
    _distribution(parser)
    add = parser.add_argument_group("placing new observations on the chart").add_argument
    add("--new", type=Path, metavar="FILE", help="a table with the outcome and the exposures")
    add("--keep", **_columns(), help="its further columns to pass on, such as an identifier")
    add("--new-output", type=Path, metavar="FILE", help="for its centiles and z-scores")
    _sampling(parser)
    _band(parser, ["score", "studentized", "fixed"])


def _additive(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--outcome", required=True, metavar="COLUMN")
    add("--smooth", **_columns(required=True), help="columns with an unknown curve")
    add(
        "--parametric",
        metavar="G",
        help="a linear formula, 'x1 + C(site)', or with --start an expression, 'a * exp(-b * x1)'",
    )
    add(
        "--start",
        nargs="+",
        type=_assignment,
        metavar="NAME=VALUE",
        help="each parameter's starting value",
    )
    add("--linear", metavar="FORMULA", help="linear terms beside an expression, 'age + C(site)'")
    add("--increasing", **_columns(), help="curves known to rise")
    add("--decreasing", **_columns(), help="curves known to fall")
    _force_trend(parser)
    add("--joint", action="store_true", help="hold the level for all curves together")
    add("--parameters-output", type=Path, metavar="FILE", help="for the table of parameters")
    _sampling(parser, weights=False)
    _band(parser, ["multiplier", "wild", "bootstrap", "gumbel", "gumbel-rice", "gumbel-corrected"])


def _distribution(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--thresholds",
        nargs="+",
        type=float,
        metavar="T",
        help="default: the outcome's quantiles from 2%% to 98%%",
    )
    add(
        "--quantiles",
        nargs="+",
        type=float,
        metavar="P",
        help="print the quantiles at these probabilities",
    )
    add("--quantiles-output", type=Path, metavar="FILE", help="for the table of quantiles")
    add(
        "--outcome-bounds",
        nargs=2,
        type=_bound,
        metavar=("LOW", "HIGH"),
        help="what the outcome cannot pass, as in '0 none'; it closes open intervals",
    )


def _force_trend(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--force-trend", action="store_true", help="impose a trend that the data contradict"
    )


def _sampling(parser: ArgumentParser, *, weights: bool = True) -> None:
    add = parser.add_argument_group("how the rows were sampled").add_argument
    add("--cluster", nargs="+", metavar="COLUMN", help="rows with the same labels may be dependent")
    if weights:
        add("--sample-weight", metavar="COLUMN", help="inverse chances of being sampled")


def _band(parser: ArgumentParser, kinds: list[str]) -> None:
    add = parser.add_argument_group("the band").add_argument
    add("--band", choices=kinds, default=kinds[0], help="default: %(default)s")
    add("--level", type=float, default=0.95, help="default: %(default)s")
    add("--draws", type=int, default=1000, help="for the critical value (default: %(default)s)")
    add("--seed", type=_seed, default=0, help="of the draws (default: %(default)s)")


def _columns(*, required: bool = False) -> dict[str, Any]:
    return {
        "nargs": "+",
        "action": "extend",
        "default": [],
        "required": required,
        "metavar": "COLUMN",
    }


def _assignment(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name.strip(), float(value)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not of the form NAME=NUMBER") from None


def _label(text: str) -> str:
    return unicodedata.normalize("NFC", text)  # as the table's labels are


def _bandwidth(text: str) -> float | str | None:
    return text if text == "mean-plugin" else _number_or(text, "auto")


def _bound(text: str) -> float | None:
    return _number_or(text, "none")


def _number_or(text: str, word: str) -> float | None:
    try:
        return None if text == word else float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is neither a number nor {word}") from None


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text.strip()!r} is not a whole number from 0 up")
    return int(text)
