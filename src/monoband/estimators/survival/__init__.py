"""Counterfactual survival curves from right-censored times."""
