"""How a PNG or an SVG carries its position. The outputs write this, and the inputs read it.

The position is the JSON that `show --format json` prints, through gzip and then base64. In that
form it survives an editor's changes to white space, and any other change is detected.
"""

# The keyword of a PNG's text chunk, and the element inside an SVG's `metadata`.
PNG_KEYWORD = "warroom-position"
SVG_NAMESPACE = "urn:warroom:picture:1"
SVG_ELEMENT = "position"
# What a picture of a part of the map has in place of the position.
EXCERPT = "excerpt"

# This makes zlib write gzip's header and checksum, with no time in them.
_GZIP_FORMAT = 31


def pack(position: object) -> str:
    """The text that a picture carries, for the object that `show --format json` prints."""
    import base64
    import json
    import zlib

    data = json.dumps(position, separators=(",", ":")).encode()
    return base64.encodebytes(zlib.compress(data, wbits=_GZIP_FORMAT)).decode()
