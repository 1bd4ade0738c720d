"""Writes that leave the old files or the new ones, and never part of either."""

import codecs
import os
import re
import reprlib
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

from codedesign.support.errors import InvalidInput

PathLike = str | os.PathLike[str]

_DRAFT = re.compile(r"(\.[0-9a-f]{32})(-[0-9]+|-lock)?\.draft")
_SECONDS_TO_TAKE_A_LOCK = 60


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InvalidInput(f"expected the path of a file or folder, not {reprlib.repr(path)}")
    return Path(path)


class Drafts:
    """Hidden files that take the places of their targets, in order, once all are written and the block ends well.

    The writer holds a lock in each folder, which the system drops if it is killed. So the next writer there can tell
    abandoned drafts from those in use, and removes them.
    """

    def __init__(self) -> None:
        self._name, self._cleanup = f".{uuid.uuid4().hex}", ExitStack()
        self._folders: set[Path] = set()
        self._targets: dict[Path, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_details: object) -> None:
        with self._cleanup:
            if error is None:
                for draft, target in self._targets.items():
                    draft.replace(target)

    @contextmanager
    def open(self, path: PathLike) -> Iterator[BinaryIO]:
        target = as_path(path).resolve()
        if target.exists() and not target.is_file():  # a device or a pipe is written to, never replaced
            with target.open("wb") as stream:
                yield stream
            return
        self._enter_folder(target.parent)
        draft = target.with_name(f"{self._name}-{len(self._targets)}.draft")
        self._targets[draft] = target
        self._cleanup.callback(draft.unlink, missing_ok=True)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())

    def _enter_folder(self, folder: Path) -> None:
        if folder in self._folders:
            return
        self._folders.add(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):
            _remove_abandoned_drafts(folder)
        with suppress(OSError, NotImplementedError):  # where nothing can be locked, nothing is removed either
            self._cleanup.enter_context(_writer_lock(folder, self._name))


@contextmanager
def _writer_lock(folder: Path, writer: str) -> Iterator[None]:
    from filelock import FileLock

    path = folder / f"{writer}-lock.draft"
    lock = FileLock(path, timeout=0)
    lock.acquire()
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            path.unlink()


def _remove_abandoned_drafts(folder: Path) -> None:
    for match in filter(None, map(_DRAFT.fullmatch, os.listdir(folder))):  # noqa: PTH208 (a Path each is slow)
        draft = folder / match[0]
        with suppress(OSError, NotImplementedError):
            if match[2] != "-lock":
                with _writer_lock(folder, match[1]):
                    draft.unlink()
            elif time.time() - draft.stat().st_mtime > _SECONDS_TO_TAKE_A_LOCK:
                with _writer_lock(folder, match[1]):
                    pass


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Yield a binary file that takes the place of `path` once the block ends without an error."""
    with Drafts() as drafts, drafts.open(path) as file:
        yield file


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def as_written(text: bytes) -> bytes:
    """Undo what git and Windows do to a text file: other line ends, and a byte order mark."""
    return text.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
