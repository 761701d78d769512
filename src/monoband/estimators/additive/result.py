"""A fitted partially nonlinear additive model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Seed
from monoband.estimators.additive.bands import (
    BANDS,
    BandName,
    Options,
    check_band_memory,
    check_clusters,
)
from monoband.estimators.additive.component import Component, make_component
from monoband.estimators.additive.effects import Effect, average_effect
from monoband.estimators.additive.first_stage import FirstStage
from monoband.estimators.additive.means import Means
from monoband.estimators.additive.parametric import Parametric
from monoband.estimators.additive.reporting import Report
from monoband.estimators.additive.second_stage import Curve
from monoband.estimators.options import check_flags
from monoband.estimators.settings import seeded
from monoband.grids.grid import Band
from monoband.grids.interpolation import Outside
from monoband.inference.critical import check_band
from monoband.tables.dtypes import Table
from monoband.tables.rows import Rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Text(str):
    """A string that a notebook shows without quotes."""

    __repr__ = str.__str__


@dataclass(frozen=True, eq=False, repr=False)
class AdditiveFit:
    """A fitted additive model.

    Attributes
    ----------
    components : dict
        Each smooth column's curve with its band, as a `Component`.
    """

    sample: Rows
    outcome: str
    parametric: Parametric
    curves: list[Curve]
    sandwich: bool
    band: str
    options: Options
    given: dict[str, Any]  # the options of the call
    components: dict[str, Component] = field(init=False)

    def __post_init__(self) -> None:
        bands = BANDS[self.band](self.curves, self.options)
        make = partial(make_component, holds_estimate=self.band == "multiplier")
        components = map(make, self.curves, bands)
        object.__setattr__(self, "components", {each.curve.name: each for each in components})

    @property
    def stage(self) -> FirstStage:
        return self.curves[0].stage

    @property
    def params(self) -> pd.Series:
        """The estimate of β, by name."""
        return pd.Series(self.stage.beta, self.stage.names)

    @property
    def bse(self) -> pd.Series:
        """The standard errors of β."""
        return self.standard_errors(sandwich=self.sandwich)

    @property
    def intercept(self) -> float:
        """The estimate of μ."""
        return float(self.stage.coefficients[0])

    @property
    def sigma(self) -> float:
        """The residual standard deviation."""
        return self.stage.sigma

    @property
    def knots(self) -> int:
        """How many interior knots each curve has in the first stage."""
        return self.stage.interior_knots

    @property
    def rows(self) -> int:
        """How many rows were used."""
        return len(self.sample)

    @property
    def dropped(self) -> int:
        """How many rows were left out for a missing value."""
        return self.sample.dropped

    @property
    def dropped_by_column(self) -> Mapping[str, int]:
        """For each column with missing values, how many rows lack it."""
        return self.sample.missing

    @property
    def settings(self) -> dict[str, Any]:
        """The options with which the same call gives this fit again, as `**fit.settings`.

        They include the number of knots, and the bandwidth of any local line.
        """
        chosen = {name: c.bandwidth for name, c in self.components.items() if c.bandwidth}
        bandwidth = {**chosen, **{k: h for k, h in (self.given["bandwidth"] or {}).items() if h}}
        return {**self.given, "knots": self.knots, "bandwidth": bandwidth}

    def methods(self) -> str:
        """Describe this fit for the methods section of a paper.

        Returns
        -------
        str
            One paragraph on the model, rows, both stages, bands and software, with citations.
        """
        return self._report.methods()

    def standard_errors(self, *, sandwich: bool) -> pd.Series:
        """Give the standard errors of β of either kind.

        Parameters
        ----------
        sandwich : bool
            Whether they come from the HC3 sandwich, or assume a constant error variance.

        Returns
        -------
        Series
            By parameter.
        """
        check_clusters(self.stage.units.are_clusters, self.band, sandwich)
        return pd.Series(np.sqrt(np.diag(self.stage.covariance(sandwich))), self.stage.names)

    def cov_params(self) -> pd.DataFrame:
        """Give the covariance matrix of β.

        Returns
        -------
        DataFrame
            Parameters × parameters.
        """
        names = self.stage.names
        return pd.DataFrame(self.stage.covariance(self.sandwich), names, names)

    def conf_int(self, *, level: float | None = None) -> pd.DataFrame:
        """Give an interval for each parameter. With clusters, it is from Student's t.

        Parameters
        ----------
        level : float, optional
            By default, that of the bands.

        Returns
        -------
        DataFrame
            `lower` and `upper`, by parameter.
        """
        level = self.options.level if level is None else level
        if not 0 < level < 1:
            raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level!r}")
        margin = self.stage.critical_value(level) * self.bse
        return pd.DataFrame({"lower": self.params - margin, "upper": self.params + margin})

    def parameter_table(self) -> pd.DataFrame:
        """Tabulate β.

        Returns
        -------
        DataFrame
            `estimate`, `se`, `lower` and `upper`, by parameter.
        """
        table = pd.DataFrame({"estimate": self.params, "se": self.bse}).join(self.conf_int())
        return table.rename_axis("parameter")

    def to_frame(self) -> pd.DataFrame:
        """Lay all curves out as one long table.

        Returns
        -------
        DataFrame
            Each curve's own table, told apart by `component`, with its points in `x`.
        """
        frames = {
            name: each.to_frame().rename(columns={str(name): "x"})
            for name, each in self.components.items()
        }
        return pd.concat(frames, names=["component"]).reset_index(0).reset_index(drop=True)

    def with_band(
        self, band: BandName, *, joint: bool | None = None, rng: Seed = None
    ) -> "AdditiveFit":
        """Build another band around the same fit.

        Parameters
        ----------
        band : str
            One of those of `additive_model`.
        joint : bool, optional
            Whether the level holds for all curves together. By default, as in this fit.
        rng : int or Generator, optional
            The source of the new draws.

        Returns
        -------
        AdditiveFit
            A new result.
        """
        check_band(band, BANDS, self.options.level, self.options.draws)
        check_clusters(self.stage.units.are_clusters, band, self.sandwich)
        joint = self.options.joint if joint is None else joint
        generator, seed = seeded(rng)
        options = self.options._replace(joint=joint, rng=generator)
        check_flags(joint=joint)
        points = max(len(each.grid) for each in self.curves)
        splines, parameters = len(self.stage.coefficients), len(self.stage.beta)
        check_band_memory(self.stage.units, len(self.curves), points, splines, parameters, options)
        given = self.given | {"band": band, "joint": joint, "rng": seed}
        return replace(self, band=band, options=options, given=given)

    def predict(
        self,
        data: Table | None = None,
        *,
        outside: Outside = "raise",
        intervals: bool = False,
    ) -> pd.Series | pd.DataFrame:
        """Give the fitted mean, from the corrected curves.

        Parameters
        ----------
        data : DataFrame, optional
            By default, the rows that were fitted.
        outside : {"raise", "clamp"}
            With "clamp", a curve keeps its end value beyond the range of the fitted data.
        intervals : bool
            Whether to give a table of `estimate`, `lower` and `upper`. Each row's interval is for
            its mean, not for a new outcome, and holds on its own at the fit's level.

        Returns
        -------
        Series or DataFrame
            With the labels of the rows, and NaN for one with a missing value. Each column is read
            as in the fit, whatever its dtype now, and a new level of a factor is refused. The risks
            of a 0/1 outcome are kept within [0, 1], and have binomial limits.
        """
        if outside not in ("raise", "clamp"):
            raise ValueError(f"outside must be 'raise' or 'clamp', not {outside!r}")
        check_flags(intervals=intervals)
        rows = self.sample if data is None else self.sample.read_alike(data, without=self.outcome)
        columns = np.empty((3, 0))
        if len(rows):
            mean = self._mean(rows, outside)
            lower, upper = (
                self._means.limits(rows, self.options.level) if intervals else (mean, mean)
            )
            columns = np.array([mean, np.minimum(lower, mean), np.maximum(upper, mean)])
            columns = columns.clip(0, 1) if self._is_binary else columns
        labelled = partial(pd.Series, index=rows.table.index) if data is None else rows.among_all
        if not intervals:
            return labelled(columns[0]).rename(self.outcome)
        return pd.concat(map(labelled, columns), axis=1, keys=Band._fields)

    def _mean(self, rows: Rows, outside: Outside) -> Floats:
        mean = self.intercept + self.parametric.value(rows, self.stage.beta)
        if len(undefined := rows.table.index[~np.isfinite(mean)]):
            raise ValueError(f"g is NaN or infinite in row {undefined[0]}")
        for name, component in self.components.items():
            values, (low, high) = rows.numbers(name), component.scale.limits
            if outside == "raise" and len(beyond := values[(values < low) | (values > high)]):
                raise ValueError(
                    f"{name} = {beyond[0]:g} is outside the fitted range, {low:g} to {high:g}; "
                    "pass outside='clamp' for the end value"
                )
            mean += component.extended(values)
        return mean

    @cached_property
    def _is_binary(self) -> bool:
        return bool(np.isin(self.sample.numbers(self.outcome), [0, 1]).all())

    @property
    def _report(self) -> Report:
        risks = self._mean(self.sample, "raise") if self._is_binary else None
        return Report(
            self.outcome,
            self.sample,
            self.stage,
            self.components,
            self.parameter_table(),
            None if risks is None else int(((risks < 0) | (risks > 1)).sum()),
            self.given,
        )

    @cached_property
    def _means(self) -> Means:
        return Means(self.sample, self.parametric, self.curves, are_risks=self._is_binary)

    def summary(self) -> Text:
        """Give the parameters and what each curve does, then how they were fitted.

        Returns
        -------
        str
            Text to print.
        """
        return Text(self._report.summary())

    def plot(
        self,
        ax: "Axes | Sequence[Axes] | None" = None,
        *,
        residuals: bool = True,
        parametric: bool = True,
    ) -> "list[Axes]":
        """Draw each curve with its band, then the parametric part along each of its columns.

        Parameters
        ----------
        ax : list of Axes, optional
            One for each panel, or for each curve to draw those alone.
        residuals : bool
            Whether to draw the partial residuals, an even 5,000 at most.
        parametric : bool
            Whether to add those panels, at most twelve. Each averages over the other columns,
            and has pointwise intervals.

        Returns
        -------
        list of Axes
            The panels.
        """
        from monoband.estimators.additive.plot import plot_fit  # Matplotlib is slow to import

        columns = list(dict.fromkeys(self.parametric.columns)) if parametric else []
        return plot_fit(
            list(self.components.values()), columns, self._effect, self.outcome, ax, residuals
        )

    def _effect(self, column: str) -> Effect | None:
        covariance = self.stage.covariance(self.sandwich)
        multiple = self.stage.critical_value(self.options.level)
        return average_effect(
            self.sample, column, self.parametric, self.stage.beta, multiple**2 * covariance
        )

    def __repr__(self) -> str:
        return self.summary()
