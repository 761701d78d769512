"""The figures, tables and pages of a study: those that it declares, and those that all get."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from monoband.simulation.pipeline.code import Sources
from monoband.simulation.pipeline.config import Run
from monoband.simulation.pipeline.studies import PACKAGE, Study
from monoband.simulation.pipeline.validation import ConfigError

SUFFIXES = {
    "figure": (".png", ".pdf"),
    "table": (".csv", ".md", ".tex", ".html"),
    "page": (".md", ".html"),
    "findings": (".md",),
}
# By file name: the kind, the function in the kit, the title and the caption.
_STANDARD = {
    "findings": ("findings", "findings.findings", "Findings", ""),
    "table": ("table", "study_table.study_table", "The study and its table", ""),
    "performance": ("table", "comparisons.performance_table", "Performance measures", ""),
    "variation": ("table", "comparisons.variation_table", "What the factors explain", ""),
    "overview": ("figure", "figures.overview", "Overview", "The leading figures against n."),
    "dots": ("figure", "factorial.dot_plot", "Dot plot", "The leading figures of each method."),
    "nested": ("figure", "factorial.nested_loop", "Nested-loop plot", "All scenarios in turn."),
    "zip": ("figure", "factorial.zip_plot", "Zip plot", "Each replicate's interval."),
    "curves": (
        "figure",
        "figures.along_the_curve",
        "Along the curve",
        "Bias, SD, SE and coverage.",
    ),
    "misses": ("figure", "figures.misses", "Where the band misses", "By part of the grid."),
}


@dataclass(frozen=True, eq=False)
class Output:
    study: Study
    kind: str
    stem: str
    source: str  # the function that makes it
    title: str
    caption: str
    figures: list[str]  # the columns of the summary to show
    example: bool = False
    standard: str | None = None  # its name, if it is one that a study gets without asking

    @property
    def name(self) -> str:
        return PurePosixPath(self.stem).name

    @property
    def files(self) -> list[str]:
        return [self.stem + suffix for suffix in SUFFIXES[self.kind]]

    @property
    def is_diagnostic(self) -> bool:
        """Return whether it is one of the standard figures along the curve."""
        return self.standard in ("curves", "misses")


def function_of(study: Study, name: str, sources: Sources) -> str:
    """Return the full name of a function that a study's file refers to."""
    is_own = study.module(name.partition(".")[0])
    full = f"{PACKAGE}.{study.name}.{name}" if is_own else name
    if not sources.defines(*full.rsplit(".", 1)):
        raise ConfigError(f"{study.folder / 'study.yaml'}: there is no function {name}")
    return full


def outputs_of(study: Study, run: Run | None, sources: Sources) -> list[Output]:
    """Return what a study declares and, if it has a `run`, the standard outputs that suit it."""
    outputs, table = [], study.description.get("table", {})
    figures = table.get("figures", [])
    for entry in study.description.get("outputs", []):
        kind = next(kind for kind in SUFFIXES if kind in entry)
        stem, source = entry[kind], function_of(study, entry["from"], sources)
        words = entry.get("title", PurePosixPath(stem).name), entry.get("caption", "")
        shown = entry.get("figures", figures), entry.get("example", False)
        outputs.append(Output(study, kind, stem, source, *words, *shown))
    declared = {output.stem for output in outputs}
    for name in _suitable(run, sources, {output.kind for output in outputs}) if run else ():
        kind, function, title, caption = _STANDARD[name]
        stem = f"{'figures' if kind == 'figure' else 'results'}/{study.name}/{name}"
        stem = table.get("file", stem) if name == "table" else stem
        if stem not in declared:  # a study's own output takes the place of a standard one
            source = f"monoband.simulation.{function}"
            outputs.append(
                Output(study, kind, stem, source, title, caption, figures, standard=name)
            )
    return outputs


def _suitable(run: Run, sources: Sources, declared_kinds: set[str]) -> list[str]:
    """Return the names of the standard outputs for a study's kinds of estimand and its factors."""
    has_curves = has_scalars = False
    for design in dict.fromkeys(case.design_module for case in run.cases):
        curves, scalars = (sources.defines(design, name) for name in ("truth", "parameters"))
        if len(run.layers.lineage) > 1 and not (curves or scalars):
            raise ConfigError(
                f"{design} must define truth() or parameters(): a design carries its own truth"
            )
        has_curves, has_scalars = has_curves or curves, has_scalars or scalars
    wanted = {
        "findings": "findings" not in declared_kinds,
        "table": True,
        "performance": has_scalars,
        "variation": run.factors,
        "overview": "figure" not in declared_kinds and not run.factors,
        "dots": has_scalars or run.factors,
        "nested": run.factors,
        "zip": has_scalars,
        "curves": has_curves,
        "misses": has_curves,
    }
    return list(filter(wanted.get, wanted))
