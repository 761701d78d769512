"""What the counterfactual estimators share: arms, propensities, and the augmented estimate."""
