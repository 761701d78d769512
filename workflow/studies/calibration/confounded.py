"""Random families of observational studies. A member's number is the seed that draws it.

The covariates move the exposure and a latent outcome through a straight line and one further
feature. The true curves are averages over a large fixed sample of the covariates.
"""

from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import expit, ndtr, ndtri, softmax
from scipy.stats.qmc import Sobol

from monoband.arrays import Floats, Integers
from studies.calibration import ingredients
from studies.calibration.ingredients import Errors, Function, log_uniform, pick

# With so many points the true curves are right to about 0.0005.
POPULATION, BINS = 2**17, 400
ERRORS = np.sinh(np.linspace(-8, 8, 4001))
# No log odds of exposure is further than this from the average, so that the arms overlap.
WIDEST_LOG_ODDS = 3
OVERSAMPLING = 4  # since many fail before their entry
# Such a feature has hardly any main effects or interactions of two, by which to find it.
HIDDEN = "an interaction of three"
GUMBEL = Errors(lambda p, _: np.log(-np.log1p(-p)), lambda e, _: -np.expm1(-np.exp(e.clip(max=9))))


class Confounded:
    """A law of covariates, an exposure with two or three arms, and a latent outcome."""

    def __init__(self, rng: Generator, *, incomplete: bool = False) -> None:
        self.correlation = rng.uniform(0, 0.5)
        kinds = [_covariate(rng, may_be_coarse=number >= 3) for number in range(rng.integers(3, 9))]
        kinds += [lambda z: z] * incomplete
        self.columns = {f"x{number + 1}": write for number, write in enumerate(kinds)}
        feature, self.feature = _feature(rng)
        slopes = rng.standard_normal((3, len(kinds)))
        self.slopes = (slopes + slopes[0]) / np.linalg.norm(slopes + slopes[0], axis=1)[:, None]
        self.arms, self.target = 2 + (rng.random() < 0.2), 1 if rng.random() < 1 / 6 else None
        self.log_odds = rng.uniform(-1.5, 0.5)
        self.pulls = rng.uniform(0.2, 0.7), rng.choice([-1, 1]) * rng.uniform(0.4, 0.9)
        self.pushes = rng.uniform(0.3, 1), rng.uniform(0.5, 1.3)
        self.effect, self.modification = rng.uniform(-0.6, 0.6), rng.uniform(-0.3, 0.3)
        self.spread = log_uniform(rng, 0.75, 1.33)
        errors, self.errors = ingredients.errors(rng)
        sampling, self.sampling = ingredients.sampling(rng, may_weight=True)
        self.names = [
            f"{len(kinds)} covariates", feature, errors, sampling,
            "three arms" * (self.arms == 3), "the treated" * (self.target == 1),
        ]  # fmt: skip
        # The log odds that the last covariate is missing, and how the arm and outcome change them.
        self.gaps = rng.uniform([-1.5, -1, -2], [0, 1, 2]) if incomplete else None

    @property
    def description(self) -> str:
        return ", ".join(filter(None, self.names))

    def draw(self, n: int, rng: Generator) -> tuple[pd.DataFrame, Floats, Floats]:
        """Return the covariates and exposure, their `terms`, and the latent outcome."""
        scores = self._scores(rng.standard_normal((len(self.columns) + 1, n)))
        terms = self.terms(scores)
        passed = ingredients.exposure_scores(n, rng, self.sampling)
        a = (passed > self.propensities(terms).cumsum(axis=0)[:-1]).sum(axis=0)
        errors, design = self.sampling.scores(n, rng)
        latent = self.mean(a, terms) + self.spread**a * self.errors.quantile(errors, 1.0 * a)
        columns = zip(self.columns.items(), scores, strict=True)
        data = pd.DataFrame({name: write(own) for (name, write), own in columns})
        return data.assign(a=a, **design), terms, latent

    def terms(self, scores: Floats) -> Floats:
        """Return three straight lines and the feature, each of about unit spread."""
        centre, spread = self._moments
        return np.vstack([self.slopes @ self._straight(scores), self.feature(scores)]) / spread - (
            centre / spread
        )

    def propensities(self, terms: Floats) -> Floats:
        pulls = [self.pulls[0] * terms[arm] + self.pulls[1] * terms[3] / arm for arm in (1, 2)]
        log_odds = self.log_odds + WIDEST_LOG_ODDS * np.tanh(np.array(pulls) / WIDEST_LOG_ODDS)
        return softmax([0 * terms[0], *log_odds[: self.arms - 1]], axis=0)

    def mean(self, a: Integers | int, terms: Floats) -> Floats:
        baseline = self.pushes[0] * terms[0] + self.pushes[1] * terms[3]
        return baseline + a * (self.effect + self.modification * terms[3])

    def with_gaps(self, data: pd.DataFrame, outcome: str, rng: Generator) -> pd.DataFrame:
        """Return the data with any values missing, at random given the arm and the outcome."""
        if self.gaps is None:
            return data
        log_odds = self.gaps[0] + self.gaps[1:] @ [
            data["a"] > 0,
            data[outcome].rank(pct=True) - 0.5,
        ]
        last = list(self.columns)[-1]
        return data.assign(**{last: data[last].mask(rng.random(len(data)) < expit(log_odds))})

    def strata(self, shares: Callable[[int, Floats], Floats | float]) -> Floats:
        """Return arms × (mean, mass, share) × bins: the target population, by its latent mean."""
        terms, by_arm = self.terms(self._population), []
        sampled = self.chances_of_sampling(terms)
        wanted = sampled.sum(axis=0) if self.target is None else sampled[self.target]
        for arm in range(self.arms):
            means = self.mean(arm, terms)
            bins = np.digitize(means, np.linspace(means.min(), means.max(), BINS)) - 1
            mass, *sums = (
                np.bincount(bins, wanted * x, BINS) for x in (1, means, shares(arm, terms))
            )
            mean, share = sums / mass.clip(1e-300)
            by_arm.append([mean, mass / mass.sum(), share])
        return np.array(by_arm)

    def chances_of_sampling(self, terms: Floats) -> Floats:
        """Return arms × units: the chance of being in that arm and in the sample."""
        return self.propensities(terms)

    def latent_cdf(self, arm: int, latent: Floats, means: Floats) -> Floats:
        errors = (latent - means) / self.spread**arm
        return np.interp(errors, ERRORS, self.errors.cdf(ERRORS, np.array(1.0 * arm)))

    def _scores(self, normals: Floats) -> Floats:
        return np.sqrt(self.correlation) * normals[0] + np.sqrt(1 - self.correlation) * normals[1:]

    def _straight(self, scores: Floats) -> Floats:
        """Return the covariates as numbers, with a factor's levels in alphabetical order."""
        written = (write(own) for write, own in zip(self.columns.values(), scores, strict=True))
        return np.array([x.view(np.uint32) - 98.5 if x.dtype.kind == "U" else x for x in written])

    @property
    def _population(self) -> Floats:
        """It is not kept, since a worker holds a hundred members."""
        points = Sobol(len(self.columns) + 1, rng=0).random(POPULATION)
        return self._scores(ndtri(points.T.clip(1e-9)))

    @cached_property
    def _moments(self) -> tuple[Floats, Floats]:
        scores = self._population
        raw = np.vstack([self.slopes @ self._straight(scores), self.feature(scores)])
        return raw.mean(axis=1, keepdims=True), raw.std(axis=1, keepdims=True)


