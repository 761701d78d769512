"""From the config and each study's own file to the cases that a study runs."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from monoband.simulation.pipeline import rscripts
from monoband.simulation.pipeline.cases import Case, Chunk
from monoband.simulation.pipeline.factors import Level, crossed, levels_of
from monoband.simulation.pipeline.settings import PARTS, Layers
from monoband.simulation.pipeline.studies import PACKAGE, Project, Study
from monoband.simulation.pipeline.validation import ConfigError, check, coerced, definitions, hint

_SETTINGS = ("design", "fit", "scenarios", "methods", "factors")


@dataclass(frozen=True)
class Run:
    """One study as the config has it."""

    study: Study
    seed: int
    replicates: int
    sample_sizes: list[int]
    chunk_size: int
    cases: list[Case]
    layers: Layers  # on its own base, before any scenario or method
    block: dict[str, Any]  # its own file, with the config's block over it
    factors: dict[str, list[Any]]  # the labels of each one's levels
    wanted_mcse: dict[str, float]  # only those that it was given
    max_replicates: int | None
    changed: dict[str, Any]  # the settings that the config has moved from their defaults

    def chunk(self, n: int, first: int) -> Chunk:
        """Return the replicates of the job that starts at `first`."""
        last = min(first + self.chunk_size - 1, self.replicates)
        return Chunk(self.seed, self.study.name, n, first, last)

    @property
    def chunks(self) -> list[Chunk]:
        starts = range(1, self.replicates + 1, self.chunk_size)
        return [self.chunk(n, first) for n in self.sample_sizes for first in starts]

    @property
    def modules(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(module for case in self.cases for module in case.modules))

    @property
    def about(self) -> dict[str, str]:
        parts = (study.description["about"].items() for study in self.layers.lineage)
        return {key: text for part in parts for key, text in part}


class Config:
    """The runs of all studies. Each is checked here, so a fault is found before any work."""

    def __init__(self, project: Project, given: Mapping[str, Any]) -> None:
        self.project = project
        schema = definitions()["config"]["properties"]
        simulated = [name for name, study in project.studies.items() if study.simulates]
        for key in given:
            if key not in schema and key not in simulated:
                advice = hint(key, [*schema, *simulated])
                raise ConfigError(f"{key!r} is no setting and no study{advice}")
        self.top = {
            key: coerced(given.get(key, each["default"]), each) for key, each in schema.items()
        }
        check(self.top, "config", "")
        for key in ("studies", "extensions"):
            for name in self.top[key]:
                if name not in simulated:
                    raise ConfigError(f"{key}: there is no study {name!r}{hint(name, simulated)}")
        self.blocks = {name: self._block(name, given.get(name) or {}) for name in simulated}
        self._layers = cache(self._build_layers)
        self.runs = {name: self._run(project.studies[name]) for name in simulated}

    def _block(self, name: str, given: Any) -> dict[str, Any]:
        block = deepcopy(given)
        if isinstance(block, dict):  # a setting is read later, when its own schema is known
            schema = definitions()["block"]["properties"]
            block = {
                str(key): value if key in _SETTINGS else coerced(value, schema.get(key, {}))
                for key, value in block.items()
            }
        check(block, "block", name)
        self._migrate_format_1(name, block)
        return block

    def _migrate_format_1(self, name: str, block: dict[str, Any]) -> None:
        """Move to `base` what a config of format 1 called `estimator` in the design."""
        studies, own = self.project.studies, name
        for _ in studies:  # a study that declares such a setting, or whose base does, keeps it
            description = studies[own].description if own in studies else {}
            if "estimator" in description.get("design", {}):
                return
            own = description.get("base", "")
        for changes, owner in [
            (block.get("design", {}), block),
            *((each, each) for each in block.get("scenarios", [])),
        ]:
            if changes.get("estimator") in tuple(self.project.studies):
                owner["base"] = changes.pop("estimator")

    def _merged(self, name: str) -> dict[str, Any]:
        own, given = self.project.studies[name].description, self.blocks[name]
        mappings = ("factors", "wanted_mcse", "null_values")
        return own | given | {key: own.get(key, {}) | given.get(key, {}) for key in mappings}

    def _build_layers(
        self,
        name: str,
        base: str | None = None,
        *,
        configured: bool = True,
        seen: tuple[str, ...] = (),
    ) -> Layers:
        """Return a study's settings, laid over those of `base` or else of its own base."""
        if name in seen:
            raise ConfigError(f"{' on '.join((*seen, name))}: a study cannot be built on itself")
        if name not in self.blocks:
            raise ConfigError(f"{seen[-1]}: its base {name!r} is no study{hint(name, self.blocks)}")
        study, block = self.project.studies[name], self._merged(name)
        scenarios = [*block.get("scenarios", []), *study.description.get("scenarios", [])]
        bases = [each.get("base") for each in (block, *scenarios)]
        below = {
            each: self._layers(each, configured=configured, seen=(*seen, name))
            for each in dict.fromkeys(filter(None, bases))
        }
        base = base or block.get("base")
        elsewhere = {key for layers in below.values() for key in layers.settings}
        elsewhere -= set(study.description.get("omit", ()))
        layers = (below[base] if base else Layers()).extended(study, elsewhere)
        for part in PARTS if configured else ():
            changes = self.blocks[name].get(part, {})
            layers = layers.changed(part, changes, f"{name}.{part}", elsewhere)
        return layers

    def _run(self, study: Study) -> Run:
        name, block = study.name, self._merged(study.name)
        scenarios, methods = (_variations(block, kind, name) for kind in ("scenarios", "methods"))
        for method in methods:
            for absent in set(method.get("only", [])) - {each.get("name") for each in scenarios}:
                raise ConfigError(f"{name}.methods: there is no scenario {absent!r}")
        reference = block.get("reference")
        if methods != [{}] and reference not in (None, *(each["name"] for each in methods)):
            raise ConfigError(f"{name}.reference: there is no method {reference!r}")
        shared = self.top | block
        cases: list[Case] = []
        changed: dict[str, Any] = {}
        for scenario in scenarios:
            layers = self._layers(name, scenario.get("base"))
            defaults = self._layers(name, scenario.get("base"), configured=False)
            for part in PARTS:
                own, usual = layers.values(part), defaults.values(part)
                changed |= {key: value for key, value in own.items() if value != usual[key]}
            factors = {
                str(factor): levels_of(
                    name, factor, values, getattr(layers.settings.get(factor), "schema", {})
                )
                for factor, values in block["factors"].items()
            }
            cases += [
                _case(study, layers, scenario, cell, method, shared)
                for cell in crossed(name, factors)
                for method in methods
                if scenario.get("name") in method.get("only", [scenario.get("name")])
            ]
        if not cases:
            raise ConfigError(f"{name}.methods: none is for any scenario")
        replicates = max(round(self.top["replicates"] * block.get("replicate_share", 1)), 2)
        return Run(
            study,
            self.top["seed"],
            replicates,
            sorted(shared["sample_sizes"]),
            shared["chunk_size"] or _usual_chunk_size(replicates, shared["max_replicates"]),
            cases,
            self._layers(name, None if "base" in block else scenarios[0].get("base")),
            block,
            {factor: [level.label for level in levels] for factor, levels in factors.items()},
            self.top["wanted_mcse"] | block["wanted_mcse"],
            shared["max_replicates"],
            changed,
        )


