"""Axes, their labels, how users' arrays lie on them, and interpolation between their points."""
