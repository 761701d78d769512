caption: >-
  The conditional distribution function given two exposures, projected in three dimensions: the
  panels of Figure 2, with the paper's band (top) and the default band (bottom).
extends: [conditional]
design:
  model: {enum: [paper, flat, sloped]}
