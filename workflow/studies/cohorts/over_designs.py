"""The same summaries as for the smoothers' families."""

from studies.calibration.over_designs import figure, findings, table

__all__ = ["figure", "findings", "table"]
