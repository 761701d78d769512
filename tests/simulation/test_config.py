import pytest
import yaml
from projects import ROOT, plan
from snakemake.cli import parse_config

from monoband.simulation.pipeline.naming import rule_names
from monoband.simulation.pipeline.plan import Plan
from monoband.simulation.pipeline.validation import ConfigError, with_unquoted


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"bands": {"fit": {"band": "fixed"}}}, "bands.fit: .*'band'"),
        ({"corrections": {"fit": {"band": "score"}}}, "corrections.fit.band: .*on gcomp"),
        ({"replicate": 5}, "'replicate' is no setting .* 'replicates'"),
        ({"replicates": 0}, "replicates: 0 is less"),
        ({"studies": ["gcomb"]}, "no study 'gcomb'; did you mean 'gcomp'"),
        ({"gcomp": {"fit": {"drawz": 100}}}, "gcomp.fit: .*'drawz'"),
        ({"gcomp": {"fit": {"effect": 1}}}, "'effect' belongs under design"),
        ({"gcomp": {"design": {"effect": "big"}}}, "gcomp.design.effect: 'big' is not"),
        ({"gcomp": {"fit": {"level": 95}}}, "gcomp.fit.level"),
        ({"gcomp": {"fit": {"level": float("nan")}}}, "gcomp.fit.level"),
        ({"gcomp": {"base": "robustness"}}, "built on itself"),
        ({"conditional": {"fit": {"window": [0.9, 0.1]}}}, "conditional.fit.window: .* ascending"),
        ({"windows": {"methods": [{"name": "a", "widow": 1}]}}, "windows.methods.a: .*'widow'"),
        ({"windows": {"methods": [{"name": "a"}, {"name": "a"}]}}, "same name"),
        ({"windows": {"reference": "none"}}, "no method 'none'"),
        ({"rates": {"methods": [{"name": "a", "only": ["study 3"]}]}}, "no scenario 'study 3'"),
        ({"rates": {"methods": [{"name": "a", "mesh_factor": 2}]}}, "on gcomp has no setting"),
        (
            {
                "rates": {
                    "scenarios": [{"name": "a", "base": "gcomp", "model": "flat"}],
                    "methods": [],
                }
            },
            "'model'",
        ),
    ],
)
def test_a_bad_config_is_refused_by_name(changes, named):
    with pytest.raises(ConfigError, match=named):
        plan(**changes)


def test_values_that_arrive_as_text_are_read():
    read = plan(
        tolerance="1e-9",
        sample_sizes=["100"],
        gcomp={"fit": {"draws": "200", "outcome_range": [".2", ".8"], "band": "None"}},
        additive={"design": {"peaked": "True"}, "scenarios": [{"name": "1", "variance": "1e-1"}]},
    )
    (gcomp,), (additive,) = read.runs["gcomp"].cases, read.runs["additive"].cases
    assert (read.top["tolerance"], read.runs["gcomp"].sample_sizes) == (1e-9, [100])
    assert [gcomp.fit[key] for key in ("draws", "outcome_range", "band")] == [200, [0.2, 0.8], None]
    assert (additive.scenario, additive.design["peaked"], additive.design["variance"]) == (
        "1",
        True,
        0.1,
    )


def test_an_override_reaches_the_studies_built_on_it_but_yields_to_their_own():
    runs = plan(gcomp={"design": {"effect": -1}, "fit": {"draws": 200}}).runs
    assert {case.design["effect"] for case in runs["robustness"].cases} == {-1}
    assert {case.fit["draws"] for case in runs["robustness"].cases} == {499}
    effects = {case.scenario: case.design["effect"] for case in runs["corrections"].cases}
    assert effects == {"study 1": -1, "study 2": 0.5}
    assert runs["robustness"].changed == {"effect": -1}


def test_the_config_of_format_1_gives_the_same_cases(fixtures):
    old = Plan(ROOT, yaml.safe_load((fixtures / "format1_config.yaml").read_text()))
    # These are the settings of format 1 whose defaults have changed since.
    same = plan(
        corrections={"replicate_share": 0.5, "fit": {"mesh_factor": 1, "draws": 1000}},
        dimension3={
            "fit": {"bandwidth": None},
            "methods": [{"name": "paper's band"}, {"name": "default band", "band": "score"}],
        },
        robustness={"replicate_share": 0.5},
        additive_designs={
            "replicate_share": 0.5,
            "fit": {"bands": ["multiplier", "bootstrap", "gumbel", "wild"]},
        },
    )
    for name, run in same.runs.items():
        assert old.runs[name].cases == run.cases
        assert (old.runs[name].replicates, old.runs[name].sample_sizes) == (
            run.replicates,
            run.sample_sizes,
        )


def test_a_design_cannot_borrow_a_truth(tmp_path):
    (folder := tmp_path / "studies/mine").mkdir(parents=True)
    (folder / "study.yaml").write_text("base: gcomp\nabout: {aim: To see.}\n")
    (folder / "design.py").write_text("def generate(n, rng, design): ...\ndef true_cdf(t): ...\n")
    with pytest.raises(ConfigError, match="carries its own truth"):
        Plan(tmp_path, {})


