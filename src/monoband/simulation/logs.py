"""A job's log file."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def logged(path: str) -> Iterator[None]:
    """Log a job's time, warnings and traceback. The console gets only the cause of a failure."""
    logging.basicConfig(filename=path, filemode="w", format="%(asctime)s %(message)s")
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # on a full disk, the job's own error is the one to show
    log = logging.getLogger("monoband")
    log.setLevel(logging.INFO)
    log.info("started")
    start = time.perf_counter()
    try:
        yield
    except Exception as error:
        log.exception("failed")
        sys.exit(f"{type(error).__name__}: {error}\nThe traceback is in {path}")
    log.info("finished in %.2f s", time.perf_counter() - start)
