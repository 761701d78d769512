"""The figures, tables and pages of a study: those that it declares, and those that all get."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from monoband.simulation.pipeline.code import Sources
from monoband.simulation.pipeline.config import Run
from monoband.simulation.pipeline.studies import PACKAGE, Study
from monoband.simulation.pipeline.validation import ConfigError

SUFFIXES = {
    "figure": (".png", ".pdf"),
    "table": (".csv", ".md", ".tex", ".html"),
    "page": (".md", ".html"),
}
_FIGURES = "monoband.simulation.figures"


@dataclass(frozen=True)
class Output:
    study: Study
    kind: str
    stem: str
    source: str  # the function that makes it
    title: str
    caption: str = ""
    example: bool = False
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return PurePosixPath(self.stem).name

    @property
    def files(self) -> list[str]:
        return [self.stem + suffix for suffix in SUFFIXES[self.kind]]

    @property
    def reported(self) -> str:
        return self.stem + (".png" if self.kind == "figure" else ".html")

    @property
    def is_diagnostic(self) -> bool:
        """Whether it is a standard figure of the details, which a snapshot does without."""
        return self.source.startswith(_FIGURES) and self.name != "overview"

    @property
    def needs(self) -> list[str]:
        return self.study.description.get("needs", [self.study.name])


def declared_outputs(study: Study, sources: Sources) -> list[Output]:
    outputs = []
    for entry in study.description.get("outputs", []):
        kind = next(kind for kind in SUFFIXES if kind in entry)
        source = entry["from"]
        if study.module(source.partition(".")[0]):
            source = f"{PACKAGE}.{study.name}.{source}"
        if not sources.defines(*source.rsplit(".", 1)):
            raise ConfigError(
                f"{study.folder / 'study.yaml'}: there is no function {entry['from']}"
            )
        title = entry.get("title", PurePosixPath(entry[kind]).name)
        caption, example = entry.get("caption", ""), entry.get("example", False)
        outputs.append(Output(study, kind, entry[kind], source, title, caption, example))
    return outputs


def standard_outputs(run: Run, sources: Sources) -> list[Output]:
    study, table = run.study, run.study.description.get("table", {})

    def has(function: str) -> list[bool]:
        return [sources.defines(case.design_module, function) for case in run.cases]

    for case, curve, scalar in zip(run.cases, has("truth"), has("parameters"), strict=True):
        if not (curve or scalar):
            raise ConfigError(
                f"{case.design_module} must define truth() or parameters(): a design carries its "
                "own truth"
            )
    figures = []
    if not any("figure" in entry for entry in study.description.get("outputs", [])):
        figures.append(("overview", "overview", "Overview", "The leading figures against n."))
    if any(has("truth")):
        figures += [
            (
                "curves",
                "along_the_curve",
                "Along the curve",
                "Bias, SD, estimated SE and coverage.",
            ),
            ("misses", "misses", "Where the band misses", "By part of the grid."),
        ]
    if any(has("parameters")):
        figures.append(("zip", "zip_plot", "Zip plot", "Each replicate's interval."))
    return [
        Output(
            study,
            "table",
            table.get("file", f"results/{study.name}/table"),
            "monoband.simulation.overview.study_table",
            "The study and its table",
            " ".join(f"{key.capitalize()}: {text}" for key, text in run.about.items()),
            options={"about": run.about, "figures": table.get("figures")},
        ),
        *(
            Output(
                study,
                "figure",
                f"figures/{study.name}/{name}",
                f"{_FIGURES}.{function}",
                title,
                caption,
            )
            for name, function, title, caption in figures
        ),
    ]
