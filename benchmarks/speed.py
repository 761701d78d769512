"""Our time beside each peer's, with a check that the answers agree."""

from functools import partial
from typing import NamedTuple

import clarabel
import numpy as np
import osqp
import pandas as pd
from scipy import sparse
from scipy.optimize import isotonic_regression
from timing import duration, study, timed, timed_in_r

import monoband as mb


class Race(NamedTuple):
    ours: float
    theirs: float
    gap: float | None  # the largest difference between the answers


def replicate(name, task, allowed, seed):
    """Estimates must agree closely. Bands rest on other draws, so their widths agree within 10%."""
    case, design, fit = study(name)
    settings, rng = case.settings, np.random.default_rng(seed)
    data = design.generate(1000, rng, settings)
    fit.estimate(data, rng, settings)  # compiles, if need be
    fits, ours = timed(lambda: fit.estimate(data, rng, settings))
    answer, theirs = timed_in_r(task, data, settings["draws"])
    estimate, lower, upper = np.hstack([np.reshape(each.after, (3, -1)) for each in fits.values()])
    np.testing.assert_allclose(
        (upper - lower).mean(), (answer[:, 2] - answer[:, 1]).mean(), rtol=0.1
    )
    return Race(ours, theirs, agreement(estimate, answer[:, 0], allowed))


def against_risk_regression(seed, competing=False):
    """Ours is timed with its corrections, and compared without, since the peer has none."""
    data, times = censored(1000, seed, competing), np.linspace(0.02, 2, 100)
    incidence = partial(mb.counterfactual_incidence, cause=1)
    estimator = incidence if competing else mb.counterfactual_survival
    fit = partial(estimator, data, "time", "event", "a", ["w1", "w2", "w3"], times=times)
    straight = fit(splines=False).initial.ravel()
    _, ours = timed(fit)
    answer, theirs = timed_in_r("ate", data, times[0], times[-1], len(times))
    # Its Cox models are pooled and ours are by arm, so the curves agree only roughly.
    return Race(ours, theirs, agreement(straight, answer[:, 0], 0.02))


def censored(n, seed, competing=False):
    rng = np.random.default_rng(seed)
    w = rng.normal(size=(3, n))
    a = 1 * (w[0] / 2 + rng.logistic(size=n) > 0)
    event = rng.exponential(np.exp(0.4 + 0.4 * a - 0.5 * w[0] + 0.3 * w[1]))
    censoring = rng.exponential(np.exp(1.2 - 0.4 * w[0] + 0.2 * w[2]))
    ends = [censoring, event]
    if competing:
        ends.append(rng.exponential(np.exp(1 + 0.3 * w[0] - 0.3 * w[2])))
    columns = {"time": np.min(ends, axis=0), "event": np.argmin(ends, axis=0), "a": a}
    return pd.DataFrame(columns | dict(zip(["w1", "w2", "w3"], w, strict=True)))


def against_biviso(values):
    fit, ours = timed(lambda: mb.project(values))
    answer, theirs = timed_in_r("biviso", values)
    return Race(ours, theirs, agreement(fit, answer, 1e-4))


def against_qp_solvers(values):
    cells = np.arange(values.size).reshape(values.shape)
    lines = [np.moveaxis(cells, axis, 0) for axis in range(values.ndim)]
    identity = sparse.identity(values.size, format="csc")
    falls = sparse.vstack(
        [identity[line[:-1].ravel()] - identity[line[1:].ravel()] for line in lines], format="csc"
    )
    y, zeros = values.ravel(), np.zeros(falls.shape[0])

    def by_clarabel():
        settings = clarabel.DefaultSettings()
        settings.verbose, settings.max_threads = False, 1
        cone = [clarabel.NonnegativeConeT(len(zeros))]
        return np.array(
            clarabel.DefaultSolver(identity, -y, falls, zeros, cone, settings).solve().x
        )

    def by_osqp():
        solver = osqp.OSQP()
        solver.setup(
            identity, -y, falls, zeros - np.inf, zeros, eps_abs=1e-6, eps_rel=1e-6, verbose=False
        )
        return solver.solve(raise_error=True).x

    mb.project(values)
    fit, ours = timed(lambda: mb.project(values))
    answer, theirs = min(timed(by_clarabel), timed(by_osqp), key=lambda result: result[1])
    return Race(ours, theirs, agreement(fit.ravel(), answer, 1e-3))


