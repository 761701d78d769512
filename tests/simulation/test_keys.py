"""What an edit reruns."""

import shutil
from importlib import metadata

import pytest
from projects import ROOT, Project

from monoband.simulation.pipeline import code
from monoband.simulation.pipeline.cases import Chunk
from monoband.simulation.pipeline.chunks import Inventory
from monoband.simulation.pipeline.plan import Plan
from monoband.simulation.pipeline.validation import ConfigError

FILES = {
    "study.yaml": """
about: {aim: To see.}
files: [shared.csv]
design: {effects: {x: 1, z: 2}}
methods: [{name: a, file: a.py}, {name: b, file: more/b.py}]
outputs: [{figure: figures/own, from: figure.draw}]
""",
    "design.py": "import common\ndef generate(): return 1\ndef parameters(): ...\n",
    "a.py": "import tqdm\ndef estimate():\n    from . import helper\n    return 1\n",
    "more/b.py": "import sklearn\ndef estimate(): return 'Rscript cox.R'\n",
    "helper.py": "x = 1\n",
    "figure.py": "def draw(): return 1\n",
    "cox.R": 'x <- 1 # one\ny <- "# 1"\nsource("../../common.R")\n',
    "../../common.R": "x <- 1\n",
    "unnamed.R": "x <- 1\n",
    "unused.R": "estimate <- function(data, settings) 1\n",
    "unused.py": "x = 1\n",
    "../../common.py": "x = 1\n",
    "../../shared.csv": "1\n",
    "../../linked/people.csv": "1\n",
}
EVERYTHING = {"data", "a", "b", "figure"}


@pytest.fixture
def study(tmp_path):
    study = Project(tmp_path / "studies/mine")
    for name, text in FILES.items():
        study.write(name, text)
    (study.folder / "data").symlink_to(tmp_path / "linked")
    return study


def changed_by(edit, root):
    def keys():
        plan = Plan(root, {})
        a, b = plan.stores("mine")
        figure = plan.present(plan.outputs["mine"][0])
        return {"data": a.data.key, "a": a.key, "b": b.key, "figure": figure.key}

    before = keys()
    edit()
    return {name for name, key in keys().items() if key != before[name]}


@pytest.mark.parametrize(
    ("file", "old", "new", "changed"),
    [
        ("a.py", "return 1", "return 2", {"a", "figure"}),
        ("helper.py", "1", "2", {"a", "figure"}),
        ("cox.R", "x <- 1", "x <- 2", {"b", "figure"}),
        ("cox.R", '"# 1"', '"# 2"', {"b", "figure"}),
        ("figure.py", "1", "2", {"figure"}),
        ("design.py", "1", "2", EVERYTHING),
        ("unnamed.R", "1", "2", {"b", "figure"}),
        ("../../common.R", "1", "2", {"b", "figure"}),
        ("unused.R", "1", "2", set()),
        ("unused.py", "1", "2", set()),
        ("../../common.py", "1", "2", EVERYTHING),
        ("../../shared.csv", "1", "2", EVERYTHING),
        ("../../linked/people.csv", "1", "2", EVERYTHING),
        ("study.yaml", "x: 1, z: 2", "z: 2, x: 1", EVERYTHING),
        ("a.py", "def estimate():\n", '# Why.\n\ndef estimate( ):\n    """What."""\n', set()),
        ("design.py", "import", '"""A design."""\nimport', set()),
        ("cox.R", "# one\n", "# it's one\n\n  # and more\n", set()),
        ("study.yaml", "about:", "# A comment.\nabout:", set()),
    ],
)
@pytest.mark.slow
def test_an_edit_changes_the_keys_of_what_depends_on_it_alone(
    file, old, new, changed, study, tmp_path
):
    assert changed_by(lambda: study.replace(file, old, new), tmp_path) == changed


@pytest.mark.parametrize(
    ("file", "changed"),
    [
        ("measure.py", {"a", "b", "figure"}),
        ("notes.md", set()),
        ("a.py~", set()),
        ("x.csv", EVERYTHING),
    ],
)
@pytest.mark.slow
def test_a_new_file_changes_the_keys_of_what_may_use_it(file, changed, study, tmp_path):
    assert changed_by(lambda: study.write(file, ""), tmp_path) == changed


