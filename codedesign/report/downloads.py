"""The files that a code's page offers. They lie beside the pages as in a catalog, where `verify` finds them."""

import io
import zipfile
from pathlib import Path
from typing import NamedTuple

from codedesign.catalog.entry import Entry
from codedesign.catalog.store import SUFFIX, entry_files, read_entry, read_with_edits
from codedesign.catalog.study import Study
from codedesign.formats.opb_writer import opb_lines
from codedesign.formats.word_writers import text_parts
from codedesign.support.errors import OutOfTime, TooLarge

MAX_BITS_LISTED = 10**6
"""Of a codebook that the entry does not bring with it."""
_SECONDS_TO_LIST = 30


class Downloads(NamedTuple):
    entry: Entry
    """As published: it names only files that the site holds."""
    files: dict[str, bytes]


def entry_sources(catalog: Path, site: Path) -> dict[str, Path]:
    """Return each entry's file by its stem. A site inside its catalog holds older copies, which give way."""
    files = entry_files(catalog) if catalog.exists() else []
    copies_first = sorted(files, key=lambda file: file.parent.resolve() != site.resolve())
    return {read_entry(file).stem: file for file in copies_first}


def downloads(source: Entry | Path) -> Downloads:
    """Gather the files of an entry, which is given in memory or by its file."""
    entry, edits = (source, []) if isinstance(source, Entry) else read_with_edits(source)
    folder, stem = None if isinstance(source, Entry) else source.parent, entry.stem
    words, proof = _codebook(entry, folder), _certificate(entry, folder)
    published = entry.claiming(
        codebook=f"{stem}.txt" if entry.codebook and words is not None else None,
        certificate=f"{stem}.certificate" if proof else None,
    )
    files = {f"{stem}.{SUFFIX}": published.to_json().encode()}
    if isinstance(source, Path) and (edits or published == entry):  # new checksums would hide an edit from `verify`
        files[f"{stem}.{SUFFIX}"] = source.read_bytes()
    if entry.constraints:
        files[f"{stem}.opb"] = "".join(f"{line}\n" for line in opb_lines(entry.code)).encode()
    if words is not None:
        files[f"{stem}.txt"] = words
    if proof:
        files |= proof | {f"{stem}.certificate.zip": _zipped(proof)}
    return Downloads(published, files)


def _codebook(entry: Entry, folder: Path | None) -> bytes | None:
    if folder and entry.codebook and (folder / entry.codebook).is_file():
        return (folder / entry.codebook).read_bytes()
    if not (entry.codebook or entry.words or 0 < (entry.size or 0) * entry.length <= MAX_BITS_LISTED):
        return None
    try:
        return b"".join(text_parts(Study(entry).book(_SECONDS_TO_LIST)))
    except (OutOfTime, TooLarge):
        return None


def _certificate(entry: Entry, folder: Path | None) -> dict[str, bytes]:
    if not folder or not entry.certificate:
        return {}
    proof = folder / entry.certificate
    files = (file for file in sorted(proof.rglob("[!.]*")) if file.is_file())
    return {f"{entry.stem}.certificate/{file.relative_to(proof).as_posix()}": file.read_bytes() for file in files}


def _zipped(files: dict[str, bytes]) -> bytes:
    """A browser cannot download a folder. The archive holds no dates, so the same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
