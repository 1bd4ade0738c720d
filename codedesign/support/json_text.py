"""JSON with integers of any length.

Python refuses to convert integers of over 4,300 digits. That limit belongs to the whole process, so it is left alone,
and `Decimal`, which has none, converts the long ones.
"""

import json
from decimal import Decimal
from typing import Any


def to_json(document: Any, allow_nan: bool = True) -> str:
    """Return the document on one line. Arrays become lists."""
    try:
        return json.dumps(document, default=lambda array: array.tolist(), allow_nan=allow_nan)
    except ValueError:
        if isinstance(document, int):
            return str(Decimal(document))
        if isinstance(document, dict):
            pairs = (f"{json.dumps(str(name))}: {to_json(value, allow_nan)}" for name, value in document.items())
            return f"{{{', '.join(pairs)}}}"
        if isinstance(document, float):
            raise
        return f"[{', '.join(to_json(item, allow_nan) for item in document)}]"


def from_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return json.loads(text, parse_int=lambda digits: int(Decimal(digits)))
