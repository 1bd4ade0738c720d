"""Long lists of words in a program, converted all at once."""

import re

import numpy as np

_LEAST_CHARACTERS = 2**16
_LIST_OF_BITS = re.compile(r"""[-+01\[\]()"', \n]*[\])]""")
_ONES_TO_ZEROS = bytes.maketrans(b"1", b"0")
_FIRST_WORD = re.compile(rb"""\[0+\]|\(0+\)|"0+"|'0+'""")


def regular_list(text: str, start: int) -> tuple[np.ndarray | None, int]:
    """Return the words at `start` if they are many and all written alike, and where the stretch that was tried ends."""
    stretch = _LIST_OF_BITS.match(text, start)
    if stretch is None or len(stretch[0]) < _LEAST_CHARACTERS:
        return None, start + _LEAST_CHARACTERS * (stretch is not None)
    written = stretch[0].encode()
    body = written.translate(None, b", \n")
    if b"-" in body and b"0" not in body:
        body = body.replace(b"-1", b"0").replace(b"+1", b"1")
    while body.count(b"(") < body.count(b")") and body.endswith(b")"):  # the list is the last argument of a call
        body, written = body[:-1], written[: written.rindex(b")")]
    body = body[1:-1] if body[1:2] in b"[(\"'" and body[:1] + body[-1:] in (b"[]", b"()") else body
    pattern = body.translate(_ONES_TO_ZEROS)
    first = _FIRST_WORD.match(pattern)
    is_one_list = b"\n\n" not in written and b"]  [" not in written and b",," not in written
    if not first or not is_one_list or pattern != first[0] * (len(pattern) // first.end()):
        return None, stretch.end()
    return np.frombuffer(body, np.uint8).reshape(-1, first.end())[:, 1:-1] - ord("0"), start + len(written)
