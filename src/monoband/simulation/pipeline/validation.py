"""Reading YAML, and holding it to a JSON Schema."""

import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators

_WORDS = {"true": True, "false": False, "none": None, "null": None, "~": None}


class ConfigError(ValueError):
    """The config or a study is at fault, in the place that the message names."""


def load_yaml(path: Path) -> Any:
    try:
        return yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise ConfigError(f"{path} is not valid YAML: {error}") from None


@cache
def definitions() -> dict[str, Any]:
    return load_yaml(Path(__file__).with_name("schema.yaml"))["$defs"]


def check(value: Any, schema: str | dict[str, Any], place: str) -> None:
    """`schema` may name one of the `definitions`."""
    schema = definitions()[schema] if isinstance(schema, str) else schema
    errors = _validator(schema).iter_errors(value)
    faults = sorted(
        f"{'.'.join(filter(None, [place, *map(str, error.absolute_path)]))}: {error.message}"
        for error in errors
    )
    if faults:
        raise ConfigError("\n".join(faults))


def from_text(value: Any) -> Any:
    """Nested values of --config arrive as text, and so does 1e-3 in YAML."""
    if isinstance(value, dict):
        return {key: from_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [from_text(item) for item in value]
    if isinstance(value, str) and value.lower() in _WORDS:
        return _WORDS[value.lower()]
    if isinstance(value, str) and value.isascii() and value.isdecimal():
        return int(value)
    if not isinstance(value, str | float):
        return value
    try:
        number = float(value)
    except ValueError:
        return value
    if math.isnan(number):
        return str(value)  # as a number, it would pass every bound in a schema
    return number


def fitted_to(value: Any, schema: dict[str, Any]) -> Any:
    """The value as it is if the schema takes that, and otherwise read `from_text`."""
    is_nan = isinstance(value, float) and math.isnan(value)
    if is_nan or not schema or not _validator(schema).is_valid(value):
        value = from_text(value)
    is_whole = isinstance(value, float) and value.is_integer()
    return int(value) if is_whole and schema.get("type") == "integer" else value


def _validator(schema: dict[str, Any]) -> Any:
    return _Validator({**schema, "$defs": definitions()})


def _ascending(validator: Any, wanted: bool, values: Any, schema: Any) -> Iterator[ValidationError]:
    numbers = isinstance(values, list) and all(validator.is_type(each, "number") for each in values)
    if numbers and values != sorted(set(values)):
        yield ValidationError(f"{values} is not in ascending order")


_Validator = validators.extend(Draft202012Validator, {"ascending": _ascending})
