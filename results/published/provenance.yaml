versions: {causaldata: 0.1.5, formulaic: 1.2.2, monoband: 0.3.0, numba: 0.68.1, numpy: 2.4.6,
  pandas: 3.1.2, python: '3.11', scipy: 1.17.1, statsmodels: 0.15.0}
runs:
- study: additive
  seed: 2020
  replicates: 1000
  sample_sizes: [100, 250, 500, 750, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    correlation: 0.4
    beta: [1, 0.5]
    linear: false
    heights: [1, 1, 1]
    periods: 1
    steepness: 5
    peaked: false
    peak_width: 0.07
    errors: normal
    variance: 0.25
    error_df: 4
  factors: {}
  scenarios: []
  fit:
    level: 0.95
    smoother: local-linear
    knots: bic
    bands: [multiplier, bootstrap, gumbel]
    draws: 1000
  methods: []
  cases:
  - design:
      truth_is_monotone: true
      correlation: 0.4
      beta: [1, 0.5]
      linear: false
      heights: [1, 1, 1]
      periods: 1
      steepness: 5
      peaked: false
      peak_width: 0.07
      errors: normal
      variance: 0.25
      error_df: 4
    fit:
      level: 0.95
      smoother: local-linear
      knots: bic
      bands: [multiplier, bootstrap, gumbel]
      draws: 1000
    key: b31b642169c2
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: 8532a7649a7f
  files: [figures/additive/dots.png, figures/additive/dots.pdf, figures/additive/zip.png,
    figures/additive/zip.pdf, figures/additive.png, figures/additive.pdf, results/additive/performance.csv,
    results/additive/performance.md, results/additive/performance.tex, results/additive/theorem1.csv,
    results/additive/summary.csv, results/additive/table.csv, results/additive/table.md,
    results/additive/table.tex, results/additive_bands.csv, results/additive_bands.md,
    results/additive_bands.tex, results/additive_curves.csv, results/additive_curves.md,
    results/additive_curves.tex, results/additive_parameters.csv, results/additive_parameters.md,
    results/additive_parameters.tex]
- study: additive_designs
  seed: 2020
  replicates: 300
  sample_sizes: [100, 250, 500, 750, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    correlation: 0.4
    beta: [1, 0.5]
    linear: false
    heights: [1, 1, 1]
    periods: 1
    steepness: 5
    peaked: false
    peak_width: 0.07
    errors: normal
    variance: 0.25
    error_df: 4
  factors: {}
  scenarios:
  - {name: heteroskedastic, errors: heteroskedastic}
  - {name: correlated, correlation: 0.8}
  - {name: peaked, peaked: true}
  - {name: skewed, errors: skewed}
  fit:
    level: 0.95
    smoother: local-linear
    knots: bic
    bands: [multiplier, bootstrap, gumbel, wild, gumbel-rice, gumbel-corrected]
    draws: 1000
  methods: []
  cases:
  - scenario: heteroskedastic
    design:
      truth_is_monotone: true
      correlation: 0.4
      beta: [1, 0.5]
      linear: false
      heights: [1, 1, 1]
      periods: 1
      steepness: 5
      peaked: false
      peak_width: 0.07
      errors: heteroskedastic
      variance: 0.2025
      error_df: 4
    fit:
      level: 0.95
      smoother: local-linear
      knots: bic
      bands: [multiplier, bootstrap, gumbel, wild, gumbel-rice, gumbel-corrected]
      draws: 1000
      base: additive
    key: 8f622fbba2d6
  - scenario: correlated
    design:
      truth_is_monotone: true
      correlation: 0.8
      beta: [1, 0.5]
      linear: false
      heights: [1, 1, 1]
      periods: 1
      steepness: 5
      peaked: false
      peak_width: 0.07
      errors: normal
      variance: 0.25
      error_df: 4
    fit:
      level: 0.95
      smoother: local-linear
      knots: bic
      bands: [multiplier, bootstrap, gumbel, wild, gumbel-rice, gumbel-corrected]
      draws: 1000
      base: additive
    key: db81dff116f6
  - scenario: peaked
    design:
      truth_is_monotone: true
      correlation: 0.4
      beta: [1, 0.5]
      linear: false
      heights: [1, 1, 1]
      periods: 1
      steepness: 5
      peaked: true
      peak_width: 0.07
      errors: normal
      variance: 0.25
      error_df: 4
    fit:
      level: 0.95
      smoother: local-linear
      knots: bic
      bands: [multiplier, bootstrap, gumbel, wild, gumbel-rice, gumbel-corrected]
      draws: 1000
      base: additive
    key: 5ef6b9e6bb7e
  - scenario: skewed
    design:
      truth_is_monotone: true
      correlation: 0.4
      beta: [1, 0.5]
      linear: false
      heights: [1, 1, 1]
      periods: 1
      steepness: 5
      peaked: false
      peak_width: 0.07
      errors: skewed
      variance: 0.25
      error_df: 4
    fit:
      level: 0.95
      smoother: local-linear
      knots: bic
      bands: [multiplier, bootstrap, gumbel, wild, gumbel-rice, gumbel-corrected]
      draws: 1000
      base: additive
    key: d6033dfc9511
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: 8532a7649a7f
  files: [figures/additive_designs/dots.png, figures/additive_designs/dots.pdf, figures/additive_designs/zip.png,
    figures/additive_designs/zip.pdf, figures/extensions/additive_designs.png, figures/extensions/additive_designs.pdf,
    results/additive_designs/performance.csv, results/additive_designs/performance.md,
    results/additive_designs/performance.tex, results/additive_designs/theorem1.csv,
    results/extensions/additive_designs.csv, results/extensions/additive_designs.md,
    results/extensions/additive_designs.tex]
- study: additive_refits
  seed: 2020
  replicates: 100
  sample_sizes: [100, 500]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    correlation: 0.4
    beta: [1, 0.5]
    linear: false
    heights: [1, 1, 1]
    periods: 1
    steepness: 5
    peaked: false
    peak_width: 0.07
    errors: normal
    variance: 0.25
    error_df: 4
  factors: {}
  scenarios: []
  fit: {level: 0.95, smoother: local-linear, knots: bic, draws: 1000, resamples: 199}
  methods: []
  cases:
  - design:
      truth_is_monotone: true
      correlation: 0.4
      beta: [1, 0.5]
      linear: false
      heights: [1, 1, 1]
      periods: 1
      steepness: 5
      peaked: false
      peak_width: 0.07
      errors: normal
      variance: 0.25
      error_df: 4
    fit: {level: 0.95, smoother: local-linear, knots: bic, draws: 1000, resamples: 199,
      base: additive}
    key: 23745a67caee
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: e3fc98188549
  files: [figures/additive_refits/dots.png, figures/additive_refits/dots.pdf, figures/additive_refits/overview.png,
    figures/additive_refits/overview.pdf, figures/additive_refits/zip.png, figures/additive_refits/zip.pdf,
    results/additive_refits/performance.csv, results/additive_refits/performance.md,
    results/additive_refits/performance.tex, results/additive_refits/theorem1.csv,
    results/extensions/additive_refits.csv, results/extensions/additive_refits.md,
    results/extensions/additive_refits.tex]
- study: additive_theory
  seed: 2020
  replicates: 300
  sample_sizes: [250, 1000, 4000, 16000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    correlation: 0.4
    beta: [1, 0.5]
    linear: false
    heights: [1, 1, 1]
    periods: 1
    steepness: 5
    peaked: false
    peak_width: 0.07
    errors: normal
    variance: 0.25
    error_df: 4
  factors: {}
  scenarios: []
  fit: {level: 0.95, smoother: local-linear, knots: bic, draws: 1000}
  methods: []
  cases:
  - design:
      truth_is_monotone: true
      correlation: 0.4
      beta: [1, 0.5]
      linear: false
      heights: [1, 1, 1]
      periods: 1
      steepness: 5
      peaked: false
      peak_width: 0.07
      errors: normal
      variance: 0.25
      error_df: 4
    fit: {level: 0.95, smoother: local-linear, knots: bic, draws: 1000, base: additive}
    key: 8dfc7027c044
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: 6c371c3e624c
  files: [figures/additive_theory/dots.png, figures/additive_theory/dots.pdf, figures/additive_theory/overview.png,
    figures/additive_theory/overview.pdf, figures/additive_theory/zip.png, figures/additive_theory/zip.pdf,
    results/additive_theory/performance.csv, results/additive_theory/performance.md,
    results/additive_theory/performance.tex, results/additive_theory/theorem1.csv,
    results/extensions/additive_theory.csv, results/extensions/additive_theory.md,
    results/extensions/additive_theory.tex]
- study: adjusted
  seed: 2020
  replicates: 100
  sample_sizes: [300, 3000]
  time_limit: null
  on_error: stop
  changed: {}
  design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
    cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
    interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
    censoring: 0.2, shape: null, trend: null}
  factors:
    estimator: [counterfactual, survival]
    member: [3041, 3042, 3043, 3044, 3045, 3046, 3047, 3048, 3049, 3050, 3051, 3052,
      3053, 3054, 3055, 3056, 3057, 3058, 3059, 3060, 3061, 3062, 3063, 3064, 3065,
      3066, 3067, 3068, 3069, 3070, 3071, 3072, 3073, 3074, 3075, 3076, 3077, 3078,
      3079, 3080]
  scenarios:
  - {name: random}
  fit: {level: 0.95, draws: 1000, band: null}
  methods: []
  cases:
  - scenario: random
    estimator: counterfactual
    member: 3041
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3041, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a9d8a051e12d
  - scenario: random
    estimator: counterfactual
    member: 3042
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3042, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: e3ca3b0b30e6
  - scenario: random
    estimator: counterfactual
    member: 3043
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3043, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: fae6a3b98553
  - scenario: random
    estimator: counterfactual
    member: 3044
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3044, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: e27d7102e2e9
  - scenario: random
    estimator: counterfactual
    member: 3045
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3045, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 3d28927ea283
  - scenario: random
    estimator: counterfactual
    member: 3046
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3046, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 99e218869de0
  - scenario: random
    estimator: counterfactual
    member: 3047
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3047, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 4a2e398ec836
  - scenario: random
    estimator: counterfactual
    member: 3048
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3048, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: bce78fec9d84
  - scenario: random
    estimator: counterfactual
    member: 3049
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3049, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: fd6636ed2cb8
  - scenario: random
    estimator: counterfactual
    member: 3050
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3050, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 5481d014a789
  - scenario: random
    estimator: counterfactual
    member: 3051
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3051, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 90ab3fdd159f
  - scenario: random
    estimator: counterfactual
    member: 3052
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3052, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 181ba6e7960d
  - scenario: random
    estimator: counterfactual
    member: 3053
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3053, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 213cc6ba50db
  - scenario: random
    estimator: counterfactual
    member: 3054
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3054, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 557f657045f5
  - scenario: random
    estimator: counterfactual
    member: 3055
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3055, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 905b2d99abda
  - scenario: random
    estimator: counterfactual
    member: 3056
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3056, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: e9132ff7b070
  - scenario: random
    estimator: counterfactual
    member: 3057
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3057, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f41c715f703e
  - scenario: random
    estimator: counterfactual
    member: 3058
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3058, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 290946e434e6
  - scenario: random
    estimator: counterfactual
    member: 3059
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3059, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 15bd4e836d98
  - scenario: random
    estimator: counterfactual
    member: 3060
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3060, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 134b4327878e
  - scenario: random
    estimator: counterfactual
    member: 3061
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3061, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 49fa6618f0dc
  - scenario: random
    estimator: counterfactual
    member: 3062
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3062, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 871c8c03a084
  - scenario: random
    estimator: counterfactual
    member: 3063
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3063, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a42467fcb7db
  - scenario: random
    estimator: counterfactual
    member: 3064
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3064, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 56f80055a7f9
  - scenario: random
    estimator: counterfactual
    member: 3065
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3065, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 56e4ae836175
  - scenario: random
    estimator: counterfactual
    member: 3066
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3066, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 81d19b70863e
  - scenario: random
    estimator: counterfactual
    member: 3067
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3067, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 25533259b1a0
  - scenario: random
    estimator: counterfactual
    member: 3068
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3068, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f0178ba169fa
  - scenario: random
    estimator: counterfactual
    member: 3069
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3069, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 98c6d0c0e537
  - scenario: random
    estimator: counterfactual
    member: 3070
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3070, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2bfe72d0b4ad
  - scenario: random
    estimator: counterfactual
    member: 3071
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3071, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 20c5aba74fa3
  - scenario: random
    estimator: counterfactual
    member: 3072
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3072, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: d00811b4f42d
  - scenario: random
    estimator: counterfactual
    member: 3073
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3073, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 8e0af0cebcd8
  - scenario: random
    estimator: counterfactual
    member: 3074
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3074, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a8d297969849
  - scenario: random
    estimator: counterfactual
    member: 3075
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3075, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f037fcbb5797
  - scenario: random
    estimator: counterfactual
    member: 3076
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3076, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 594799eb388c
  - scenario: random
    estimator: counterfactual
    member: 3077
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3077, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 61cc76896e9e
  - scenario: random
    estimator: counterfactual
    member: 3078
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3078, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 84364605c224
  - scenario: random
    estimator: counterfactual
    member: 3079
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3079, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 498db992f9b6
  - scenario: random
    estimator: counterfactual
    member: 3080
    design: {truth_is_monotone: true, estimator: counterfactual, member: 3080, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: d237a75f9eb2
  - scenario: random
    estimator: survival
    member: 3041
    design: {truth_is_monotone: true, estimator: survival, member: 3041, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 69067b3980b5
  - scenario: random
    estimator: survival
    member: 3042
    design: {truth_is_monotone: true, estimator: survival, member: 3042, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 5130d3949c59
  - scenario: random
    estimator: survival
    member: 3043
    design: {truth_is_monotone: true, estimator: survival, member: 3043, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9dc6ee3a406b
  - scenario: random
    estimator: survival
    member: 3044
    design: {truth_is_monotone: true, estimator: survival, member: 3044, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: '333926753204'
  - scenario: random
    estimator: survival
    member: 3045
    design: {truth_is_monotone: true, estimator: survival, member: 3045, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: d2e63c8d6e90
  - scenario: random
    estimator: survival
    member: 3046
    design: {truth_is_monotone: true, estimator: survival, member: 3046, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 47206fcef53f
  - scenario: random
    estimator: survival
    member: 3047
    design: {truth_is_monotone: true, estimator: survival, member: 3047, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 5b5af4b3ce2a
  - scenario: random
    estimator: survival
    member: 3048
    design: {truth_is_monotone: true, estimator: survival, member: 3048, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 041d9342b792
  - scenario: random
    estimator: survival
    member: 3049
    design: {truth_is_monotone: true, estimator: survival, member: 3049, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 51d6dc596ed5
  - scenario: random
    estimator: survival
    member: 3050
    design: {truth_is_monotone: true, estimator: survival, member: 3050, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 61947f0a9b37
  - scenario: random
    estimator: survival
    member: 3051
    design: {truth_is_monotone: true, estimator: survival, member: 3051, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 1cb8d9a15664
  - scenario: random
    estimator: survival
    member: 3052
    design: {truth_is_monotone: true, estimator: survival, member: 3052, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9b3351b0e22d
  - scenario: random
    estimator: survival
    member: 3053
    design: {truth_is_monotone: true, estimator: survival, member: 3053, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: c12a031727f6
  - scenario: random
    estimator: survival
    member: 3054
    design: {truth_is_monotone: true, estimator: survival, member: 3054, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f60471d4da7b
  - scenario: random
    estimator: survival
    member: 3055
    design: {truth_is_monotone: true, estimator: survival, member: 3055, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f70483f92189
  - scenario: random
    estimator: survival
    member: 3056
    design: {truth_is_monotone: true, estimator: survival, member: 3056, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 825de5e53185
  - scenario: random
    estimator: survival
    member: 3057
    design: {truth_is_monotone: true, estimator: survival, member: 3057, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: ac18c4ed6daa
  - scenario: random
    estimator: survival
    member: 3058
    design: {truth_is_monotone: true, estimator: survival, member: 3058, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: db2c354886b7
  - scenario: random
    estimator: survival
    member: 3059
    design: {truth_is_monotone: true, estimator: survival, member: 3059, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2e97c53082ae
  - scenario: random
    estimator: survival
    member: 3060
    design: {truth_is_monotone: true, estimator: survival, member: 3060, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2ebf8f0ab931
  - scenario: random
    estimator: survival
    member: 3061
    design: {truth_is_monotone: true, estimator: survival, member: 3061, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 16d9e3a2028f
  - scenario: random
    estimator: survival
    member: 3062
    design: {truth_is_monotone: true, estimator: survival, member: 3062, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a5b3096701fc
  - scenario: random
    estimator: survival
    member: 3063
    design: {truth_is_monotone: true, estimator: survival, member: 3063, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a87d4b1c6462
  - scenario: random
    estimator: survival
    member: 3064
    design: {truth_is_monotone: true, estimator: survival, member: 3064, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2ac0e1966eff
  - scenario: random
    estimator: survival
    member: 3065
    design: {truth_is_monotone: true, estimator: survival, member: 3065, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9a5315f4163f
  - scenario: random
    estimator: survival
    member: 3066
    design: {truth_is_monotone: true, estimator: survival, member: 3066, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 36f106f44dcb
  - scenario: random
    estimator: survival
    member: 3067
    design: {truth_is_monotone: true, estimator: survival, member: 3067, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 6652f499f8ec
  - scenario: random
    estimator: survival
    member: 3068
    design: {truth_is_monotone: true, estimator: survival, member: 3068, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 848acedd78b3
  - scenario: random
    estimator: survival
    member: 3069
    design: {truth_is_monotone: true, estimator: survival, member: 3069, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 8e0476e5f1b3
  - scenario: random
    estimator: survival
    member: 3070
    design: {truth_is_monotone: true, estimator: survival, member: 3070, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: fd4c123ee883
  - scenario: random
    estimator: survival
    member: 3071
    design: {truth_is_monotone: true, estimator: survival, member: 3071, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9d3167d63c91
  - scenario: random
    estimator: survival
    member: 3072
    design: {truth_is_monotone: true, estimator: survival, member: 3072, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 0d3b71dbc5d6
  - scenario: random
    estimator: survival
    member: 3073
    design: {truth_is_monotone: true, estimator: survival, member: 3073, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: bbfb839dd7f9
  - scenario: random
    estimator: survival
    member: 3074
    design: {truth_is_monotone: true, estimator: survival, member: 3074, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: e50c8143fc89
  - scenario: random
    estimator: survival
    member: 3075
    design: {truth_is_monotone: true, estimator: survival, member: 3075, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: e747b3f22b54
  - scenario: random
    estimator: survival
    member: 3076
    design: {truth_is_monotone: true, estimator: survival, member: 3076, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 4b581cf40bc3
  - scenario: random
    estimator: survival
    member: 3077
    design: {truth_is_monotone: true, estimator: survival, member: 3077, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9025e47406b8
  - scenario: random
    estimator: survival
    member: 3078
    design: {truth_is_monotone: true, estimator: survival, member: 3078, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a17182c63c4d
  - scenario: random
    estimator: survival
    member: 3079
    design: {truth_is_monotone: true, estimator: survival, member: 3079, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 4c510f223804
  - scenario: random
    estimator: survival
    member: 3080
    design: {truth_is_monotone: true, estimator: survival, member: 3080, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 16f9ddd69e01
  versions: {monoband: 0.3.0, python: '3.11', causaldata: 0.1.5, formulaic: 1.2.2,
    numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2, scipy: 1.17.1}
  code: f62935752330
  files: [figures/adjusted/dots.png, figures/adjusted/dots.pdf, figures/adjusted/nested.png,
    figures/adjusted/nested.pdf, figures/extensions/adjusted.png, figures/extensions/adjusted.pdf,
    results/adjusted/members.csv, results/adjusted/members.md, results/adjusted/members.tex,
    results/adjusted/theorem1.csv, results/adjusted/variation.csv, results/adjusted/variation.md,
    results/adjusted/variation.tex, results/extensions/adjusted.csv, results/extensions/adjusted.md,
    results/extensions/adjusted.tex]
- study: bands
  seed: 2020
  replicates: 400
  sample_sizes: [100, 250, 500, 750, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    model: paper
    exposure_shapes: [2, 3]
    intercept: 0.5
    effect: 0.5
    centre: 1.2
    variance: 1
    steepness: 4
    error_shape: 2
    grid: default
  factors: {}
  scenarios:
  - {name: 'counterfactual, paper', base: gcomp}
  - {name: 'counterfactual, skewed', base: gcomp, outcome_law: skewed}
  - {name: 'conditional, paper'}
  - {name: 'conditional, skewed', model: skewed}
  - {name: 'conditional, curved', model: curved}
  - {name: Table 2's grid, grid: paper}
  fit:
    level: 0.95
    window: [0.1, 0.9]
    window_scale: quantile
    mesh_exponent: 0.8
    mesh_factor: 1
    bandwidth: mean-plugin
    draws: 1000
    resamples: 399
  methods: []
  cases:
  - scenario: counterfactual, paper
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
      grid: default
    fit: {level: 0.95, draws: 1000, resamples: 399, base: gcomp}
    key: e577c1c8e6f1
  - scenario: counterfactual, skewed
    design:
      truth_is_monotone: true
      outcome_law: skewed
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0
      effect: 0.4
      w1_effect: 0.5
      w2_effect: -0.6
      variance: 0.16
      sd_slopes: [0.2, 0.3]
      grid: default
    fit: {level: 0.95, draws: 1000, resamples: 399, base: gcomp}
    key: 4a28cc42f354
  - scenario: conditional, paper
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
      grid: default
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      draws: 1000
      resamples: 399
      base: conditional
    key: 2c7c7fd2c93e
  - scenario: conditional, skewed
    design:
      truth_is_monotone: true
      model: skewed
      exposure_shapes: [3, 3]
      intercept: 0
      effect: 1
      centre: 0
      variance: 0.125
      steepness: 2
      error_shape: 2
      grid: default
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      draws: 1000
      resamples: 399
      base: conditional
    key: e1f157d1f2bc
  - scenario: conditional, curved
    design:
      truth_is_monotone: true
      model: curved
      exposure_shapes: [1, 1]
      intercept: 0
      effect: -2
      centre: 0.5
      variance: 0.49
      steepness: 4
      error_shape: 2
      grid: default
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      draws: 1000
      resamples: 399
      base: conditional
    key: 2abce7f0a75a
  - scenario: Table 2's grid
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
      grid: paper
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      draws: 1000
      resamples: 399
      base: conditional
    key: 8f9a63427c30
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: 166c9b5d7c59
  files: [figures/extensions/bands.png, figures/extensions/bands.pdf, results/bands/theorem1.csv,
    results/extensions/bands.csv, results/extensions/bands.md, results/extensions/bands.tex]
- study: calibration
  seed: 2020
  replicates: 200
  sample_sizes: [300, 3000]
  time_limit: null
  on_error: stop
  changed: {}
  design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
    cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
    interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
    censoring: 0.2, shape: null, trend: null}
  factors: {}
  scenarios:
  - {name: conditional 3001, estimator: conditional, member: 3001}
  - {name: conditional 3002, estimator: conditional, member: 3002}
  - {name: conditional 3003, estimator: conditional, member: 3003}
  - {name: conditional 3004, estimator: conditional, member: 3004}
  - {name: conditional 3005, estimator: conditional, member: 3005}
  - {name: conditional 3006, estimator: conditional, member: 3006}
  - {name: conditional 3007, estimator: conditional, member: 3007}
  - {name: conditional 3008, estimator: conditional, member: 3008}
  - {name: conditional 3009, estimator: conditional, member: 3009}
  - {name: conditional 3010, estimator: conditional, member: 3010}
  - {name: conditional 3011, estimator: conditional, member: 3011}
  - {name: conditional 3012, estimator: conditional, member: 3012}
  - {name: conditional 3013, estimator: conditional, member: 3013}
  - {name: conditional 3014, estimator: conditional, member: 3014}
  - {name: conditional 3015, estimator: conditional, member: 3015}
  - {name: conditional 3016, estimator: conditional, member: 3016}
  - {name: conditional 3017, estimator: conditional, member: 3017}
  - {name: conditional 3018, estimator: conditional, member: 3018}
  - {name: conditional 3019, estimator: conditional, member: 3019}
  - {name: conditional 3020, estimator: conditional, member: 3020}
  - {name: conditional 3021, estimator: conditional, member: 3021}
  - {name: conditional 3022, estimator: conditional, member: 3022}
  - {name: conditional 3023, estimator: conditional, member: 3023}
  - {name: conditional 3024, estimator: conditional, member: 3024}
  - {name: conditional 3025, estimator: conditional, member: 3025}
  - {name: conditional 3026, estimator: conditional, member: 3026}
  - {name: conditional 3027, estimator: conditional, member: 3027}
  - {name: conditional 3028, estimator: conditional, member: 3028}
  - {name: conditional 3029, estimator: conditional, member: 3029}
  - {name: conditional 3030, estimator: conditional, member: 3030}
  - {name: conditional 3031, estimator: conditional, member: 3031}
  - {name: conditional 3032, estimator: conditional, member: 3032}
  - {name: conditional 3033, estimator: conditional, member: 3033}
  - {name: conditional 3034, estimator: conditional, member: 3034}
  - {name: conditional 3035, estimator: conditional, member: 3035}
  - {name: conditional 3036, estimator: conditional, member: 3036}
  - {name: conditional 3037, estimator: conditional, member: 3037}
  - {name: conditional 3038, estimator: conditional, member: 3038}
  - {name: conditional 3039, estimator: conditional, member: 3039}
  - {name: conditional 3040, estimator: conditional, member: 3040}
  - {name: additive 3001, estimator: additive, member: 3001}
  - {name: additive 3002, estimator: additive, member: 3002}
  - {name: additive 3003, estimator: additive, member: 3003}
  - {name: additive 3004, estimator: additive, member: 3004}
  - {name: additive 3005, estimator: additive, member: 3005}
  - {name: additive 3006, estimator: additive, member: 3006}
  - {name: additive 3007, estimator: additive, member: 3007}
  - {name: additive 3008, estimator: additive, member: 3008}
  - {name: additive 3009, estimator: additive, member: 3009}
  - {name: additive 3010, estimator: additive, member: 3010}
  - {name: additive 3011, estimator: additive, member: 3011}
  - {name: additive 3012, estimator: additive, member: 3012}
  - {name: additive 3013, estimator: additive, member: 3013}
  - {name: additive 3014, estimator: additive, member: 3014}
  - {name: additive 3015, estimator: additive, member: 3015}
  - {name: additive 3016, estimator: additive, member: 3016}
  - {name: additive 3017, estimator: additive, member: 3017}
  - {name: additive 3018, estimator: additive, member: 3018}
  - {name: additive 3019, estimator: additive, member: 3019}
  - {name: additive 3020, estimator: additive, member: 3020}
  - {name: additive 3021, estimator: additive, member: 3021}
  - {name: additive 3022, estimator: additive, member: 3022}
  - {name: additive 3023, estimator: additive, member: 3023}
  - {name: additive 3024, estimator: additive, member: 3024}
  - {name: additive 3025, estimator: additive, member: 3025}
  - {name: additive 3026, estimator: additive, member: 3026}
  - {name: additive 3027, estimator: additive, member: 3027}
  - {name: additive 3028, estimator: additive, member: 3028}
  - {name: additive 3029, estimator: additive, member: 3029}
  - {name: additive 3030, estimator: additive, member: 3030}
  - {name: additive 3031, estimator: additive, member: 3031}
  - {name: additive 3032, estimator: additive, member: 3032}
  - {name: additive 3033, estimator: additive, member: 3033}
  - {name: additive 3034, estimator: additive, member: 3034}
  - {name: additive 3035, estimator: additive, member: 3035}
  - {name: additive 3036, estimator: additive, member: 3036}
  - {name: additive 3037, estimator: additive, member: 3037}
  - {name: additive 3038, estimator: additive, member: 3038}
  - {name: additive 3039, estimator: additive, member: 3039}
  - {name: additive 3040, estimator: additive, member: 3040}
  fit: {level: 0.95, draws: 1000, band: null}
  methods: []
  cases:
  - scenario: conditional 3001
    design: {truth_is_monotone: true, estimator: conditional, member: 3001, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 5187b9d1352e
  - scenario: conditional 3002
    design: {truth_is_monotone: true, estimator: conditional, member: 3002, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: c37c47e2ff20
  - scenario: conditional 3003
    design: {truth_is_monotone: true, estimator: conditional, member: 3003, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 7bcae78cd591
  - scenario: conditional 3004
    design: {truth_is_monotone: true, estimator: conditional, member: 3004, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 8c57043d4107
  - scenario: conditional 3005
    design: {truth_is_monotone: true, estimator: conditional, member: 3005, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: ecf256e7cd99
  - scenario: conditional 3006
    design: {truth_is_monotone: true, estimator: conditional, member: 3006, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 2ffd757568bc
  - scenario: conditional 3007
    design: {truth_is_monotone: true, estimator: conditional, member: 3007, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 7429fa7daabe
  - scenario: conditional 3008
    design: {truth_is_monotone: true, estimator: conditional, member: 3008, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 300b69f3bc6b
  - scenario: conditional 3009
    design: {truth_is_monotone: true, estimator: conditional, member: 3009, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: bb0183db12fc
  - scenario: conditional 3010
    design: {truth_is_monotone: true, estimator: conditional, member: 3010, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: a2f38df6ca1f
  - scenario: conditional 3011
    design: {truth_is_monotone: true, estimator: conditional, member: 3011, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 35e0ccf2bd04
  - scenario: conditional 3012
    design: {truth_is_monotone: true, estimator: conditional, member: 3012, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 0b9ae16e1463
  - scenario: conditional 3013
    design: {truth_is_monotone: true, estimator: conditional, member: 3013, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 6d287f4e4d66
  - scenario: conditional 3014
    design: {truth_is_monotone: true, estimator: conditional, member: 3014, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 7c5c392eeb6b
  - scenario: conditional 3015
    design: {truth_is_monotone: true, estimator: conditional, member: 3015, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: d2fb86612e52
  - scenario: conditional 3016
    design: {truth_is_monotone: true, estimator: conditional, member: 3016, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: d1ab835863c3
  - scenario: conditional 3017
    design: {truth_is_monotone: true, estimator: conditional, member: 3017, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: a03ed666901a
  - scenario: conditional 3018
    design: {truth_is_monotone: true, estimator: conditional, member: 3018, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 5d55448f5fc2
  - scenario: conditional 3019
    design: {truth_is_monotone: true, estimator: conditional, member: 3019, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 7b6f08c44efb
  - scenario: conditional 3020
    design: {truth_is_monotone: true, estimator: conditional, member: 3020, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 2e4e848197b4
  - scenario: conditional 3021
    design: {truth_is_monotone: true, estimator: conditional, member: 3021, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 50274d10c190
  - scenario: conditional 3022
    design: {truth_is_monotone: true, estimator: conditional, member: 3022, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: d969feda13f6
  - scenario: conditional 3023
    design: {truth_is_monotone: true, estimator: conditional, member: 3023, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 44bb8cf15104
  - scenario: conditional 3024
    design: {truth_is_monotone: true, estimator: conditional, member: 3024, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 7771b9d9f292
  - scenario: conditional 3025
    design: {truth_is_monotone: true, estimator: conditional, member: 3025, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 224bd40679cf
  - scenario: conditional 3026
    design: {truth_is_monotone: true, estimator: conditional, member: 3026, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: bc957e4ae73d
  - scenario: conditional 3027
    design: {truth_is_monotone: true, estimator: conditional, member: 3027, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 7591998cc1ac
  - scenario: conditional 3028
    design: {truth_is_monotone: true, estimator: conditional, member: 3028, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: ccbcd23fa629
  - scenario: conditional 3029
    design: {truth_is_monotone: true, estimator: conditional, member: 3029, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: cc1104019a98
  - scenario: conditional 3030
    design: {truth_is_monotone: true, estimator: conditional, member: 3030, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 1d6c2a0fc823
  - scenario: conditional 3031
    design: {truth_is_monotone: true, estimator: conditional, member: 3031, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: c554a2c718ec
  - scenario: conditional 3032
    design: {truth_is_monotone: true, estimator: conditional, member: 3032, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 81a7aaa108b3
  - scenario: conditional 3033
    design: {truth_is_monotone: true, estimator: conditional, member: 3033, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 4011f32ddcfc
  - scenario: conditional 3034
    design: {truth_is_monotone: true, estimator: conditional, member: 3034, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: f18bba94f20c
  - scenario: conditional 3035
    design: {truth_is_monotone: true, estimator: conditional, member: 3035, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 17ec3de21c92
  - scenario: conditional 3036
    design: {truth_is_monotone: true, estimator: conditional, member: 3036, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 67d655f984b4
  - scenario: conditional 3037
    design: {truth_is_monotone: true, estimator: conditional, member: 3037, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 1327da76a094
  - scenario: conditional 3038
    design: {truth_is_monotone: true, estimator: conditional, member: 3038, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 6d48d6e72a33
  - scenario: conditional 3039
    design: {truth_is_monotone: true, estimator: conditional, member: 3039, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: d6f08d99fd17
  - scenario: conditional 3040
    design: {truth_is_monotone: true, estimator: conditional, member: 3040, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 1ec15b99984b
  - scenario: additive 3001
    design: {truth_is_monotone: true, estimator: additive, member: 3001, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 8eef45c37181
  - scenario: additive 3002
    design: {truth_is_monotone: true, estimator: additive, member: 3002, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: a0253ba7de65
  - scenario: additive 3003
    design: {truth_is_monotone: true, estimator: additive, member: 3003, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: e39677dc8ccd
  - scenario: additive 3004
    design: {truth_is_monotone: true, estimator: additive, member: 3004, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 76a8792ee601
  - scenario: additive 3005
    design: {truth_is_monotone: true, estimator: additive, member: 3005, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 4aa913ca04be
  - scenario: additive 3006
    design: {truth_is_monotone: true, estimator: additive, member: 3006, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 9d5e1457cf1a
  - scenario: additive 3007
    design: {truth_is_monotone: true, estimator: additive, member: 3007, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 14c4994d1fa6
  - scenario: additive 3008
    design: {truth_is_monotone: true, estimator: additive, member: 3008, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 302ea00ff110
  - scenario: additive 3009
    design: {truth_is_monotone: true, estimator: additive, member: 3009, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 39f3b4b0eaaf
  - scenario: additive 3010
    design: {truth_is_monotone: true, estimator: additive, member: 3010, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 69c015561844
  - scenario: additive 3011
    design: {truth_is_monotone: true, estimator: additive, member: 3011, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 3643bf93ce85
  - scenario: additive 3012
    design: {truth_is_monotone: true, estimator: additive, member: 3012, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 1a14c37c9143
  - scenario: additive 3013
    design: {truth_is_monotone: true, estimator: additive, member: 3013, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 7389ff31fad1
  - scenario: additive 3014
    design: {truth_is_monotone: true, estimator: additive, member: 3014, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 12677c45ffc4
  - scenario: additive 3015
    design: {truth_is_monotone: true, estimator: additive, member: 3015, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: b4c7821e3c05
  - scenario: additive 3016
    design: {truth_is_monotone: true, estimator: additive, member: 3016, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 392e17d6c7a4
  - scenario: additive 3017
    design: {truth_is_monotone: true, estimator: additive, member: 3017, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 1d6fb68c6261
  - scenario: additive 3018
    design: {truth_is_monotone: true, estimator: additive, member: 3018, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 947b74d7fa38
  - scenario: additive 3019
    design: {truth_is_monotone: true, estimator: additive, member: 3019, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 1017ca20aeaa
  - scenario: additive 3020
    design: {truth_is_monotone: true, estimator: additive, member: 3020, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: e1fe20db9929
  - scenario: additive 3021
    design: {truth_is_monotone: true, estimator: additive, member: 3021, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 47be9139f4fb
  - scenario: additive 3022
    design: {truth_is_monotone: true, estimator: additive, member: 3022, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: f8d187be258c
  - scenario: additive 3023
    design: {truth_is_monotone: true, estimator: additive, member: 3023, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: ed5237bab09d
  - scenario: additive 3024
    design: {truth_is_monotone: true, estimator: additive, member: 3024, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 24e8b1968b34
  - scenario: additive 3025
    design: {truth_is_monotone: true, estimator: additive, member: 3025, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: d18f28fd8625
  - scenario: additive 3026
    design: {truth_is_monotone: true, estimator: additive, member: 3026, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 34179ba0dc53
  - scenario: additive 3027
    design: {truth_is_monotone: true, estimator: additive, member: 3027, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 8804fd885aed
  - scenario: additive 3028
    design: {truth_is_monotone: true, estimator: additive, member: 3028, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 5fa1d5064a81
  - scenario: additive 3029
    design: {truth_is_monotone: true, estimator: additive, member: 3029, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 3f5a64f582db
  - scenario: additive 3030
    design: {truth_is_monotone: true, estimator: additive, member: 3030, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 4040cbdf0c62
  - scenario: additive 3031
    design: {truth_is_monotone: true, estimator: additive, member: 3031, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 2d478719d556
  - scenario: additive 3032
    design: {truth_is_monotone: true, estimator: additive, member: 3032, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 7979384469f2
  - scenario: additive 3033
    design: {truth_is_monotone: true, estimator: additive, member: 3033, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 44eedd450b48
  - scenario: additive 3034
    design: {truth_is_monotone: true, estimator: additive, member: 3034, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 7894025d873f
  - scenario: additive 3035
    design: {truth_is_monotone: true, estimator: additive, member: 3035, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 1bdfcf62caf8
  - scenario: additive 3036
    design: {truth_is_monotone: true, estimator: additive, member: 3036, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 26f86c88884a
  - scenario: additive 3037
    design: {truth_is_monotone: true, estimator: additive, member: 3037, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 6f917c270169
  - scenario: additive 3038
    design: {truth_is_monotone: true, estimator: additive, member: 3038, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 645bd572a793
  - scenario: additive 3039
    design: {truth_is_monotone: true, estimator: additive, member: 3039, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: 446a92cd6569
  - scenario: additive 3040
    design: {truth_is_monotone: true, estimator: additive, member: 3040, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null}
    key: a02b30ab2404
  versions: {monoband: 0.3.0, python: '3.11', causaldata: 0.1.5, formulaic: 1.2.2,
    numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2, scipy: 1.17.1}
  code: f62935752330
  files: [figures/extensions/calibration.png, figures/extensions/calibration.pdf,
    results/calibration/theorem1.csv, results/extensions/calibration.csv, results/extensions/calibration.md,
    results/extensions/calibration.tex, results/extensions/calibration_members.csv,
    results/extensions/calibration_members.md, results/extensions/calibration_members.tex]
- study: calibration_large
  seed: 2020
  replicates: 100
  sample_sizes: [30000]
  time_limit: null
  on_error: stop
  changed: {}
  design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
    cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
    interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
    censoring: 0.2, shape: null, trend: null}
  factors: {}
  scenarios:
  - {name: conditional 3001, estimator: conditional, member: 3001}
  - {name: conditional 3002, estimator: conditional, member: 3002}
  - {name: conditional 3003, estimator: conditional, member: 3003}
  - {name: conditional 3004, estimator: conditional, member: 3004}
  - {name: conditional 3005, estimator: conditional, member: 3005}
  - {name: conditional 3006, estimator: conditional, member: 3006}
  - {name: conditional 3007, estimator: conditional, member: 3007}
  - {name: conditional 3008, estimator: conditional, member: 3008}
  - {name: conditional 3009, estimator: conditional, member: 3009}
  - {name: conditional 3010, estimator: conditional, member: 3010}
  - {name: additive 3001, estimator: additive, member: 3001}
  - {name: additive 3002, estimator: additive, member: 3002}
  - {name: additive 3003, estimator: additive, member: 3003}
  - {name: additive 3004, estimator: additive, member: 3004}
  - {name: additive 3005, estimator: additive, member: 3005}
  - {name: additive 3006, estimator: additive, member: 3006}
  - {name: additive 3007, estimator: additive, member: 3007}
  - {name: additive 3008, estimator: additive, member: 3008}
  - {name: additive 3009, estimator: additive, member: 3009}
  - {name: additive 3010, estimator: additive, member: 3010}
  fit: {level: 0.95, draws: 1000, band: null}
  methods: []
  cases:
  - scenario: conditional 3001
    design: {truth_is_monotone: true, estimator: conditional, member: 3001, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 58294fe71cc4
  - scenario: conditional 3002
    design: {truth_is_monotone: true, estimator: conditional, member: 3002, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 6e90d21e3cd1
  - scenario: conditional 3003
    design: {truth_is_monotone: true, estimator: conditional, member: 3003, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 5052c1d9626f
  - scenario: conditional 3004
    design: {truth_is_monotone: true, estimator: conditional, member: 3004, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 04016c884bbc
  - scenario: conditional 3005
    design: {truth_is_monotone: true, estimator: conditional, member: 3005, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 27fa6cbf2db7
  - scenario: conditional 3006
    design: {truth_is_monotone: true, estimator: conditional, member: 3006, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 65a49d3bc3f0
  - scenario: conditional 3007
    design: {truth_is_monotone: true, estimator: conditional, member: 3007, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 21d83ddec2bb
  - scenario: conditional 3008
    design: {truth_is_monotone: true, estimator: conditional, member: 3008, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: ef6b04021f14
  - scenario: conditional 3009
    design: {truth_is_monotone: true, estimator: conditional, member: 3009, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 79a449ce687f
  - scenario: conditional 3010
    design: {truth_is_monotone: true, estimator: conditional, member: 3010, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2e187d2461bc
  - scenario: additive 3001
    design: {truth_is_monotone: true, estimator: additive, member: 3001, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 7fa0cfb4517f
  - scenario: additive 3002
    design: {truth_is_monotone: true, estimator: additive, member: 3002, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 87f323c4b5c1
  - scenario: additive 3003
    design: {truth_is_monotone: true, estimator: additive, member: 3003, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9d9e88ca5fff
  - scenario: additive 3004
    design: {truth_is_monotone: true, estimator: additive, member: 3004, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 3431a2fa0c9d
  - scenario: additive 3005
    design: {truth_is_monotone: true, estimator: additive, member: 3005, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f20f9af7c81b
  - scenario: additive 3006
    design: {truth_is_monotone: true, estimator: additive, member: 3006, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 972317963c46
  - scenario: additive 3007
    design: {truth_is_monotone: true, estimator: additive, member: 3007, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 0d99fce55d89
  - scenario: additive 3008
    design: {truth_is_monotone: true, estimator: additive, member: 3008, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 78340373e388
  - scenario: additive 3009
    design: {truth_is_monotone: true, estimator: additive, member: 3009, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f3f914513583
  - scenario: additive 3010
    design: {truth_is_monotone: true, estimator: additive, member: 3010, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 7f3d689f1f2a
  versions: {monoband: 0.3.0, python: '3.11', causaldata: 0.1.5, formulaic: 1.2.2,
    numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2, scipy: 1.17.1}
  code: f62935752330
  files: [figures/extensions/calibration_large.png, figures/extensions/calibration_large.pdf,
    results/calibration_large/over_designs.csv, results/calibration_large/over_designs.md,
    results/calibration_large/over_designs.tex, results/calibration_large/theorem1.csv,
    results/extensions/calibration_large.csv, results/extensions/calibration_large.md,
    results/extensions/calibration_large.tex]
- study: choices
  seed: 2020
  replicates: 300
  sample_sizes: [100, 250, 500, 750, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    model: paper
    exposure_shapes: [2, 3]
    intercept: 0.5
    effect: 0.5
    centre: 1.2
    variance: 1
    steepness: 4
    error_shape: 2
  factors: {}
  scenarios:
  - {name: study 1, base: gcomp}
  - {name: 'study 1, SD 0.3', base: gcomp, variance: 0.09}
  - {name: study 2}
  fit:
    level: 0.95
    window: [0.1, 0.9]
    window_scale: quantile
    mesh_exponent: 0.8
    mesh_factor: 1
    bandwidth: mean-plugin
    trend: as the truth
    correction: projection
    band: studentized
    draws: 499
    choice: null
  methods:
  - {name: ours}
  - name: an outcome model for each arm
    only: [study 1]
    choice: by arm
  - name: the residuals' own law
    only: [study 1]
    choice: residuals
  - name: normalised weights
    only: [study 1]
    choice: normalised
  - name: a fixed width
    only: [study 1]
    band: fixed
  - name: one band for both arms in d = 1
    only: [study 1]
    choice: joint
  - name: a band for each arm in d = 2
    only: [study 1]
    choice: separate
  - name: the first author's recipe
    only: [study 1]
    choice: first author
  - name: window 5-95%
    only: [study 2]
    window: [0.05, 0.95]
  - name: window 12.5-87.5%
    only: [study 2]
    window: [0.125, 0.875]
  - name: window 0.3 to 0.7
    only: [study 2]
    window: [0.3, 0.7]
    window_scale: value
  - name: a percentile bootstrap
    only: [study 2]
    choice: percentile
  - name: cells with no spread left out
    only: [study 2]
    choice: spread only
  - name: 401 bins
    only: [study 2]
    choice: binned
  - name: bins on the grid, rows beyond dropped
    only: [study 2]
    choice: binned on the grid
  - name: mesh as half the step
    only: [study 2]
    mesh_factor: 2
  cases:
  - scenario: study 1
    method: ours
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: null
      base: gcomp
    key: 89541a47f0d5
  - scenario: study 1
    method: an outcome model for each arm
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: by arm
      base: gcomp
    key: 6c86bfa0a5f9
  - scenario: study 1
    method: the residuals' own law
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: residuals
      base: gcomp
    key: cc6bf3c916ff
  - scenario: study 1
    method: normalised weights
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: normalised
      base: gcomp
    key: d4cccaeac3a5
  - scenario: study 1
    method: a fixed width
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: fixed
      draws: 499
      choice: null
      base: gcomp
    key: eae290d34fee
  - scenario: study 1
    method: one band for both arms in d = 1
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: joint
      base: gcomp
    key: 6b9cbc4b36c2
  - scenario: study 1
    method: a band for each arm in d = 2
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: separate
      base: gcomp
    key: a345ed46b3ad
  - scenario: study 1
    method: the first author's recipe
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: first author
      base: gcomp
    key: 774cd9ef5342
  - scenario: study 1, SD 0.3
    method: ours
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.09
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: null
      base: gcomp
    key: ac7188efdd43
  - scenario: study 2
    method: ours
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: null
      base: conditional
    key: 1c75e17c7db1
  - scenario: study 2
    method: window 5-95%
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.05, 0.95]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: null
      base: conditional
    key: 2744b9d04af4
  - scenario: study 2
    method: window 12.5-87.5%
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.125, 0.875]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: null
      base: conditional
    key: 91b71aff7020
  - scenario: study 2
    method: window 0.3 to 0.7
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.3, 0.7]
      window_scale: value
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: null
      base: conditional
    key: 9da318666351
  - scenario: study 2
    method: a percentile bootstrap
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: percentile
      base: conditional
    key: 0efe84cfd7b0
  - scenario: study 2
    method: cells with no spread left out
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: spread only
      base: conditional
    key: 3f7cc58608c1
  - scenario: study 2
    method: 401 bins
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: binned
      base: conditional
    key: da2e5fc766c7
  - scenario: study 2
    method: bins on the grid, rows beyond dropped
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: binned on the grid
      base: conditional
    key: 9dc280e2991f
  - scenario: study 2
    method: mesh as half the step
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 2
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      choice: null
      base: conditional
    key: 51048016ac3e
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1, statsmodels: 0.15.0}
  code: 0fdc559b3e28
  files: [figures/extensions/choices.png, figures/extensions/choices.pdf, results/choices/theorem1.csv,
    results/extensions/choices.csv, results/extensions/choices.md, results/extensions/choices.tex,
    results/extensions/choices_distances.csv, results/extensions/choices_distances.md,
    results/extensions/choices_distances.tex]
- study: cohorts
  seed: 2020
  replicates: 20
  sample_sizes: [300, 3000]
  time_limit: null
  on_error: stop
  changed: {}
  design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
    cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
    interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
    censoring: 0.2, shape: null, trend: null}
  factors:
    estimator: [incidence, delayed, imputed]
    member: [3081, 3082, 3083, 3084, 3085, 3086, 3087, 3088, 3089, 3090, 3091, 3092,
      3093, 3094, 3095, 3096, 3097, 3098, 3099, 3100, 3101, 3102, 3103, 3104, 3105,
      3106, 3107, 3108, 3109, 3110, 3111, 3112, 3113, 3114, 3115, 3116, 3117, 3118,
      3119, 3120]
  scenarios:
  - {name: random}
  fit: {level: 0.95, draws: 1000, band: null}
  methods: []
  cases:
  - scenario: random
    estimator: incidence
    member: 3081
    design: {truth_is_monotone: true, estimator: incidence, member: 3081, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 080a91613395
  - scenario: random
    estimator: incidence
    member: 3082
    design: {truth_is_monotone: true, estimator: incidence, member: 3082, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 13da050b65ca
  - scenario: random
    estimator: incidence
    member: 3083
    design: {truth_is_monotone: true, estimator: incidence, member: 3083, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a73e88d6c37b
  - scenario: random
    estimator: incidence
    member: 3084
    design: {truth_is_monotone: true, estimator: incidence, member: 3084, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: d5678ce82401
  - scenario: random
    estimator: incidence
    member: 3085
    design: {truth_is_monotone: true, estimator: incidence, member: 3085, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: dd726db847fa
  - scenario: random
    estimator: incidence
    member: 3086
    design: {truth_is_monotone: true, estimator: incidence, member: 3086, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: eda9d9fecab2
  - scenario: random
    estimator: incidence
    member: 3087
    design: {truth_is_monotone: true, estimator: incidence, member: 3087, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 951fb77bb679
  - scenario: random
    estimator: incidence
    member: 3088
    design: {truth_is_monotone: true, estimator: incidence, member: 3088, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: ed6a628373d7
  - scenario: random
    estimator: incidence
    member: 3089
    design: {truth_is_monotone: true, estimator: incidence, member: 3089, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9275d5d43af1
  - scenario: random
    estimator: incidence
    member: 3090
    design: {truth_is_monotone: true, estimator: incidence, member: 3090, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 85673027bd5a
  - scenario: random
    estimator: incidence
    member: 3091
    design: {truth_is_monotone: true, estimator: incidence, member: 3091, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 6441e4f7982f
  - scenario: random
    estimator: incidence
    member: 3092
    design: {truth_is_monotone: true, estimator: incidence, member: 3092, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: ff89916ce98f
  - scenario: random
    estimator: incidence
    member: 3093
    design: {truth_is_monotone: true, estimator: incidence, member: 3093, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2c8aab011573
  - scenario: random
    estimator: incidence
    member: 3094
    design: {truth_is_monotone: true, estimator: incidence, member: 3094, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 69ef61062652
  - scenario: random
    estimator: incidence
    member: 3095
    design: {truth_is_monotone: true, estimator: incidence, member: 3095, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 7fbf54d842dc
  - scenario: random
    estimator: incidence
    member: 3096
    design: {truth_is_monotone: true, estimator: incidence, member: 3096, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2963923ce2d8
  - scenario: random
    estimator: incidence
    member: 3097
    design: {truth_is_monotone: true, estimator: incidence, member: 3097, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a34d2dad98e2
  - scenario: random
    estimator: incidence
    member: 3098
    design: {truth_is_monotone: true, estimator: incidence, member: 3098, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: b8b5cc36e960
  - scenario: random
    estimator: incidence
    member: 3099
    design: {truth_is_monotone: true, estimator: incidence, member: 3099, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: aed52230f27a
  - scenario: random
    estimator: incidence
    member: 3100
    design: {truth_is_monotone: true, estimator: incidence, member: 3100, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 88106258f109
  - scenario: random
    estimator: incidence
    member: 3101
    design: {truth_is_monotone: true, estimator: incidence, member: 3101, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: ff233d560f02
  - scenario: random
    estimator: incidence
    member: 3102
    design: {truth_is_monotone: true, estimator: incidence, member: 3102, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a1f14f264a36
  - scenario: random
    estimator: incidence
    member: 3103
    design: {truth_is_monotone: true, estimator: incidence, member: 3103, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: be404daf6973
  - scenario: random
    estimator: incidence
    member: 3104
    design: {truth_is_monotone: true, estimator: incidence, member: 3104, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 1ebf44b9a77f
  - scenario: random
    estimator: incidence
    member: 3105
    design: {truth_is_monotone: true, estimator: incidence, member: 3105, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a7d8cccfa920
  - scenario: random
    estimator: incidence
    member: 3106
    design: {truth_is_monotone: true, estimator: incidence, member: 3106, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9d88fe01cda4
  - scenario: random
    estimator: incidence
    member: 3107
    design: {truth_is_monotone: true, estimator: incidence, member: 3107, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 27c0dfd972e9
  - scenario: random
    estimator: incidence
    member: 3108
    design: {truth_is_monotone: true, estimator: incidence, member: 3108, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 7cad49cdacf0
  - scenario: random
    estimator: incidence
    member: 3109
    design: {truth_is_monotone: true, estimator: incidence, member: 3109, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: d81f1fc60cb0
  - scenario: random
    estimator: incidence
    member: 3110
    design: {truth_is_monotone: true, estimator: incidence, member: 3110, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a76bb3a61897
  - scenario: random
    estimator: incidence
    member: 3111
    design: {truth_is_monotone: true, estimator: incidence, member: 3111, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 5bf2648d6477
  - scenario: random
    estimator: incidence
    member: 3112
    design: {truth_is_monotone: true, estimator: incidence, member: 3112, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9c20e7ba8b72
  - scenario: random
    estimator: incidence
    member: 3113
    design: {truth_is_monotone: true, estimator: incidence, member: 3113, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 922459477fc9
  - scenario: random
    estimator: incidence
    member: 3114
    design: {truth_is_monotone: true, estimator: incidence, member: 3114, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: d86bc263dbb8
  - scenario: random
    estimator: incidence
    member: 3115
    design: {truth_is_monotone: true, estimator: incidence, member: 3115, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 5b6204a307b6
  - scenario: random
    estimator: incidence
    member: 3116
    design: {truth_is_monotone: true, estimator: incidence, member: 3116, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f7b8e3b1594f
  - scenario: random
    estimator: incidence
    member: 3117
    design: {truth_is_monotone: true, estimator: incidence, member: 3117, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 26b5c69e8ecc
  - scenario: random
    estimator: incidence
    member: 3118
    design: {truth_is_monotone: true, estimator: incidence, member: 3118, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: c2199baf90e2
  - scenario: random
    estimator: incidence
    member: 3119
    design: {truth_is_monotone: true, estimator: incidence, member: 3119, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: b5b14287eb8d
  - scenario: random
    estimator: incidence
    member: 3120
    design: {truth_is_monotone: true, estimator: incidence, member: 3120, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 3e3a55f6cab1
  - scenario: random
    estimator: delayed
    member: 3081
    design: {truth_is_monotone: true, estimator: delayed, member: 3081, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 17677abfd960
  - scenario: random
    estimator: delayed
    member: 3082
    design: {truth_is_monotone: true, estimator: delayed, member: 3082, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2b411391fc10
  - scenario: random
    estimator: delayed
    member: 3083
    design: {truth_is_monotone: true, estimator: delayed, member: 3083, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9ec1fe453b3b
  - scenario: random
    estimator: delayed
    member: 3084
    design: {truth_is_monotone: true, estimator: delayed, member: 3084, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: e0c0d221f8e9
  - scenario: random
    estimator: delayed
    member: 3085
    design: {truth_is_monotone: true, estimator: delayed, member: 3085, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 4ecbe06ba038
  - scenario: random
    estimator: delayed
    member: 3086
    design: {truth_is_monotone: true, estimator: delayed, member: 3086, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f99d15a18b14
  - scenario: random
    estimator: delayed
    member: 3087
    design: {truth_is_monotone: true, estimator: delayed, member: 3087, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 733fe15e3824
  - scenario: random
    estimator: delayed
    member: 3088
    design: {truth_is_monotone: true, estimator: delayed, member: 3088, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 1aecb67fc177
  - scenario: random
    estimator: delayed
    member: 3089
    design: {truth_is_monotone: true, estimator: delayed, member: 3089, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 8b5b972881d4
  - scenario: random
    estimator: delayed
    member: 3090
    design: {truth_is_monotone: true, estimator: delayed, member: 3090, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: dc7a89d4bce7
  - scenario: random
    estimator: delayed
    member: 3091
    design: {truth_is_monotone: true, estimator: delayed, member: 3091, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 62dcbd339e07
  - scenario: random
    estimator: delayed
    member: 3092
    design: {truth_is_monotone: true, estimator: delayed, member: 3092, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: d28560938beb
  - scenario: random
    estimator: delayed
    member: 3093
    design: {truth_is_monotone: true, estimator: delayed, member: 3093, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 59b7ea3fbfb5
  - scenario: random
    estimator: delayed
    member: 3094
    design: {truth_is_monotone: true, estimator: delayed, member: 3094, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 42cc800463d9
  - scenario: random
    estimator: delayed
    member: 3095
    design: {truth_is_monotone: true, estimator: delayed, member: 3095, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: fa2fe7c7fd81
  - scenario: random
    estimator: delayed
    member: 3096
    design: {truth_is_monotone: true, estimator: delayed, member: 3096, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: cdb3bdd02f07
  - scenario: random
    estimator: delayed
    member: 3097
    design: {truth_is_monotone: true, estimator: delayed, member: 3097, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 7f2506ee9f0a
  - scenario: random
    estimator: delayed
    member: 3098
    design: {truth_is_monotone: true, estimator: delayed, member: 3098, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 278ec8f1c6d0
  - scenario: random
    estimator: delayed
    member: 3099
    design: {truth_is_monotone: true, estimator: delayed, member: 3099, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 4dee2326178c
  - scenario: random
    estimator: delayed
    member: 3100
    design: {truth_is_monotone: true, estimator: delayed, member: 3100, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 0b4aa28b1785
  - scenario: random
    estimator: delayed
    member: 3101
    design: {truth_is_monotone: true, estimator: delayed, member: 3101, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 568f4761f2ea
  - scenario: random
    estimator: delayed
    member: 3102
    design: {truth_is_monotone: true, estimator: delayed, member: 3102, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 8004e8007d48
  - scenario: random
    estimator: delayed
    member: 3103
    design: {truth_is_monotone: true, estimator: delayed, member: 3103, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: dfb5702526c7
  - scenario: random
    estimator: delayed
    member: 3104
    design: {truth_is_monotone: true, estimator: delayed, member: 3104, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: c58092ab27cc
  - scenario: random
    estimator: delayed
    member: 3105
    design: {truth_is_monotone: true, estimator: delayed, member: 3105, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 69d1bd64b6ae
  - scenario: random
    estimator: delayed
    member: 3106
    design: {truth_is_monotone: true, estimator: delayed, member: 3106, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f3492c36de7d
  - scenario: random
    estimator: delayed
    member: 3107
    design: {truth_is_monotone: true, estimator: delayed, member: 3107, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 1dcc054dbdda
  - scenario: random
    estimator: delayed
    member: 3108
    design: {truth_is_monotone: true, estimator: delayed, member: 3108, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 76e5b5512b17
  - scenario: random
    estimator: delayed
    member: 3109
    design: {truth_is_monotone: true, estimator: delayed, member: 3109, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: fe0dbf296e34
  - scenario: random
    estimator: delayed
    member: 3110
    design: {truth_is_monotone: true, estimator: delayed, member: 3110, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 1e5c0a0ff9be
  - scenario: random
    estimator: delayed
    member: 3111
    design: {truth_is_monotone: true, estimator: delayed, member: 3111, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a8ea00b6ba58
  - scenario: random
    estimator: delayed
    member: 3112
    design: {truth_is_monotone: true, estimator: delayed, member: 3112, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: bc8fc619fe54
  - scenario: random
    estimator: delayed
    member: 3113
    design: {truth_is_monotone: true, estimator: delayed, member: 3113, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 823a1efa9b62
  - scenario: random
    estimator: delayed
    member: 3114
    design: {truth_is_monotone: true, estimator: delayed, member: 3114, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: d87454ebfddf
  - scenario: random
    estimator: delayed
    member: 3115
    design: {truth_is_monotone: true, estimator: delayed, member: 3115, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a1d0e8c82efa
  - scenario: random
    estimator: delayed
    member: 3116
    design: {truth_is_monotone: true, estimator: delayed, member: 3116, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: c0f9669ff671
  - scenario: random
    estimator: delayed
    member: 3117
    design: {truth_is_monotone: true, estimator: delayed, member: 3117, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 583fc3f0c935
  - scenario: random
    estimator: delayed
    member: 3118
    design: {truth_is_monotone: true, estimator: delayed, member: 3118, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2e4000069b32
  - scenario: random
    estimator: delayed
    member: 3119
    design: {truth_is_monotone: true, estimator: delayed, member: 3119, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a4b58b6f2912
  - scenario: random
    estimator: delayed
    member: 3120
    design: {truth_is_monotone: true, estimator: delayed, member: 3120, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 71c400232e3c
  - scenario: random
    estimator: imputed
    member: 3081
    design: {truth_is_monotone: true, estimator: imputed, member: 3081, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 68e0cc743c55
  - scenario: random
    estimator: imputed
    member: 3082
    design: {truth_is_monotone: true, estimator: imputed, member: 3082, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: ca816123921c
  - scenario: random
    estimator: imputed
    member: 3083
    design: {truth_is_monotone: true, estimator: imputed, member: 3083, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: ba0371e5e0d3
  - scenario: random
    estimator: imputed
    member: 3084
    design: {truth_is_monotone: true, estimator: imputed, member: 3084, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 67a6ae201bb5
  - scenario: random
    estimator: imputed
    member: 3085
    design: {truth_is_monotone: true, estimator: imputed, member: 3085, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 606ce597fb7a
  - scenario: random
    estimator: imputed
    member: 3086
    design: {truth_is_monotone: true, estimator: imputed, member: 3086, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 8e6e264212d7
  - scenario: random
    estimator: imputed
    member: 3087
    design: {truth_is_monotone: true, estimator: imputed, member: 3087, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: dce20f73d497
  - scenario: random
    estimator: imputed
    member: 3088
    design: {truth_is_monotone: true, estimator: imputed, member: 3088, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: abaff20cc10d
  - scenario: random
    estimator: imputed
    member: 3089
    design: {truth_is_monotone: true, estimator: imputed, member: 3089, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9eb035637660
  - scenario: random
    estimator: imputed
    member: 3090
    design: {truth_is_monotone: true, estimator: imputed, member: 3090, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 57108acdea3d
  - scenario: random
    estimator: imputed
    member: 3091
    design: {truth_is_monotone: true, estimator: imputed, member: 3091, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: fedb14cde329
  - scenario: random
    estimator: imputed
    member: 3092
    design: {truth_is_monotone: true, estimator: imputed, member: 3092, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 7add9f5abab0
  - scenario: random
    estimator: imputed
    member: 3093
    design: {truth_is_monotone: true, estimator: imputed, member: 3093, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 61f8c916317d
  - scenario: random
    estimator: imputed
    member: 3094
    design: {truth_is_monotone: true, estimator: imputed, member: 3094, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 6e256d496e5c
  - scenario: random
    estimator: imputed
    member: 3095
    design: {truth_is_monotone: true, estimator: imputed, member: 3095, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 0ad586e3e8ff
  - scenario: random
    estimator: imputed
    member: 3096
    design: {truth_is_monotone: true, estimator: imputed, member: 3096, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 24f5af4dc578
  - scenario: random
    estimator: imputed
    member: 3097
    design: {truth_is_monotone: true, estimator: imputed, member: 3097, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: e763fd5bb014
  - scenario: random
    estimator: imputed
    member: 3098
    design: {truth_is_monotone: true, estimator: imputed, member: 3098, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: f9de9a0c90a3
  - scenario: random
    estimator: imputed
    member: 3099
    design: {truth_is_monotone: true, estimator: imputed, member: 3099, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a027fd7d49fe
  - scenario: random
    estimator: imputed
    member: 3100
    design: {truth_is_monotone: true, estimator: imputed, member: 3100, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: ca18c89fd272
  - scenario: random
    estimator: imputed
    member: 3101
    design: {truth_is_monotone: true, estimator: imputed, member: 3101, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 549e64482711
  - scenario: random
    estimator: imputed
    member: 3102
    design: {truth_is_monotone: true, estimator: imputed, member: 3102, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: de0fb8390804
  - scenario: random
    estimator: imputed
    member: 3103
    design: {truth_is_monotone: true, estimator: imputed, member: 3103, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 4f40233145fb
  - scenario: random
    estimator: imputed
    member: 3104
    design: {truth_is_monotone: true, estimator: imputed, member: 3104, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: c665700fc0bd
  - scenario: random
    estimator: imputed
    member: 3105
    design: {truth_is_monotone: true, estimator: imputed, member: 3105, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 93acc4159aea
  - scenario: random
    estimator: imputed
    member: 3106
    design: {truth_is_monotone: true, estimator: imputed, member: 3106, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 38e54be44832
  - scenario: random
    estimator: imputed
    member: 3107
    design: {truth_is_monotone: true, estimator: imputed, member: 3107, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: afbff0081fac
  - scenario: random
    estimator: imputed
    member: 3108
    design: {truth_is_monotone: true, estimator: imputed, member: 3108, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: d8256746135f
  - scenario: random
    estimator: imputed
    member: 3109
    design: {truth_is_monotone: true, estimator: imputed, member: 3109, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9fc3cab17bb3
  - scenario: random
    estimator: imputed
    member: 3110
    design: {truth_is_monotone: true, estimator: imputed, member: 3110, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: e719db086b18
  - scenario: random
    estimator: imputed
    member: 3111
    design: {truth_is_monotone: true, estimator: imputed, member: 3111, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a32ad5aca192
  - scenario: random
    estimator: imputed
    member: 3112
    design: {truth_is_monotone: true, estimator: imputed, member: 3112, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 21c4e83f0052
  - scenario: random
    estimator: imputed
    member: 3113
    design: {truth_is_monotone: true, estimator: imputed, member: 3113, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 36f834558923
  - scenario: random
    estimator: imputed
    member: 3114
    design: {truth_is_monotone: true, estimator: imputed, member: 3114, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: c18137d7b631
  - scenario: random
    estimator: imputed
    member: 3115
    design: {truth_is_monotone: true, estimator: imputed, member: 3115, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 8eeecc869ab9
  - scenario: random
    estimator: imputed
    member: 3116
    design: {truth_is_monotone: true, estimator: imputed, member: 3116, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 569f9f723fc4
  - scenario: random
    estimator: imputed
    member: 3117
    design: {truth_is_monotone: true, estimator: imputed, member: 3117, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 73717293da4e
  - scenario: random
    estimator: imputed
    member: 3118
    design: {truth_is_monotone: true, estimator: imputed, member: 3118, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: cccea8511ea8
  - scenario: random
    estimator: imputed
    member: 3119
    design: {truth_is_monotone: true, estimator: imputed, member: 3119, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 39c9fc1eb657
  - scenario: random
    estimator: imputed
    member: 3120
    design: {truth_is_monotone: true, estimator: imputed, member: 3120, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 8b4630ceb08b
  versions: {monoband: 0.3.0, python: '3.11', causaldata: 0.1.5, formulaic: 1.2.2,
    numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2, scipy: 1.17.1}
  code: f62935752330
  files: [figures/cohorts/dots.png, figures/cohorts/dots.pdf, figures/cohorts/nested.png,
    figures/cohorts/nested.pdf, figures/extensions/cohorts.png, figures/extensions/cohorts.pdf,
    results/cohorts/members.csv, results/cohorts/members.md, results/cohorts/members.tex,
    results/cohorts/theorem1.csv, results/cohorts/variation.csv, results/cohorts/variation.md,
    results/cohorts/variation.tex, results/extensions/cohorts.csv, results/extensions/cohorts.md,
    results/extensions/cohorts.tex]
- study: conditional
  seed: 2020
  replicates: 5000
  sample_sizes: [100, 250, 500, 750, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    model: paper
    exposure_shapes: [2, 3]
    intercept: 0.5
    effect: 0.5
    centre: 1.2
    variance: 1
    steepness: 4
    error_shape: 2
  factors: {}
  scenarios: []
  fit:
    level: 0.95
    window: [0.1, 0.9]
    window_scale: quantile
    mesh_exponent: 0.8
    mesh_factor: 1
    bandwidth: mean-plugin
    trend: as the truth
    correction: projection
    band: studentized
    draws: 1000
  methods: []
  cases:
  - design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 1000
    key: c08560112352
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: 898e68614220
  files: [figures/figure2.png, figures/figure2.pdf, results/conditional/theorem1.csv,
    results/conditional/summary.csv, results/conditional/table.csv, results/conditional/table.md,
    results/conditional/table.tex, results/reproduction.md, results/table2.csv, results/table2.md,
    results/table2.tex]
- study: corrections
  seed: 2020
  replicates: 300
  sample_sizes: [100, 250, 500, 750, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    model: paper
    exposure_shapes: [2, 3]
    intercept: 0.5
    effect: 0.5
    centre: 1.2
    variance: 1
    steepness: 4
    error_shape: 2
  factors: {}
  scenarios:
  - {name: study 1, base: gcomp}
  - {name: study 2}
  fit:
    level: 0.95
    window: [0.1, 0.9]
    window_scale: quantile
    mesh_exponent: 0.8
    mesh_factor: 4
    bandwidth: mean-plugin
    trend: as the truth
    correction: projection
    band: studentized
    draws: 499
  methods:
  - {name: projection, correction: projection}
  - {name: rearrangement, correction: rearrangement}
  - {name: envelope, correction: envelope}
  - {name: block, correction: block}
  cases:
  - scenario: study 1
    method: projection
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      base: gcomp
    key: 36e290f2b2e1
  - scenario: study 1
    method: rearrangement
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: rearrangement
      band: studentized
      draws: 499
      base: gcomp
    key: 09368addfcb1
  - scenario: study 1
    method: envelope
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: envelope
      band: studentized
      draws: 499
      base: gcomp
    key: 6aa4bd18f4b7
  - scenario: study 1
    method: block
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: block
      band: studentized
      draws: 499
      base: gcomp
    key: ef0dce4c2e9d
  - scenario: study 2
    method: projection
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 4
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      base: conditional
    key: 09eef43b4377
  - scenario: study 2
    method: rearrangement
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 4
      bandwidth: mean-plugin
      trend: as the truth
      correction: rearrangement
      band: studentized
      draws: 499
      base: conditional
    key: 93a65c590ea0
  - scenario: study 2
    method: envelope
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 4
      bandwidth: mean-plugin
      trend: as the truth
      correction: envelope
      band: studentized
      draws: 499
      base: conditional
    key: 709c79a6c83c
  - scenario: study 2
    method: block
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 4
      bandwidth: mean-plugin
      trend: as the truth
      correction: block
      band: studentized
      draws: 499
      base: conditional
    key: 2363f16aa572
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: d1351fd75c3d
  files: [figures/extensions/corrections.png, figures/extensions/corrections.pdf,
    results/corrections/theorem1.csv, results/extensions/corrections.csv, results/extensions/corrections.md,
    results/extensions/corrections.tex]
- study: dimension3
  seed: 2020
  replicates: 500
  sample_sizes: [100, 250, 500, 750, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    model: paper
    exposure_shapes: [2, 3]
    intercept: 0.5
    effect: 0.5
    centre: 1.2
    variance: 1
    steepness: 4
    error_shape: 2
  factors: {}
  scenarios: []
  fit:
    level: 0.95
    window: [0.1, 0.9]
    window_scale: quantile
    mesh_exponent: 0.5
    mesh_factor: 1
    bandwidth: 0.2
    trend: as the truth
    correction: projection
    band: studentized
    draws: 1000
  methods:
  - {name: paper's band}
  - {name: score band, band: score}
  cases:
  - method: paper's band
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.5
      mesh_factor: 1
      bandwidth: 0.2
      trend: as the truth
      correction: projection
      band: studentized
      draws: 1000
      base: conditional
    key: a967d4669bcc
  - method: score band
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.5
      mesh_factor: 1
      bandwidth: 0.2
      trend: as the truth
      correction: projection
      band: score
      draws: 1000
      base: conditional
    key: be1f4c2ad34b
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: c49628450837
  files: [figures/extensions/dimension3.png, figures/extensions/dimension3.pdf, results/dimension3/theorem1.csv,
    results/extensions/dimension3.csv, results/extensions/dimension3.md, results/extensions/dimension3.tex]
- study: first_author
  seed: 2020
  replicates: 2000
  sample_sizes: [100, 250, 500, 750, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    outcome_law: paper
    w1_probability: 0.5
    propensity: [0.5, 1, -2]
    confounding: 1
    intercept: 0.2
    effect: -0.3
    w1_effect: 0
    w2_effect: -4
    variance: 0.3
    sd_slopes: [0, 0]
  factors: {}
  scenarios:
  - {name: study 1}
  fit:
    level: 0.95
    outcome_range: [0.1, 0.9]
    outcome_model: logit-normal
    outcome_covariates: [w1, w2]
    propensity_covariates: [w1, w2]
    trend: as the truth
    correction: projection
    band: studentized
    draws: 1000
    choice: null
  methods:
  - {name: ours}
  - {name: the first author's recipe, choice: first author}
  cases:
  - scenario: study 1
    method: ours
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 1000
      choice: null
      base: gcomp
    key: 8b758c1ae51b
  - scenario: study 1
    method: the first author's recipe
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 1000
      choice: first author
      base: gcomp
    key: 2e5cd6bb7c34
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1, statsmodels: 0.15.0}
  code: 05789ddd3cca
  files: [figures/first_author/overview.png, figures/first_author/overview.pdf, results/extensions/first_author.csv,
    results/extensions/first_author.md, results/extensions/first_author.tex, results/extensions/first_author_distances.csv,
    results/extensions/first_author_distances.md, results/extensions/first_author_distances.tex,
    results/first_author/theorem1.csv]
- study: flat
  seed: 2020
  replicates: 500
  sample_sizes: [100, 300, 1000, 3000, 10000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    model: paper
    exposure_shapes: [2, 3]
    intercept: 0.5
    effect: 0.5
    centre: 1.2
    variance: 1
    steepness: 4
    error_shape: 2
  factors: {}
  scenarios:
  - {name: flat from 0.4, model: flat}
  - {name: sloped, model: sloped}
  fit:
    level: 0.95
    window: [0.1, 0.9]
    window_scale: quantile
    mesh_exponent: 0.5
    mesh_factor: 1
    bandwidth: 0.2
    trend: as the truth
    correction: projection
    band: null
    draws: 1000
  methods: []
  cases:
  - scenario: flat from 0.4
    design:
      truth_is_monotone: true
      model: flat
      exposure_shapes: [2, 3]
      intercept: 0.8
      effect: -3
      centre: 0.4
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.5
      mesh_factor: 1
      bandwidth: 0.2
      trend: as the truth
      correction: projection
      band: null
      draws: 1000
      base: conditional
    key: aee9d4ffc590
  - scenario: sloped
    design:
      truth_is_monotone: true
      model: sloped
      exposure_shapes: [2, 3]
      intercept: 0.8
      effect: -3
      centre: 0.4
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.5
      mesh_factor: 1
      bandwidth: 0.2
      trend: as the truth
      correction: projection
      band: null
      draws: 1000
      base: conditional
    key: 0eed5921d402
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: 7f3fc1631417
  files: [figures/extensions/flat.png, figures/extensions/flat.pdf, results/extensions/flat.csv,
    results/extensions/flat.md, results/extensions/flat.tex, results/flat/theorem1.csv]
- study: gcomp
  seed: 2020
  replicates: 5000
  sample_sizes: [100, 250, 500, 750, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    outcome_law: paper
    w1_probability: 0.5
    propensity: [0.5, 1, -2]
    confounding: 1
    intercept: 0.2
    effect: -0.3
    w1_effect: 0
    w2_effect: -4
    variance: 0.3
    sd_slopes: [0, 0]
  factors: {}
  scenarios: []
  fit:
    level: 0.95
    outcome_range: [0.1, 0.9]
    outcome_model: logit-normal
    outcome_covariates: [w1, w2]
    propensity_covariates: [w1, w2]
    trend: as the truth
    correction: projection
    band: studentized
    draws: 1000
  methods: []
  cases:
  - design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 1000
    key: 78325e668694
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: 651d7a48f0a7
  files: [figures/figure1.png, figures/figure1.pdf, results/gcomp/theorem1.csv, results/gcomp/summary.csv,
    results/gcomp/table.csv, results/gcomp/table.md, results/gcomp/table.tex, results/reproduction.md,
    results/table1.csv, results/table1.md, results/table1.tex]
- study: morris
  seed: 2020
  replicates: 1600
  sample_sizes: [500]
  time_limit: null
  on_error: stop
  changed: {}
  design: {truth_is_monotone: true, effect: -0.5, scale: 0.1, end: 5, shape: 1}
  factors:
    shape: [1.0, 1.5]
  scenarios: []
  fit: {level: 0.95}
  methods:
  - {name: Exponential, file: exponential.py}
  - {name: Weibull, file: weibull.py}
  - {name: Cox, file: cox.py}
  cases:
  - shape: 1.0
    method: Exponential
    design: {truth_is_monotone: true, effect: -0.5, scale: 0.1, end: 5, shape: 1}
    fit: {level: 0.95}
    key: f9474b0d470e
  - shape: 1.0
    method: Weibull
    design: {truth_is_monotone: true, effect: -0.5, scale: 0.1, end: 5, shape: 1}
    fit: {level: 0.95}
    key: 5b335122f857
  - shape: 1.0
    method: Cox
    design: {truth_is_monotone: true, effect: -0.5, scale: 0.1, end: 5, shape: 1}
    fit: {level: 0.95}
    key: dcb35c561102
  - shape: 1.5
    method: Exponential
    design: {truth_is_monotone: true, effect: -0.5, scale: 0.1, end: 5, shape: 1.5}
    fit: {level: 0.95}
    key: 33f54a95b4ec
  - shape: 1.5
    method: Weibull
    design: {truth_is_monotone: true, effect: -0.5, scale: 0.1, end: 5, shape: 1.5}
    fit: {level: 0.95}
    key: 80d4f1880560
  - shape: 1.5
    method: Cox
    design: {truth_is_monotone: true, effect: -0.5, scale: 0.1, end: 5, shape: 1.5}
    fit: {level: 0.95}
    key: 17812bec5ee6
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1, statsmodels: 0.15.0}
  code: fb38c766584a
  files: [figures/morris/dots.png, figures/morris/dots.pdf, figures/morris/nested.png,
    figures/morris/nested.pdf, figures/morris/zip.png, figures/morris/zip.pdf, results/morris/performance.csv,
    results/morris/performance.md, results/morris/performance.tex, results/morris/theorem1.csv,
    results/morris/table.csv, results/morris/table.md, results/morris/table.tex, results/morris/variation.csv,
    results/morris/variation.md, results/morris/variation.tex]
- study: named_designs
  seed: 2020
  replicates: 500
  sample_sizes: [200, 2000]
  time_limit: null
  on_error: stop
  changed: {}
  design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
    cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
    interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
    censoring: 0.2, shape: null, trend: null}
  factors: {}
  scenarios:
  - {name: trial, confounding: 0}
  - {name: strong confounding, confounding: 1.2, outcome_law: skewed}
  - {name: poor overlap, outcome_law: earnings}
  - {name: curved confounding, curvature: 0.4}
  - {name: interacting confounders, interaction: 0.35}
  - {name: 30 covariates, covariates: 30}
  - {name: binary outcome, outcome_law: binary}
  - {name: rare binary outcome, outcome_law: binary, cut: 2.4}
  - {name: zero-heavy outcome, outcome_law: zero-heavy}
  - {name: rare exposure, log_odds: -2.7}
  - {name: 20 clusters, clusters: 20}
  - {name: 60 clusters, clusters: 60}
  - {name: informative sampling, selection: 1.5}
  - {name: three arms, arms: 3}
  - {name: the treated, target: 1, log_odds: -1, confounding: 0.8}
  - {name: 'survival, light censoring', estimator: survival}
  - {name: 'survival, heavy censoring', estimator: survival, censoring: 1}
  - {name: 'survival, 20 clusters', estimator: survival, clusters: 20}
  - {name: 'conditional, 20 clusters', estimator: conditional, clusters: 20}
  - {name: 'growth chart, length', estimator: conditional, shape: length}
  - {name: 'growth chart, skewed weight', estimator: conditional, shape: weight}
  - {name: 'growth chart, rounded height', estimator: conditional, shape: height}
  - {name: 'plateau, with a trend', estimator: conditional, shape: plateau, trend: up}
  - {name: two exposures, estimator: conditional, shape: surface}
  - {name: two modes that draw apart, estimator: conditional, shape: responders}
  - {name: 'additive, 20 clusters', estimator: additive, clusters: 20}
  - {name: 'additive, masses at both ends', estimator: additive, shape: adherence}
  - {name: 'influence values, 20 clusters', estimator: influence, clusters: 20}
  - {name: resamples, estimator: resamples}
  fit: {level: 0.95, draws: 1000, band: null}
  methods: []
  cases:
  - scenario: trial
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.0, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: b6a7792c30af
  - scenario: strong confounding
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: skewed,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 1.2, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 75a350c4f5e3
  - scenario: poor overlap
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: earnings,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2189aac804e8
  - scenario: curved confounding
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.4,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 1467f5ecf7b8
  - scenario: interacting confounders
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0.35, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 7a3f4910d9a1
  - scenario: 30 covariates
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 30, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: ef0de61cbcad
  - scenario: binary outcome
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: binary,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: c62111b160fe
  - scenario: rare binary outcome
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: binary,
      cut: 2.4, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 87a22604ac0f
  - scenario: zero-heavy outcome
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: zero-heavy,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 7e8fc7ac470b
  - scenario: rare exposure
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: -2.7, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 1082a8f81f41
  - scenario: 20 clusters
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 20, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: ddf495e9f6ce
  - scenario: 60 clusters
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 60, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 94566cf8668b
  - scenario: informative sampling
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 1.5,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 29de868b2ef5
  - scenario: three arms
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
      cut: -0.3, arms: 3, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: bf7264dd9b03
  - scenario: the treated
    design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: -1, confounding: 0.8, curvature: 0,
      interaction: 0, effect: 0.4, target: 1, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 5f4225461178
  - scenario: survival, light censoring
    design: {truth_is_monotone: true, estimator: survival, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 53b7f72f3946
  - scenario: survival, heavy censoring
    design: {truth_is_monotone: true, estimator: survival, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 1.0, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 2e5fabbdd245
  - scenario: survival, 20 clusters
    design: {truth_is_monotone: true, estimator: survival, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 20, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 0f3877a609c7
  - scenario: conditional, 20 clusters
    design: {truth_is_monotone: true, estimator: conditional, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 20, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 7e0cb373ad10
  - scenario: growth chart, length
    design: {truth_is_monotone: true, estimator: conditional, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: length, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: fdb7e33c0655
  - scenario: growth chart, skewed weight
    design: {truth_is_monotone: true, estimator: conditional, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: weight, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 7c61fab09797
  - scenario: growth chart, rounded height
    design: {truth_is_monotone: true, estimator: conditional, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: height, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 02e4fa29afe8
  - scenario: plateau, with a trend
    design: {truth_is_monotone: true, estimator: conditional, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: plateau, trend: up}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 77adb9b10d62
  - scenario: two exposures
    design: {truth_is_monotone: true, estimator: conditional, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: surface, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: a6fd426ef92d
  - scenario: two modes that draw apart
    design: {truth_is_monotone: true, estimator: conditional, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: responders, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 882ff584c591
  - scenario: additive, 20 clusters
    design: {truth_is_monotone: true, estimator: additive, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 20, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 9d64488f23a9
  - scenario: additive, masses at both ends
    design: {truth_is_monotone: true, estimator: additive, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: adherence, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: c1751be4cd26
  - scenario: influence values, 20 clusters
    design: {truth_is_monotone: true, estimator: influence, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 20, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 8f4569b8a54e
  - scenario: resamples
    design: {truth_is_monotone: true, estimator: resamples, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: null, base: calibration}
    key: 1cf8528aaed4
  versions: {monoband: 0.3.0, python: '3.11', causaldata: 0.1.5, formulaic: 1.2.2,
    numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2, scipy: 1.17.1}
  code: f62935752330
  files: [figures/extensions/named_designs.png, figures/extensions/named_designs.pdf,
    results/extensions/named_designs.csv, results/extensions/named_designs.md, results/extensions/named_designs.tex,
    results/named_designs/theorem1.csv]
- study: other_bands
  seed: 2020
  replicates: 300
  sample_sizes: [200, 2000]
  time_limit: null
  on_error: stop
  changed: {}
  design: {truth_is_monotone: true, estimator: counterfactual, member: null, outcome_law: normal,
    cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
    interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
    censoring: 0.2, shape: null, trend: null}
  factors: {}
  scenarios:
  - {name: survival, estimator: survival}
  - {name: influence values, estimator: influence}
  - {name: resamples, estimator: resamples}
  fit: {level: 0.95, draws: 1000, band: null}
  methods:
  - {name: studentized, band: studentized}
  - {name: fixed, band: fixed}
  cases:
  - scenario: survival
    method: studentized
    design: {truth_is_monotone: true, estimator: survival, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: studentized, base: calibration}
    key: 6d2dedbb1825
  - scenario: survival
    method: fixed
    design: {truth_is_monotone: true, estimator: survival, member: null, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: fixed, base: calibration}
    key: 07e215434fd9
  - scenario: influence values
    method: studentized
    design: {truth_is_monotone: true, estimator: influence, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: studentized, base: calibration}
    key: 864b3b3b6269
  - scenario: influence values
    method: fixed
    design: {truth_is_monotone: true, estimator: influence, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: fixed, base: calibration}
    key: b374a0db47ca
  - scenario: resamples
    method: studentized
    design: {truth_is_monotone: true, estimator: resamples, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: studentized, base: calibration}
    key: 75fcc10f38d7
  - scenario: resamples
    method: fixed
    design: {truth_is_monotone: true, estimator: resamples, member: null, outcome_law: normal,
      cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      interaction: 0, effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0,
      censoring: 0.2, shape: null, trend: null}
    fit: {level: 0.95, draws: 1000, band: fixed, base: calibration}
    key: f2f4677bc460
  versions: {monoband: 0.3.0, python: '3.11', causaldata: 0.1.5, formulaic: 1.2.2,
    numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2, scipy: 1.17.1}
  code: f62935752330
  files: [figures/other_bands/overview.png, figures/other_bands/overview.pdf, results/extensions/other_bands.csv,
    results/extensions/other_bands.md, results/extensions/other_bands.tex, results/other_bands/theorem1.csv]
- study: rates
  seed: 2020
  replicates: 50
  sample_sizes: [100, 300, 1000, 3000, 10000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    model: paper
    exposure_shapes: [2, 3]
    intercept: 0.5
    effect: 0.5
    centre: 1.2
    variance: 1
    steepness: 4
    error_shape: 2
  factors: {}
  scenarios:
  - {name: study 1, base: gcomp}
  - {name: study 2}
  fit:
    level: 0.95
    window: [0.1, 0.9]
    window_scale: quantile
    mesh_exponent: 0.8
    mesh_factor: 1
    bandwidth: mean-plugin
    trend: as the truth
    correction: projection
    band: null
    draws: 1000
  methods:
  - name: AIPW
    only: [study 1]
  - name: plug-in h, paper's mesh
    only: [study 2]
  - name: plug-in h, 8 times coarser
    only: [study 2]
    mesh_factor: 8
  - name: plug-in h, twice as fine
    only: [study 2]
    mesh_factor: 0.5
  - name: h = 0.2 n^(-1/5), paper's mesh
    only: [study 2]
    bandwidth: 0.2
  - name: h = 0.2 n^(-1/5), 8 times coarser
    only: [study 2]
    bandwidth: 0.2
    mesh_factor: 8
  - name: h = 0.2 n^(-1/5), twice as fine
    only: [study 2]
    bandwidth: 0.2
    mesh_factor: 0.5
  cases:
  - scenario: study 1
    method: AIPW
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: null
      draws: 1000
      base: gcomp
    key: 351c6b1718dc
  - scenario: study 2
    method: plug-in h, paper's mesh
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: null
      draws: 1000
      base: conditional
    key: 6d0f52458f9f
  - scenario: study 2
    method: plug-in h, 8 times coarser
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 8
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: null
      draws: 1000
      base: conditional
    key: fdbbac3f72e5
  - scenario: study 2
    method: plug-in h, twice as fine
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 0.5
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: null
      draws: 1000
      base: conditional
    key: a68d8a7c265c
  - scenario: study 2
    method: h = 0.2 n^(-1/5), paper's mesh
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: 0.2
      trend: as the truth
      correction: projection
      band: null
      draws: 1000
      base: conditional
    key: 3a116e1221ab
  - scenario: study 2
    method: h = 0.2 n^(-1/5), 8 times coarser
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 8
      bandwidth: 0.2
      trend: as the truth
      correction: projection
      band: null
      draws: 1000
      base: conditional
    key: bca9ddbd25c0
  - scenario: study 2
    method: h = 0.2 n^(-1/5), twice as fine
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 0.5
      bandwidth: 0.2
      trend: as the truth
      correction: projection
      band: null
      draws: 1000
      base: conditional
    key: 702c7b443222
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: d1351fd75c3d
  files: [figures/extensions/rates.png, figures/extensions/rates.pdf, results/extensions/rates.csv,
    results/extensions/rates.md, results/extensions/rates.tex, results/rates/theorem1.csv]
- study: robustness
  seed: 2020
  replicates: 300
  sample_sizes: [100, 300, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    outcome_law: paper
    w1_probability: 0.5
    propensity: [0.5, 1, -2]
    confounding: 1
    intercept: 0.2
    effect: -0.3
    w1_effect: 0
    w2_effect: -4
    variance: 0.3
    sd_slopes: [0, 0]
  factors: {}
  scenarios:
  - {name: the paper's overlap}
  - {name: poor overlap, confounding: 2.5}
  fit:
    level: 0.95
    outcome_range: [0.1, 0.9]
    outcome_model: logit-normal
    outcome_covariates: [w1, w2]
    propensity_covariates: [w1, w2]
    trend: as the truth
    correction: projection
    band: studentized
    draws: 499
  methods:
  - {name: both right}
  - name: wrong propensity
    propensity_covariates: [w1]
  - name: wrong outcome model
    outcome_covariates: [w1]
  - name: both wrong
    propensity_covariates: [w1]
    outcome_covariates: [w1]
  cases:
  - scenario: the paper's overlap
    method: both right
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      base: gcomp
    key: 3ac6b0512291
  - scenario: the paper's overlap
    method: wrong propensity
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      base: gcomp
    key: 362a7c11c9a1
  - scenario: the paper's overlap
    method: wrong outcome model
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      base: gcomp
    key: ac7bf310bdc2
  - scenario: the paper's overlap
    method: both wrong
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1]
      propensity_covariates: [w1]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      base: gcomp
    key: 28bbb8a69e67
  - scenario: poor overlap
    method: both right
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 2.5
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      base: gcomp
    key: 314011589e2a
  - scenario: poor overlap
    method: wrong propensity
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 2.5
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      base: gcomp
    key: 7ed608d38736
  - scenario: poor overlap
    method: wrong outcome model
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 2.5
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      base: gcomp
    key: e86ac7398515
  - scenario: poor overlap
    method: both wrong
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 2.5
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1]
      propensity_covariates: [w1]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 499
      base: gcomp
    key: 6283c384fb1a
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1}
  code: 5719569ff251
  files: [figures/extensions/robustness.png, figures/extensions/robustness.pdf, results/extensions/robustness.csv,
    results/extensions/robustness.md, results/extensions/robustness.tex, results/robustness/theorem1.csv]
- study: theorems
  seed: 2020
  replicates: 500
  sample_sizes: [100, 250, 500, 750, 1000]
  time_limit: null
  on_error: stop
  changed: {}
  design:
    truth_is_monotone: true
    model: paper
    exposure_shapes: [2, 3]
    intercept: 0.5
    effect: 0.5
    centre: 1.2
    variance: 1
    steepness: 4
    error_shape: 2
  factors: {}
  scenarios:
  - {name: study 1, base: gcomp}
  - {name: study 2}
  fit:
    level: 0.95
    window: [0.1, 0.9]
    window_scale: quantile
    mesh_exponent: 0.8
    mesh_factor: 1
    bandwidth: mean-plugin
    trend: as the truth
    correction: projection
    band: studentized
    draws: 1000
  methods:
  - name: AIPW
    only: [study 1]
  - name: local linear
    only: [study 2]
    mesh_factor: 4
  cases:
  - scenario: study 1
    method: AIPW
    design:
      truth_is_monotone: true
      outcome_law: paper
      w1_probability: 0.5
      propensity: [0.5, 1, -2]
      confounding: 1
      intercept: 0.2
      effect: -0.3
      w1_effect: 0
      w2_effect: -4
      variance: 0.3
      sd_slopes: [0, 0]
    fit:
      level: 0.95
      outcome_range: [0.1, 0.9]
      outcome_model: logit-normal
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      trend: as the truth
      correction: projection
      band: studentized
      draws: 1000
      base: gcomp
    key: 3454d2c04b49
  - scenario: study 2
    method: local linear
    design:
      truth_is_monotone: true
      model: paper
      exposure_shapes: [2, 3]
      intercept: 0.5
      effect: 0.5
      centre: 1.2
      variance: 1
      steepness: 4
      error_shape: 2
    fit:
      level: 0.95
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 4
      bandwidth: mean-plugin
      trend: as the truth
      correction: projection
      band: studentized
      draws: 1000
      base: conditional
    key: 80dc68b0321f
  versions: {monoband: 0.3.0, python: '3.11', formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6,
    pandas: 3.1.2, scipy: 1.17.1, statsmodels: 0.15.0}
  code: 5c24900f0ea9
  files: [figures/theorems/overview.png, figures/theorems/overview.pdf, results/extensions/theorems.csv,
    results/extensions/theorems.md, results/extensions/theorems.tex, results/theorems/theorem1.csv]
commit: '25d226e93a4b2edb997e68a0b24856db813f45c6'
uncommitted_changes: false
