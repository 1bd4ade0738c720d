"""What disks and other systems do to files."""

import codecs
from contextlib import contextmanager

import pytest


@contextmanager
def files_limited_to(size):
    """Stand in for a full disk: a write past `size` bytes fails, in this process and its C libraries."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def with_windows_line_ends(*files):
    for file in files:
        file.write_bytes(codecs.BOM_UTF8 + file.read_bytes().replace(b"\n", b"\r\n"))