@pytest.mark.parametrize(
    ("package", "changed"),
    [("tqdm", set()), ("pyarrow", set()), ("scikit-learn", {"b", "figure"}), ("numpy", EVERYTHING)],
)
def test_only_packages_that_can_change_a_number_count(
    package, changed, study, tmp_path, monkeypatch
):
    def upgrade():
        real = metadata.version
        monkeypatch.setattr(metadata, "version", lambda name: real(name) + "1" * (name == package))

    monkeypatch.setattr(code, "_versions", code._versions.__wrapped__)
    assert changed_by(upgrade, tmp_path) == changed


@pytest.mark.parametrize(
    ("call", "file"),
    [
        ("importlib.import_module(name)", "helper.py"),
        ("importlib.import_module(name)", "unused.py"),
        ("subprocess.run([sys.executable, f'{name}.py'])", "unused.py"),
        ("subprocess.run(['Rscript', name])", "unused.R"),
    ],
)
@pytest.mark.slow
def test_code_that_runs_a_file_by_name_depends_on_any_that_it_might(call, file, study, tmp_path):
    study.write("more/b.py", f"def estimate(): {call}")
    assert changed_by(lambda: study.replace(file, "1", "2"), tmp_path) - {"a"} == {"b", "figure"}


@pytest.mark.parametrize(
    ("file", "old", "new", "reason"),
    [
        ("helper.py", "1", "2", "studies/mine/helper.py changed"),
        ("a.py", "import tqdm", "from . import unused", "studies/mine/unused.py is new"),
        ("study.yaml", "{name: a, file: a.py}, ", "", "method 'a' is gone"),
        ("study.yaml", "design: {", "design: {k: 3, ", "k went from null to 3"),
        ("study.yaml", "about:", "labels: {a: A}\nabout:", "`labels` changed"),
    ],
)
def test_a_job_that_is_not_current_says_why(file, old, new, reason, study, tmp_path, monkeypatch):
    def figure():
        plan = Plan(tmp_path, {})
        return plan.present(plan.outputs["mine"][0])

    monkeypatch.chdir(tmp_path)
    figure().write_record()
    study.replace(file, old, new)
    assert reason in figure().reasons()


def test_what_was_compiled_from_edited_code_is_deleted(study, tmp_path):
    def run():
        Plan(tmp_path, {}).stores("mine")[0].code.forget_compiled("mine")
        kept = (study.folder / "__pycache__/a.kernel.nbi").exists()
        study.write("__pycache__/a.kernel.nbi", "")
        return kept

    assert [run(), run()] == [False, True]
    study.write("helper.py", "x = 2")
    assert not run()


def test_the_library_counts_as_one_whole(study, tmp_path, monkeypatch):
    library = Project(tmp_path / "elsewhere/monoband")
    shutil.copytree(
        ROOT / "src/monoband", library.folder, ignore=shutil.ignore_patterns("__pycache__")
    )
    monkeypatch.setattr(code, "_LIBRARY", library.folder)
    assert changed_by(lambda: library.write("correction/plot.py", ""), tmp_path) == EVERYTHING


def test_an_edit_made_while_a_job_ran_is_refused_unless_it_is_a_comment(study, tmp_path):
    behind = Plan(tmp_path, {}).stores("mine")[0].code
    study.write("helper.py", "x = 1  # one\n")
    behind.check_unchanged(library=True)
    study.write("helper.py", "")
    with pytest.raises(ConfigError, match=r"helper\.py was edited during the run"):
        behind.check_unchanged()


def test_stored_ranges_that_overlap_or_leave_gaps_give_each_replicate_once(
    study, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    store = Plan(tmp_path, {}).stores("mine")[0].data
    for first, last in [(2, 4), (4, 7), (5, 6), (10, 25)]:
        store.write(Chunk(0, "mine", 9, first, last), [b"content"])

    def pieces(first, last):
        found = Inventory().pieces(store, Chunk(0, "mine", 9, first, last))
        return [(chunk.first, chunk.last, len(files)) for chunk, files in found]

    assert pieces(1, 12) == [(1, 1, 0), (2, 4, 1), (5, 7, 1), (8, 9, 0), (10, 12, 1)]
    assert pieces(25, 30) == [(25, 25, 1), (26, 30, 0)]
