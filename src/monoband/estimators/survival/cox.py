"""Cox's model, with Efron's rule for ties. Without terms, its curve is Kaplan and Meier's."""

from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.estimators.adjustment.newton import MOST_STEPS, maximize

# A standard normal prior for each term's effect per SD keeps the fit finite when events are few. It
# fades beyond this many for each term, so that a hazard that is all but certain can come out so.
AMPLE_EVENTS = 10
# Relative risks are kept within e to this power of the average row's.
WIDEST_LOG_RISK = 20.0
# The hazard where all who are left have the event: so large that no one survives it.
CERTAIN = 40.0


class Hazard(NamedTuple):
    """A row outlasts the moment u with chance exp(-risk × cumulative(u))."""

    risk: Floats  # of every row, in the arm or not
    moments: Integers  # at which the hazard jumps
    totals: Floats  # 0, then the cumulative hazard after each jump
    marginal: Floats  # the same for the arm as a whole
    breslow: Floats  # the same as a sum of chances, which stays finite where the last row dies
    terms: Floats  # rows × terms
    dfbeta: Floats  # likewise, each row's influence on the coefficients, if entry is delayed

    def jumps_by(self, moments: Integers) -> Integers:
        return np.searchsorted(self.moments, moments, "right")

    def cumulative(self, moments: Integers) -> Floats:
        return self.totals[self.jumps_by(moments)]

    def breslow_by(self, moments: Integers) -> Floats:
        return self.breslow[self.jumps_by(moments)]

    def expected(self, entries: Integers, exits: Integers) -> Floats:
        """Return how many events each row was due between its own two moments."""
        return self.risk * (self.breslow_by(exits) - self.breslow_by(entries))

    def share_left(self, moments: Integers) -> Floats:
        """Return Kaplan and Meier's estimate for the arm."""
        return np.exp(-self.marginal[self.jumps_by(moments)])


def fit_hazard(
    terms: Floats,
    moments: Integers,
    ends: Flags,
    weights: Floats,
    arm: Flags,
    entries: Integers | None = None,
) -> Hazard:
    """Fit the model to the rows of `arm`, which are in order of their `moments`.

    `ends` marks the events, which no row without one shares a moment with. A row is at risk only
    after its moment in `entries`.
    """
    centre, mass = terms[arm].mean(axis=0), weights[arm] / weights[arm].mean()
    since = np.full(len(mass), -1) if entries is None else entries[arm]
    events = _Events.of(since, moments[arm], ends[arm], mass)
    likelihood = _PartialLikelihood(terms[arm] - centre, mass, events)
    beta = likelihood.maximum()
    risk = _relative_risk((terms - centre) @ beta)
    weighted = mass * risk[arm]
    expected = events.by_moment(mass) / (events.outlasting(weighted) + events.by_moment(weighted))
    steps = (
        _baseline(risk[arm], mass, events),
        _baseline(np.ones(len(mass)), mass, events),
        expected,
    )
    totals, marginal, breslow = (np.append(0, np.cumsum(each)) for each in steps)
    dfbeta = np.broadcast_to(0.0, terms.shape)
    if entries is not None and len(events.rows):
        dfbeta = np.zeros(terms.shape)
        dfbeta[arm] = likelihood.dfbeta(beta)
    return Hazard(risk, events.moments, totals, marginal, breslow, terms, dfbeta)


class _Events(NamedTuple):
    rows: Integers
    moments: Integers  # the distinct ones
    starts: Integers  # among `rows`, where each moment's events start
    first_left: Integers  # by moment, the first row that outlasts it
    late: Integers  # the rows that enter after some event, in order of entry
    first_absent: Integers  # by moment, the first of those that has yet to enter
    missed: Integers  # by row, how many moments it missed before entry
    seen: Integers  # and how many there were by its exit
    moment: Integers  # this and the next two are by event
    gone: Floats  # the share of its tied events that are taken to have gone before it
    mass: Floats  # their mean weight

    @classmethod
    def of(cls, entries: Integers, moments: Integers, ends: Flags, mass: Floats) -> "_Events":
        rows = np.flatnonzero(ends)
        distinct, starts, moment, counts = np.unique(moments[rows], True, True, True)
        gone = (np.arange(len(rows)) - starts[moment]) / counts[moment]
        mean_mass = np.bincount(moment, mass[rows], len(distinct)) / counts
        missed, seen = (np.searchsorted(distinct, each, "right") for each in (entries, moments))
        late = np.flatnonzero(missed)
        late = late[np.argsort(entries[late], kind="stable")]
        first_left = np.searchsorted(moments, distinct, "right")
        first_absent = np.searchsorted(entries[late], distinct)
        return cls(
            rows, distinct, starts, first_left, late, first_absent, missed, seen,
            moment, gone, mean_mass[moment],
        )  # fmt: skip

    def by_moment(self, values: Floats) -> Floats:
        return np.add.reduceat(values[self.rows], self.starts)

    def outlasting(self, values: Floats) -> Floats:
        """Return for each moment the sum of `values` over the rows at risk that outlast it."""
        absent = _from_here_on(values[self.late])[self.first_absent]
        return _from_here_on(values)[self.first_left] - absent

    def at_risk(self, values: Floats) -> Floats:
        """Return for each event the sum of `values` (rows × columns) over those still at risk."""
        left, tied = self.outlasting(values), self.by_moment(values)
        return left[self.moment] + (1 - self.gone[:, None]) * tied[self.moment]

    def while_at_risk(self, values: Floats) -> Floats:
        """Return for each row the sum of `values` (events × columns) while it was at risk."""
        totals = np.pad(np.add.reduceat(values, self.starts).cumsum(axis=0), [(1, 0), (0, 0)])
        sums = totals[self.seen] - totals[self.missed]
        sums[self.rows] -= np.add.reduceat(self.gone[:, None] * values, self.starts)[self.moment]
        return sums


