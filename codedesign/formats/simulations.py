"""A simulation's results as CSV or JSON."""

import json

from codedesign.formats.tables import table_text
from codedesign.simulation.results import Simulation
from codedesign.support.errors import InvalidInput
from codedesign.support.outputs import save_outputs
from codedesign.support.storage import PathLike, as_path


def results_format(path: PathLike) -> str:
    suffix = as_path(path).suffix.lower()
    if suffix not in (".csv", ".json"):
        raise InvalidInput(f"the name of a results file must end in .csv or .json, and {path} does not")
    return suffix[1:]


def _contents(simulation: Simulation, path: PathLike) -> bytes:
    if results_format(path) == "json":
        return (json.dumps(simulation.document(), indent=1) + "\n").encode()
    about = {"code": simulation.name, "seed": simulation.seed, "confidence": simulation.confidence}
    rows = [{**about, **row, "notes": " ".join(simulation.notes)} for row in simulation.rows()]
    return table_text(list(rows[0]), (list(row.values()) for row in rows)).encode()


def write_simulation(simulation: Simulation, path: PathLike, *, force: bool = False) -> None:
    """Write a `simulation` as CSV or JSON, as `path` ends. A different file is replaced only with `force`."""
    if not isinstance(simulation, Simulation):
        raise InvalidInput(f"give the result of simulate and then a path, not a {type(simulation).__name__}")
    save_outputs({as_path(path): _contents(simulation, path)}, force)
