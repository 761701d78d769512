"""A study's settings, built up in layers: its bases', its own, the config's, then a variation's."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from monoband.simulation.pipeline.studies import Study
from monoband.simulation.pipeline.validation import ConfigError, check, coerced, hint

PARTS = ("design", "fit")
_TYPES = {bool: "boolean", int: "number", float: "number", str: "string"}


@dataclass(frozen=True)
class Setting:
    part: str
    default: Any
    schema: dict[str, Any]
    place: str = ""  # where it was last given a value, if anywhere
    value: Any = None

    def set_to(self, value: Any, place: str) -> "Setting":
        """Return it with a new value, which if it is a dict is merged into the one so far."""
        so_far = self.value if self.place else self.default
        value = coerced(value, self.schema)
        if isinstance(value, dict) and isinstance(so_far, dict):
            value = so_far | value
        if self.schema and isinstance(self.default, float) and type(value) is int:
            value = float(value)
        return replace(self, place=place, value=value)


EVERY_STUDY = {
    "truth_is_monotone": Setting("design", True, {"type": "boolean"}),
    "level": Setting("fit", 0.95, {"type": "number", "minimum": 0.5, "maximum": 0.99}),
}


@dataclass(frozen=True)
class Layers:
    lineage: tuple[Study, ...] = ()  # the furthest base first
    settings: dict[str, Setting] = field(default_factory=lambda: dict(EVERY_STUDY))

    @property
    def name(self) -> str:
        return " on ".join(study.name for study in reversed(self.lineage))

    def extended(self, study: Study, elsewhere: set[str]) -> "Layers":
        """Return these with a study's file on top. `elsewhere` has its other bases' settings."""
        description, place = study.description, str(study.folder / "study.yaml")
        has_code = any(map(study.module, ("design", "fit", "measure"))) or any(
            "file" in method for method in description.get("methods", [])
        )
        omitted = description.get("omit", ())
        settings = {name: each for name, each in self.settings.items() if name not in omitted}
        changes: dict[str, dict[str, Any]] = {part: {} for part in PARTS}
        for part in PARTS:
            for name, value in description.get(part, {}).items():
                if name in settings or name in elsewhere or not has_code:
                    changes[part][name] = value
                else:
                    _check_new_name(name, [*self.settings, *elsewhere], description, place)
                    default = coerced(value, {})
                    settings[name] = Setting(part, default, _type_of(default))
        for name, levels in description.get("factors", {}).items():
            if name not in settings and name not in elsewhere and has_code:
                _check_new_name(name, [*settings, *elsewhere], description, place)
                settings[name] = Setting("design", coerced(levels[0], {}), {})
        for name, schema in description.get("schema", {}).items():
            if name not in settings:
                raise ConfigError(f"{place}: the schema's {name!r} is in neither design nor fit")
            settings[name] = replace(settings[name], schema=schema)
        layers = Layers((*self.lineage, study), settings)
        for part in PARTS:
            layers = layers.changed(part, changes[part], f"{place}: {part}", elsewhere)
        return layers

    def changed(
        self, part: str, changes: dict[str, Any], place: str, elsewhere: Collection[str] = ()
    ) -> "Layers":
        settings = dict(self.settings)
        own = [name for name, each in settings.items() if each.part == part]
        for name, value in changes.items():
            if name in own:
                settings[name] = settings[name].set_to(value, place)
            elif name in settings:
                raise ConfigError(f"{place}: {name!r} belongs under {settings[name].part}")
            elif name not in elsewhere:
                raise ConfigError(f"{place}: {self.name} has no setting {name!r}{hint(name, own)}")
        return replace(self, settings=settings)

    def values(self, part: str) -> dict[str, Any]:
        """Return each setting as last given, or else as a preset has it, or else its default."""
        defaults = {name: each.default for name, each in self.settings.items()}
        given = {name: each.value for name, each in self.settings.items() if each.place}
        for study in self.lineage:
            for name, choices in study.description.get("presets", {}).items():
                preset = choices.get(str((defaults | given).get(name)), {})
                defaults |= {key: coerced(value, {}) for key, value in preset.items()}
        values = defaults | given
        return {name: values[name] for name, each in self.settings.items() if each.part == part}

    def check(self) -> None:
        for part in PARTS:
            for name, value in self.values(part).items():
                setting = self.settings[name]
                try:
                    check(value, setting.schema, f"{setting.place or part}.{name}")
                except ConfigError as error:
                    raise ConfigError(f"{error} (in {self.name})") from None

    def modules(self, part: str) -> list[str]:
        """Return the modules of this name, from the study that provides the fit onward."""
        fitters = [at for at, study in enumerate(self.lineage) if study.module("fit")]
        studies = self.lineage[fitters[-1] if fitters and part not in PARTS else 0 :]
        return [module for study in studies if (module := study.module(part))]


def _check_new_name(
    name: str, inherited: list[str], description: dict[str, Any], place: str
) -> None:
    if name in ("base", "name", "only"):
        raise ConfigError(f"{place}: a setting cannot be named {name!r}")
    close = get_close_matches(str(name), inherited, 1, cutoff=0.88)
    if close and name not in description.get("schema", {}):
        raise ConfigError(
            f"{place}: did you mean {close[0]!r} by {name!r}? If not, give it a schema"
        )


def _type_of(default: Any) -> dict[str, Any]:
    """Return the schema that holds a setting to the type of its default."""
    if isinstance(default, dict):
        return {"type": "object", "properties": {key: _type_of(default[key]) for key in default}}
    if isinstance(default, list):
        first, *others = [_type_of(each) for each in default] or [{}]
        return {"type": "array", "items": first if all(each == first for each in others) else {}}
    return {"type": _TYPES[type(default)]} if type(default) in _TYPES else {}
