import shutil
import subprocess
import sys

import pytest
import yaml
from projects import ROOT, plan

from monoband.simulation.pipeline.plan import Plan
from monoband.simulation.pipeline.validation import ConfigError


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
            "methods": [{"name": "paper's band"}, {"name": "default band", "band": "score"}]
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


def test_the_data_files_of_a_study_without_code_count(tmp_path):
    folder, keys = own_study(tmp_path, "files: [shared.csv]"), set()
    for inside, outside in ("ab", "cb", "cd"):
        (folder / "people.csv").write_text(inside)
        (tmp_path / "shared.csv").write_text(outside)
        keys.add(Plan(tmp_path, {}).stores("mine")[0].data.key)
    assert len(keys) == 3


def test_an_edit_changes_the_keys_of_what_depends_on_it_and_no_others(tmp_path, monkeypatch):
    shutil.copytree(
        ROOT / "src/monoband", tmp_path / "monoband", ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copytree(ROOT / "workflow/studies", tmp_path / "studies")
    monkeypatch.setattr("monoband.simulation.pipeline.code._LIBRARY", tmp_path / "monoband")

    def keys():
        made, found = Plan(tmp_path, {}), {}
        for study in ("gcomp", "conditional"):
            (fits,) = made.stores(study)
            found |= {f"{study} data": fits.data.key, f"{study} fits": fits.key}
            found[f"{study} figure"] = made.present(made.outputs[study][0]).key
        return found

    for edited, changed in {
        "monoband/estimators/conditional/bootstrap.py": {"conditional fits", "conditional figure"},
        "studies/gcomp/design.py": {"gcomp data", "gcomp fits", "gcomp figure"},
        "studies/conditional/table.csv": {
            "conditional data",
            "conditional fits",
            "conditional figure",
        },
        "studies/paper/distributions.py": {"gcomp figure", "conditional figure"},
        "monoband/simulation/panels.py": {"gcomp figure", "conditional figure"},
        "monoband/cli/commands.py": set(),
    }.items():
        before = keys()
        with (tmp_path / edited).open("a") as file:
            file.write("# edited\n")
        assert {name for name, key in keys().items() if key != before[name]} == changed, edited


def test_an_edit_made_while_a_job_ran_is_refused(tmp_path):
    shutil.copytree(ROOT / "workflow/studies/gcomp", tmp_path / "studies/gcomp")
    code = Plan(tmp_path, {}).stores("gcomp")[0].code
    code.check_unchanged()
    (tmp_path / "studies/gcomp/fit.py").write_text("")
    with pytest.raises(ConfigError, match="edited during the run"):
        code.check_unchanged()


def test_the_recorded_sources_are_the_files_that_a_fit_loads():
    stores = {study: plan().stores(study)[0] for study in ("additive", "bands", "dimension3")}
    program = f"""
import sys
from monoband.simulation.pipeline.cases import Case, Chunk
from monoband.simulation.pipeline.fitting import fit_replicates
from monoband.simulation.pipeline.generating import generate_chunk
sys.path.append({str(ROOT / "workflow")!r})
for case in {[store.case for store in stores.values()]}:
    chunk = Chunk(1, "", 100, 1, 1)
    fit_replicates(case, chunk, generate_chunk(case, chunk))
print(*(name for name, module in sys.modules.items() if getattr(module, "__file__", None)))
"""
    names = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    loaded = {name for name in names if name.startswith(("monoband", "studies"))}
    assert loaded == {name for store in stores.values() for name in store.code.files}
    assert {"numba", "numpy", "pandas", "scipy"} < set(stores["bands"].code.versions)