class _PartialLikelihood(NamedTuple):
    x: Floats
    mass: Floats
    events: _Events

    def maximum(self) -> Floats:
        """Return the coefficients that maximize it, with their prior."""
        start = np.zeros(self.x.shape[1])
        if not len(self.events.rows) or not len(start):
            return start
        return maximize(self._logarithm, self._newton_step, start, "the Cox regression")

    def dfbeta(self, beta: Floats) -> Floats:
        """Return rows × terms: the score residuals, times the inverse of the information."""
        x, mass, events = self
        risk, means, jumps, information = self._derivatives(beta)
        own = events.while_at_risk(np.hstack([jumps, jumps * means]))
        scores = risk * (own[:, 1:] - x * own[:, :1])
        tied = np.add.reduceat(means, events.starts) / np.bincount(events.moment)[:, None]
        scores[events.rows] += mass[events.rows, None] * (x[events.rows] - tied[events.moment])
        scores -= np.outer(mass, scores.mean(axis=0))  # the prior keeps their sum from zero
        return np.linalg.solve(information, scores.T).T

    @property
    def _ridge(self) -> float:
        return min(1, AMPLE_EVENTS * self.x.shape[1] / len(self.events.rows))

    def _logarithm(self, beta: Floats) -> Floats:
        x, mass, events = self
        risk = _relative_risk(x @ beta)
        sums = events.at_risk((mass * risk)[:, None])[:, 0]
        own = mass[events.rows] * np.log(risk[events.rows])
        return np.append(own - events.mass * np.log(sums), -self._ridge / 2 * beta**2)

    def _newton_step(self, beta: Floats) -> Floats:
        x, mass, events = self
        _, means, _, information = self._derivatives(beta)
        score = mass[events.rows] @ x[events.rows] - events.mass @ means - self._ridge * beta
        return np.linalg.solve(information, score)

    def _derivatives(self, beta: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """Return the rows' risks, each event's mean of x and hazard, and the information."""
        x, mass, events = self
        risk = (mass * _relative_risk(x @ beta))[:, None]
        sums = events.at_risk(np.hstack([risk, risk * x]))
        means, jumps = sums[:, 1:] / sums[:, :1], events.mass[:, None] / sums[:, :1]
        squares = x.T @ (risk * events.while_at_risk(jumps) * x)
        information = squares - means.T @ (events.mass[:, None] * means)
        return risk, means, jumps, information + self._ridge * np.eye(len(beta))


def _baseline(risk: Floats, mass: Floats, events: _Events) -> Floats:
    """Return Kalbfleisch and Prentice's steps h, which stay right where many events are tied.

    At each moment, Σ mass × risk / (exp(risk × h) - 1) over its events is Σ mass × risk over those
    who outlast it. The logarithm of that falls and is convex, so Newton's method climbs to it.
    """
    weighted = mass * risk
    own_risk, own = risk[events.rows], weighted[events.rows]
    is_last = events.outlasting(np.ones(len(risk))) == 0
    # With delayed entry the sum is a difference, which rounding must not take to zero.
    left = np.maximum(events.outlasting(weighted), weighted.min())
    steps = events.by_moment(mass) / (left + events.by_moment(weighted))
    for _ in range(MOST_STEPS):
        odds = 1 / np.expm1(np.minimum(own_risk * steps[events.moment], 600))
        total = np.add.reduceat(own * odds, events.starts)
        slope = np.add.reduceat(own * own_risk * odds * (1 + odds), events.starts)
        rise = np.log(total / np.where(is_last, total, left)) * total / slope
        steps += rise
        if (rise <= 1e-13 * steps).all():
            break
    return np.where(is_last, CERTAIN / risk.min(), steps)


def _relative_risk(log_risk: Floats) -> Floats:
    return np.exp(log_risk.clip(-WIDEST_LOG_RISK, WIDEST_LOG_RISK))


def _from_here_on(values: Floats) -> Floats:
    """Return the sums from each row to the last, and then a row of zeros."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values[::-1], axis=0, out=sums[-2::-1])
    return sums
