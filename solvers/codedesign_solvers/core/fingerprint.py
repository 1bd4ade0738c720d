"""The digest that names a code, a codebook or a job. Stored files rely on it."""

import hashlib


def fingerprint(*parts: str | bytes) -> str:
    """Return the SHA-256, in hexadecimal, of the parts run together. Text counts as UTF-8."""
    return hashlib.sha256(b"".join(part.encode() if isinstance(part, str) else part for part in parts)).hexdigest()
