"""A group on the command line."""

import os
from pathlib import Path

from codedesign.designs.groups.spellings import GROUPS

GROUP_FORMS = f"Cycles such as '(0,1,2)(3,4), (0,1)', GAP's Group(...), a file of either, or {GROUPS}."


def group_text(argument: str) -> str:
    """Return the text of the file that an argument names, or else the argument."""
    if not os.path.isfile(argument):  # noqa: PTH113, since Path refuses text as long as cycles can be
        return argument
    from codedesign.formats.source import Source

    return Source(Path(argument)).text
