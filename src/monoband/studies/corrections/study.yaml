caption: >-
  Projection, rearrangement and the envelope on the same fits of both studies. Errors and widths
  are relative to the initial estimate's.
extends: [either]
