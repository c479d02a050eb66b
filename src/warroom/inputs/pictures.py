"""Taking the position out of the metadata of a PNG or an SVG. What is drawn is never read."""

import io
import re

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.diagnostics.limits import RECORD_BYTES
from warroom.inputs.source import PNG_SIGNATURE, Source, starts_like_json, to_utf8
from warroom.text.picture_metadata import EXCERPT, PNG_KEYWORD, SVG_ELEMENT, SVG_NAMESPACE

_PNG_TEXT_CHUNKS = (b"tEXt", b"zTXt", b"iTXt")
_PNG_CHECKSUM_SIZE = 4
# An editor may give the root a prefix, and put a declaration, comments and a doctype above it.
_SVG_ROOT = r"<(?:[\w.-]{1,40}:)?svg\b"
_SVG_PROLOGUE = r"(?s)(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+"
_PROLOGUE_SIZE = 8192
_QUALIFIED_NAME = f"{{{SVG_NAMESPACE}}}{SVG_ELEMENT}"
# How the files begin that may show a map, but never carry its position.
_OTHER_SIGNATURES = {
    "PDF": rb"%PDF-",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"(?s)RIFF....WEBP",
    "BMP": rb"(?s)BM....\0\0\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
    "HEIF": rb"(?s)....ftyp(?:heic|heix|mif1)",
    "AVIF": rb"(?s)....ftypavif",
}
_ASK_AGAIN = "ask for the file as warroom wrote it, or for the map as text"


def is_picture(source: Source) -> bool:
    """True for any PNG or SVG, and for text in which one of warroom's own SVGs was pasted."""
    if source.is_png:
        return True
    return not source.is_json and _find_svg_root(source.text) is not None


def refuse_other_pictures(source: Source) -> None:
    """Raise UnrecognisedError for a PDF, or for a picture other than a PNG or an SVG."""
    if starts_like_json(source.data):
        # This saves compiling the patterns.
        return
    for kind, signature in _OTHER_SIGNATURES.items():
        if not re.match(signature, source.data):
            continue
        message = f"this {kind} file carries no position, and warroom does not read what is drawn"
        remedy = "ask for the PNG or the SVG as warroom wrote it, or for the map as text"
        if kind == "PDF":
            remedy += "; if it shows a map of boxes, not an atlas, copy its text out and read that"
        raise _without_position(source, message, remedy)


def _find_svg_root(text: str) -> int | None:
    """The index at which the root of an SVG begins."""
    root = re.match(f"{_SVG_PROLOGUE}({_SVG_ROOT})", text[:_PROLOGUE_SIZE])
    if root is None and SVG_NAMESPACE in text:
        root = re.search(f"({_SVG_ROOT})", text)
    return root.start(1) if root else None


def carried_position(picture: Source) -> Source:
    """The JSON in a picture's metadata.

    Raises UnrecognisedError if the picture has none, and DamagedError if it cannot be read.
    """
    packed = _png_metadata(picture) if picture.is_png else _svg_metadata(picture)
    if packed.strip() == EXCERPT:
        message = "this picture is an excerpt, made with --around, so it carries no position"
        raise _without_position(picture, message, "ask for a picture of the whole map")
    return Source(f"{picture.file} (metadata)", _unpack(picture, packed))


def _unpack(picture: Source, packed: str) -> bytes:
    import base64
    import gzip
    import zlib

    try:
        compressed = base64.b64decode("".join(packed.split()), validate=True)
        data = gzip.GzipFile(fileobj=io.BytesIO(compressed)).read(RECORD_BYTES.most + 1)
    except (ValueError, OSError, EOFError, zlib.error):
        raise _damaged(picture, "it was changed or cut short") from None
    if not data:
        raise _damaged(picture, "it is empty")
    RECORD_BYTES.enforce(len(data), picture.file)
    return data


def _png_metadata(picture: Source) -> str:
    """Go through the chunks, without decoding the pixels. An editor may have moved ours."""
    import struct

    from PIL.PngImagePlugin import PngStream

    file = io.BytesIO(picture.data)
    file.seek(len(PNG_SIGNATURE))
    chunks = PngStream(file)
    keyword = PNG_KEYWORD.encode() + b"\0"
    try:
        while True:
            kind, start, length = chunks.read()
            if kind == b"IEND":
                raise _without_metadata(picture, "PNG", _ASK_AGAIN)
            if kind in _PNG_TEXT_CHUNKS and picture.data.startswith(keyword, start):
                chunks.call(kind, start, length)
                return str(chunks.im_text.get(PNG_KEYWORD, ""))
            file.seek(start + length + _PNG_CHECKSUM_SIZE)
    except (SyntaxError, ValueError, OSError, struct.error):
        cause = "the PNG is cut short or broken"
        if keyword in picture.data:
            raise _damaged(picture, cause) from None
        raise _without_position(picture, cause, _ASK_AGAIN) from None


def _svg_metadata(picture: Source) -> str:
    from xml.etree import ElementTree

    text = (picture.cleaned() or picture).text
    if SVG_NAMESPACE not in text:
        remedy = f"{_ASK_AGAIN}; if it shows a map in characters, copy them out and read those"
        raise _without_metadata(picture, "SVG", remedy)

    # Parsing starts at the root, below any doctype, so that no entity is ever defined or expanded.
    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser()
    found = set()
    cause = "its element is missing or unfinished"
    try:
        parser.feed(to_utf8(text[_find_svg_root(text) :]))
        for *_, element in parser.read_events():
            if isinstance(element, ElementTree.Element) and element.tag == _QUALIFIED_NAME:
                found.add("".join(element.itertext()))
    except ElementTree.ParseError as error:
        # This does not matter if it comes after the metadata, as the end of a letter does.
        problem, _, _ = str(error).partition(":")
        cause = f"the XML is broken ({problem})"
    if not found:
        raise _damaged(picture, cause)
    if len(found) > 1:
        message = "this SVG was put together from pictures of different positions"
        remedy = "read one of the pictures by itself"
        raise DamagedError(Diagnostic(codes.DAMAGED_PICTURE, message, remedy, file=picture.file))
    return found.pop()


def _without_metadata(picture: Source, kind: str, remedy: str) -> UnrecognisedError:
    message = (
        f"this {kind} has no position in its metadata: a chat site or an editor removed it, "
        "or the picture is from an older warroom, or is not one of its maps"
    )
    return _without_position(picture, message, remedy)


def _without_position(picture: Source, message: str, remedy: str) -> UnrecognisedError:
    diagnostic = Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=picture.file)
    return UnrecognisedError(diagnostic)


def _damaged(picture: Source, cause: str) -> DamagedError:
    message = f"the position in this picture's metadata is damaged: {cause}"
    return DamagedError(Diagnostic(codes.DAMAGED_PICTURE, message, _ASK_AGAIN, file=picture.file))
