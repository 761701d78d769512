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
