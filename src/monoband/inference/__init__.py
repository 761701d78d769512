"""Influence values or resamples in, a simultaneous band out."""
