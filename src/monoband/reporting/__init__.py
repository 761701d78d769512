"""Figures, tables and verdicts, made from result tables alone."""
