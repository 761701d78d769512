"""Running a study that is handed in: seeds, workers, storage and Monte Carlo summaries."""
