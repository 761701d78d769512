caption: >-
  Figure 2. The conditional distribution function: empirical distributions of the scaled
  discrepancy, the error ratio and the width ratio.
design:
  model: {enum: [paper, curved, skewed, flat, sloped]}
fit:
  band: {enum: [studentized, fixed, score, null]}
  window: {$ref: "#/$defs/unit_range"}
  window_scale: {enum: [quantile, value]}
  mesh_exponent: {type: number, exclusiveMinimum: 0, maximum: 1}
  mesh_factor: {type: number, exclusiveMinimum: 0}
  bandwidth:
    anyOf: [{enum: [mean-plugin, null]}, {type: number, exclusiveMinimum: 0}]
