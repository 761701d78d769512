site_name: monoband
site_description: Monotone estimates and confidence bands by exact isotonic projection
strict: true
use_directory_urls: false # so that site/index.html also works from the disk
docs_dir: docs/theme # the hook adds the pages, some of which lie outside docs/
hooks: [docs/tools/pages.py]
watch: [README.md, CHANGELOG.md, config/README.md, docs, src]
extra_css: [style.css]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
not_in_nav: /results/published/

theme:
  name: material
  font: false # which would be fetched from another site
  palette: {primary: blue grey}
  icon: {logo: material/chart-bell-curve-cumulative}
  features: [content.code.copy, navigation.footer, navigation.tabs]

markdown_extensions:
  - pymdownx.highlight: {pygments_lang_class: true}
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: numpy
            docstring_section_style: list
            inherited_members: true
            members_order: source
            separate_signature: true
            show_bases: false
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false

nav:
  - Start:
      - monoband: README.md
      - docs/install.md
      - docs/glossary.md
      - CHANGELOG.md
      - docs/contributing.md
  - Reproduce the paper:
      - docs/reproduce/run.md
      - docs/reproduce/results.md
      - Verdict on each claim: results/published/reproduction.md
      - docs/reproduce/designs.md
      - docs/reproduce/extensions.md
      - docs/reproduce/additive.md
      - docs/reproduce/files.md
  - Run your own study:
      - docs/studies/vary.md
      - config/README.md
      - docs/studies/new-study.md
      - docs/studies/factorial.md
      - docs/studies/measures.md
      - docs/studies/declaring.md
      - docs/studies/slurm.md
  - Analyse your data:
      - docs/data/choosing.md
      - Worked examples:
          - docs/examples/other-package.md
          - docs/examples/table.md
          - docs/examples/calibration-curve.md
          - docs/examples/crossing-quantiles.md
          - docs/examples/weight-gain.md
          - docs/examples/treated.md
          - docs/examples/survival.md
          - docs/examples/cluster-trial.md
          - docs/examples/growth-chart.md
          - docs/examples/food-spending.md
          - docs/examples/additive.md
      - docs/data/tables.md
      - docs/data/formulas.md
      - docs/data/learners.md
      - docs/data/command-line.md
      - docs/data/file-formats.md
      - docs/data/limits.md
  - Understand the method:
      - docs/method/correction.md
      - docs/method/algorithm.md
      - docs/method/bands.md
      - docs/method/counterfactuals.md
      - docs/method/survival.md
      - docs/method/centiles.md
      - docs/method/additive.md
      - docs/method/coverage.md
      - docs/method/performance.md
  - Reference:
      - docs/reference/overview.md
      - docs/reference/correct.md
      - docs/reference/counterfactual.md
      - docs/reference/conditional.md
      - docs/reference/additive.md
      - docs/reference/kit.md
