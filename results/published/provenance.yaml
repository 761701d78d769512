versions: {python: 3.11.7, numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2, scipy: 1.17.1,
  statsmodels: 0.15.0, formulaic: 1.2.2, joblib: 1.6.0, matplotlib: 3.11.2, monoband: 0.1.0,
  snakemake: 9.27.2}
config:
  seed: 2020
  replicates: 1000
  sample_sizes: [100, 250, 500, 750, 1000]
  chunk_size: 1000
  workers: 2
  tolerance: 1.0e-10
  studies: [gcomp, conditional, additive]
  extensions: [windows, bands, corrections, dimension3, flat, rates, robustness, additive_designs]
  gcomp:
    design: {outcome_law: paper, confounding: 1}
    fit:
      outcome_range: [0.1, 0.9]
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      band: studentized
      level: 0.95
      draws: 1000
  conditional:
    design: {model: paper}
    fit:
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      band: studentized
      level: 0.95
      draws: 1000
  additive:
    design: {correlation: 0.4, errors: normal, peaked: false, linear: false}
    fit:
      knots: bic
      bands: [multiplier, bootstrap, gumbel]
      level: 0.95
      draws: 1000
  windows:
    replicate_share: 0.5
    design: {model: paper}
    fit:
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      band: studentized
      level: 0.95
      draws: 499
    methods:
    - {name: 10-90%}
    - name: 5-95%
      window: [0.05, 0.95]
    - name: 12.5-87.5%
      window: [0.125, 0.875]
    - name: 0.3 to 0.7
      window: [0.3, 0.7]
      window_scale: value
    - name: 0.1 to 0.9
      window: [0.1, 0.9]
      window_scale: value
  bands:
    chunk_size: 500
    design: {model: paper, outcome_law: paper, confounding: 1, estimator: conditional,
      grid: default}
    fit:
      level: 0.95
      draws: 1000
      resamples: 399
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
    scenarios:
    - {name: 'counterfactual, paper', estimator: gcomp}
    - {name: 'counterfactual, skewed', estimator: gcomp, outcome_law: skewed}
    - {name: 'conditional, paper'}
    - {name: 'conditional, skewed', model: skewed}
    - {name: 'conditional, curved', model: curved}
    - {name: Table 2's grid, grid: paper}
  corrections:
    replicate_share: 0.5
    design: {model: paper, outcome_law: paper, confounding: 1, estimator: conditional}
    fit:
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      band: studentized
      level: 0.95
      draws: 1000
      outcome_range: [0.1, 0.9]
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
    scenarios:
    - {name: study 1, estimator: gcomp}
    - {name: study 2}
  dimension3:
    replicate_share: 0.5
    design: {model: paper}
    fit:
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.5
      mesh_factor: 1
      bandwidth: null
      band: studentized
      level: 0.95
      draws: 1000
    methods:
    - {name: paper's band}
    - {name: default band, band: score}
  flat:
    replicate_share: 0.5
    sample_sizes: [100, 300, 1000, 3000, 10000]
    chunk_size: 250
    design: {model: paper}
    fit:
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.5
      mesh_factor: 1
      bandwidth: 0.2
      band: null
      level: 0.95
      draws: 1000
    scenarios:
    - {name: flat from 0.4, model: flat}
    - {name: sloped, model: sloped}
  rates:
    replicate_share: 0.05
    sample_sizes: [100, 300, 1000, 3000, 10000]
    design: {model: paper, outcome_law: paper, confounding: 1, estimator: conditional}
    fit:
      window: [0.1, 0.9]
      window_scale: quantile
      mesh_exponent: 0.8
      mesh_factor: 1
      bandwidth: mean-plugin
      band: null
      level: 0.95
      draws: 1000
      outcome_range: [0.1, 0.9]
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
    scenarios:
    - {name: study 1, estimator: gcomp}
    - {name: study 2}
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
  robustness:
    replicate_share: 0.5
    sample_sizes: [100, 300, 1000]
    design: {outcome_law: paper, confounding: 1}
    fit:
      outcome_range: [0.1, 0.9]
      outcome_covariates: [w1, w2]
      propensity_covariates: [w1, w2]
      band: studentized
      level: 0.95
      draws: 499
    scenarios:
    - {name: the paper's overlap}
    - {name: poor overlap, confounding: 2.5}
    methods:
    - {name: both right}
    - name: wrong propensity
      propensity_covariates: [w1]
    - name: wrong outcome model
      outcome_covariates: [w1]
    - name: both wrong
      propensity_covariates: [w1]
      outcome_covariates: [w1]
  additive_designs:
    replicate_share: 0.5
    design: {correlation: 0.4, errors: normal, peaked: false, linear: false}
    fit:
      knots: bic
      bands: [multiplier, bootstrap, gumbel, wild]
      level: 0.95
      draws: 1000
    scenarios:
    - {name: heteroskedastic, errors: heteroskedastic}
    - {name: correlated, correlation: 0.8}
    - {name: peaked, peaked: true}
    - {name: skewed, errors: skewed}
commit: 'c42ba8e1be7bb85a1ac65005267a48b2e626128d'
uncommitted_changes: false
# The files listed below come from a later run, and not from the one above.
later:
  versions: {causaldata: 0.1.5, cloudpickle: 3.1.3, formulaic: 1.2.2, markdown_it: 4.4.0,
    matplotlib: 3.11.2, monoband: 0.1.0, numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2,
    pyarrow: 27.0.0, python: '3.11', scipy: 1.17.1, tabulate: 0.10.0, tqdm: 4.70.2,
    yaml: 6.0.5}
  runs:
  - study: bands
    seed: 2020
    replicates: 1000
    sample_sizes: [100, 250, 500, 750, 1000]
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
      key: 9375f0c3f3ce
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
      key: 664c68cb57bb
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
      key: b2fb815af868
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
      key: 059062eb02c7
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
      key: 77f9e8d9d8f2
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
      key: 493c67ac812c
    versions: {monoband: 0.1.0, formulaic: 1.2.2, numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2,
      pyarrow: 27.0.0, python: '3.11', scipy: 1.17.1, tqdm: 4.70.2}
    code: a3c5e74f96e4
    files: [figures/extensions/bands.png, results/bands/theorem1.csv, results/extensions/bands.csv,
      results/extensions/bands.md]
  - study: calibration
    seed: 2020
    replicates: 1000
    sample_sizes: [200, 2000]
    changed: {}
    design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: normal,
      cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
      effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
    scenarios:
    - {name: trial, confounding: 0}
    - {name: strong confounding, confounding: 1.2, outcome_law: skewed}
    - {name: poor overlap, outcome_law: earnings}
    - {name: curved confounding, curvature: 0.4}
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
    - {name: 'conditional, informative sampling', estimator: conditional, selection: 1.5}
    - {name: 'additive, 20 clusters', estimator: additive, clusters: 20}
    - {name: 'influence values, 20 clusters', estimator: influence, clusters: 20}
    - {name: resamples, estimator: resamples}
    fit: {level: 0.95, draws: 1000}
    methods: []
    cases:
    - scenario: trial
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: normal,
        cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.0, curvature: 0,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 48bd5e25bb1b
    - scenario: strong confounding
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: skewed,
        cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 1.2, curvature: 0,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: d7537631cd21
    - scenario: poor overlap
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: earnings,
        cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 85f23e0b80d1
    - scenario: curved confounding
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: normal,
        cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.4,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 8c91376ecfe1
    - scenario: 30 covariates
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: normal,
        cut: -0.3, arms: 2, covariates: 30, log_odds: 0, confounding: 0.5, curvature: 0,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: c16b9a84673b
    - scenario: binary outcome
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: binary,
        cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: ccb597170462
    - scenario: rare binary outcome
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: binary,
        cut: 2.4, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 715d775b1b08
    - scenario: zero-heavy outcome
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: zero-heavy,
        cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 0b5a8f129512
    - scenario: rare exposure
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: normal,
        cut: -0.3, arms: 2, covariates: 2, log_odds: -2.7, confounding: 0.5, curvature: 0,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 02d9691f5b17
    - scenario: 20 clusters
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: normal,
        cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
        effect: 0.4, target: null, clusters: 20, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: e2f613cc6275
    - scenario: 60 clusters
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: normal,
        cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
        effect: 0.4, target: null, clusters: 60, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 40b2a0d02d01
    - scenario: informative sampling
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: normal,
        cut: -0.3, arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 1.5, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 75cb595eeeef
    - scenario: three arms
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: normal,
        cut: -0.3, arms: 3, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 22de389687d0
    - scenario: the treated
      design: {truth_is_monotone: true, estimator: counterfactual, outcome_law: normal,
        cut: -0.3, arms: 2, covariates: 2, log_odds: -1, confounding: 0.8, curvature: 0,
        effect: 0.4, target: 1, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: c0369b3ef9cf
    - scenario: survival, light censoring
      design: {truth_is_monotone: true, estimator: survival, outcome_law: normal, cut: -0.3,
        arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0, effect: 0.4,
        target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 6ab288ce63cd
    - scenario: survival, heavy censoring
      design: {truth_is_monotone: true, estimator: survival, outcome_law: normal, cut: -0.3,
        arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0, effect: 0.4,
        target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 1.0}
      fit: {level: 0.95, draws: 1000}
      key: 5cac0104bd64
    - scenario: survival, 20 clusters
      design: {truth_is_monotone: true, estimator: survival, outcome_law: normal, cut: -0.3,
        arms: 2, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0, effect: 0.4,
        target: null, clusters: 20, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 5815f4b723b9
    - scenario: conditional, 20 clusters
      design: {truth_is_monotone: true, estimator: conditional, outcome_law: normal,
        cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
        effect: 0.4, target: null, clusters: 20, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 5e5379fd59b4
    - scenario: conditional, informative sampling
      design: {truth_is_monotone: true, estimator: conditional, outcome_law: normal,
        cut: -0.3, arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.15,
        effect: 0.4, target: null, clusters: 0, icc: 0.2, selection: 1.5, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: e0ee21c375c5
    - scenario: additive, 20 clusters
      design: {truth_is_monotone: true, estimator: additive, outcome_law: normal, cut: -0.3,
        arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0.3, effect: 0.4,
        target: null, clusters: 20, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: 4a47ad8474ce
    - scenario: influence values, 20 clusters
      design: {truth_is_monotone: true, estimator: influence, outcome_law: normal, cut: -0.3,
        arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0, effect: 0.4,
        target: null, clusters: 20, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: b3d03e3b0999
    - scenario: resamples
      design: {truth_is_monotone: true, estimator: resamples, outcome_law: normal, cut: -0.3,
        arms: 1, covariates: 2, log_odds: 0, confounding: 0.5, curvature: 0, effect: 0.4,
        target: null, clusters: 0, icc: 0.2, selection: 0, censoring: 0.2}
      fit: {level: 0.95, draws: 1000}
      key: ab869e24a11a
    versions: {monoband: 0.1.0, causaldata: 0.1.5, cloudpickle: 3.1.3, formulaic: 1.2.2,
      numba: 0.68.1, numpy: 2.4.6, pandas: 3.1.2, pyarrow: 27.0.0, python: '3.11', scipy: 1.17.1,
      tqdm: 4.70.2}
    code: 6f6b4e50765a
    files: [figures/extensions/calibration.png, results/calibration/theorem1.csv, results/extensions/calibration.csv,
      results/extensions/calibration.md]
  commit: 'ee23ab2b3267312ffea2d57a015718c00b86ef0b'
  uncommitted_changes: false
