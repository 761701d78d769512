caption: >-
  The additive model's bands under heteroskedastic, correlated, peaked and skewed designs: coverage
  and width, averaged over the three curves, and the coverage of the first curve alone.
extends: [additive]
