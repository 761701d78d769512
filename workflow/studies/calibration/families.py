"""Random families of designs for each estimator. A member's number is the seed that draws it."""

from collections.abc import Callable, Mapping
from functools import cache, partial

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import ndtr, ndtri

from monoband.arrays import Flags, Floats
from studies.calibration import ingredients
from studies.calibration.confounded import Lifetimes, Outcomes
from studies.calibration.ingredients import Function, log_uniform


class Distribution:
    """An outcome's law given one exposure."""

    def __init__(self, member: int) -> None:
        rng = np.random.default_rng([1, member])
        self.height = rng.choice([-1, 1]) * log_uniform(rng, 0.5, 20)
        exposure, self.exposure = ingredients.exposure(rng)
        curve, self.curve = ingredients.curve(rng)
        spread, self.spread = ingredients.spread(rng)
        errors, self.errors = ingredients.errors(rng)
        sampling, self.sampling = ingredients.sampling(rng, may_weight=True)
        # A second group, in one design of four, lies some way off and may draw further away.
        self.minority = rng.uniform(0.15, 0.4) * (rng.random() < 0.25)
        self.gap = rng.uniform(2, 5), rng.uniform(0, 6)
        self.step_at_zero = rng.uniform(0.3, 1.5) * (exposure == "mass at zero")
        self.step_at_zero *= rng.random() < 0.5
        means = self._mean(self.exposure(np.linspace(0.01, 0.99, 99)))
        recorded, self.recording = ingredients.recording(rng, *np.quantile(means, [0.1, 0.5, 0.9]))
        names = [
            exposure,
            curve,
            spread,
            errors,
            sampling,
            "two groups" * bool(self.minority),
            recorded,
        ]
        self.description = ", ".join(filter(None, [*names, f"{abs(self.height):.1f} SDs"]))

    def generate(self, n: int, rng: Generator) -> pd.DataFrame:
        a = self.exposure(ingredients.exposure_scores(n, rng, self.sampling))
        scores, columns = self.sampling.scores(n, rng)
        latent = self._mean(a) + self.spread(a) * self.errors.quantile(scores, a)
        latent += (rng.random(n) < self.minority) * np.polyval(self.gap[::-1], a)
        return pd.DataFrame({"a": a, "y": self.recording.write(latent, a, rng), **columns})

    def truth(self, at: Mapping[str, Floats], _: pd.DataFrame) -> Floats:
        return self.cdf(at["a"], at["y"]).clip(0, 1)

    def cdf(self, a: Floats, y: Floats) -> Floats:
        def latent(t: Floats) -> Floats:
            most, rest = (
                self.errors.cdf((t - self._mean(a) - offset) / self.spread(a), a)
                for offset in (0, np.polyval(self.gap[::-1], a))
            )
            return most + self.minority * (rest - most)

        with np.errstate(divide="ignore", over="ignore"):
            return self.recording.cdf(latent, y, a)

    def _mean(self, a: Floats) -> Floats:
        return self.height * self.curve(a) + self.step_at_zero * (a > 0)


class Additive:
    """A mean with a curve in x1, which is the one judged, a wave in x2 and a line in x3."""

    def __init__(self, member: int) -> None:
        rng = np.random.default_rng([2, member])
        self.height = rng.choice([-1, 1]) * log_uniform(rng, 0.5, 20)
        self.correlation = rng.uniform(0, 0.6)
        exposure, self.exposure = ingredients.exposure(rng)
        curve, self.curve = ingredients.curve(rng)
        spread, self.spread = ingredients.spread(rng)
        errors, self.errors = _centred_errors(rng)
        sampling, self.sampling = ingredients.sampling(rng, may_weight=False)
        # One design in six jumps: at zero if many rows lie there, and otherwise in the middle.
        self.jump = rng.uniform(1, 4) * (rng.random() < 1 / 6)
        self.jump_at = float(self.exposure(rng.uniform(0.3, 0.7, 1))[0])
        self.jump_at *= exposure != "mass at zero"
        names = [exposure, curve, spread, errors, sampling, "jump" * bool(self.jump)]
        self.description = ", ".join(filter(None, [*names, f"{abs(self.height):.1f} SDs"]))

    def generate(self, n: int, rng: Generator) -> pd.DataFrame:
        first = ingredients.exposure_scores(n, rng, self.sampling)
        own = np.sqrt(1 - self.correlation**2) * rng.standard_normal((2, n))
        second, x3 = self.correlation * ndtri(first) + own
        x1, x2 = self.exposure(first), ndtr(second)
        scores, columns = self.sampling.scores(n, rng)
        y = self.mean(x1) + np.sin(5 * x2) + x3 + self.spread(x1) * self.errors(scores)
        return pd.DataFrame({"x1": x1, "x2": x2, "x3": x3, "y": y, **columns})

    def truth(self, at: Mapping[str, Floats], data: pd.DataFrame) -> Floats:
        return self.mean(at["x1"]) - self.mean(data["x1"].to_numpy()).mean()

    def mean(self, x1: Floats) -> Floats:
        return self.height * self.curve(x1) + self.jump * (x1 > self.jump_at)

    def is_judged(self, grid: Floats) -> Flags:
        """No sample can tell on which side of a jump the two grid points beside it lie."""
        after = np.searchsorted(grid, self.jump_at, "right")
        return ~(np.isin(np.arange(len(grid)), [after - 1, after]) & self.jumps_inside)

    @property
    def jumps_inside(self) -> bool:
        return bool(self.jump and self.jump_at)


Member = Distribution | Additive | Outcomes | Lifetimes


@cache
def member_of(estimator: str, member: int) -> Member:
    families: dict[str, Callable[[int], Member]] = {
        "conditional": Distribution,
        "additive": Additive,
        "counterfactual": Outcomes,
        "survival": Lifetimes,
        "incidence": partial(Lifetimes, competing=True),
        "delayed": partial(Lifetimes, delayed=True, competing=member % 2 == 0),
        "imputed": partial(Lifetimes if member % 2 else Outcomes, incomplete=True),
    }
    if estimator not in families:
        raise ValueError(f"the estimator {estimator!r} has no random family")
    return families[estimator](member)


def _centred_errors(rng: Generator) -> tuple[str, Function]:
    """The quantile function of errors with mean zero."""
    (name, errors), share = ingredients.errors(rng), rng.uniform(0.2, 0.5)
    if name == "changing shape":  # whose mean would change too
        return "two-valued", lambda p: ((p < share) - share) / np.sqrt(share * (1 - share))
    return name, lambda p: errors.quantile(p, p)
