"""Making one figure, table or page from stored results."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from matplotlib import style, use
from matplotlib.figure import Figure

from monoband.simulation.panels import STYLE
from monoband.simulation.pipeline.records import write_text
from monoband.simulation.results import Results
from monoband.simulation.storage import write_table
from monoband.simulation.tables import html
from monoband.writing import replacing


def present(
    folder: Path,
    kind: str,
    stem: str,
    source: str,
    studies: list[str],
    example: str | None,
    labels: dict[str, str],
    figures: list[str],
    **options: Any,
) -> None:
    """Write the files of what the function `source` returns for the studies' `Results`."""
    path, (module, _, name) = folder / Path(stem).name, source.rpartition(".")

    def make() -> Any:
        results = [Results(f"results/{study}", example, labels, figures) for study in studies]
        return resolve_name(f"{module}:{name}")(*results, **options)

    if kind == "figure":
        save_figure(make, path)
        return
    page = make()
    if kind == "table":
        write_table(page.tidy, f"{path}.csv")
        write_text(page.latex(stem.removeprefix("results/")), f"{path}.tex")
        page = page.markdown()
    write_text(page, f"{path}.md")
    if kind != "findings":
        write_text(html(page), f"{path}.html")


def save_figure(draw: Callable[[], Figure], stem: Path) -> None:
    """Draw a figure in our style, and write it without a date so that its bytes are repeatable."""
    use("agg")
    with style.context(["default", STYLE]):
        figure = draw()
        if (layout := figure.get_layout_engine()) is not None:
            figure.set_dpi(STYLE["savefig.dpi"])  # since the width of text depends on it
            layout.execute(figure)
            figure.set_layout_engine(None)  # or each format would be drawn twice
        for kind, metadata in {"png": None, "pdf": {"CreationDate": None}}.items():
            with replacing(f"{stem}.{kind}") as scratch:
                figure.savefig(scratch, format=kind, metadata=metadata)
