"""Checking the config, and cutting each study into chunks."""

import json
import math
from collections.abc import Iterator
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators
from snakemake.exceptions import WorkflowError

from workflow.helpers import studies

SCHEMA = Path(__file__).parents[1] / "schemas" / "config.schema.yaml"
TABULATED = ("gcomp", "conditional", "additive")


def checked(config: dict) -> dict:
    """The config with its numbers as numbers; an error that names each key at fault."""
    config = _parse_text(config)
    faults = sorted(map(_describe, _Validator(_schema()).iter_errors(config)))
    faults = faults or list(_conflicts(config))
    if faults:
        raise WorkflowError("The config is not valid:\n  " + "\n  ".join(faults))
    return config


def replicates(config: dict, study: str) -> int:
    return max(round(config["replicates"] * config[study].get("replicate_share", 1)), 2)


def sample_sizes(config: dict, study: str) -> list[int]:
    return sorted(config[study].get("sample_sizes", config["sample_sizes"]))


def chunks(config: dict, study: str) -> Iterator[tuple[int, int, int]]:
    """n and the first and last replicate of each. A full chunk stays when more are added."""
    total = replicates(config, study)
    size = config[study].get("chunk_size", config["chunk_size"])
    for n in sample_sizes(config, study):
        for first in range(1, total + 1, size):
            yield n, first, min(first + size - 1, total)


def _schema() -> dict:
    """The top-level schema, with a block for each study made from its study.yaml."""
    schema = yaml.safe_load(SCHEMA.read_text(encoding="utf-8"))
    shared = schema["$defs"]
    shared["study_name"] = {"enum": studies.available()}
    for study in studies.available():
        design, fit = {}, dict(shared["fit"]["properties"])
        for name in reversed(studies.lineage(study)):
            design |= studies.description(name).get("design", {})
            fit |= studies.description(name).get("fit", {})
        for key in studies.description(study).get("omit", []):
            del fit[key]
        name = {"name": {"type": "string", "minLength": 1}}
        only = {"only": {"type": "array", "items": {"type": "string"}}}
        block = shared["study"]["properties"] | {
            "design": _only(design, required=design),
            "fit": _only(fit, required=fit),
            "scenarios": {"type": "array", "items": _only(design | name, required=name)},
            "methods": {"type": "array", "items": _only(fit | name | only, required=name)},
        }
        schema["properties"][study] = _only(block, required=["design", "fit"])
    return schema


def _only(properties: dict, required) -> dict:
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


def _conflicts(config: dict) -> Iterator[str]:
    for study in [*config["studies"], *config["extensions"]]:
        if study not in config:
            yield f"{study}: is listed, but has no block of settings"
            continue
        names = {
            part: [each["name"] for each in config[study].get(part, [])]
            for part in ("scenarios", "methods")
        }
        if study in TABULATED and (
            any(names.values()) or config[study]["fit"].get("band", 1) is None
        ):
            yield f"{study}: its tables need a band, and no scenarios or methods; add an extension"
        for part, listed in names.items():
            if len(set(listed)) < len(listed):
                yield f"{study}.{part}: two have the same name"
        for method in config[study].get("methods", []):
            for scenario in set(method.get("only", [])) - set(names["scenarios"]):
                yield f"{study}.methods: there is no scenario {scenario!r}"


def _parse_text(value):
    """Nested values of --config arrive as text, and so does 1e-3 in YAML."""
    if isinstance(value, dict):
        return {
            key: item if key in ("name", "only") else _parse_text(item)
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_parse_text(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)  # NaN would pass every bound in the schema
    try:
        parsed = json.loads(value, parse_constant=str) if isinstance(value, str) else value
    except ValueError:
        return value
    return int(parsed) if isinstance(parsed, float) and parsed.is_integer() else parsed


def _describe(error: ValidationError) -> str:
    return f"{'.'.join(map(str, error.absolute_path)) or 'top level'}: {error.message}"


def _ascending(validator, wanted, values, schema) -> Iterator[ValidationError]:
    numbers = isinstance(values, list) and all(validator.is_type(each, "number") for each in values)
    if numbers and values != sorted(set(values)):
        yield ValidationError(f"{values} is not in ascending order")


_Validator = validators.extend(Draft202012Validator, {"ascending": _ascending})
