"""Words for a study's columns and settings, and text that holds mathematics."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

_MATHS = re.compile(r"\\\((.+?)\\\)", re.DOTALL)
# It takes no room, and keeps a backslash in plain text from opening mathematics.
_JOINER = "\N{WORD JOINER}"
OF_A_PARAMETER = {
    "bias": "bias",
    "relative_bias": "relative bias (%)",
    "sd": "empirical SE",
    "mse": "MSE",
    "rmse": "RMSE",
    "se": "mean SE",
    "model_se": "model SE",
    "model_se_error": "error of model SE (%)",
    "coverage": "coverage (%)",
    "centred_coverage": "bias-eliminated coverage (%)",
    "width": "interval width",
    "rejection": "rejection (%)",
    "precision_gain": "gain in precision (%)",
    "error": "bias",
    "squared_error": "MSE",
    "missing": "missing estimates",
    "missing_se": "missing SEs",
}
_OF_A_CURVE = {
    "coverage": "coverage (%)",
    "error": "maximal error",
    "l2_error": "root mean squared error",
    "width": "maximal width",
    "mean_width": "mean width",
}
_STANDARD = {
    "n": "n",
    **{name: words.capitalize() for name, words in _OF_A_CURVE.items()},
    "coverage_gain": "Gain in coverage (points)",
    **{
        f"{name}_{stage}": f"{stage.capitalize()} {words}"
        for name, words in _OF_A_CURVE.items()
        for stage in ("initial", "corrected")
    },
    **{
        f"{name}_over_initial": f"{words.capitalize()} ÷ initial"
        for name, words in _OF_A_CURVE.items()
    },
}


@dataclass(frozen=True)
class Math:
    r"""A cell, heading or caption of a `Table` that holds mathematics. Plain text never does.

    Attributes
    ----------
    text : str
        With LaTeX between ``\(`` and ``\)``, as in ``r"Bias of \(\hat\beta\)"``. The rest stays
        text.
    """

    text: str

    def __str__(self) -> str:
        return self.text


def typeset(value: object, text: Callable[[str], str], maths: Callable[[str], str]) -> str:
    """Write a value in some format, given how that writes text and how it writes mathematics."""
    parts = _MATHS.split(value.text) if isinstance(value, Math) else [str(value)]
    return "".join(
        maths(part) if number % 2 else text(part.replace(_JOINER, ""))
        for number, part in enumerate(parts)
    )


def without_maths(value: object) -> tuple[str, list[str]]:
    """Return the text with a null character for each formula, as for wrapping, and the formulas."""
    formulas = _MATHS.findall(value.text) if isinstance(value, Math) else []
    return typeset(value, lambda text: text.replace("\0", ""), lambda _: "\0"), formulas


def joined(*parts: object, between: str = "") -> Math:
    """Return the parts as one, in which those that were text still are."""
    texts = (
        part.text if isinstance(part, Math) else str(part).replace("\\", "\\" + _JOINER)
        for part in parts
    )
    return Math(between.join(texts))


def describe_run(settings: Mapping[str, Any]) -> str:
    """Return a run's seed, size and level in a sentence, and what it changed in another."""
    levels = dict.fromkeys(f"{100 * case['fit']['level']:g}%" for case in settings["cases"])
    changes = ", ".join(f"{key} = {value}" for key, value in settings["changed"].items())
    return (
        f"Seed {settings['seed']}, {settings['replicates']} replicates at each n, "
        f"level {' and '.join(levels)}." + f" Changed from the defaults: {changes}." * bool(changes)
    )


@dataclass(frozen=True)
class Words:
    """The words to show for a study's names: its own `labels`, or else the standard ones."""

    labels: Mapping[str, str] = field(default_factory=dict)
    parameters: tuple[str, ...] = ()

    def of(self, label: object, column: str = "") -> Math:
        """Return the words for a method, a scenario, or a level of the factor `column`."""
        text = f"{label:.12g}" if isinstance(label, float) else str(label)
        own = self.labels.get(f"{column}={text}", self.labels.get(text))
        return joined(text) if own is None else Math(own)

    def column(self, name: str, *, is_alone: bool = False) -> Math:
        """Return the heading of a column. If a parameter `is_alone`, its name is left out."""
        if name in self.labels:
            return Math(self.labels[name])
        if name.endswith("_replicates"):
            return joined(self.column(name.removesuffix("_replicates")), "replicates", between=": ")
        for parameter in sorted(self.parameters, key=len, reverse=True):
            measure = name.removeprefix(f"{parameter}_")
            if measure != name and (words := OF_A_PARAMETER.get(measure)):
                if is_alone or len(self.parameters) == 1:
                    return Math(words[0].upper() + words[1:])
                return joined(self.of(parameter), words, between=": ")
        plain = name.replace("_", " ")
        return joined(_STANDARD.get(name, plain[0].upper() + plain[1:] if len(name) > 2 else plain))
