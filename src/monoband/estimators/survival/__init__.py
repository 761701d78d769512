"""Counterfactual survival and cumulative incidence, from right-censored times."""