def own_study(folder, text):
    (folder / "studies/mine").mkdir(parents=True, exist_ok=True)
    (folder / "studies/mine/study.yaml").write_text(f"base: gcomp\nabout: {{aim: To see.}}\n{text}")
    return folder / "studies/mine"


def test_settings_keep_the_types_that_they_were_written_in(tmp_path):
    declared = "design: {mu: 1.0, tiny: 1e-3, arms: [none, '01'], penalty: l1, c: {a: 1, b: 2}}\n"
    (own_study(tmp_path, declared + "schema: {penalty: {enum: [none, l1]}}") / "measure.py").touch()
    changes = {"mu": "2", "arms": ["none", "02"], "penalty": "none", "c": {"a": "5"}}
    design = Plan(tmp_path, {"mine": {"design": changes}}).runs["mine"].cases[0].design
    assert [repr(design[key]) for key in ("tiny", *changes)] == [
        "0.001", "2.0", "['none', '02']", "'none'", "{'a': 5, 'b': 2}",
    ]  # fmt: skip
    own_study(tmp_path, "design: {efect: 3}")
    with pytest.raises(ConfigError, match="did you mean 'effect'"):
        Plan(tmp_path, {})


@pytest.mark.parametrize(
    "typed",
    [
        "{design: {drop: [1, 2.5, no, x, 1e-3, -.5], opts: {robust: false, 2: none, k: null}}}",
        "{design: {any: {a: [true, 3]}, c: {b: 1e2}}, time_limit: 2.5, sample_sizes: [10]}",
        "{scenarios: [{name: a, drop: [3]}], methods: [{name: b, band: null}], time_limit: null}",
        "{design: {word: null}}",
    ],
)
def test_what_is_typed_behind_config_is_read_as_from_a_file(typed, tmp_path):
    declared = "design: {drop: [], opts: {}, any: null, c: {b: 2}, word: one}"
    (own_study(tmp_path, declared) / "measure.py").touch()

    def read(config):
        try:
            run = Plan(tmp_path, config).runs["mine"]
        except ConfigError as error:
            return str(error)
        return repr([run.cases, run.sample_sizes])

    as_text = parse_config([f"mine={typed}"])
    from_file = read({"mine": yaml.safe_load(typed)})
    assert read(with_unquoted(as_text, as_text)) == from_file
    assert ("None is not of type 'string'" in from_file) == ("word" in typed)


def test_a_number_typed_for_a_word_stays_a_word(tmp_path):
    (own_study(tmp_path, "design: {arms: [a], ids: []}") / "measure.py").touch()
    typed = parse_config(["mine={design: {arms: ['02', no]}, scenarios: [{name: 1}]}"])
    config = {"mine": typed["mine"] | {"design": typed["mine"]["design"] | {"ids": ["1"]}}}
    (case,) = Plan(tmp_path, with_unquoted(config, typed)).runs["mine"].cases
    assert (
        repr([case.scenario, case.design["arms"], case.design["ids"]])
        == "['1', ['02', 'no'], ['1']]"
    )


@pytest.mark.parametrize(
    ("declared", "named"),
    [
        ("methods: [{name: a, file: absent.py}]", "there is no file"),
        ("methods: [{name: a, file: ../other.py}]", "in the study's folder"),
        ("outputs: [{table: results/mine/summary, from: own.table}]", "two outputs"),
        ("outputs: [{page: results/index, from: own.table}]", "two outputs"),
        ("check: own.absent", "there is no function"),
        ("on_error: ignore", "on_error"),
        ("time_limit: 0", "time_limit"),
        ("factors: {efect: [1, 2]}", "did you mean 'effect'"),
        ("factors: {n: [10, 20]}", "use sample_sizes"),
        ("factors: {variance: [1, -1]}", "mine.factors.variance: -1"),
        ("factors: {effect: [1, 1.0]}", "non-unique"),
        ("factors: {effect: [1]}\nscenarios: [{name: a, effect: 2}]", "'a' cannot set it"),
        (f"factors: {{effect: &a {list(range(200))}, intercept: *a}}", "40,000 cells"),
    ],
)
@pytest.mark.slow
def test_a_bad_declaration_is_refused_by_name(declared, named, tmp_path):
    (own_study(tmp_path, declared) / "own.py").write_text("def table(results): ...")
    with pytest.raises(ConfigError, match=named):
        Plan(tmp_path, {})


def test_rules_whose_files_are_named_alike_get_different_names(tmp_path):
    declared = "outputs: [{table: results/mine_table, from: own.table}]"
    (own_study(tmp_path, declared) / "own.py").write_text("def table(results): ...")
    made = Plan(tmp_path, {})
    assert len(rule_names(made)[0]) == sum(map(len, made.outputs.values()))


@pytest.mark.parametrize("study", ["calibration", "calibration_large", "named_designs"])
def test_a_scenarios_estimator_is_not_taken_for_the_base_of_format_1(study):
    scenario = {"name": "chart", "estimator": "conditional", "shape": "length"}
    (case,) = plan(**{study: {"scenarios": [scenario]}}).runs[study].cases
    assert case.settings["shape"] == "length"
    assert case.settings["member"] is None
