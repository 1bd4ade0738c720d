"""The adapter for Jinja. Every value is escaped unless a template marks it safe, so users' text stays text."""

import functools
from typing import Any

import jinja2

from codedesign.support.amounts import amount


@functools.cache
def _environment(package: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package), jinja2.PackageLoader("codedesign.report")]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["amount"] = amount
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def render(template: str, package: str = "codedesign.report", /, **values: Any) -> str:
    """Fill in a template from a package's `templates` folder. It may extend "base.html"."""
    return _environment(package).get_template(template).render(**values)
