"""Simultaneous bands on a grid, and their monotone correction."""
