"""The `codedesign` command: gathers the subcommands and turns errors into exit statuses."""

import importlib
import io
import os
import pkgutil
import sys

import typer

import codedesign_solvers
from codedesign.cli import commands
from codedesign.support.errors import CodeDesignError

BAD_INPUT = 2


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Design, analyse and decode binary codes defined by overlapping k-of-n constraints.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)
    return app


def main(arguments: list[str] | None = None) -> None:
    codedesign_solvers.owns_process = True
    sys.set_int_max_str_digits(0)  # exact counts can be longer than Python prints by default
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a narrow encoding, as on Windows, lacks some mathematical signs
            stream.reconfigure(errors="backslashreplace")
    try:
        build_app()(arguments, prog_name="codedesign")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (CodeDesignError, OSError, MemoryError) as error:
        print(f"error: {str(error) or 'out of memory'}", file=sys.stderr)
        sys.exit(BAD_INPUT)
