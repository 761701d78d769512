"""The one page to open, made from whatever results are on disk with their records."""

import re
from base64 import b64encode
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Template
from markupsafe import Markup

from monoband.simulation.markup import as_html, as_plain_text
from monoband.simulation.pipeline.outputs import Output
from monoband.simulation.pipeline.plan import INDEX, Plan
from monoband.simulation.pipeline.provenance import PROVENANCE, provenance
from monoband.simulation.pipeline.records import (
    RECORDS,
    Record,
    file_digests,
    intact_record,
    read_record,
    record_of,
    write_text,
)
from monoband.simulation.words import describe_run
from monoband.simulation.yamlfiles import as_yaml

MOST_LINES = 150
_SHOWN_SETTINGS = ("time_limit", "on_error", "design", "factors", "scenarios", "fit", "methods")


class Item(NamedTuple):
    output: Output
    record: Record
    is_outdated: bool  # whether a later run had other settings or code

    @property
    def text(self) -> str:
        return Path(f"{self.output.stem}.md").read_text("utf-8")

    @property
    def image(self) -> str:
        content = Path(self.output.files[0]).read_bytes()
        return f"data:image/png;base64,{b64encode(content).decode()}"

    @property
    def html(self) -> Markup:
        """Return its text without its title, and with headings below the page's own."""
        return Markup(as_html(re.sub(r"\A# .*\n", "", self.text), depth=2))

    @property
    def is_folded(self) -> bool:
        """Return whether it is a detail, or so long that it would bury what follows."""
        is_long = self.output.kind == "table" and self.text.count("\n") > MOST_LINES
        return self.output.is_diagnostic or is_long


def refresh(plan: Plan) -> list[Item]:
    """Bring the page and the provenance up to date, and return the outputs that the page shows."""
    if not RECORDS.is_dir():
        return []
    _delete_abandoned(plan)
    items = list(_items(plan))
    for path, text in {INDEX: _page(items), PROVENANCE: provenance()}.items():
        if not (Path(path).is_file() and Path(path).read_bytes() == text.encode()):
            write_text(text, path)
    return items


def headlines(items: list[Item], among: Collection[str]) -> Iterator[str]:
    """Yield the first paragraph of these files' findings, with those of several studies last."""
    for item in sorted(items, key=lambda item: len(item.output.study.needs)):
        output, _, is_outdated = item
        if output.kind == "findings" and output.files[0] in among and not is_outdated:
            yield f"{output.study.name}: " + as_plain_text(item.text.partition("\n\n")[0])


def _items(plan: Plan) -> Iterator[Item]:
    """Yield each output that is intact, starting with those that compare studies."""
    latest = {name: read_record(record_of(f"results/{name}/replicates")) for name in plan.runs}
    listed = plan.with_pages([*plan.top["studies"], *plan.top["extensions"]])
    studies = sorted(dict.fromkeys([*listed, *plan.outputs]), key=plan.runs.__contains__)
    for output in plan.outputs_of(studies):
        record = intact_record(record_of(output.stem))
        if record and list(record["outputs"]) == output.files:
            others = (latest.get(run["study"]) or {"runs": [run]} for run in record["runs"])
            is_latest = [each["runs"][0] for each in others] == record["runs"]
            yield Item(output, record, record.get("is_outdated", False) or not is_latest)


def _page(items: list[Item]) -> str:
    def place(item: Item) -> tuple[bool, bool]:
        """Return a sort key: studies before pages that compare them, and long tables last."""
        return not item.output.study.simulates, item.output.standard in ("performance", "variation")

    sections: dict[str, list[Item]] = {}
    for item in sorted(items, key=place):
        if item.output.kind != "findings":
            sections.setdefault(item.output.study.name, []).append(item)
    runs = []
    for run in (run for item in items for run in item.record["runs"]):
        runs += [run] * (run not in runs)
    source = Path(__file__).with_suffix(".html").read_text("utf-8")
    return Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True).render(
        findings=[item for item in items if item.output.kind == "findings"],
        sections=sections,
        runs=runs,
        describe=describe_run,
        settings=lambda run: as_yaml({key: run[key] for key in _SHOWN_SETTINGS if run.get(key)}),
    )


def _delete_abandoned(plan: Plan) -> None:
    """Delete the outputs that their study no longer has, but for any changed by hand."""
    claimed = {record_of(each.stem) for each in plan.outputs_of(list(plan.outputs))}
    for path in list(RECORDS.rglob("*.json")):
        if str(path) in claimed or path.is_relative_to(RECORDS / "results/replay"):
            continue
        record = read_record(path)
        if not record or any(run["study"] not in plan.runs for run in record["runs"]):
            continue
        is_shown = any(name.endswith((".md", ".png")) for name in record["outputs"])
        if is_shown or (path.stem in ("precision", "check") and _is_bypassed(path, record)):
            for name, digest in file_digests(record["outputs"]).items():
                if digest == record["outputs"][name]:
                    Path(name).unlink()
            path.unlink()


def _is_bypassed(path: Path, record: Record) -> bool:
    """Return whether the study's replicates have since been collected without this job."""
    tables = read_record(path.with_stem("replicates"))
    if not tables or tables.get("is_outdated"):
        return False
    return tables["inputs"].keys().isdisjoint(record["outputs"])
