"""The words by which a column says that an event did or did not happen."""

from typing import Any

YES, NO = {"1", "true", "t", "yes", "y"}, {"0", "false", "f", "no", "n"}
HAPPENED = YES | {
    "event", "dead", "death", "died", "deceased", "failure", "failed", "relapse", "relapsed",
    "recurrence",
}  # fmt: skip
NOT_HAPPENED = NO | {"no event", "censored", "censor", "alive", "living", "survived"}


def word(label: Any) -> str:
    """Return the label as these sets spell it."""
    return str(label).strip().lower().removesuffix(".0")
