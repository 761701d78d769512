"""The commands on clustered, weighted, censored and many-armed data."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import monoband as mb

DESIGN = ["--cluster", "site", "--sample-weight", "weight"]
SURVIVAL = ["counterfactual-survival", "--time", "y", "--event", "status", "--exposure", "arm"]
CORRECT = ["correct", "--axes", "dose", "--estimate", "risk"]
CURVE = pd.DataFrame({"dose": [20, 5, 10], "risk": [0.5, 0.3, 0.2]})


@pytest.fixture
def data():
    rng = np.random.default_rng(1)
    arm = np.arange(600) % 3
    # As numbers, these would be fewer.
    sites = [f"{digit}.1{'0' * zeros}" for digit in range(3) for zeros in range(4)]
    return pd.DataFrame({
        "y": rng.exponential(1 + arm).round(4), "status": rng.choice([1, 2], 600, p=[0.2, 0.8]),
        "arm": arm, "w": rng.normal(size=600).round(4), "weight": rng.integers(1, 4, 600),
        "site": rng.choice(sites, 600),
    })  # fmt: skip


def same_table(text_or_path, expected):
    found = pd.read_csv(io.StringIO(text_or_path) if "\n" in text_or_path else text_or_path)
    assert found.columns.tolist() == expected.columns.tolist()
    assert_allclose(found.select_dtypes("number"), expected.select_dtypes("number"), atol=1e-9)


def test_survival_gives_what_the_library_gives(run, data):
    status, out, err = run(
        data, *SURVIVAL, "--event-value", "2", "--covariates", "w", *DESIGN, "--target", "1",
        "--reference", "2", "--horizon", "1.5", "--difference-output", "d.csv",
        "--effects-output", "e.csv", "--medians-output", "m.csv", "--means-output", "r.csv",
        "--plot", "curves.png",
    )  # fmt: skip
    fit = mb.counterfactual_survival(
        data,
        "y",
        "status",
        "arm",
        ["w"],
        event_value=2,
        cluster="site",
        sample_weight="weight",
        target=1,
        rng=0,
    )
    assert status == 0
    assert "in 12 clusters" in err
    assert "Test of no difference" in err
    same_table(out, fit.to_frame())
    same_table("d.csv", fit.difference(2).to_frame())
    same_table("e.csv", fit.restricted_mean_effects(1.5, reference=2))
    same_table("m.csv", fit.median_survival())
    same_table("r.csv", fit.restricted_mean(1.5))


@pytest.mark.slow
def test_incidence_with_entry_gives_the_librarys_tables_and_methods(run, data):
    data = data.assign(status=np.arange(600) // 3 % 3 + 1, began=data["y"].clip(0, 0.2) / 2)
    status, _, err = run(
        data, "counterfactual-incidence", "--time", "y", "--event", "status", "--cause", "1",
        "--censored", "3", "--entry", "began", "--start", "0.15", "--exposure", "arm",
        "--covariates", "w", "--at", "0.5", "1", "--table-output", "t.xlsx", "--pointwise",
        "--ratio-output", "r.csv", "--plot", "curves.png",
    )  # fmt: skip
    options = {"cause": 1.0, "censored": 3.0, "entry": "began", "start": 0.15, "rng": 0}
    fit = mb.counterfactual_incidence(data, "y", "status", "arm", ["w"], **options)
    assert status == 0
    assert "Restricted mean time lost" in err
    same_table("r.csv", fit.ratio().to_frame(simultaneous=False))
    table, methods = pd.read_excel("t.xlsx", sheet_name=None).values()
    assert_allclose(table.select_dtypes("number"), fit.table([0.5, 1]).select_dtypes("number"))
    assert methods.columns.tolist() == [fit.methods()]


def test_one_group_needs_no_covariates_but_arms_do(run, data):
    command = ["counterfactual-survival", "--time", "y", "--event", "status", "--event-value", "2"]
    fit = mb.counterfactual_survival(data, "y", "status", event_value=2, rng=0)
    same_table(run(data, *command)[1], fit.to_frame())
    assert "give --formula or --covariates" in run(data, *command, "--exposure", "arm")[2]
    assert "one group" in run(data, *command, "--ratio-output", "r.csv")[2]
    third = data.assign(status=np.arange(600) % 3)
    assert "use counterfactual-incidence" in run(third, *command)[2]


def test_a_binary_outcome_gives_risks(run, data):
    command = ["counterfactual-cdf", "--outcome", "status", "--exposure", "arm", "--covariates"]
    _, out, err = run(data, *command)
    assert_allclose(
        pd.read_csv(io.StringIO(out))["estimate"], data.groupby("arm")["status"].mean() - 1
    )
    assert "2 vs 0, ratio" in err
    in_words = data.assign(status=data["status"].map({1: "Alive", 2: "dead"}))
    estimates = (
        pd.read_csv(io.StringIO(each))["estimate"] for each in (out, run(in_words, *command)[1])
    )
    assert_allclose(*estimates)
    assert "--thresholds" in run(data, *command, "--quantiles", "0.5")[2]


def test_the_other_estimators_take_the_design(run, data):
    design, outcome = {"cluster": "site", "sample_weight": "weight", "rng": 0}, ["--outcome", "y"]
    bounded = [
        *outcome,
        *DESIGN,
        "--outcome-bounds",
        "0",
        "none",
        "--quantiles",
        "0.01",
        "--quantiles-output",
        "q.csv",
    ]
    for arguments, fit in [
        (
            ["counterfactual-cdf", "--exposure", "arm", "--covariates", "w", "--no-splines"],
            mb.counterfactual_cdf(
                data, "y", "arm", ["w"], splines=False, outcome_bounds=(0, None), **design
            ),
        ),
        (
            ["conditional-cdf", "--exposure", "w"],
            mb.conditional_cdf(data, "y", "w", outcome_bounds=(0, None), **design),
        ),
    ]:
        same_table(run(data, *arguments, *bounded)[1], fit.to_frame())
        same_table("q.csv", fit.quantiles([0.01]))
    out = run(data, "additive-model", *outcome, "--smooth", "w", "--cluster", "site")[1]
    same_table(out, mb.additive_model(data, "y", "w", cluster="site", rng=0).to_frame())


def test_advice_names_the_commands_own_flags(run, data):
    assert "with --event-value" in run(data, *SURVIVAL, "--covariates")[2]
    empty = data.assign(status=None)
    assert (
        "'status' has no values" in run(empty, *SURVIVAL, "--event-value", "x", "--covariates")[2]
    )
    reversed_trend = [*SURVIVAL, "--event-value", "2", "--covariates", "--trend", "down"]
    assert "pass --force-trend" in run(data, *reversed_trend)[2]
    assert run(data, *reversed_trend, "--force-trend")[0] == 0
    apart = data.assign(arm=data["w"] > 0.5)
    assert (
        "pass --target True" in run(apart, *SURVIVAL, "--event-value", "2", "--covariates", "w")[2]
    )


def test_a_cluster_may_be_a_combination_of_columns(run, data, long):
    data[["stratum", "psu"]] = data["site"].str.split(".", expand=True)
    command = [*SURVIVAL, "--event-value", "2", "--covariates", "w", "--cluster"]
    _, out, err = run(data, *command, "stratum", "psu")
    assert "in 12 clusters" in err
    same_table(out, pd.read_csv(io.StringIO(run(data, *command, "site")[1])))
    long.assign(stratum=long["site"] // 2, psu=long["site"] % 2).to_csv("long.csv")
    command = [*CORRECT, "--influence", "long.csv", "--by", "id", "--cluster"]
    status, out, _ = run(CURVE, *command, "stratum", "psu")
    assert (status, out) == (0, run(CURVE, *command, "site")[1])


@pytest.fixture
def long():
    values = np.random.default_rng(2).normal(size=(40, 3))
    table = pd.DataFrame(
        {"id": np.arange(120) // 3 + 100, "dose": [20, 5, 10] * 40, "risk": values.ravel()}
    )
    return table.assign(site=table["id"] % 8)


@pytest.mark.parametrize("kind", ["influence", "resamples"])
def test_correct_builds_a_band_from_a_second_table(run, long, kind):
    long.sample(frac=1, random_state=1).to_csv("long.csv", index=False)
    flags, given = (
        [f"--{kind}", "long.csv", "--by", "id"],
        {kind: long["risk"].to_numpy().reshape(40, 3)},
    )
    if kind == "influence":
        flags, given = (
            [*flags, "--cluster", "site"],
            given | {"cluster": long["site"][::3].to_numpy()},
        )
    expected = mb.correct("risk", data=CURVE, grid="dose", rng=0, **given)
    same_table(run(CURVE, *CORRECT, *flags)[1], expected.to_frame())
    assert "is the input" in run(CURVE, *CORRECT, *flags, "-o", "long.csv")[2]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda long: long[1:], "no value for id = 100 at dose = 20"),
        (lambda long: pd.concat([long, long[:1]]), "row 122 of long.csv repeats"),
        (lambda long: long.replace({"dose": {5: 6}}), "row 3 of long.csv is at no point"),
        (lambda long: long.assign(site=long.index), "id = 100 is in more than one cluster"),
    ],
)
def test_a_second_table_that_does_not_fit_is_refused(run, long, spoil, cause):
    spoil(long).to_csv("long.csv", index=False)
    status, _, err = run(
        CURVE, *CORRECT, "--influence", "long.csv", "--by", "id", "--cluster", "site"
    )
    assert status == 1
    assert cause in err
