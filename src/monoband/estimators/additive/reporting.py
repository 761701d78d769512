"""The words in which a fitted additive model describes itself."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from monoband.estimators.additive.component import Component
from monoband.estimators.additive.first_stage import FirstStage
from monoband.estimators.methods import (
    describe_projection,
    describe_rows,
    describe_trends,
    describe_warp,
    in_words,
    paragraph,
)
from monoband.grids.grid import show
from monoband.tables.rows import Rows, column_names

BANDS = {
    "multiplier": (
        "a Gaussian multiplier bootstrap through both stages, around a penalized spline that was "
        "undersmoothed locally by Lepski's rule, with Wahba's allowance for bias"
    ),
    "wild": "a wild bootstrap through both stages, around a local quadratic fit",
    "bootstrap": "a linearised parametric bootstrap of both stages, around a local linear fit",
    "gumbel": "the Gumbel limit, around a bias-corrected local line",
    "gumbel-rice": "the Gumbel limit with Rice's constant, around a bias-corrected local line",
    "gumbel-corrected": "the Gumbel limit with Rice's constant, around a local quadratic fit",
}


class Report(NamedTuple):
    outcome: str
    sample: Rows
    stage: FirstStage
    components: Mapping[str, Component]
    parameters: pd.DataFrame
    clipped_risks: int | None  # of the fitted rows, if the outcome is 0 or 1
    settings: Mapping[str, Any]

    def summary(self) -> str:
        level, lines = f"{100 * self.settings['level']:g}%", []
        if len(self.parameters):
            table = self.parameters.rename_axis(None).to_string(float_format="{:.4g}".format)
            heading = f"with {self._standard_errors} standard errors and {level} intervals"
            lines += [f"Parameters for {self.outcome}, {heading}", table, ""]
        scope = "joint over all curves" if self.settings["joint"] else "each on its own"
        lines.append(
            f"Curves of {self.outcome}, with {level} {self.settings['band']} bands, {scope}"
        )
        for name, component in self.components.items():
            lines += self._curve(name, component)
        lines += [
            "",
            f"Intercept {self.stage.coefficients[0]:.4g}; residual SD {self.stage.sigma:.4g}; "
            f"interior knots {self.stage.interior_knots}",
            self.sample.note(),
        ]
        if self.clipped_risks:
            lines.append(
                f"The model is linear in the risk, and puts {self.clipped_risks:,} rows outside "
                "[0, 1]; their predictions are cut back to that range"
            )
        return "\n".join(lines)

    def methods(self) -> str:
        settings, trends = self.settings, dict(self.settings["monotone"] or {})
        given = settings["parametric"]
        each_of = "each of " * (len(self.components) > 1)
        parts = [f"an unknown curve in {each_of}{in_words(self.components)}"]
        if given is not None:
            parts.append(
                f"the parametric part {given}"
                if isinstance(given, str)
                else "a parametric function"
            )
        if settings["linear"] is not None:
            parts.append(f"linear terms in {in_words(column_names(settings['linear']))}")
        knots, count = settings["knots"], self.stage.interior_knots
        smoothers = [
            f"for {name} by local linear regression (Epanechnikov kernel, half-width {h:.4g})"
            for name, each in self.components.items()
            if (h := each.bandwidth)
        ]
        if splines := [name for name, each in self.components.items() if not each.bandwidth]:
            smoothers.append(
                f"for {in_words(splines)} by a penalized cubic spline, with its penalty averaged "
                "over the restricted likelihood"
            )
        is_simulated = not settings["band"].startswith("gumbel")
        draws = f", with {settings['draws']:,} draws" if is_simulated else ""
        return paragraph(
            f"We modelled the {'mean' if self.clipped_risks is None else 'risk'} of {self.outcome} "
            f"as a constant plus {', plus '.join(parts)}.",
            describe_rows(self.sample, None, settings["cluster"]),
            "Following Li and Zhang (2021, Metrika), we first fitted all parts by least squares, "
            f"with cubic regression splines on {count} interior knot{'s' * (count != 1)}"
            f"{f' chosen by {knots.upper()}' if isinstance(knots, str) else ''}, and then smoothed "
            f"the partial residuals {in_words(smoothers)}.",
            *(
                f"The rows with {name} = {show(atom)} had a level of their own."
                for name, each in self.components.items()
                for atom in each.scale.atoms
            ),
            *(describe_warp(name) for name, each in self.components.items() if each.scale.warp),
            f"The parameters have {self._standard_errors} standard errors."
            * bool(len(self.parameters)),
            f"The {100 * settings['level']:g}% simultaneous bands, which hold "
            f"{'for all curves together' if settings['joint'] else 'for each curve on its own'}, "
            f"come from {BANDS[settings['band']]}{draws}.",
            describe_trends(self.outcome, trends, forced=settings["force_trend"]),
            describe_projection(trends, band=True, weighted=False, clipped=False) if trends else "",
            "" if self.clipped_risks is None else "Predicted risks were truncated to [0, 1].",
            seed=settings["rng"] if is_simulated else None,
        )

    @property
    def _standard_errors(self) -> str:
        if self.stage.units.are_clusters:
            return "cluster jackknife"
        return "HC3 sandwich" if self.settings["sandwich"] else "classical"

    def _curve(self, name: str, component: Component) -> list[str]:
        x, estimate, admits = component.scale.grid, component.after.estimate, component.admits()
        low, high = estimate.argmin(), estimate.argmax()
        shapes = ", ".join(f"{shape} {'yes' if fits else 'no'}" for shape, fits in admits.items())
        lines = [
            f"{name}: lowest at {x[low]:.4g} ({estimate[low]:+.3g} from the mean), highest at "
            f"{x[high]:.4g} ({estimate[high]:+.3g})",
            f"  the band admits: {shapes}",
            f"  mean width {component.after.widths().mean():.3g}; critical value "
            f"{component.critical_value:.3g}"
            + (f"; bandwidth {component.bandwidth:.4g}" if component.bandwidth else ""),
        ]
        for atom in component.scale.atoms:
            count = (self.sample.numbers(name) == atom).sum()
            lines.append(f"  the {count:,} rows at {atom:g} are a level of their own")
        if component.scale.axis.increasing is not None:
            lines += [f"  {line}" for line in str(component.summary()).splitlines()[1:]]
        return lines