class Outcomes(Confounded):
    """The latent outcome is recorded in one of the usual ways, or as a yes or a no."""

    def __init__(self, member: int, *, incomplete: bool = False) -> None:
        rng = np.random.default_rng([3, member])
        super().__init__(rng, incomplete=incomplete)
        recorded, self.recording = ingredients.recording(rng, -1.5, 0, 1.5)
        self.cut = rng.uniform(0, 3.5) if rng.random() < 1 / 6 else None
        self.names.append(recorded if self.cut is None else "binary")

    def generate(self, n: int, rng: Generator) -> pd.DataFrame:
        data, _, latent = self.draw(n, rng)
        a = data["a"].to_numpy(float)
        y = self.recording.write(latent, a, rng) if self.cut is None else 1.0 * (latent > self.cut)
        return self.with_gaps(data.assign(y=y), "y", rng)

    def truth(self, at: Mapping[str, Floats], _: pd.DataFrame) -> Floats:
        """Return the distribution function or, for a yes or a no, the risk."""
        a, y = np.broadcast_arrays(at["a"], at["y"])

        def cdf(latent: Floats) -> Floats:
            curves = (
                self.latent_cdf(arm, latent[..., None], means) @ mass
                for arm, (means, mass, _) in enumerate(self._strata)
            )
            return np.choose(a.astype(int), list(curves))

        if self.cut is not None:
            return 1 - cdf(np.array(self.cut))
        with np.errstate(divide="ignore", over="ignore"):
            return self.recording.cdf(cdf, y, a).round(9)

    @cached_property
    def _strata(self) -> Floats:
        return self.strata(lambda *_: 1.0)


