"""Save results without destroying a user's other files."""

from collections.abc import Mapping
from pathlib import Path

from codedesign.support.errors import InvalidInput
from codedesign.support.storage import Drafts, as_written


def save_outputs(contents: Mapping[Path, bytes], force: bool = False) -> None:
    """Write every file, or none if one cannot be written or would replace different content without `force`."""
    for path, content in contents.items():
        if not force and path.is_file() and as_written(path.read_bytes()) != as_written(content):
            raise InvalidInput(f"{path} already holds something else; choose another name, or use --force")
    with Drafts() as drafts:
        for path, content in contents.items():
            with drafts.open(path) as file:
                file.write(content)
