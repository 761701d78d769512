"""What a run prints. Snakemake's account of each job stays in its log, and --verbose shows it."""

import logging
import shutil
import sys
import time
from collections.abc import Callable

from snakemake.logging import get_event, logger
from snakemake_interface_logger_plugins.common import LogEvent

from monoband.simulation.pipeline.progress import Progress

_CLEAR = "\r\033[K"


class Console:
    def __init__(self, is_quiet: bool) -> None:
        self.is_quiet, self.is_over = is_quiet, False
        self._is_terminal, self._has_bar = sys.stderr.isatty(), False
        self._start = self._shown = time.monotonic()
        self._done, self._has_ended, self._patience = 0, False, 30.0

    def say(self, text: str, *, is_error: bool = False) -> None:
        if is_error or not self.is_quiet:
            self._clear()
            print(text, file=sys.stderr, flush=True)

    def show(self, progress: Progress) -> None:
        """Keep one line current on a terminal. In a pipe, print a few dozen at most."""
        if self.is_quiet or self.is_over:
            return
        age, name = progress.slowest()
        if age > self._patience:
            self.say(f"Still at work after {duration(age)}: {name}")
            self._patience *= 2
        done, total, now = progress.done.total(), progress.wanted.total(), time.monotonic()
        if done == self._done:
            return
        waited, share = now - self._shown, done / total
        if self._is_terminal:
            is_due = waited > 0.3
        else:  # at each twentieth, or when the time so far has doubled
            has_advanced = done - self._done > total / 20
            is_due = waited > 3 and (has_advanced or waited > self._shown - self._start)
        # A study that runs until precise reaches its total again and again.
        if not (is_due or (share == 1 and not self._has_ended)):
            return
        self._shown, self._done, self._has_ended = now, done, self._has_ended or share == 1
        line = f"{done:,} of {total:,} fits ({int(100 * share)}%) in {duration(now - self._start)}"
        # The first fits bear the cost of starting up, so their pace would mislead.
        if share < 1 and (share > 1 / 20 or now - self._start > 60):
            line += f", about {duration(progress.seconds_left())} left"
        if self._is_terminal and share < 1:
            sys.stderr.write(_CLEAR + line[: shutil.get_terminal_size().columns - 1])
            sys.stderr.flush()
            self._has_bar = True
        else:
            self.say(line)

    def filter_snakemake(self, keeps: Callable[[logging.LogRecord], bool]) -> None:
        """Let Snakemake print only the messages that `keeps` returns true for."""

        def clear_and_keep(record: logging.LogRecord) -> bool:
            if kept := keeps(record):
                self._clear()
            return kept

        for handler in logger.handlers:
            is_stream = isinstance(handler, logging.StreamHandler)
            if is_stream and not isinstance(handler, logging.FileHandler):
                handler.addFilter(clear_and_keep)

    def _clear(self) -> None:
        if self._has_bar:
            sys.stderr.write(_CLEAR)
            self._has_bar = False


def when_planned(begin: Callable[[], None], end: Callable[[], None]) -> None:
    """Call `begin` when Snakemake lists its jobs, or `end` if it has none, even under --quiet."""

    def notice(record: logging.LogRecord) -> bool:
        if get_event(record) == LogEvent.RUN_INFO:
            begin()
        elif str(record.msg).startswith("Nothing to be done"):
            end()
        return True

    logger.addFilter(notice)


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
