"""Sphinx's settings. Its source is the whole clone, so that each link works on a code host too."""

import sys
from importlib import import_module, metadata
from pathlib import Path
from typing import NewType

import numpy.typing

sys.path.insert(0, str(Path(__file__).parent))

# Sphinx would spell these aliases out, over several lines. So they get stand-ins, before the
# modules that use them are imported.
numpy.typing.ArrayLike = NewType("ArrayLike", object)
arrays = import_module("monoband.arrays")
arrays.Floats = arrays.Flags = numpy.ndarray

project = html_title = "monoband"
release = metadata.version(project)
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx_copybutton",
    "plain_pages",
]

root_doc = "README"
source_suffix = {".md": "markdown"}
include_patterns = ["README.md", "CHANGELOG.md", "config/*", "docs/**", "results/published/**"]
exclude_patterns = [".*", "runs", "site"]  # They would take long to search.

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 4
smartquotes_action = "D"  # Curled quotes would spoil the strings that docstrings name.

default_role = "py:obj"
add_module_names = False
autodoc_member_order = "bysource"
python_maximum_signature_line_length = 88
python_use_unqualified_type_names = True
napoleon_google_docstring = False
napoleon_use_ivar = True
napoleon_use_rtype = False
toc_object_entries = False

html_theme = "furo"
html_static_path = ["style.css"]
html_css_files = ["style.css"]
html_math_renderer = "mathml"
html_copy_source = html_show_copyright = html_use_index = html_domain_indices = False
html_show_search_summary = False  # A browser cannot fetch the summaries from the disk.
copybutton_selector = "div:not(.highlight-text) > div.highlight pre"
copybutton_exclude = ".gp, .go"
