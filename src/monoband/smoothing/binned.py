"""Gaussian local polynomial fits to linearly binned data, as the plug-in bandwidth needs them.

`counts` holds the binned observations, and each row of `sums` one binned response. Bandwidths,
one per response, are in bins. A result is NaN if the fit is singular at an occupied bin.
"""

import numpy as np

from monoband.arrays import Floats
from monoband.compiling import compiled, inlined

KERNEL_REACH = 4.0
SINGULAR = 1e-11


@compiled
def bin_linearly(x: Floats, responses: Floats, bins: int) -> Floats:
    """Return responses × bins, with each value shared by the two bins around its x in [0, 1]."""
    sums = np.zeros((len(responses), bins))
    for response in range(len(responses)):
        for row in range(len(x)):
            left = min(int(x[row] * (bins - 1)), bins - 2)
            right_share = x[row] * (bins - 1) - left
            sums[response, left] += (1 - right_share) * responses[response, row]
            sums[response, left + 1] += right_share * responses[response, row]
    return sums


@compiled
def squared_curvature(
    counts: Floats, sums: Floats, bandwidths: Floats, first: int, last: int
) -> Floats:
    """Return Σ m″(x)² over the observations in bins `first` to `last` - 1, from a local cubic."""
    totals = np.zeros(len(sums))
    for response, bandwidth in enumerate(bandwidths):
        lags, kernel = _kernel_by_lag(bandwidth, len(counts))
        for centre in range(first, last):
            if counts[centre] == 0:
                continue
            s0 = s1 = s2 = s3 = s4 = s5 = s6 = t0 = t1 = t2 = t3 = 0.0
            near, weight, count, total = _window(centre, lags, kernel, counts, sums[response])
            for index in range(len(near)):
                u, k0 = near[index], weight[index]
                u2, c0, y0 = u * u, k0 * count[index], k0 * total[index]
                u3 = u2 * u
                c3 = c0 * u3
                s0, s1, s2, s3 = s0 + c0, s1 + c0 * u, s2 + c0 * u2, s3 + c3
                s4, s5, s6 = s4 + c3 * u, s5 + c3 * u2, s6 + c3 * u3
                t0, t1, t2, t3 = t0 + y0, t1 + y0 * u, t2 + y0 * u2, t3 + y0 * u3
            quadratic = _quadratic_coefficient((s0, s1, s2, s3, s4, s5, s6), (t0, t1, t2, t3))
            totals[response] += counts[centre] * (2 * quadratic / bandwidth**2) ** 2
    return totals


@compiled
def linear_fit_terms(counts: Floats, sums: Floats, bandwidths: Floats) -> tuple[Floats, Floats]:
    """Return Σy² - RSS and 2 tr S - tr SSᵀ for the local linear smoother S."""
    explained, degrees = np.zeros(len(sums)), np.zeros(len(sums))
    for response, bandwidth in enumerate(bandwidths):
        lags, kernel = _kernel_by_lag(bandwidth, len(counts))
        for centre in range(len(counts)):
            if counts[centre] == 0:
                continue
            s0 = s1 = s2 = q0 = q1 = q2 = t0 = t1 = 0.0
            near, weight, count, total = _window(centre, lags, kernel, counts, sums[response])
            for index in range(len(near)):
                u, k0 = near[index], weight[index]
                k1, c0 = k0 * u, k0 * count[index]
                c1 = c0 * u
                s0, s1, s2 = s0 + c0, s1 + c1, s2 + c1 * u
                q0, q1, q2 = q0 + c0 * k0, q1 + c1 * k0, q2 + c1 * k1
                t0, t1 = t0 + k0 * total[index], t1 + k1 * total[index]
            determinant = _pivot(s0 * s2 - s1 * s1, s0 * s2)
            a, b = s2 / determinant, -s1 / determinant
            fit = a * t0 + b * t1
            explained[response] += fit * (2 * sums[response, centre] - fit * counts[centre])
            degrees[response] += counts[centre] * (2 * a - a * a * q0 - 2 * a * b * q1 - b * b * q2)
    return explained, degrees


@inlined
def _kernel_by_lag(bandwidth: float, bins: int) -> tuple[Floats, Floats]:
    reach = int(min(KERNEL_REACH * bandwidth, bins - 1))
    lags = np.arange(-reach, reach + 1) / bandwidth
    return lags, np.exp(-lags * lags / 2)


@inlined
def _window(
    centre: int, lags: Floats, kernel: Floats, counts: Floats, sums: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """Return the four arrays at the bins that the kernel reaches from `centre`."""
    reach = len(lags) // 2
    start, stop = max(centre - reach, 0), min(centre + reach + 1, len(counts))
    first, last = start - centre + reach, stop - centre + reach
    return lags[first:last], kernel[first:last], counts[start:stop], sums[start:stop]


@inlined
def _quadratic_coefficient(s: tuple[float, ...], t: tuple[float, ...]) -> float:
    """Solve the cubic's normal equations Σⱼ s[i + j] cⱼ = t[i] for c₂, by elimination."""
    m1, m2, m3 = s[1] / s[0], s[2] / s[0], s[3] / s[0]
    a11, a12, a13 = _pivot(s[2] - m1 * s[1], s[2]), s[3] - m1 * s[2], s[4] - m1 * s[3]
    b1 = t[1] - m1 * t[0]
    a22 = _pivot(s[4] - m2 * s[2] - a12 * a12 / a11, s[4])
    a23 = s[5] - m2 * s[3] - a12 * a13 / a11
    a33 = s[6] - m3 * s[3] - a13 * a13 / a11
    b2, b3 = t[2] - m2 * t[0] - a12 * b1 / a11, t[3] - m3 * t[0] - a13 * b1 / a11
    return (b2 * a33 - b3 * a23) / _pivot(a22 * a33 - a23 * a23, a22 * s[6])


@inlined
def _pivot(value: float, before_cancellation: float) -> float:
    return value if value > SINGULAR * before_cancellation else np.nan
