"""As in study 2."""

from studies.conditional.measure import measure

__all__ = ["measure"]
