"""What random designs are made of. Each function draws one ingredient, with its parameters.

An exposure is a function of a uniform score. It lies mostly in [0, 1], where a curve spans about 1.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator
from scipy import special

from monoband.arrays import Floats

Function = Callable[[Floats], Floats]
Choice = TypeVar("Choice")


class Errors(NamedTuple):
    """A law of about unit spread, which may change with the exposure, its second argument."""

    quantile: Callable[[Floats, Floats], Floats]
    cdf: Callable[[Floats, Floats], Floats]


def pick(rng: Generator, choices: Mapping[str, Choice]) -> tuple[str, Choice]:
    return list(choices.items())[rng.integers(len(choices))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def exposure(rng: Generator) -> tuple[str, Function]:
    skew, years, zeros = rng.uniform(0.5, 1), rng.integers(12, 40), rng.uniform(0.15, 0.5)
    visits = np.linspace(0.15, 1, rng.integers(5, 9)) ** rng.uniform(1, 2)

    def clumped(score: Floats) -> Floats:
        visit, within = np.divmod(score * len(visits), 1)
        return np.abs(visits[visit.astype(int)] + 0.01 * special.ndtri(within.clip(1e-9)))

    return pick(
        rng,
        {
            "even": lambda score: score,
            "bell-shaped": lambda score: special.betaincinv(4, 4, score),
            "skewed": lambda score: np.exp(skew * (special.ndtri(score) - 2)),
            "whole years": lambda score: np.floor(score * years) / years,
            "visits": clumped,
            "mass at zero": lambda score: (score - zeros).clip(0) / (1 - zeros),
        },
    )


def curve(rng: Generator) -> tuple[str, Function]:
    place, half, steepness = rng.uniform(0.3, 0.7), log_uniform(rng, 0.05, 0.5), rng.uniform(6, 20)
    periods, phase = rng.uniform(1, 2.5), rng.uniform(0, 2 * np.pi)
    return pick(
        rng,
        {
            "straight": lambda x: x,
            "saturating": lambda x: (1 + half) * x / (half + x),
            "S-shaped": lambda x: special.expit(steepness * (x - place)),
            "U-shaped": lambda x: ((x - place) / max(place, 1 - place)) ** 2,
            "wavy": lambda x: np.sin(2 * np.pi * periods * x + phase) / 2,
            "hinge": lambda x: (x - place).clip(0) / (1 - place),
            "spurt": lambda x: 0.75 * x + 0.25 * special.expit(30 * (x - place)),
        },
    )


def spread(rng: Generator) -> tuple[str, Function]:
    slope = rng.choice([-1, 1]) * rng.uniform(0.5, 1.2)
    return pick(
        rng, {"": np.ones_like, "changing spread": lambda x: np.exp(slope * np.tanh(x - 0.5))}
    )


def errors(rng: Generator) -> tuple[str, Errors]:
    df, shape, tilt = rng.uniform(3, 6), rng.uniform(2, 6), rng.choice([-1, 1]) * rng.uniform(1, 2)
    root = np.sqrt(shape)

    def tilted(z: Floats, x: Floats, sign: int) -> Floats:
        return np.sinh(np.arcsinh(z) + sign * tilt * np.tanh(x - 0.5))

    return pick(
        rng,
        {
            "normal": Errors(lambda p, _: special.ndtri(p), lambda e, _: special.ndtr(e)),
            "heavy tails": Errors(
                lambda p, _: special.stdtrit(df, p), lambda e, _: special.stdtr(df, e)
            ),
            "skewed errors": Errors(
                lambda p, _: special.gammaincinv(shape, p) / root - root,
                lambda e, _: special.gammainc(shape, (root * (e + root)).clip(0)),
            ),
            "changing shape": Errors(
                lambda p, x: tilted(special.ndtri(p), x, 1),
                lambda e, x: special.ndtr(tilted(e, x, -1)),
            ),
        },
    )


class Sampling(NamedTuple):
    """How rows are drawn. Whichever way, their scores are uniform in the population."""

    cluster_size: int = 1
    icc: float = 0.0
    selection: float = 0.0  # how steeply the chance of being sampled changes with the error

    def scores(self, n: int, rng: Generator) -> tuple[Floats, dict[str, np.ndarray]]:
        """Each row's score for its error, and the columns that tell of the sampling."""
        if self.selection:
            score = np.log1p(rng.random(n) * np.expm1(self.selection)) / self.selection
            return score, {"weight": np.exp(-self.selection * score)}
        cluster = np.arange(n) // self.cluster_size
        shared, own = rng.standard_normal((2, n))
        score = special.ndtr(np.sqrt(self.icc) * shared[cluster] + np.sqrt(1 - self.icc) * own)
        return score, {"cluster": cluster} if self.icc else {}


