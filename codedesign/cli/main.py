"""The `codedesign` command: gathers the subcommands and turns errors into exit statuses."""

import functools
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Iterator
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import codedesign_solvers
from codedesign.cli import commands
from codedesign.cli.tasks import Task
from codedesign.support.errors import CodeDesignError

BAD_INPUT = 2


class _Commands(TyperGroup):
    """The top group. Its help lists commands by task, and every command below it takes its `-v`."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        verbose = next(option for option in self.params if option.name == "verbose")
        for command in subcommands(self):
            command.params.append(verbose)
            command.short_help = (command.help or "").partition("\n\n")[0]  # wrapped, where the default is cut off

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        by_task: dict[str, list[tuple[str, str]]] = {task: [] for task in Task}
        for name, command in sorted(self.commands.items()):
            task = getattr(command, "rich_help_panel", None) or "Other commands"
            by_task.setdefault(task, []).append((name.ljust(width), command.get_short_help_str()))
        for task, rows in by_task.items():
            if rows:
                with formatter.section(task):
                    formatter.write_dl(rows)


def subcommands(group: Any) -> Iterator[Any]:
    for command in getattr(group, "commands", {}).values():
        yield command
        yield from subcommands(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"codedesign {version('codedesign')}")
        raise typer.Exit


def _explain_methods(context: typer.Context, wanted: bool) -> None:
    """Print the log on standard error until the command ends."""
    if wanted and not context.meta.get("codedesign.verbose"):
        import logging

        log, handler, root = logging.getLogger("codedesign"), logging.StreamHandler(), context.find_root()
        root.call_on_close(functools.partial(log.setLevel, log.level))
        root.call_on_close(functools.partial(log.removeHandler, handler))
        log.addHandler(handler)
        log.setLevel(logging.INFO)
        context.meta["codedesign.verbose"] = True


_VERSION = typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
_VERBOSE = typer.Option(
    "--verbose", "-v", callback=_explain_methods, expose_value=False, help="Say why each method was chosen."
)


def _top_options(version: Annotated[bool, _VERSION] = False, verbose: Annotated[bool, _VERBOSE] = False) -> None:
    """Design, analyse and decode binary codes defined by overlapping k-of-n constraints."""


def _command_sets(wanted: str | None) -> list[typer.Typer]:
    """Return the commands of the module that has the `wanted` one, which starts sooner, or else of every module."""
    found = []
    for module in pkgutil.iter_modules(commands.__path__):
        app = importlib.import_module(f"{commands.__name__}.{module.name}").app
        names = [each.name or each.callback.__name__.replace("_", "-") for each in app.registered_commands]
        if wanted in names + [each.name for each in app.registered_groups]:
            return [app]
        found.append(app)
    return found


def build_app(wanted: str | None = None) -> typer.Typer:
    app = typer.Typer(
        cls=_Commands,
        callback=_top_options,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for command_set in _command_sets(wanted):
        app.add_typer(command_set)
    return app


def main(arguments: list[str] | None = None) -> None:
    codedesign_solvers.owns_process = True
    sys.set_int_max_str_digits(0)  # exact counts can be longer than Python prints by default
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a narrow encoding, as on Windows, lacks some mathematical signs
            stream.reconfigure(errors="backslashreplace")
    words = (word for word in (sys.argv[1:] if arguments is None else arguments) if word not in ("-v", "--verbose"))
    try:
        build_app(next(words, None))(arguments, prog_name="codedesign")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CodeDesignError, OSError, MemoryError) as error:
        print(f"error: {str(error) or 'out of memory'}", file=sys.stderr)
        sys.exit(BAD_INPUT)
