"""What differs between two records, in words."""

import json
from collections.abc import Iterator
from typing import Any

from monoband.simulation.pipeline.code import LIBRARY
from monoband.simulation.pipeline.records import Record
from monoband.simulation.pipeline.studies import PACKAGE

_SIZES = ("seed", "replicates", "sample_sizes", "time_limit", "on_error")


def changes(stored: Record, planned: Record) -> list[str]:
    """Return what has changed since a record was stored."""
    planned = json.loads(json.dumps(planned, default=str))  # as it would be stored
    runs = list(zip(stored["runs"], planned["runs"], strict=False))
    found = [change for pair in runs for change in _in_settings(*pair)]
    for old, new in [*runs, (stored, planned)]:
        if old["code"].get(LIBRARY) != new["code"][LIBRARY]:
            return [*dict.fromkeys(found), f"{LIBRARY} itself changed"]
        if not found:  # or these files came and went with a scenario or a method
            found += _come_or_gone(*(list(map(_as_file, each["code"])) for each in (old, new)))
        found += [f"{_as_file(name)} changed" for name in _differing(old["code"], new["code"])]
        found += _moved(old["versions"], new["versions"])
    options = _differing(stored.get("options", {}), planned["options"])
    return list(dict.fromkeys([*found, *(f"`{name}` changed" for name in options)]))


def _in_settings(stored: Record, planned: Record) -> Iterator[str]:
    """Yield the changes in a study's size, in its list of cases, and in each case's settings."""
    yield from _moved(stored, {name: planned[name] for name in _SIZES})
    old, new = ({_labels(case): case for case in run["cases"]} for run in (stored, planned))
    yield from _come_or_gone(*([label for case in each for label in case] for each in (old, new)))
    for labels in filter(old.get, new):
        before, after = (case["design"] | case["fit"] for case in (old[labels], new[labels]))
        yield from _moved(dict.fromkeys(after) | before, dict.fromkeys(before) | after)


def _labels(case: Record) -> tuple[str, ...]:
    return tuple(f"{name} {case[name]!r}" for name in case if name not in ("design", "fit", "key"))


def _differing(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """Return the shared keys whose values differ, if only in their order."""
    return [name for name in new if name in old and repr(old[name]) != repr(new[name])]


def _moved(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    for name in _differing(old, new):
        yield f"{name} went from {json.dumps(old[name])} to {json.dumps(new[name])}"


def _come_or_gone(old: list[str], new: list[str]) -> Iterator[str]:
    yield from (f"{name} is new" for name in sorted({*new} - {*old}))
    yield from (f"{name} is gone" for name in sorted({*old} - {*new}))


def _as_file(name: str) -> str:
    """Return a study's own file as its author knows it, and any other module by its name."""
    package, slash, inner = name.partition("/")
    if not name.startswith(f"{PACKAGE}."):
        return name
    return package.replace(".", "/") + (slash + inner or ".py")
