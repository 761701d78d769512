import contextlib
import os
import pickle
import random
import sys

import formulaic
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from monoband.formulas.design import make_design
from monoband.tables.rows import take_rows

CASES = int(os.environ.get("MONOBAND_FUZZ_CASES", "1500"))


@pytest.fixture
def data():
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.uniform(0.5, 2, (60, 3)), columns=["x", "z", "a b"])
    return table.assign(f=list("pqr") * 20, g=list("vw") * 30, k=[1.0, 2, 3, 4] * 15)


def build(formula, data):
    design = make_design(formula, data)
    rows = take_rows(data, design.columns)
    width = design.width(rows)
    names, values = design.matrix(rows)
    assert values.shape == (len(rows), len(names))
    assert len(names) <= width
    return pd.DataFrame(values, columns=names)


def assert_as_in_formulaic(formula, data):
    expected = formulaic.model_matrix(f"{formula} + 1", data).drop(columns="Intercept")
    built = build(formula, data)
    assert list(built) == list(expected), formula
    assert_allclose(built, expected.to_numpy(float), atol=1e-12)


@pytest.mark.parametrize(
    "formula",
    [
        "x + I(x**2) + log(z) + np.exp(-x) + {x + z} + `a b` + I(`a b`/2)",
        "f * x",
        "1 + f:g + x:f",
        "(x + z + f)**2 - x:z",
        "f / x + g / z",
        "C(k) + C(f, Treatment('q')) + C(g, contr.sum):x",
        "C(f, contr.treatment(base='r')) + C(g, levels=['w', 'v'])",
        "bs(x, df=5) + cr(z, df=4, constraints='center') + poly(k, 2):f",
        "bs(x, knots=[1, 1.5], degree=2) + poly(z, degree=2, raw=True)",
        "center(x) * scale(z) + I(center(k)**2)",
        "C(x > 1) + I(z <= 1) + I(f == 'q')",
    ],
)
def test_names_and_values_are_those_of_formulaic(formula, data):
    assert_as_in_formulaic(formula, data)


def test_random_formulas_have_the_terms_of_formulaic(data):
    rng = random.Random(1)

    def formula(depth):
        if not depth:
            return rng.choice(["x", "z", "f", "g", "log(k)"])
        left, right = formula(depth - 1), formula(rng.randrange(depth))
        text = f"{left} {rng.choice('+*:')} {right}"
        return rng.choice([text, f"({text})", f"({text} + k)**2 + x", f"({text} + k - z)"])

    for _ in range(40):
        assert_as_in_formulaic(formula(3), data)


# The terms are those that R's terms() gives.
@pytest.mark.parametrize(
    ("formula", "terms"),
    [
        ("x %in% z", "x:z"),
        ("x * z %in% k", "x z:k x:z:k"),
        ("x / z %in% k", "x x:z:k"),
        ("x %in% z * k", "k x:z x:z:k"),
        ("(x + z) %in% k", "x:k z:k"),
        ("x %in% (z + k)", "x:z:k"),
        ("(x + z) / k", "x z x:z:k"),
    ],
)
def test_nesting_is_as_in_r(formula, terms, data):
    assert list(build(formula, data)) == terms.split()


@pytest.mark.parametrize("name", ["factor", "as.factor"])
def test_a_factor_may_be_written_as_in_r(name, data):
    assert_allclose(build(f"{name}(k) * x", data), build("C(k) * x", data))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("formula", "meaning", "warning"),
    [
        ("0 + x", "x", "intercept"),
        ("f * x - 1", "f * x", "intercept"),
        ("-1 + x", "1 + x", "intercept"),
        ("I(x > 1):z", "I(1 * (x > 1)):z", "1 or 0"),
        ("flag / z", "I(1 * flag) / z", "1 or 0"),
        ("flag * z + flag:x", "flag * z + I(1 * flag):x", "1 or 0"),
    ],
)
def test_a_meaning_other_than_that_in_r_brings_a_warning(formula, meaning, warning, data):
    data["flag"] = data["k"] > 2
    with pytest.warns(UserWarning, match=warning):
        built = build(formula, data)
    assert_allclose(built, build(meaning, data))


