"""Expressions and formulas that users type.

The text is read once, into a tree whose only operations are those listed in `tree`. That tree is
what is evaluated. No part of the text reaches Python's `eval`, here or in a dependency.
"""
