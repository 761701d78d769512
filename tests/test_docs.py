import ast
import inspect
import pkgutil
import re
import runpy
import shlex
import tomllib
from pathlib import Path
from typing import Any

import pytest
import yaml

import monoband as mb
from monoband.cli.main import main

ROOT = Path(__file__).parents[1]
EXAMPLES = runpy.run_path(ROOT / "docs/tools/examples.py")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def referenced():
    """Each name that the reference shows, and each of its members."""
    pages = "".join(page.read_text("utf-8") for page in sorted(ROOT.glob("docs/reference/*.md")))
    for name, members in re.findall(r"^`(monoband[\w.]+)`(:(?:\s`\w+`,?)+)?$", pages, re.M):
        yield name
        yield from (f"{name}.{member}" for member in re.findall(r"\w+", members))


@pytest.mark.filterwarnings("ignore::monoband.OverlapWarning")  # which one example is about
@pytest.mark.parametrize("page", EXAMPLES["PAGES"], ids=lambda page: page.stem)
@pytest.mark.slow
def test_a_page_prints_and_draws_what_it_shows_and_its_commands_run(page, tmp_path, monkeypatch):
    text, figures = EXAMPLES["run"](page, folder := tmp_path / "clone")
    assert text == page.read_text("utf-8"), "run docs/tools/examples.py"
    assert all(file.exists() and figure.axes[0].has_data() for file, figure in figures.items())
    assert figures or page.parent.name != "examples"
    monkeypatch.chdir(folder)
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        if line.startswith("monoband "):
            assert main(shlex.split(line)[1:]) == 0, line


def test_no_snippet_goes_untested():
    pages = {page for page in ROOT.glob("docs/**/*.md") if blocks(page, "python")}
    # The files on these pages are run as studies, in the tests of the workflow.
    assert {page.stem for page in pages - set(EXAMPLES["PAGES"])} == {"new-study", "factorial"}


def test_the_factorial_example_shows_its_studys_own_files():
    page = (ROOT / "docs/studies/factorial.md").read_text("utf-8")
    shown = dict(re.findall(r"^`([\w.]+)`:\n\n```\w+\n(.*?)```", page, re.M | re.S))
    assert shown == {
        name: (ROOT / "workflow/studies/morris" / name).read_text("utf-8") for name in shown
    }
    assert len(shown["study.yaml"].splitlines()) <= 25


def test_the_reference_has_every_public_name():
    assert {f"monoband.{name}" for name in mb.__all__} <= set(referenced())


def test_the_overview_links_to_each_function():
    page = (ROOT / "docs/reference/overview.md").read_text("utf-8")
    linked = set(re.findall(r"\[`(\w+)`]\(\w+\.md#\1\)", page))
    assert linked == {name for name in mb.__all__ if inspect.isfunction(getattr(mb, name))}


def test_formulas_survive_a_code_host():
    for page in ROOT.glob("docs/**/*.md"):
        prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
        for formula in re.findall(r"\$+([^$]+)\$+", prose):
            # Markdown is read first there, and takes these for escapes, emphasis or a cell's end.
            assert not re.search(r"\\[^a-zA-Z ]|[*|]", formula), (page, formula)


@pytest.mark.parametrize("name", list(referenced()))
def test_a_docstring_gives_every_parameter_and_the_result(name):
    text = inspect.getdoc(thing := pkgutil.resolve_name(name))
    assert text
    if not inspect.isfunction(thing):
        return
    sections = dict(re.findall(r"^(\w+)\n-+\n(.*?)(?=^\w+\n-+\n|\Z)", text, re.M | re.S))
    signature = inspect.signature(thing)
    parameters = [each for each in signature.parameters.values() if each.name != "self"]
    described = re.findall(r"^\**(\w+) : .+\n +\S", sections.get("Parameters", ""), re.M)
    assert described == [each.name for each in parameters]
    # In NumPy's style, the first of a set of choices is the default.
    for option, first in re.findall(r"^(\w+) : {(.*?),", text, re.M):
        assert signature.parameters[option].default == ast.literal_eval(first)
    assert [each.name for each in parameters if each.annotation in (Any, "Any", each.empty)] == []
    assert ("Returns" in sections) == (signature.return_annotation is not None)
    assert "References" in sections or thing.__name__ not in mb.__all__


def test_the_figures_in_the_docs_are_the_snapshots():
    quote, used = runpy.run_path(ROOT / "docs/tools/quote.py"), set()
    for page in quote["PAGES"]:
        text = page.read_text("utf-8")
        assert quote["refreshed"](text) == text, f"run docs/tools/quote.py for {page}"
        used |= set(re.findall("<!-- (.+) -->", text))
    assert used == {*quote["BLOCKS"], "end"}
    assert quote["VERDICTS"].read_text("utf-8") == quote["published_verdicts"]()


def test_the_citation_and_the_changelog_have_the_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert yaml.safe_load((ROOT / "CITATION.cff").read_bytes())["version"] == version
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")