def sampling(rng: Generator, *, may_weight: bool) -> tuple[str, Sampling]:
    """One design in six has clusters, and one in six has weights if it may."""
    clusters = Sampling(int(rng.integers(3, 11)), rng.uniform(0.1, 0.5))
    weights = Sampling(selection=rng.choice([-1, 1]) * rng.uniform(1, 2))
    kind = rng.integers(6)
    if kind == 0:
        return "clusters", clusters
    return ("weights", weights) if kind == 1 and may_weight else ("", Sampling())


def exposure_scores(n: int, rng: Generator, drawn: Sampling) -> Floats:
    """Rows of one cluster have like exposures, which is where clustering counts most."""
    return drawn._replace(icc=0.8 * bool(drawn.icc), selection=0).scores(n, rng)[0]


class Recording(NamedTuple):
    """How a latent outcome is written down, and the distribution function of what is written."""

    write: Callable[[Floats, Floats, Generator], Floats]  # of the outcome and the exposure
    cdf: Callable[
        [Function, Floats, Floats], Floats
    ]  # of the latent one, the thresholds, the exposure


def recording(rng: Generator, low: float, middle: float, high: float) -> tuple[str, Recording]:
    """The arguments are low, middle and high values of the latent mean."""
    unit, step, heaped = (high - low + 4) / 4, rng.choice([0.25, 0.5, 1]), rng.uniform(0.2, 0.6)
    floor, ceiling = low + rng.uniform(-1, 0.5), high + rng.uniform(-0.5, 1)
    zeros = rng.uniform(-2, 0), rng.uniform(-2, 1)

    def rounded(latent: Function, t: Floats, step: float) -> Floats:
        return latent((np.floor(t / step) + 0.5) * step)

    def heap(y: Floats, _: Floats, rng: Generator) -> Floats:
        steps = np.where(rng.random(len(y)) < heaped, 1.25, 0.25)
        return (y / steps).round() * steps

    def no_cost(a: Floats) -> Floats:
        return special.expit(zeros[0] + zeros[1] * a)

    def cost(y: Floats) -> Floats:
        return np.exp(((y - middle) / unit).clip(-500, 500))

    def of_cost(latent: Function, t: Floats) -> Floats:
        return latent(middle + unit * np.log(t))

    return pick(
        rng,
        {
            "": Recording(lambda y, *_: y, lambda latent, t, _: latent(t)),
            "cost": Recording(lambda y, *_: cost(y), lambda latent, t, _: of_cost(latent, t)),
            "percentage": Recording(
                lambda y, *_: 100 * special.expit((y - middle) / unit),
                lambda latent, t, _: latent(middle + unit * special.logit(t / 100)),
            ),
            "rounded": Recording(
                lambda y, *_: (y / step).round() * step,
                lambda latent, t, _: rounded(latent, t, step),
            ),
            "heaped": Recording(
                heap,
                lambda latent, t, _: (
                    heaped * rounded(latent, t, 1.25) + (1 - heaped) * rounded(latent, t, 0.25)
                ),
            ),
            "floor": Recording(
                lambda y, *_: y.clip(floor), lambda latent, t, _: (t >= floor) * latent(t)
            ),
            "ceiling": Recording(
                lambda y, *_: y.clip(max=ceiling),
                lambda latent, t, _: np.maximum(t >= ceiling, latent(t)),
            ),
            "zeros": Recording(
                lambda y, a, rng: cost(y) * (rng.random(len(y)) > no_cost(a)),
                lambda latent, t, a: 1 - (1 - no_cost(a)) * (1 - of_cost(latent, t)),
            ),
        },
    )
