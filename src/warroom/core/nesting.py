"""The brackets of a JSON text, measured without parsing it."""

import re

_OTHER_BYTES = bytes(set(range(256)) - set(b'"[]{}'))
_ONE_KIND = bytes.maketrans(b"{}", b"[]")
_STRING = re.compile(rb'"[^"]*"')


def _brackets(data: bytes) -> bytes:
    """The brackets outside strings, all as `[` and `]`."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_ONE_KIND, _OTHER_BYTES).replace(b'""', b"")
    return _STRING.sub(b"", marks)


def is_closed(data: bytes) -> bool:
    """Whether the text ends an object, having closed as many brackets as it opened."""
    if not data.endswith(b"}"):
        return False
    brackets = _brackets(data)
    return brackets.count(b"[") * 2 == len(brackets)


def is_deeper(data: bytes, depth: int) -> bool:
    """Whether well-formed JSON is nested more than `depth` deep."""
    brackets = _brackets(data)
    for _ in range(depth):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)
