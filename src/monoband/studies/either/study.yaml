# Not a study itself: the base of those that run both of the paper's estimators.
extends: [conditional, gcomp]
design:
  estimator: {enum: [gcomp, conditional]}
