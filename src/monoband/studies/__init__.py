"""The simulation studies, one folder each: see docs/new-study.md."""
