category: Extensions
base: conditional
about:
  aim: Find whether some reading of what the paper leaves open gives all that it prints.
  data: The paper's two designs, and study 1 with its "variance 0.3" read as an SD.
  estimand: The counterfactual or the conditional distribution function.
  methods: Our reproduction, and each other choice on its own, on the same data.
  measures: Those of the two studies, and how far they lie from each of the paper's claims.
replicate_share: 0.3
fit: {draws: 499, choice: null}
schema:
  choice:
    enum: [null, by arm, residuals, normalised, joint, separate, first author, percentile, spread only, binned,
      binned on the grid]
scenarios:
  - {name: study 1, base: gcomp}
  - {name: "study 1, SD 0.3", base: gcomp, variance: 0.09}
  - {name: study 2}
methods:
  - {name: ours}
  - {name: an outcome model for each arm, only: [study 1], choice: by arm}
  - {name: the residuals' own law, only: [study 1], choice: residuals}
  - {name: normalised weights, only: [study 1], choice: normalised}
  - {name: a fixed width, only: [study 1], band: fixed}
  - {name: one band for both arms in d = 1, only: [study 1], choice: joint}
  - {name: a band for each arm in d = 2, only: [study 1], choice: separate}
  - {name: the first author's recipe, only: [study 1], choice: first author}
  - {name: window 5-95%, only: [study 2], window: [0.05, 0.95]}
  - {name: window 12.5-87.5%, only: [study 2], window: [0.125, 0.875]}
  - {name: window 0.3 to 0.7, only: [study 2], window: [0.3, 0.7], window_scale: value}
  - {name: a percentile bootstrap, only: [study 2], choice: percentile}
  - {name: cells with no spread left out, only: [study 2], choice: spread only}
  - {name: 401 bins, only: [study 2], choice: binned}
  - {name: "bins on the grid, rows beyond dropped", only: [study 2], choice: binned on the grid}
  - {name: mesh as half the step, only: [study 2], mesh_factor: 2}
table:
  file: results/extensions/choices
  figures: [coverage_initial, coverage_corrected, coverage_gain, error_ratio_q95, width_ratio_q95]
outputs:
  - figure: figures/extensions/choices
    from: figure.draw
    title: Figure
    caption: How far each choice lies from each of the paper's tables, gains and remarks.
  - {table: results/extensions/choices_distances, from: distances.table, title: Distances}
