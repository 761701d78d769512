"""Reading YAML, and holding it to a JSON Schema."""

import math
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators

from monoband.simulation.yamlfiles import load_yaml

_DECIMAL = re.compile(r"[-+]?(\d+\.\d*|\.\d+|\d+(?=e))(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_WORD = re.compile(r"~|[-+]?\.?\w+", re.ASCII)
_passed: set[str] = set()  # most cases of a study share most of their settings


class ConfigError(ValueError):
    """The config or a study is at fault, in the place that the message names."""


def hint(name: Any, known: Collection[str]) -> str:
    """Return the end of a message on an unknown name: the nearest known one, or else all."""
    close = get_close_matches(str(name), known, 1)
    return f"; did you mean {close[0]!r}?" if close else f"; there are {', '.join(known)}"


def read_yaml(path: Path) -> Any:
    try:
        return load_yaml(path)
    except yaml.YAMLError as error:
        raise ConfigError(f"{path} is not valid YAML: {error}") from None


@cache
def definitions() -> dict[str, Any]:
    return load_yaml(Path(__file__).with_name("schema.yaml"))["$defs"]


def check(value: Any, schema: str | dict[str, Any], place: str) -> None:
    """Refuse a value that breaks a schema, which may be the name of one of the `definitions`."""
    schema = definitions()[schema] if isinstance(schema, str) else schema
    if (pair := repr([value, schema])) in _passed:
        return
    errors = _validator(schema).iter_errors(value)
    faults = sorted(
        f"{'.'.join(filter(None, [place, *map(str, error.absolute_path)]))}: {error.message}"
        for error in errors
    )
    if faults:
        raise ConfigError("\n".join(faults))
    _passed.add(pair)


class Unquoted(str):
    """A value within --config, which Snakemake hands over as text with its quotes removed."""


def with_unquoted(config: Any, typed: Any) -> Any:
    """Return the config with the text marked that was `typed` on the command line."""
    if isinstance(config, dict) and isinstance(typed, dict):
        return {
            (Unquoted(key) if isinstance(key, str) and key in typed else key): (
                with_unquoted(item, typed[key]) if key in typed else item
            )
            for key, item in config.items()
        }
    if isinstance(config, list):
        return [with_unquoted(item, item) for item in config]
    return Unquoted(config) if isinstance(config, str) else config


def coerced(value: Any, schema: dict[str, Any]) -> Any:
    """Return a value as it would be if read from a file, unless its schema asks for text."""
    schema = definitions().get(schema.get("$ref", "").removeprefix("#/$defs/"), schema)
    if isinstance(value, dict):
        named, other = schema.get("properties", {}), schema.get("additionalProperties")
        keys = (str(key) if key in named else _readings(key)[0] for key in value)
        return {
            key: coerced(item, named.get(key, other if isinstance(other, dict) else {}))
            for key, item in zip(keys, value.values(), strict=True)
        }
    if isinstance(value, list):
        return [coerced(item, schema.get("items", {})) for item in value]
    readings = _readings(value)
    value = readings[0]
    if len(readings) > 1:
        value = next(filter(_validator(schema).is_valid, readings), value)
    is_whole = isinstance(value, float) and value.is_integer()
    return int(value) if is_whole and schema.get("type") == "integer" else value


def _readings(value: Any) -> list[Any]:
    """List what a scalar may mean, the likeliest first."""
    if isinstance(value, float) and math.isnan(value):
        return ["nan"]  # as a number, it would pass every bound in a schema
    if not isinstance(value, str):
        return [value]
    text = str(value)
    if _DECIMAL.fullmatch(text):  # such as 1e-3 or -.5, which YAML takes for text
        is_quoted = not isinstance(value, Unquoted) and yaml.safe_load(text) != text
        return [text, float(text)] if is_quoted else [float(text), text]
    parsed = yaml.safe_load(text) if _WORD.fullmatch(text) else text
    if parsed == text:
        return [text, None] if text.lower() == "none" else [text]
    if not isinstance(value, Unquoted):
        return [text, *_readings(parsed)]
    return [None] if parsed is None else [*_readings(parsed), text]


def _validator(schema: dict[str, Any]) -> Any:
    return _Validator({**schema, "$defs": definitions()})


def _ascending(validator: Any, wanted: bool, values: Any, schema: Any) -> Iterator[ValidationError]:
    numbers = isinstance(values, list) and all(validator.is_type(each, "number") for each in values)
    if numbers and values != sorted(set(values)):
        yield ValidationError(f"{values} is not in ascending order")


_Validator = validators.extend(Draft202012Validator, {"ascending": _ascending})
