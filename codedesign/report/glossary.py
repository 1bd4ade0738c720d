"""The manual's glossary, as part of the site."""

import re
from pathlib import Path

from markdown_it import MarkdownIt


def glossary_html() -> str:
    """Return docs/glossary.md, which a wheel holds beside this module, with an anchor at each heading."""
    installed = Path(__file__).with_name("glossary.md")
    source = installed if installed.is_file() else Path(__file__).parents[2] / "docs" / "glossary.md"
    html = MarkdownIt().render(source.read_text("utf-8"))
    return re.sub(r"<(h[23])>([^<]+)", lambda found: f'<{found[1]} id="{_anchor(found[2])}">{found[2]}', html)


def _anchor(term: str) -> str:
    return "-".join(re.findall(r"\w+", term.lower()))