def against_one_dimension(values):
    """SciPy solves another problem here, so there are no answers to compare."""
    return Race(
        timed(lambda: mb.project(values))[1],
        timed(lambda: isotonic_regression(values.ravel()))[1],
        None,
    )


def agreement(ours, theirs, allowed):
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=allowed)
    return np.abs(ours - theirs).max()


def noise(shape, seed):
    """The mean of the coordinates in the unit cube, plus N(0, 0.3²)."""
    coordinates = np.meshgrid(*(np.linspace(0, 1, length) for length in shape), indexing="ij")
    return np.mean(coordinates, axis=0) + np.random.default_rng(seed).normal(0, 0.3, shape)


def study_surface(seed, whole_square):
    """Study 2's initial estimate at n = 1000: on its own grid, or at h = 0.1 on 252² points."""
    case, design, fit = study("conditional", fit={"band": None})
    settings, rng = case.settings, np.random.default_rng(seed)
    data = design.generate(1000, rng, settings)
    if not whole_square:
        return fit.estimate(data, rng, settings)["d=2"].initial
    unit = np.linspace(0, 1, 252)
    options = {"smoother": "local-linear", "bandwidth": 0.1, "band": None, "sparse": "extrapolate"}
    return mb.conditional_cdf(data, "y", "a", at=unit, thresholds=unit, **options).initial


# The work, the peer, the target ratio of its time to ours, the number of seeds, and the race.
RACES = [
    ("One replicate of study 2, n = 1000", "`dpill`, `locpoly`, `biviso`", 400, 3,
     lambda seed: replicate("conditional", "study2", 1e-3, seed)),
    ("One replicate of study 1, n = 1000", "vectorised R", 3, 3,
     lambda seed: replicate("gcomp", "study1", 1e-6, seed)),
    ("Survival curves and band, n = 1000", "`riskRegression::ate`", 30, 3, against_risk_regression),
    ("Cumulative incidence and band, n = 1000", "`riskRegression::ate`", 100, 3,
     partial(against_risk_regression, competing=True)),
    ("Projection, CDF 252²", "`biviso`", None, 7,
     lambda seed: against_biviso(study_surface(seed, whole_square=True))),
    ("Projection, study 2's own grid", "`biviso`", 4, 7,
     lambda seed: against_biviso(study_surface(seed, whole_square=False))),
    ("Projection, noise 20³", "the faster of OSQP and Clarabel", 200, 3,
     lambda seed: against_qp_solvers(noise((20, 20, 20), seed))),
    ("Projection, noise 252²", "SciPy in one dimension", 1 / 3, 3,
     lambda seed: against_one_dimension(noise((252, 252), seed))),
    ("Projection, noise 1000²", "SciPy in one dimension", 1 / 3, 3,
     lambda seed: against_one_dimension(noise((1000, 1000), seed))),
]  # fmt: skip


def table():
    rows = []
    for work, peer, target, seeds, race in RACES:
        print(work, flush=True)
        races = sorted(map(race, range(1, seeds + 1)), key=lambda each: each.theirs / each.ours)
        low, middle, high = (
            each.theirs / each.ours for each in (races[0], races[seeds // 2], races[-1])
        )
        if target and middle < target:
            print(f"  {middle:.3g} times, which is short of {target:.3g}")
        gaps = [each.gap for each in races if each.gap is not None]
        rows.append({
            "Work": work,
            "Peer": peer,
            "Ours": duration(races[seeds // 2].ours),
            "Peer's": duration(races[seeds // 2].theirs),
            "Times faster (range over seeds)": f"{middle:.3g} ({low:.3g} to {high:.3g})",
            "Largest difference": f"{max(gaps):.0e}" if gaps else "",
        })  # fmt: skip
    return pd.DataFrame(rows)
