"""Counting the brackets of JSON text without parsing it."""

import re

_OTHER_BYTES = bytes(set(range(256)) - set(b'"[]{}'))
_BRACES_TO_BRACKETS = bytes.maketrans(b"{}", b"[]")
_STRING = re.compile(rb'"[^"]*"')


def _brackets(data: bytes) -> bytes:
    """Only the brackets and braces that are outside strings, all written as `[` and `]`."""
    # Looking for one byte is many times faster than looking for two.
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    quotes_and_brackets = data.translate(_BRACES_TO_BRACKETS, _OTHER_BYTES)
    # Most strings are empty by now, and `replace` drops those faster than the pattern does.
    return _STRING.sub(b"", quotes_and_brackets.replace(b'""', b""))


def is_whole_object(data: bytes) -> bool:
    """True if the text ends with a brace, and has closed as many brackets as it opened."""
    if not data.endswith(b"}"):
        return False
    brackets = _brackets(data)
    return brackets.count(b"[") == brackets.count(b"]") and b'"' not in brackets


def is_deeper_than(data: bytes, depth: int) -> bool:
    """True if valid JSON is nested more than `depth` deep."""
    brackets = _brackets(data)
    for _ in range(depth):
        # Each pass removes the innermost level.
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)
