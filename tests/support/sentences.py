"""Finding every sentence that the source and the templates mark for translation."""

import ast
from functools import cache
from string import Formatter
from typing import NamedTuple

from jinja2 import Environment, nodes

from tests.support.programs import ROOT

TEXTS_TAKEN = {"_": 1, "ngettext": 2}


class Call(NamedTuple):
    """A call of `_` or `ngettext`."""

    where: str
    function: str
    texts: list
    """Its text, or its singular and plural. One that is not a literal is None."""
    keywords: set
    """None stands for `**more`."""


def calls_in_python(name, tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in TEXTS_TAKEN:
            arguments = node.args[: TEXTS_TAKEN[node.func.id]]
            texts = [each.value if isinstance(each, ast.Constant) else None for each in arguments]
            keywords = {keyword.arg for keyword in node.keywords}
            yield Call(f"{name}:{node.lineno}", node.func.id, texts, keywords)


def calls_in_template(name, tree):
    for node in tree.find_all(nodes.Call):
        if isinstance(node.node, nodes.Name) and node.node.name in TEXTS_TAKEN:
            arguments = node.args[: TEXTS_TAKEN[node.node.name]]
            texts = [each.value if isinstance(each, nodes.Const) else None for each in arguments]
            keywords = {keyword.key for keyword in node.kwargs}
            if node.dyn_kwargs:
                keywords.add(None)
            yield Call(f"{name}:{node.lineno}", node.node.name, texts, keywords)


def parsed(parse, *patterns):
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    return {str(path.relative_to(ROOT)): parse(path.read_text("utf-8")) for path in paths}


@cache
def modules():
    return parsed(ast.parse, "app/**/*.py", "parlour/**/*.py")


@cache
def marked_calls():
    templates = parsed(Environment().parse, "templates/**/*.html")
    in_python = [call for name, tree in modules().items() for call in calls_in_python(name, tree)]
    in_templates = [call for name in templates for call in calls_in_template(name, templates[name])]
    assert in_python
    assert in_templates
    return in_python + in_templates


def blanks_in(text):
    return {
        name for _before, name, _spec, _conversion in Formatter().parse(text) if name is not None
    }
