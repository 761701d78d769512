"""Where data sets and fits are stored, and which ranges of replicates are still to be made.

A folder is named after the key of its record. So results of other settings or code are never in
the way, and whatever is found there can be used.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from monoband.simulation.pipeline.cases import Case, Chunk
from monoband.simulation.pipeline.code import Code, Sources
from monoband.simulation.pipeline.config import Run
from monoband.simulation.pipeline.records import Record, key_of

PATTERN = "results/{study}/{kind}/{key}/n{n}/{first}-{last}.parquet"
GENERATING = "monoband.simulation.pipeline.generating"
FITTING = "monoband.simulation.pipeline.fitting"

Span = tuple[int, int]  # the first and last replicate


@dataclass(frozen=True)
class Store:
    """The data sets of one scenario, or the fits of one method to them."""

    run: Run
    case: Case
    code: Code
    data: "Store | None" = None

    @classmethod
    def of_fits(cls, run: Run, case: Case, sources: Sources) -> "Store":
        data = cls(run, case, sources.behind(GENERATING, case.design_module, *case.packages))
        return cls(run, case, sources.behind(FITTING, *case.modules), data)

    @cached_property
    def record(self) -> Record:
        """Without the names of the scenario and method, so that renaming one reruns nothing."""
        case = self.case
        record = {"study": self.run.study.name, "seed": self.run.seed, "design": case.design}
        modules = [case.design_module]
        if self.data:
            record |= {"fit": case.fit, "data": self.data.key}
            modules += [case.fit_module, *case.measure_modules]
        return record | {
            "modules": modules,
            "code": self.code.digests,
            "versions": self.code.versions,
        }

    @cached_property
    def key(self) -> str:
        return key_of(self.record)

    @property
    def kinds(self) -> list[str]:
        return ["fits", "curves"] if self.data else ["data"]

    def paths(self, n: int, span: Span) -> list[str]:
        place = {"study": self.run.study.name, "key": self.key, "n": n}
        return [
            PATTERN.format(**place, kind=kind, first=span[0], last=span[1]) for kind in self.kinds
        ]

    def chunk(self, n: int, span: Span) -> Chunk:
        return Chunk(self.run.seed, self.run.study.name, n, *span)

    def spans(self, n: int) -> list[Span]:
        """Ranges that cover the replicates: the stored ones, and new ones for the gaps.

        A stored range may reach beyond those wanted. A new range of fits lies in one of data.
        """
        stored, spans, first = self._stored(n), [], 1
        while first <= self.run.replicates:
            if covering := [span for span in stored if span[0] <= first <= span[1]]:
                spans.append(max(covering, key=lambda span: (span[1], -span[0])))
            else:
                ends = [self.run.replicates, *(start - 1 for start, _ in stored if start > first)]
                ends.append(first + self.run.chunk_size - 1 - (first - 1) % self.run.chunk_size)
                ends += [self.data.span_with(n, first)[1]] if self.data else []
                spans.append((first, min(ends)))
            first = spans[-1][1] + 1
        return spans

    def span_with(self, n: int, replicate: int) -> Span:
        inside = (span for span in reversed(self.spans(n)) if span[0] <= replicate <= span[1])
        return next(inside)

    def _stored(self, n: int) -> list[Span]:
        folder = Path(self.paths(n, (1, 1))[0]).parent
        names = (re.fullmatch(r"(\d+)-(\d+)", path.stem) for path in folder.glob("*.parquet"))
        return [(int(name[1]), int(name[2])) for name in names if name]
