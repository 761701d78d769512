"""The monotone correction of an estimate and its band, with its summary and plots."""
