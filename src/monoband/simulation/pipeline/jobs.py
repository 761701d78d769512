"""A job whose files have fixed names, and so need a record to tell whether they are current."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from monoband.simulation.pipeline.changes import changes
from monoband.simulation.pipeline.chunks import Fits
from monoband.simulation.pipeline.records import (
    Record,
    file_digests,
    key_of,
    read_record,
    record_of,
    write_text,
)
from monoband.simulation.pipeline.workers import Task


@dataclass(frozen=True, eq=False)
class Job:
    name: str
    outputs: list[str]
    task: Task  # whose function also gets the `folder` of the outputs
    runs: list[Record]  # the settings of the studies that it rests on
    after: Sequence["Job"] = ()
    needs_fits: bool = False  # whether its study must be drawn and fitted first

    @property
    def record_path(self) -> str:
        return record_of(self.name)

    @property
    def inputs(self) -> list[str]:
        return [path for job in self.after for path in job.outputs]

    @cached_property
    def key(self) -> str:
        action, arguments, code, batches = self.task
        made_of = action, arguments, batches, code.digests, code.versions, self.runs
        return key_of([self.outputs, made_of])

    def reasons(self) -> list[str]:
        """Return why the outputs are not current, supposing that the inputs are."""
        record, found = read_record(self.record_path), file_digests(self.outputs)
        if record is None:
            return ["a record is missing or damaged" if found else "results are yet to be made"]
        if record["key"] != self.key:
            return changes(record, self._description()) or ["its settings were rearranged"]
        if lost := [path for path in self.outputs if found.get(path) != record["outputs"][path]]:
            return [f"{lost[0]} {'was changed or damaged' if lost[0] in found else 'is missing'}"]
        if self._fits and (kind := self._fits.lost()):
            return [f"stored {kind} are missing or damaged"]
        if record["inputs"] != self._input_digests():
            return [f"what {self.outputs[0]} rests on was made again"]
        return ["its last run did not finish"] * record.get("is_outdated", False)

    def write_record(self) -> None:
        record = {"key": self.key, **self._description(), "inputs": self._input_digests()}
        record["outputs"] = file_digests(self.outputs)
        write_text(json.dumps(record, default=str), self.record_path)

    @property
    def _fits(self) -> Fits | None:
        return self.task.arguments.get("fits")

    def _description(self) -> Record:
        _, arguments, code, _ = self.task
        options = {name: key_of(value) for name, value in arguments.items() if name != "settings"}
        return {
            "runs": self.runs,
            "code": code.digests,
            "versions": code.versions,
            "options": options,
        }

    def _input_digests(self) -> dict[str, str]:
        stored = {"fits": key_of(self._fits.files())} if self._fits else {}
        return file_digests(self.inputs) | stored
