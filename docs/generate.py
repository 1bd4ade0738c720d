"""Write the list of public names and the README's picture: `python docs/generate.py`."""

import inspect
from itertools import groupby
from pathlib import Path

import codedesign as cd

HEADING = """# Public names

`help(cd.NAME)` describes each parameter. This page is made from the docstrings by `python docs/generate.py`.
"""
TOPICS = {
    "designs": "Designs, spaces and groups",
    "codes": "Codes",
    "analysis": "Analysis",
    "search": "Searches",
    "coding": "Encoding and decoding",
    "panels": "Barcode panels",
    "simulation": "Simulation",
    "layout": "Chip layout",
    "formats": "Files",
    "catalog": "Entries and catalogs",
    "plots": "Plots",
    "report": "Reports",
    "papers": "The source papers",
    "support": "Errors and clusters",
}
CELL, GAP, COLOURS = 30, 36, ["#fde7c8", "#cfe8f7", "#d5efd9", "#f6d5e3", "#e3ddf5"]


def _topic(name: str) -> int:
    package, _, rest = getattr(getattr(cd, name), "__module__", "codedesign.coding").partition(".")
    return list(TOPICS).index(rest.split(".")[0] if package == "codedesign" else "support")


def _line(name: str) -> str:
    thing = getattr(cd, name)
    if not callable(thing):
        return f"- `{name}` is {thing}."
    summary = " ".join(inspect.getdoc(thing).split("\n\n")[0].split())
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return f"- `{name}`: {summary}"
    parameters = [each.replace(annotation=each.empty) for each in inspect.signature(thing).parameters.values()]
    required = [str(each) for each in parameters if each.default is each.empty and each.kind < each.KEYWORD_ONLY]
    return f"- `{name}({', '.join(required + ['…'] * (len(required) < len(parameters)))})`: {summary}"


def public_names() -> str:
    names = sorted(cd.__all__, key=lambda name: (_topic(name), name.lower()))
    sections = (
        f"\n## {list(TOPICS.values())[topic]}\n\n" + "\n".join(map(_line, own)) + "\n"
        for topic, own in groupby(names, _topic)
    )
    return HEADING + "".join(sections)


def picture() -> str:
    """One word of net:5:3, drawn over each of its three parallel classes."""
    code, shapes = cd.net_code(5, classes=3), []
    word = cd.codewords(code)[57]
    for number, constraint in enumerate(code.constraints):
        for point in constraint.points:
            x, y = number // 5 * (5 * CELL + GAP) + point % 5 * CELL, point // 5 * CELL
            shapes.append(
                f'<rect x="{x}" y="{y}" width="{CELL - 2}" height="{CELL - 2}" fill="{COLOURS[number % 5]}"/>'
            )
            shapes += [f'<circle cx="{x + CELL // 2 - 1}" cy="{y + CELL // 2 - 1}" r="8"/>'] * int(word[point])
    size = f'width="{15 * CELL + 2 * GAP}" height="{5 * CELL}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *shapes, "</svg>\n"])


PAGES = {"names.md": public_names, "codeword.svg": picture}

if __name__ == "__main__":
    for file, make in PAGES.items():
        Path(__file__).with_name(file).write_text(make(), "utf-8")
