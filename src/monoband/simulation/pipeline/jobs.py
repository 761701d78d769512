"""A job whose files have fixed names, and so need a record to tell whether they are current."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from monoband.simulation.pipeline.code import Code
from monoband.simulation.pipeline.records import (
    Record,
    file_digests,
    intact_record,
    key_of,
    record_of,
    write_text,
)


@dataclass(frozen=True)
class Job:
    name: str
    action: str  # a function of the outputs and the arguments
    outputs: list[str]
    arguments: dict[str, Any]
    code: Code
    runs: list[Record]  # the settings of the studies that it rests on
    after: Sequence["Job"] = ()
    # Files that it reads, and arguments that list them. How replicates are cut up changes nothing.
    chunks: Sequence[str] = ()
    chunk_arguments: dict[str, Any] = field(default_factory=dict)

    @property
    def record_path(self) -> str:
        return record_of(self.name)

    @property
    def inputs(self) -> list[str]:
        return [*self.chunks, *(path for job in self.after for path in job.outputs)]

    @cached_property
    def key(self) -> str:
        arguments = json.dumps(self.arguments, default=asdict)
        upstream = [job.key for job in self.after]
        return key_of([self.action, self.outputs, arguments, self.code[1:], self.runs, upstream])

    def current_record(self) -> Record | None:
        """The stored record, if the outputs are what this job would make."""
        record = intact_record(self.record_path)
        return record if record and record["key"] == self.key else None

    def write_record(self) -> None:
        record = {
            "key": self.key,
            "runs": self.runs,
            "code": self.code.digests,
            "versions": self.code.versions,
            "inputs": file_digests(self.inputs),
            "outputs": file_digests(self.outputs),
        }
        Path(self.record_path).parent.mkdir(parents=True, exist_ok=True)
        write_text(json.dumps(record, indent=1), self.record_path)
