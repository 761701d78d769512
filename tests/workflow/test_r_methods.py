"""Methods in R, run by a real R."""

import warnings
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from projects import ROOT, Project, needs, project_with

from monoband.errors import FitError
from monoband.simulation import Parameter
from monoband.simulation.pipeline.plan import Plan
from monoband.simulation.pipeline.rmethod import RError, RWarning, estimate_in_r
from monoband.simulation.pipeline.validation import ConfigError
from monoband.simulation.results import Results

pytestmark = [pytest.mark.slow, needs("Rscript"), pytest.mark.xdist_group("R")]
FILES = {
    "study.yaml": "about: {aim: To see.}\nmethods: [{name: r, file: r.R}]",
    "design.py": """
def generate(n, rng, design): return {"y": rng.random(n)}
def parameters(design): return {"mean": 0.5}
""",
}


@pytest.fixture
def in_r(tmp_path):
    def call(body, data=None, seed=1, above="", **settings):
        file = tmp_path / f"{abs(hash((body, above)))}.R"
        file.write_text(f"{above}\nestimate <- function(data, settings) {{\n{body}\n}}", "utf-8")
        data = {"y": np.zeros(1)} if data is None else data
        return estimate_in_r(file, data, np.random.default_rng(seed), settings)

    return call


def test_r_gets_the_very_data_and_settings(in_r):
    frame = pd.DataFrame({
        "x": [0.1, np.nan], "k": [1, 2], "b": pd.array([True, None]), "t": ["é", None],
        "f": pd.Categorical([None, "u"], ["v", "u"], ordered=True),
        "d": pd.to_datetime(["2020-01-02", None]),
    })  # fmt: skip
    expected = r"""data.frame(x = c(0.1, NA), k = c(1, 2), b = c(TRUE, NA), t = c("\u00e9", NA),
        f = ordered(c(NA, "u"), c("v", "u")), d = as.POSIXct(c("2020-01-02", NA), tz = "UTC"))"""
    assert in_r(f"list(same = identical(data, {expected}))", frame) == {"same": 1}
    arrays = {"x": np.arange(6).reshape(3, 2), "t": np.array(["a", "b", "c"])}
    found = in_r("list(x = data$x[3, 1], rows = nrow(data), t = data$t[2] == 'b')", arrays)
    assert found == {"x": 4, "rows": 3, "t": 1}
    expected = "list(a = c(1, 2.5), b = list(c = TRUE, d = NULL), e = list(1, 'f'), g = list())"
    settings = {"a": [1, 2.5], "b": {"c": True, "d": None}, "e": [1, "f"], "g": []}
    assert in_r(f"list(same = identical(settings, {expected}))", **settings) == {"same": 1}


def test_results_come_back_exactly_and_each_replicate_is_seeded(in_r):
    body = "print('noise'); list(a = c(estimate = c(x = pi), standard_error = NA), u = runif(1))"
    first = in_r(body)
    assert first["a"].estimate == np.pi
    assert np.isnan(first["a"].standard_error)
    assert in_r(body)["u"] == first["u"] != in_r(body, seed=2)["u"]
    assert in_r("list(a = list(estimate = 1, standard_error = 2, lower = -Inf, upper = 3))") == {
        "a": Parameter(1, 2, -np.inf, 3)
    }


@pytest.mark.parametrize(
    ("body", "kind", "named"),
    [
        ("stop('no\\ngood')", RError, "^no good$"),
        ("fit_error('too ', 'few')", FitError, "^too few$"),
        ("quit(status = 3)", RError, "R ended with status 3"),
        ("c(estimate = 1)", RError, "must return a named list"),
        ("list(a = c(estimate = c(x = 1, y = 2)))", RError, "'a' must be one number"),
        ("list(a = c(estimate = 1, se = 2))", TypeError, "it has estimate, se"),
    ],
)
def test_an_error_in_r_is_raised_here_and_the_next_fit_goes_on(in_r, body, kind, named):
    code = f"if (settings$fails) return({body}); warning('careful'); list(a = 1)"
    with pytest.raises(kind, match=named):
        in_r(code, fails=True)
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert in_r(code, fails=False) == {"a": 1}
    assert [(each.category, str(each.message)) for each in caught if each.category is RWarning] == [
        (RWarning, "careful")
    ]


