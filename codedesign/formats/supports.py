"""Words as the places of their ones."""

from dataclasses import replace

import numpy as np

from codedesign.codes.code import check_size
from codedesign.codes.codebook import Codebook
from codedesign.formats.block_doubts import Listing, refuse_other_readings
from codedesign.formats.labels import gathered, without_labels
from codedesign.formats.points import numbered_blocks
from codedesign.formats.reading import Reading
from codedesign.formats.word_claims import check_claims
from codedesign_solvers.core import limb_count, point_masks


def holds_supports(reading: Reading) -> bool:
    """Lists of places are words where words are needed and their length is given.

    Lone numbers could be words in decimal, and rows as long as a word could be over a larger alphabet.
    """
    sizes = {len(row.tokens) for row in reading.sheets[0].rows}
    return reading.wanted == "words" and reading.length is not None and sizes not in (set(), {1}, {reading.length})


def read_supports(reading: Reading) -> list[Codebook]:
    source, (sheet, *others) = reading.source, reading.design_sheets
    if others or not sheet.rows or len({row.gap[0] for row in sheet.rows[1:]}) > 1:
        raise source.error("it does not hold one list of words")
    rows, labels = without_labels(source, sheet.heading, sheet.rows)
    if labels and sheet.heading and len(set(labels)) < len(labels) and all(len(row.cells) == 1 for row in rows):
        rows, labels = gathered(source, sheet.heading, rows, labels)
    if not reading.form:
        refuse_other_readings(reading, Listing(rows, sheet.rows, None, labels, reading.sheets[0].is_plain))
    design = numbered_blocks(reading, rows, sheet.stated, sheet.labels)
    check_size(design.length, len(rows) * limb_count(design.length) // 16)
    limbs, masks = point_masks(design.length)
    packed = np.zeros((len(rows), limb_count(design.length)), np.uint64)
    for word, points in zip(packed, design.blocks, strict=True):
        np.bitwise_or.at(word, limbs[points], masks[points])
    source.note(f"took each row as the places of a word's ones, {design.numbering}")
    book = Codebook(packed, design.length, names=None if not labels or all(map(str.isdigit, labels)) else labels)
    check_claims(source, replace(sheet, labels=None, stated={"words": sheet.stated.get("words", len(book))}), book)
    return [book]
