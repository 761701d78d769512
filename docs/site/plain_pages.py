"""A Sphinx extension that supplies what plain Markdown cannot say, so that the pages stay plain."""

import inspect
import pkgutil
import re
import shutil
from pathlib import Path

import yaml
from docutils import nodes
from latex2mathml.converter import convert
from PIL import Image
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import getLogger
from sphinx.util.nodes import make_refnode
from sphinx.writers.html5 import HTML5Translator

CONTENTS = Path(__file__).with_name("contents.yaml")
# A paragraph of the reference holds a full name, and after a colon the members to show.
ENTRY = re.compile(r"^`(monoband[\w.]+)`(?::((?:\s`\w+`,?)+))?$", re.MULTILINE)
# In pixels. The lettering of a wider figure is too small in the usual column.
WIDE_FIGURE = 1750
# In characters. A longer cell of a table of results holds words, and may wrap.
LONG_CELL = 24


def entries(text: str) -> list[tuple[str, list[str]]]:
    return [(name, re.findall(r"\w+", members)) for name, members in ENTRY.findall(text)]


def autodoc(name: str, members: list[str] | None) -> str:
    """Write the directives for one name. With None, a class shows all its documented members."""
    thing = pkgutil.resolve_name(name)
    if inspect.ismodule(thing):
        return "".join(autodoc(f"{name}.{member}", None) for member in members or [])
    lines = [f".. auto{'class' if inspect.isclass(thing) else 'function'}:: {name}"]
    if inspect.isclass(thing):
        # Methods are named one by one, since some are inherited or special.
        lines += [""] if members is not None or issubclass(thing, tuple) else ["   :members:"]
        for member in members or []:
            kind = "method" if inspect.isfunction(getattr(thing, member)) else "property"
            lines.append(f"   .. auto{kind}:: {member}")
    return "```{eval-rst}\n" + "\n".join(lines) + "\n```\n"


def complete_page(app: Sphinx, page: str, source: list[str]) -> None:
    if page == app.config.root_doc:
        app.env.note_dependency(CONTENTS)
        for part, pages in yaml.safe_load(CONTENTS.read_bytes()).items():
            source[0] += "\n".join(["\n```{toctree}\n:hidden:", f":caption: {part}", *pages, "```"])
    elif page.startswith("docs/reference/"):
        source[0] = ENTRY.sub(lambda entry: autodoc(*entries(entry[0])[0]), source[0])
    elif page.startswith("results/"):
        # Links lead to these wide tables, and some have no title.
        title = "" if source[0].startswith("# ") else f"# {Path(page).name}\n\n"
        source[0] = f"---\norphan: true\nhide-toc: true\n---\n{title}{source[0]}"


def tidy_signature(
    app: Sphinx, kind: str, name: str, thing: object, options: object, signature: str, result: str
) -> tuple[str, str] | None:
    if not signature:
        return None
    # Users construct the kit's classes, but never a result.
    if kind == "class" and not name.startswith("monoband.simulation"):
        return "", ""
    # Sphinx could not parse this default, and would print the signature as it stands.
    return signature.replace("<function <lambda>>", "..."), result


def link_short_name(
    app: Sphinx, env: BuildEnvironment, link: pending_xref, text: nodes.Element
) -> nodes.reference | None:
    """Find a class or a main function that a docstring names without its module."""
    if link.get("refdomain") == "py":
        for name, _, kind, page, anchor, _ in env.domains["py"].get_objects():
            target = link["reftarget"]
            if name == f"monoband.{target}" or (kind == "class" and name.endswith(f".{target}")):
                return make_refnode(app.builder, link["refdoc"], page, anchor, text)
    return None


def frame_figures(app: Sphinx, tree: nodes.document) -> None:
    """Tell the style sheet each figure's width. Sphinx links a scaled image to its file."""
    for image in list(tree.findall(nodes.image)):
        if (file := app.srcdir / image["uri"]).exists():
            with Image.open(file) as picture:
                classes = "frame wide" if picture.width > WIDE_FIGURE else "frame"
                frame = f'<span class="{classes}" style="--width: {picture.width}px">'
            image["scale"] = 100
            before, after = (nodes.raw(text=tag, format="html") for tag in (frame, "</span>"))
            image.parent.replace(image, [before, image, after])


def mark_long_cells(app: Sphinx, tree: nodes.document) -> None:
    for cell in tree.findall(nodes.entry):
        if len(cell.astext()) > LONG_CELL:
            cell["classes"].append("long")


def write_mathml(writer: HTML5Translator, node: nodes.Element) -> None:
    block = isinstance(node, nodes.math_block)
    mathml = convert(node.astext(), display="block" if block else "inline")
    if "\\" in mathml:
        getLogger(__name__).warning("unknown command in %s", node.astext(), location=node)
    # The converter takes \sim for a letter.
    mathml = mathml.replace("<mi>&#x0007E;</mi>", "<mo>&sim;</mo>")
    # TeX puts no space around a slash, and browsers do.
    writer.body.append(mathml.replace("<mo>&#x0002F;", '<mo lspace="0" rspace="0">/'))
    raise nodes.SkipNode


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        shutil.copy(app.outdir / f"{app.config.root_doc}.html", app.outdir / "index.html")


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (write_mathml, None), (write_mathml, None))
    app.connect("source-read", complete_page)
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("missing-reference", link_short_name)
    app.connect("doctree-read", frame_figures, priority=900)  # Sphinx has found the files by then.
    app.connect("doctree-read", mark_long_cells)
    app.connect("build-finished", write_index)
