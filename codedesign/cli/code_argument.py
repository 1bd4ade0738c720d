"""The CODE argument, with the options that go with it, for any command."""

import contextlib
import functools
import inspect
import io
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from codedesign.cli.group_argument import GroupOption, fixed_words, group_text
from codedesign.cli.output import print_json
from codedesign.codes.spellings import FAMILIES, family_code, names_a_family, parse_classes
from codedesign.formats.table import FORMS
from codedesign.support.errors import CodeDesignError, InvalidInput

if TYPE_CHECKING:
    from codedesign.codes.code import ConstraintCode
    from codedesign.codes.codebook import Codebook

Command = Callable[..., None]
Builder = Callable[[], "ConstraintCode | Codebook"]

_FORMS = f"{FAMILIES}, a file or an entry"


def _file_option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(f"--{name}", metavar=metavar, help=f"For a file: {text}")


Base = Annotated[int | None, _file_option("base", "0|1", "the number of the first point.")]
Form = Annotated[str | None, _file_option("form", "FORM", f"{', '.join(FORMS)}. Default: by its contents.")]
_SUMS = "Ones on each line: 3, a range (0..2 or 1..), a set (0,2), even, odd, a residue (1mod3) or half, the default."
K = Annotated[str | None, typer.Option("--k", help=_SUMS)]
Points = Annotated[str | None, _file_option("points", "rows|columns", "the axis that holds the points.")]


def load_codes(
    code: Annotated[str, typer.Argument(metavar="CODE", help=f"{_FORMS}.")],
    k: K = None,
    group: GroupOption = None,
    pick: Annotated[str | None, _file_option("pick", "N|all", "which of its designs, from 1.")] = None,
    form: Form = None,
    base: Base = None,
    points: Points = None,
    length: Annotated[int | None, _file_option("length", "N", "the number of points, if it does not show.")] = None,
    net: Annotated[str | None, _file_option("net", "CLASSES", "classes of its squares or plane: 4 or 0,1,2,4.")] = None,
    infinity: Annotated[int | None, _file_option("infinity", "LINE", "the plane's line that a net leaves out.")] = None,
    *,
    words: bool = True,
) -> list[Builder]:
    """Return what builds the code: a function, or with `--pick all` one a design. `words` allows a codebook."""
    options, generators = (form, base, points, length, net, infinity), None if group is None else group_text(group)
    if names_a_family(code) and not Path(code[:200]).exists():
        if pick not in (None, "all", "1") or any(value is not None for value in options):
            raise InvalidInput(f"{code} is not a file, so of the options of CODE it takes only --k and --group")
        return [lambda: family_code(code, k, generators)]
    if len(code) > 4000 or "\0" in code or not Path(code).exists():
        raise InvalidInput(f"there is no file {code[:200]!r}; CODE must be like {_FORMS}")
    if pick is not None and not re.fullmatch(r"all|[0-9]{1,9}", pick):
        raise InvalidInput(f"--pick must be a number from 1, or all, not {pick!r}")
    from codedesign.cli.code_files import file_builders

    classes = None if net is None else parse_classes(net)
    builders = file_builders(Path(code), k, pick, (form, base, points, length), classes, infinity, words=words)
    return builders if generators is None else [functools.partial(fixed_words, build, generators) for build in builders]


def takes_code(command: Command) -> Command:
    """Give a command, whose first parameter is a `ConstraintCode`, the CODE argument and all its options."""
    return _with_code_argument(command, words=False)


def takes_code_or_words(command: Command) -> Command:
    """Like `takes_code`, for a command that also takes the `Codebook` of a file of words."""
    return _with_code_argument(command, words=True)


def takes_optional_code(command: Command) -> Command:
    """Like `takes_code_or_words`, for a command that gets None where CODE is left out."""
    return _with_code_argument(command, words=True, optional=True)


def _with_code_argument(command: Command, *, words: bool, optional: bool = False) -> Command:
    code_parameters = list(inspect.signature(load_codes).parameters.values())[:-1]
    if optional:
        argument = Annotated[str | None, typer.Argument(metavar="[CODE]", help=f"{_FORMS}.")]
        code_parameters[0] = code_parameters[0].replace(annotation=argument, default=None)
    own_parameters = list(inspect.signature(command).parameters.values())[1:]
    if any(parameter.name == "group" for parameter in own_parameters):  # the command's own meaning comes first
        code_parameters = [parameter for parameter in code_parameters if parameter.name != "group"]

    def run(**arguments: Any) -> None:
        options = {parameter.name: arguments.pop(parameter.name) for parameter in code_parameters}
        if options["code"] is None:
            if given := [name for name, value in options.items() if value is not None]:
                raise InvalidInput(f"--{given[0]} belongs to a CODE; give one, or leave the option out")
            command(None, **arguments)
            return
        builders = load_codes(**options, words=words)
        if options["pick"] == "all":
            _run_on_each(command, builders, arguments)
        else:
            command(builders[0](), **arguments)

    functools.update_wrapper(run, command, assigned=("__name__", "__doc__"))
    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*code_parameters, *own_parameters)]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    del run.__wrapped__  # type: ignore[attr-defined]
    return run


def _run_on_each(command: Command, builders: list[Builder], arguments: dict[str, Any]) -> None:
    """Run a command on every design, past any that fails. JSON documents are gathered into one list."""
    if arguments.get("force") and any(isinstance(value, Path) and value.suffix for value in arguments.values()):
        raise InvalidInput("with --pick all and --force, each design's file would replace the last; pick one design")
    as_json, documents, failed = arguments.get("as_json"), [], []
    for number, build in enumerate(builders, 1):
        printed = io.StringIO()
        if not as_json:
            print("\n" * (number > 1) + f"design {number} of {len(builders)}")
        try:
            with contextlib.redirect_stdout(printed) if as_json else contextlib.nullcontext():
                command(build(), **arguments)
        except CodeDesignError as error:
            failed.append(str(number))
            documents.append({"pick": number, "error": str(error)})
            typer.echo(f"design {number}: {error}", err=True)
        else:
            document = json.loads(printed.getvalue() or "{}")
            documents.append({"pick": number} | (document if isinstance(document, dict) else {"result": document}))
    if as_json:
        print_json(documents)
    if failed:
        raise InvalidInput(f"{len(failed)} of {len(builders)} designs failed: {', '.join(failed)}")