def test_comparisons_count_and_awkward_names_work(data):
    x, z = data["x"], data["z"]
    data = data.assign(**{"Intercept": z, "Solar.R": x, "a-b": z, "\u00b5g": x, "class": z})
    for formula, expected in {
        "I((x > 1) + (z > 1))": (x > 1) * 1 + (z > 1),
        "I(-(x > 1))": -1 * (x > 1),
        "I(1 < x <= 1.5)": x.between(1, 1.5),
        "Intercept + 1": z,
        "log(Solar.R)": np.log(x),
        "I(`a b` - `a-b`)": data["a b"] - z,
        "I(\u00b5g * class)": x * z,
        "I(x^2 / 2)": x**2 / 2,
        "I(f != g)": np.ones(60),
    }.items():
        assert_allclose(build(formula, data).squeeze(), expected, err_msg=formula)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("I(x + ('`' == open('made.txt','w').name == '`'))", "cannot read"),
        ("center(open('made.txt', 'w')) ~ x", "right-hand side"),
        ("bs(x, df=open('made.txt', 'w'))", "not allowed"),
        ("I(x * 9**9**9)", "not finite"),
        ("z + x**2", r"write I\(x\*\*2\)"),
        ("log(x)^3", "crosses terms"),
        ("poly(x, 100000)", "up to 25"),
        ("poly(k, 4)", "more distinct values"),
        ("bs(x, df=1000000000)", "limit"),
        ("bs(x, _state=1)", "options of bs"),
        ("C(x)", "too many for a factor"),
        (" * ".join(f"I(x + {k})" for k in range(40)), "at most 8"),
        ("(" + " + ".join(f"I(x + {k})" for k in range(90)) + ")**9", "limit"),
        ("(" * 5000 + "x" + ")" * 5000, "brackets"),
        ("I(" + "-" * 500 + "x)", "nest"),
        ("I(log(x - 1) > 0)", "not finite"),
        ("I(f > 'p')", "no order"),
        ("I(f == 1)", "no level 1"),
        ("I(x == 'p')", "not a number"),
        ("log(f)", "must hold numbers"),
        ("C(f, levels=['p', 'q'])", "must list"),
        ("C(f, Treatment('s'))", "one of 'p'"),
        ("x + 2", "inside I"),
        ("(1 + x):z", "write out the terms"),
        ("x * z + -z", "in place of"),
        ("ns(x, 3)", r"write cr\(x, df=3"),
        ("is.na(x)", "add the indicator"),
        ("bs(x, knots=c(1, 2))", "square brackets"),
        ("factor(k, levels=[1, 2])", r"write C\(x, levels"),
        ("x z", "backticks"),
        ("x; z", "not allowed"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_formulas_name_their_cause(formula, cause, data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=cause):
        build(formula, data)
    assert not list(tmp_path.iterdir())


class Watch:
    """Python tells an audit hook of any code that it runs from text, and of files and processes."""

    events = None

    @classmethod
    def hook(cls, event, arguments):
        is_import = event == "exec" and os.path.isabs(arguments[0].co_filename)  # noqa: PTH117
        writes = event == "open" and "made" in str(arguments[0])
        acts = event in ("exec", "os.system", "subprocess.Popen") and not is_import
        if cls.events is not None and (acts or writes):
            cls.events.append(event)

    @classmethod
    @contextlib.contextmanager
    def on(cls):
        cls.events = []
        try:
            yield cls.events
        finally:
            cls.events = None


sys.addaudithook(Watch.hook)

VALID = [
    "I(x + (f == 'p'))", "C(f, Treatment('q'))", "bs(x, df=5, degree=2)", "{x * `a b`}", "g:k",
    "poly(z, 2)", "cr(x, knots=[1, 1.2])", "scale(log(z), ddof=0)", "C(k, levels=[4, 3, 2, 1])",
    "(x + f)**2", "I(1 < x < 2)", "center(bs(x))", "C(x > 1, contr.sum)",
]  # fmt: skip
PIECES = [
    *"`'\"()[]{},=+-*/:^~.|\\#\n<> 019xf", "**", "==", "'`'", "1e999", "None", "True", "lambda:",
    "open('made', 'w')", "__import__('os')", ".__class__", "exec('1')", "Q('x')", "np.", "C(", "I(",
    "[]", "''", "-1", "0.5", "df=", "knots=", "levels=", "\0", "\u0661", " for x in ", "f'{x}'",
]  # fmt: skip


def test_the_watch_sees_formulaic_run_a_formula(data):
    with Watch.on() as events:
        formulaic.model_matrix("I(x + 1)", data)
    assert "exec" in events


@pytest.mark.filterwarnings("error", "ignore:every model has an intercept", "ignore:.*as 1 or 0")
@pytest.mark.slow
def test_no_text_runs_code_or_fails_but_with_a_message(data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, accepted = random.Random(2), 0
    build(" + ".join(VALID[:-2]), data)  # which does the libraries' own imports
    for _ in range(CASES):
        text = rng.choice(["+", "*", ":"]).join(rng.choices(VALID, k=rng.randint(1, 2)))
        for _ in range(rng.randrange(4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(PIECES) + text[at + rng.randrange(3) :]
        with Watch.on() as events, contextlib.suppress(ValueError):
            assert np.isfinite(build(text, data).to_numpy()).all(), text
            accepted += 1
        assert not events, text
    assert accepted > CASES / 10


def test_the_deepest_expression_pickles(data):
    design = make_design("I(" + " + ".join(["x"] * 115) + ")", data)
    rows = take_rows(data, ["x"])
    assert_allclose(pickle.loads(pickle.dumps(design)).matrix(rows).values[:, 0], 115 * data["x"])