class Lifetimes(Confounded):
    """The latent outcome is a log time, whose censoring depends on the arm and the covariates.

    So may the cause of the event, and the time of entry. Those who fail before it are not sampled.
    """

    def __init__(
        self,
        member: int,
        *,
        competing: bool = False,
        delayed: bool = False,
        incomplete: bool = False,
    ) -> None:
        rng = np.random.default_rng([4, member])
        super().__init__(rng, incomplete=incomplete)
        if rng.random() < 0.5:
            self.names[2], self.errors = "proportional hazards", GUMBEL
        self.shape, self.censoring = rng.uniform(1, 2), log_uniform(rng, 0.1, 1)
        self.dependence = rng.uniform(-0.5, 0.5, 3)
        self.end = log_uniform(rng, 0.2, 5)
        self.step = self.end / rng.integers(8, 60) * (rng.random() < 1 / 3 and not delayed)
        # The log odds of the first cause, and how the arm and the covariates change them.
        self.causes = rng.uniform([-2, -0.5, -0.5, -0.5], [1, 0.5, 0.5, 0.5]) if competing else None
        self.last_entry = delayed * rng.uniform(0.3, 0.7) * min(self.end, 1)
        self.entry_correlation = rng.uniform(-0.6, 0.6)
        self.names += ["tied times" * bool(self.step), "competing causes" * competing]

    def generate(self, n: int, rng: Generator) -> pd.DataFrame:
        drawn = OVERSAMPLING * n if self.last_entry else n
        data, terms, latent = self.draw(drawn, rng)
        pull = self.dependence @ [data["a"], *np.tanh(terms[[0, 3]] / 2) * 2]
        left = rng.exponential(size=drawn) / (self.censoring * np.exp(pull))
        entry = self._entries(terms, rng.standard_normal(drawn))
        failure = np.exp(latent.clip(-200, 200) / self.shape)
        times = np.array([failure, np.minimum(entry + left, self.end)])
        if self.step:
            times = np.ceil(times / self.step - 1e-9).clip(1) * self.step
        cause = 2 - (rng.random(drawn) < self._first_cause(data["a"].to_numpy(), terms))
        data = data.assign(time=np.minimum(*times), event=cause * (times[0] <= times[1]))
        if self.last_entry:
            data = data.assign(entry=entry).query("time > entry")[:n]
        return self.with_gaps(data, "time", rng)

    def truth(self, at: Mapping[str, Floats], _: pd.DataFrame) -> Floats:
        """Return the survival or the incidence, given no event by the grid's first time."""
        a, time = np.broadcast_arrays(at["a"], at["time"])
        curves = []
        for arm, (means, mass, share) in enumerate(self._strata):
            start, later = (self._surviving(arm, t, means) for t in (time.min(), time[..., None]))
            curves.append((start - later) / start.clip(1e-300) @ (mass * share))
        incidence = np.choose(a.astype(int), curves)
        return 1 - incidence if self.causes is None else incidence

    def chances_of_sampling(self, terms: Floats) -> Floats:
        entries = self._entries(terms, ndtri((np.arange(16) + 0.5) / 16)[:, None])
        lasting = [self._surviving(arm, entries, self.mean(arm, terms)) for arm in range(self.arms)]
        return self.propensities(terms) * np.mean(lasting, axis=1)

    def _surviving(self, arm: int, time: Floats, means: Floats) -> Floats:
        return 1 - self.latent_cdf(arm, self.shape * np.log(np.maximum(time, 1e-300)), means) * (
            time > 0
        )

    def _entries(self, terms: Floats, normals: Floats) -> Floats:
        return self.last_entry * ndtr(self.entry_correlation * terms[0] + 0.8 * normals)

    def _first_cause(self, a: Integers | int, terms: Floats) -> Floats | float:
        if self.causes is None:
            return 1.0
        return expit(self.causes[0] + self.causes[1] * a + self.causes[2:] @ terms[[0, 3]])

    @cached_property
    def _strata(self) -> Floats:
        return self.strata(self._first_cause)


def _covariate(rng: Generator, *, may_be_coarse: bool) -> Callable[[Floats], np.ndarray]:
    """Return how a normal score is written down. The first three keep all that a feature needs."""
    cut, skew = rng.uniform(-1, 1), rng.uniform(0.3, 0.8)
    kinds: list[Callable[[Floats], np.ndarray]] = [
        lambda z: z,
        lambda z: np.expm1(skew * z) / skew,
        lambda z: 3.5 * ndtr(z),
        lambda z: 2.0 * (z > cut),
        lambda z: np.floor(np.exp(z / 2 + 0.5)),
        lambda z: np.array(list("abcd"))[np.digitize(z, [cut - 0.7, cut, cut + 0.7])],
    ]
    return kinds[rng.integers(6 if may_be_coarse else 3)]


def _feature(rng: Generator) -> tuple[str, Function]:
    """Return what confounds beyond a straight line, as a function of the covariates' scores."""
    cuts, (shape, curve) = rng.uniform(-0.3, 1, (3, 1)), ingredients.curve(rng)
    return pick(
        rng,
        {
            f"a curve ({shape})": lambda z: curve(ndtr(z[0])),
            "a square": lambda z: (z[0] - cuts[0] / 2) ** 2,
            "a threshold": lambda z: 1.0 * (z[0] > cuts[0]),
            "either of two risks": lambda z: 1.0 * (z[:2] > cuts[:2] + 0.4).any(axis=0),
            "all of three risks": lambda z: 1.0 * (z[:3] > cuts / 2 - 0.4).all(axis=0),
            "an interaction of two": lambda z: z[0] * z[1],
            HIDDEN: lambda z: z[0] * np.sign(z[1:3] - cuts[1:] / 2).prod(axis=0),
            "a smooth step": lambda z: expit(2 * z[:3].sum(axis=0)),
        },
    )
