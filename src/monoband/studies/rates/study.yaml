caption: >-
  The mean discrepancy out to n = 10,000 under each bandwidth rule and mesh, with the slope of its
  log against log n. Theorem 2 needs it to fall faster than the grey line.
extends: [either]
