"""Ctrl-C stops a long projection. No test here depends on how fast anything runs."""

import signal
import threading

import numpy as np
import pytest

from monoband import project
from monoband.isotonic import closure, staircase

SOLVERS = [(staircase, (400, 400)), (closure, (2, 2, 40_000))]
PATIENCE = 60  # seconds; used up only by a failure


@pytest.mark.parametrize(("solver", "shape"), SOLVERS)
def test_ctrl_c_reaches_the_caller_and_stops_the_kernel(solver, shape, monkeypatch):
    kernel, interrupted, returned = solver._split_blocks, threading.Event(), threading.Event()
    seen = {}

    def press_ctrl_c_then_solve(values, *arguments):
        signal.raise_signal(signal.SIGINT)
        interrupted.wait(PATIENCE)
        before = values.copy()
        kernel(values, *arguments)
        seen["gave up"] = np.array_equal(values, before)
        returned.set()

    monkeypatch.setattr(solver, "_split_blocks", press_ctrl_c_then_solve)
    # A test run started in the background inherits a SIGINT that is ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            project(np.random.default_rng(1).normal(size=shape))
    finally:
        signal.signal(signal.SIGINT, previous)
    interrupted.set()
    assert returned.wait(PATIENCE)
    assert seen["gave up"]


@pytest.mark.parametrize(("solver", "shape"), SOLVERS)
def test_a_long_projection_returns_its_fit_or_its_error(solver, shape, monkeypatch):
    values = -np.indices(shape).sum(axis=0)
    assert (project(values) == values.mean()).all()

    def run_out_of_memory(*arguments):
        raise MemoryError

    monkeypatch.setattr(solver, "_split_blocks", run_out_of_memory)
    with pytest.raises(MemoryError):
        project(values)
