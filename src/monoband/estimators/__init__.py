"""Estimators that return a corrected curve or surface with its band."""
