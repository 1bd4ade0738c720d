"""Every public name has help on its parameters, takes each form of a code or words, and raises our own errors."""

import inspect
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import codedesign as cd
from codedesign.codes.code import require_code
from tests.product.public import BY_NAME, CALLS, PUBLIC, SPELLING, WORDS, finished, good_arguments, parameters

CODE_PARAMETERS = {"code", "code_a", "code_b"}


def unnamed(call):
    quoted = set(re.findall(r"`\**(\w+)", inspect.getdoc(call) or ""))
    return [name for name in parameters(call) if name not in {*quoted, "self", "cls"} and not name.startswith("_")]


@pytest.mark.parametrize("name", PUBLIC)
def test_help_names_every_parameter(name):
    value = PUBLIC[name]
    assert value.__doc__
    methods = inspect.getmembers(value, inspect.isroutine) if isinstance(value, type) else []
    ours = {
        key: method for key, method in methods if (getattr(method, "__module__", "") or "").startswith("codedesign")
    }
    calls = {name: value} | {key: method for key, method in ours.items() if not key.startswith("_")}
    assert {key: unnamed(call) for key, call in calls.items() if unnamed(call)} == {}


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_type_gets_our_own_error(name):
    good, failures = good_arguments(name), {}
    result = finished(name, good)
    if hasattr(result, "_repr_html_") and type(result).__module__.startswith("codedesign"):
        ElementTree.fromstring(result._repr_html_())
    for parameter in parameters(PUBLIC[name]).values():
        if isinstance(parameter.default, bool):  # a flag takes anything that is true or false
            continue
        try:
            finished(name, good | {parameter.name: object()})
            failures[parameter.name] = "accepted"
        except cd.InvalidInput:
            pass
        except Exception as error:
            failures[parameter.name] = repr(error)
    assert failures == {}


def outcome(name, arguments):
    """Return a result in a form that can be compared."""
    return re.sub(r"0x[0-9a-f]+", "", repr(finished(name, good_arguments(name) | arguments)))


@pytest.mark.parametrize("name", [name for name in CALLS if CODE_PARAMETERS & set(parameters(PUBLIC[name]))])
def test_a_string_stands_for_its_code(name):
    taken = CODE_PARAMETERS & set(parameters(PUBLIC[name]))
    spelling = BY_NAME.get(name, {}).get("code", SPELLING)
    assert outcome(name, dict.fromkeys(taken, spelling)) == outcome(name, dict.fromkeys(taken, require_code(spelling)))


def word_parameters(name):
    """Return the parameters that take a Codebook."""
    book, taken = cd.Codebook.from_words(WORDS), []
    for parameter in parameters(PUBLIC[name]):
        if parameter in {*CODE_PARAMETERS, "words"}:
            try:
                outcome(name, {parameter: book})
                taken.append(parameter)
            except cd.InvalidInput:
                pass
    return taken


@pytest.mark.parametrize(
    "name", [name for name in CALLS if {*CODE_PARAMETERS, "words"} & set(parameters(PUBLIC[name]))]
)
def test_whatever_takes_a_codebook_takes_arrays_and_strings(name):
    book = cd.Codebook.from_words(WORDS)
    for parameter in word_parameters(name):
        assert len({outcome(name, {parameter: words}) for words in (book, np.asarray(book), WORDS)}) == 1


@pytest.mark.parametrize("name", ["classes", "distance_distribution", "minimum_distance", "best_subcode", "Encoder"])
def test_these_take_words(name):
    assert word_parameters(name) == ["code"]