def _usual_chunk_size(replicates: int, most: int | None) -> int:
    """Return a large size, as each job has a cost, unless the study is to run until precise."""
    return min(max(replicates, 100), 1000) if most else min(max(replicates // 2, 1000), 5000)


def _variations(block: dict[str, Any], kind: str, study: str) -> list[dict[str, Any]]:
    """Return a study's scenarios or methods. If it lists none, it has one without a name."""
    names = [each["name"] for each in block.get(kind, [])]
    if len(set(names)) < len(names):
        raise ConfigError(f"{study}.{kind}: two have the same name")
    return block.get(kind) or [{}]


def _case(
    study: Study,
    layers: Layers,
    scenario: dict[str, Any],
    cell: dict[str, Level],
    method: dict[str, Any],
    shared: dict[str, Any],
) -> Case:
    file = None if "file" in layers.settings else method.get("file")  # a setting keeps its name
    for part, kind, given, own in [
        ("design", "scenarios", scenario, ["name", "base"]),
        ("fit", "methods", method, ["name", "only", *["file"] * bool(file)]),
    ]:
        changes = {key: value for key, value in given.items() if key not in own}
        layers = layers.changed(part, changes, f"{study.name}.{kind}.{given.get('name')}")
    for factor, level in cell.items():
        for given in (each for each in (scenario, method) if factor in each):
            raise ConfigError(
                f"{study.name}: {factor!r} is a factor, so {given['name']!r} cannot set it"
            )
        part = layers.settings[factor].part if factor in layers.settings else "design"
        layers = layers.changed(part, {factor: level.value}, f"{study.name}.factors")
    layers.check()
    modules = {part: layers.modules(part) for part in (*PARTS, "measure")}
    if file:  # the measures of a base go with its own fit
        modules["fit"] = [_method_module(study, method["name"], str(file))]
        modules["measure"] = list(filter(None, [study.module("measure")]))
    for part in PARTS:
        if not modules[part]:
            raise ConfigError(
                f"the study {study.name!r} has no {part}.py, and no base that has one"
            )
    base = {"base": layers.lineage[-2].name} if len(layers.lineage) > 1 else {}
    return Case(
        str(scenario["name"]) if scenario else None,
        str(method["name"]) if method else None,
        layers.values("design"),
        layers.values("fit") | base,
        modules["design"][-1],
        modules["fit"][-1],
        tuple(modules["measure"]),
        tuple(f"{PACKAGE}.{each.name}" for each in layers.lineage),
        shared["time_limit"],
        shared["on_error"],
        {factor: level.label for factor, level in cell.items()},
    )


def _method_module(study: Study, method: str, file: str) -> str:
    path, place = Path(file), f"{study.name}.methods.{method}"
    parts = (*path.parent.parts, path.stem)
    is_in_r = path.suffix in rscripts.SUFFIXES
    is_module = path.suffix == ".py" and not any("." in part for part in parts)
    if path.is_absolute() or ".." in parts or not (is_in_r or is_module):
        raise ConfigError(
            f"{place}: its file must be NAME.py or NAME.R in the study's folder, not {file!r}"
        )
    if not (study.folder / path).is_file():
        raise ConfigError(f"{place}: there is no file {study.folder / path}")
    package = f"{PACKAGE}.{study.name}"
    return f"{package}/{path.as_posix()}" if is_in_r else ".".join([package, *parts])
