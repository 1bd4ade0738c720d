import importlib.metadata
import logging
import subprocess
import sys

import pytest
import typer

from codedesign.cli.main import build_app, subcommands
from codedesign.cli.tasks import Task

TOP = typer.main.get_command(build_app())


def test_version(run):
    assert run("--version") == (0, f"codedesign {importlib.metadata.version('codedesign')}\n", "")


@pytest.mark.parametrize("line", ["-v count net:4:3", "count net:4:3 -v", "-v count --verbose net:4:3"])
def test_verbose_explains_the_method_once_on_standard_error(run, line):
    said, quiet = run(*line.split(), "--json"), run("count", "net:4:3", "--json")
    assert said.json == quiet.json == {"length": 16, "size": 12}
    assert said.err.count("counting by ") == 1 and "counting" not in quiet.err
    assert (logging.getLogger("codedesign").level, logging.getLogger("codedesign").handlers) == (logging.NOTSET, [])


def test_verbose_reaches_nested_commands_and_may_be_a_value(run):
    assert run("clique", "formulas", "-v").status == 0
    assert "'-v'" in run("count", "net:4:3", "--method", "-v").err


def test_help_gives_each_summary_whole(run):
    groups = [([], TOP), *(([each.name], each) for each in subcommands(TOP) if hasattr(each, "commands"))]
    for path, group in groups:
        shown = "".join(run(*path, "--help").out.split())
        for name, command in group.commands.items():
            summary = command.help.partition("\n\n")[0]
            assert len(summary) <= 120 and name + "".join(summary.split()) in shown


def test_help_imports_nothing_heavy():
    script = "import sys; from codedesign.cli.main import build_app; build_app(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "scipy", "pydantic", "matplotlib"} & set(loaded)


def test_a_command_is_built_without_the_others(run):
    for name in TOP.commands:
        assert name in (built := typer.main.get_command(build_app(name)).commands) and len(built) < len(TOP.commands)
    assert run("cuont").status == 2 and "layout" in run("--help", "count").out


def test_every_command_names_its_task(run):
    assert [name for name, command in TOP.commands.items() if command.rich_help_panel not in list(Task)] == []
    assert all(f"\n{task}:\n" in run("--help").out for task in Task)
