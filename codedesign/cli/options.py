"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document instead of a table.")]
Seconds = Annotated[float | None, typer.Option(help="Time limit.")]
Method = Annotated[str, typer.Option(help="The engine; a wrong name lists the right ones.")]
Seed = Annotated[int, typer.Option(help="Seed of the random numbers.")]
Force = Annotated[bool, typer.Option("--force", help="Replace what is already there.")]
Workers = Annotated[int | None, typer.Option(help="Local threads; all cores by default.")]
Scheduler = Annotated[str | None, typer.Option(help="Address of a Dask scheduler to run on.")]
Resume = Annotated[
    Path | None, typer.Option("--journal", help="A file of finished parts; a killed run resumes from it.")
]
Searches = Annotated[int, typer.Option("--workers", help="Searches side by side, on threads or on the scheduler.")]

INTERRUPTED = 130
"""The exit status after Ctrl-C."""
