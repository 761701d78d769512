"""The measures of study 1."""

from studies.gcomp.measure import measure

__all__ = ["measure"]
