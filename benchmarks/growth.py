"""How time and memory grow with the rows and the grid. Each case runs in a process of its own."""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
from speed import censored, noise
from timing import duration, study, timed

import monoband as mb

U = [f"u{number}" for number in range(1, 6)]


def users_data(n):
    rng = np.random.default_rng(1)
    data = pd.DataFrame(rng.random((n, 6)), columns=[*U, "x"])
    y = np.exp(data["x"]) + np.sin(5 * data[U]).sum(axis=1) + rng.normal(size=n)
    return data.assign(a=rng.random(n) < 0.2 + 0.6 * data["x"], y=y)


def estimator(name, *arguments, **options):
    def prepare(n):
        data = users_data(n)
        return lambda: getattr(mb, name)(data, "y", *arguments, **options)

    return prepare


def survival(n):
    data = censored(n, 1)
    return lambda: mb.counterfactual_survival(data, "time", "event", "a", ["w1", "w2", "w3"])


def replicate(name, n, **changes):
    case, design, fit = study(name, fit=changes)
    settings, rng = case.settings, np.random.default_rng(1)
    data = design.generate(n, rng, settings)
    return lambda: fit.estimate(data, rng, settings)


def projection(dimensions):
    def prepare(cells):
        values = noise((round(cells ** (1 / dimensions)),) * dimensions, 1)
        return lambda: mb.project(values)

    return prepare


# The work, its smaller size, and how to set it up at a size.
CASES = {
    "`counterfactual_cdf`, rows": (10_000, estimator("counterfactual_cdf", "a", [*U, "x"])),
    "`counterfactual_survival`, rows": (10_000, survival),
    "`conditional_cdf`, rows": (10_000, estimator("conditional_cdf", "u1")),
    "`conditional_cdf`, two exposures, rows": (10_000, estimator("conditional_cdf", U[:2])),
    "`additive_model`, five curves, rows": (
        10_000,
        estimator("additive_model", U, parametric="exp(b * x)", start={"b": 0.5}),
    ),
    "Study 1 replicate, n": (1000, lambda n: replicate("gcomp", n)),
    "Study 2 replicate, n": (
        1000,
        lambda n: replicate("conditional", n),
    ),
    "Study 2 replicate at n = 1000, about this many cells": (
        16_000,
        lambda cells: replicate(
            "conditional",
            1000,
            mesh_factor=(16_000 / cells) ** 0.5,
        ),
    ),
    "`project`, two dimensions, cells": (100_000, projection(2)),
    "`project`, three dimensions, cells (the larger is 64³)": (26_214, projection(3)),
}


def measure(work, factor):
    size, prepare = CASES[work]
    prepare(size // 4)()  # loads the compiled code
    _, seconds = timed(prepare(size * factor))
    return (
        f"{duration(seconds)}, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB"
    )


def table():
    print("Growth", flush=True)
    # Forked from a fresh server, since a child inherits the peak memory of its parent.
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as pool:
        return pd.DataFrame([
            {
                "Work": work,
                "Size": f"{size:,}",
                "Time and peak memory": pool.submit(measure, work, 1).result(),
                "At ten times the size": pool.submit(measure, work, 10).result(),
            }
            for work, (size, _) in CASES.items()
        ])  # fmt: skip