def test_neither_a_method_nor_a_replicate_leaves_anything_to_the_next(in_r):
    body = "list(a = exists('left'), b = exists('bs'), c = getOption('mine', 0))"
    above = "left <- 1; library(splines); options(mine = 3)"
    assert in_r(body, above=above) == {"a": 1, "b": 1, "c": 3}
    assert in_r(body) == {"a": 0, "b": 0, "c": 0}
    body = "u <- runif(1); RNGkind('Wichmann-Hill'); list(u = u)"
    assert in_r(body) == in_r(body)


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("library(absentpackage)", "needs the R package 'absentpackage'"),
        ("estimate <- function(...) absentpackage::f()", "needs the R package 'absentpackage'"),
        ("estimate <- function(", "unexpected end of input"),
        ("x <- 1", "must define estimate"),
        (None, "no Rscript on the PATH"),
    ],
)
def test_what_r_lacks_is_refused_by_name_before_any_work(code, named, tmp_path, monkeypatch):
    project_with(tmp_path, "mine", FILES | {"r.R": code or ""})
    if code is None:
        monkeypatch.setenv("PATH", "")
    with pytest.raises(ConfigError, match=named):
        Plan(tmp_path, {}).stores("mine")


def test_errors_warnings_and_hangs_in_r_are_recorded_like_any_other(tmp_path):
    code = """estimate <- function(data, settings) {
      first <- data$y[1]
      if (first < 0.1) Sys.sleep(60)
      if (first < 0.4) stop("low")
      if (first < 0.7) warning("middle")
      list(mean = c(estimate = mean(data$y), standard_error = 1), first = first)
    }"""
    project = project_with(tmp_path, "mine", FILES | {"r.R": code}, replicates=20, sample_sizes=[3])
    project.run("results/mine/replicates.csv", time_limit=1, on_error="record")
    first = pd.read_parquet(*project.stored("data")).groupby("replicate")["y"].first().to_numpy()
    table = project.table("results/mine/replicates.csv")
    causes = np.select([first < 0.1, first < 0.4], ["TimedOut", "RError: low"], "ok")
    assert len(set(causes)) == 3
    assert all(map(str.startswith, table["status"], causes))
    assert ((table["warning"] == "RWarning: middle") == ((first >= 0.4) & (first < 0.7))).all()


def test_the_examples_fits_agree_with_rs(tmp_path):
    project = Project(tmp_path, "--snakefile", str(ROOT / "Snakefile"), replicates=5)
    project.run("results/morris/replicates.csv", "--configfile", ROOT / "config/morris_with_r.yaml")
    results = Results(tmp_path / "results/morris")
    assert {"R", "R:survival"} < results.settings["versions"].keys()
    by_method = dict(list(results.replicates.groupby("method")[["effect_estimate", "effect_se"]]))
    assert_allclose(by_method["Cox"], by_method["Cox in R"], atol=1e-7)


@pytest.mark.parametrize("law", ["exponential", "weibull"])
def test_the_examples_parametric_fits_are_those_of_survreg(law, in_r):
    design = {"effect": -0.5, "scale": 0.1, "end": 5, "shape": 1.5}
    data = import_module("studies.morris.design").generate(500, np.random.default_rng(1), design)
    theirs = in_r(
        f"""fit <- survival::survreg(survival::Surv(time, event) ~ treated, data, dist = "{law}")
        effect <- -coef(fit)[[2]] / fit$scale
        slopes <- c(0, -1 / fit$scale, -effect)[seq_len(nrow(vcov(fit)))]
        error <- sqrt(slopes %*% vcov(fit) %*% slopes)
        list(effect = c(estimate = effect, standard_error = error))""",
        data,
    )
    ours = import_module(f"studies.morris.{law}").estimate(data, None, {})
    assert_allclose(ours["effect"][:2], theirs["effect"][:2], rtol=1e-6)
