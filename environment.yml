name: monoband
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - cloudpickle>=3
  - formulaic>=1.1
  - joblib>=1.4
  - lightgbm>=4.5
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2.0
  - packaging<26 # Snakemake's limit
  - openpyxl>=3.1
  - pandas>=2.2.2
  - pyarrow>=17
  - scipy>=1.15
  - statsmodels>=0.14.5
  - pip:
      # Snakemake is not on conda-forge, and comes with the project's `workflow` extra.
      # pyreadstat and python-calamine come with the project too, since theirs there are too old.
      - --editable .[workflow]
      # For the study `calibration`, the worked examples and the tests.
      - causaldata>=0.1.5
      - hatchling>=1.27
      - odfpy>=1.4
      - polars>=1.3
      - pytest-xdist>=3.6
      - scikit-learn>=1.5
      - xlsxwriter>=3.2
      - xlwt>=1.3
