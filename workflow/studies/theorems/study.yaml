category: Extensions
base: conditional
about:
  aim: Check the parts of the paper's theory that its own study leaves out.
  data: The paper's two designs.
  estimand: The counterfactual or the conditional distribution function.
  methods: As in the two studies, the second on a mesh four times as coarse.
  measures: >-
    The error off the grid and in Lp, the bound of Lemma 3, and the coverage of the initial band when
    it is recentred on the projection. A breach of a bound stops the run.
replicate_share: 0.5
scenarios:
  - {name: study 1, base: gcomp}
  - {name: study 2}
methods:
  - {name: AIPW, only: [study 1]}
  - {name: local linear, only: [study 2], mesh_factor: 4}
table:
  file: results/extensions/theorems
  figures: [coverage_initial, coverage_corrected, recentred_coverage, off_grid_excess, off_grid_bound,
    off_grid_l2_excess, lemma_3_share, longest_violation]
