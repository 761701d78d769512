caption: >-
  The additive model on our own design: one replicate's curves with three bands, and each curve's
  mean squared error at stage one, at stage two and for the oracle.
design:
  correlation: {type: number, minimum: 0, exclusiveMaximum: 1}
  errors: {enum: [normal, heteroskedastic, skewed]}
  peaked: {type: boolean}
  linear: {type: boolean}
fit:
  knots:
    anyOf: [{enum: [bic, gcv]}, {type: integer, minimum: 0}]
  bands:
    type: array
    minItems: 1
    uniqueItems: true
    items: {enum: [multiplier, wild, bootstrap, gumbel, gumbel-rice, gumbel-corrected]}
