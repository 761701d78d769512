"""The fit of the study `choices`."""

from studies.choices.fit import estimate

__all__ = ["estimate"]
