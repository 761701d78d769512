"""Exact isotonic regression on a lattice: arrays in, arrays out."""
