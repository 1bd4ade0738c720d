"""The decoders of a simulation: built-in ones by name or as objects, and users' own."""

import json
import reprlib
import threading
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from codedesign.codes.code import ConstraintCode
from codedesign.codes.codebook import Codebook
from codedesign.coding.decoder import BatchDecoder, Decoded, Decoder
from codedesign.coding.hopfield import HopfieldDecoder
from codedesign.coding.lagrange import LagrangeDecoder
from codedesign.coding.maximum_likelihood import BestGuessDecoder, MLDecoder
from codedesign.support.arguments import bit_rows, choice
from codedesign.support.errors import InvalidInput
from codedesign_solvers.core import distinct_words, pack, sort_keys

DECODERS: dict[str, Any] = {
    "hopfield": HopfieldDecoder,
    "lagrange": LagrangeDecoder,
    "ml": MLDecoder,
    "best-guess": BestGuessDecoder,
}
one_at_a_time = threading.RLock()  # a user's decoder or channel may keep state; a lock of its own would not pickle


def stated_settings(own: Any, name: str) -> dict[str, Any]:
    try:
        return json.loads(json.dumps(dict(getattr(own, "settings", {})), default=lambda x: x.tolist()))
    except (TypeError, ValueError, AttributeError):
        raise InvalidInput(f"the settings of {name} must be a dict of JSON values") from None


class UserDecoder(BatchDecoder):
    """Calls a `Decoder` or a function, and checks what it returns."""

    def __init__(self, code: ConstraintCode | Codebook, decoder: Any) -> None:
        self.code, self._decode = code, decoder.decode if isinstance(decoder, Decoder) else decoder
        self.name = getattr(decoder, "__name__", type(decoder).__name__)
        self.has_settings = hasattr(decoder, "settings")
        self.settings = stated_settings(decoder, self.name)
        if isinstance(code, Codebook):
            self._sorted = sort_keys(distinct_words(code.packed))

    def decode_rows(self, received: np.ndarray) -> Decoded:
        with one_at_a_time:
            out = self._decode(received.copy())  # the other decoders get the same values
            try:
                words = bit_rows("word", getattr(out, "words", out), self.code.length).copy()
            except InvalidInput as error:
                raise InvalidInput(f"{self.name} must return a row of 0 and 1 for each word, but {error}") from None
        if len(words) != len(received):
            raise InvalidInput(f"{self.name} was given {len(received):,} words, and returned {len(words):,}")
        extras = {name: getattr(out, name, None) for name in ("optimal", "steps")}
        kinds = {"optimal": bool, "steps": np.int64}
        given = {
            name: np.asarray(x, kinds[name])
            for name, x in extras.items()
            if x is not None and np.shape(x) == (len(words),)
        }
        return Decoded(words, self._are_codewords(words), **given)

    def _are_codewords(self, words: np.ndarray) -> np.ndarray:
        if isinstance(self.code, ConstraintCode):
            return self.code.contains(words)
        keys = sort_keys(pack(words))
        return self._sorted.take(self._sorted.searchsorted(keys), mode="clip") == keys


AnyDecoder = BatchDecoder | BestGuessDecoder


def type_name(decoder: AnyDecoder) -> str:
    return decoder.name if isinstance(decoder, UserDecoder) else type(decoder).__name__


def labelled_decoders(code: ConstraintCode | Codebook, wanted: Any) -> dict[str, AnyDecoder]:
    """Accept a name or a decoder, several of them, or a mapping from labels to them."""
    if wanted is None:
        wanted = ["hopfield", "lagrange", "ml"] if isinstance(code, ConstraintCode) and code.system.plain else ["ml"]
    if isinstance(wanted, Mapping):
        labelled = {str(label): _decoder(code, each) for label, each in wanted.items()}
    else:
        several = isinstance(wanted, Iterable) and not isinstance(wanted, str | Decoder)
        labelled, seen = {}, Counter[str]()
        for decoder in (_decoder(code, each) for each in (wanted if several else [wanted])):
            name = next((name for name, kind in DECODERS.items() if type(decoder) is kind), type_name(decoder))
            seen[name] += 1
            labelled[name if seen[name] == 1 else f"{name} {seen[name]}"] = decoder
    if not labelled:
        raise InvalidInput(f"give at least one decoder, from {', '.join(DECODERS)}")
    return labelled


def _decoder(code: ConstraintCode | Codebook, wanted: Any) -> AnyDecoder:
    if isinstance(wanted, type):
        raise InvalidInput(f"give a decoder, such as {wanted.__name__}(code), and not its class")
    if isinstance(wanted, str):
        return DECODERS[choice("a decoder", wanted, DECODERS)](code)
    if isinstance(wanted, bytes) or not (isinstance(wanted, Decoder) or callable(wanted)):
        raise InvalidInput(
            f"a decoder must be one of {', '.join(DECODERS)}, an object with a decode method or a function, "
            f"not {reprlib.repr(wanted)}"
        )
    own = getattr(wanted, "code", None)
    if isinstance(own, ConstraintCode | Codebook):
        # A list of words may be decoded as its parent code, and a code by its complete list.
        parent = code.code if isinstance(code, Codebook) else None
        listed = own.code if isinstance(own, Codebook) and own.complete else None
        if own not in (code, parent) and listed != code:
            raise InvalidInput(f"{wanted!r} was built for another code than {code!r}")
    overridden = isinstance(wanted, BatchDecoder) and type(wanted).decode is not BatchDecoder.decode
    return wanted if isinstance(wanted, AnyDecoder) and not overridden else UserDecoder(code, wanted)
