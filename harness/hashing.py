"""Stable digests. Stored results and shipped benchmarks depend on these staying the same."""

import hashlib
import json


def digest(value: object, length: int = 16) -> str:
    """A hexadecimal digest of any JSON-like value."""
    return digest_text(json.dumps(value, sort_keys=True, default=str), length)


def digest_text(text: str, length: int = 16) -> str:
    """A hexadecimal digest of a text."""
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:length]
