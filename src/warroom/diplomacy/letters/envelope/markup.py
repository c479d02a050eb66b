"""Removing Markdown and BBCode, and setting aside text that is struck out."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from warroom.asciimap.picture import ATLAS_SIDE, ATLAS_TOP
from warroom.diplomacy.letters.envelope.spans import Sifted, Span, cut, joined, tagged_spans
from warroom.diplomacy.letters.message import Line
from warroom.diplomacy.maps.grammar import GRAMMAR

_STROKES = "\u0335\u0336\u0337"
_STROKED = rf"[{_STROKES}]?(?:[^\n{_STROKES}][{_STROKES}]+)+"
_STRIKE_TAG = r"(?i)[\[<](/?)(?:s|del|strike)[\]>]"
_TILDES = (
    # `~~A Par - Bur~~` on one line, or on several
    r"(?<!~)~~(?!~)((?:[^~\n]|~(?!~))+)~~(?!~)"
    r"|(?<![~\w])~~(?=[^\s~])((?:[^~]|~(?!~))+)~~(?!~)"
    r"|(?m:^ *~~ *$)([^~]+)~~(?!~)"
    # WhatsApp's and Slack's `~A Par - Bur~`
    r"|(?<![^\s(*_])~(?=[\w*(-])([^~\n]*[^\s~])~(?![\w~])"
)
_EMPHASIS = (
    r"(?<![\w*])(\*{2,3})(?=[^\s*])([^*]*[^\s*])\1(?!\*)",
    r"(?<!\w)(_{2,3})(?=[^\s_])([^_]*[^\s_])\1(?!\w)",
    # `(*bounce*)` is a judge's tag.
    r"(?<![\w(\\])(\*)(?=[^\s*])([^*\n]*[^\s*\\])\*(?!\w)",
    r"(?<![^\W_])(_)(?=[^\s_])([^_\n]*[^\s_])_(?![^\W_])",
    # Discord's spoiler
    r"(?<!\|)(\|\|)(?=[^\s|])([^|]*[^\s|])\|\|(?!\|)",
)
_LINK = r"\[([^\[\]\n]+)\]\(https?://[^\s()\[]+\)"
_ESCAPE = r"\\([-*_.>#()\[\]!+])"
_FENCE = r"(?i)\s*```+ ?(?:json\w?|te?xt|plain(?:text)?|markdown|md|python|yaml|diff|ansi)?\s*"
_TAG_NAMES = (
    "b|i|u|em|strong|color|colour|size|font|highlight|code|icode|pre|tt|noparse|url|email|spoiler"
    "|center|left|right|indent|h[1-6]|list|ul|ol|li|table|tr|td|th|answer|output"
)
_TAG = rf"(?i)[\[<](/?)({_TAG_NAMES})(?:=[^\[\]<>\n]{{0,200}})?[\]>]"
_ENTITY = re.compile("&(?:gt|lt|amp|quot|apos|#39|nbsp|ndash|mdash|rarr);")
_LINE_BREAK_TAG = r"(?i)\[(?:/?\*|br|hr)\]|<br ?/?>"
# Stands for a line break inside a line. `visible_lines` leaves none of these in a text.
_BREAK = "\v"
_MARKUP_CHARACTER = re.compile(rf"[*_~`|\\\[<{_STROKES}]")


def without_markup(lines: Sequence[Line]) -> Sifted:
    """Return plain lines, and what was struck out. The lines of a map are left as they are."""
    if not _MARKUP_CHARACTER.search(joined(lines)):
        return Sifted(list(lines), [])
    sifted = Sifted([], [])
    for is_map, group in groupby(zip(_map_flags(lines), lines, strict=True), itemgetter(0)):
        run = [line for _, line in group]
        if is_map:
            sifted.kept.extend(run)
            continue
        kept, struck_out = _without_struck_out(list(_plain(run)))
        sifted.kept.extend(kept)
        sifted.set_aside.extend(struck_out)
    return sifted


def without_entities(lines: Sequence[Line]) -> list[Line]:
    """Decode the `&gt;` and `&nbsp;` that a forum or a form leaves in plain text."""

    def character(entity: re.Match[str]) -> str:
        return html.unescape(entity[0]).replace("\N{NO-BREAK SPACE}", " ")

    return [Line(line.number, _ENTITY.sub(character, line.text)) for line in lines]


def _map_flags(lines: Sequence[Line]) -> Iterator[bool]:
    """Yield True for each line that has a map's boxes, their names, or a row of an atlas."""
    is_below_box = False
    is_in_atlas = False
    for line in lines:
        text = line.text.lstrip()
        is_in_atlas = text.startswith(ATLAS_TOP) or (is_in_atlas and text.startswith(ATLAS_SIDE))
        has_box = bool(GRAMMAR.full.search(text) or GRAMMAR.compact.search(text))
        # The last line of an inline map has no names below it, so a letter may go on there.
        has_names = is_below_box and not re.match(r"(?:~~|\*\*)\w", text)
        yield is_in_atlas or has_box or has_names
        is_below_box = has_box


def _has_words(text: str) -> bool:
    """False for the frames and links of a map, which may be drawn with any of Markdown's marks."""
    return any(map(str.isalnum, text))


def _struck_with_tildes(text: str) -> Iterator[Span]:
    for match in re.finditer(_TILDES, text):
        content = match[0].replace("~", " ")
        if _has_words(content):
            yield Span(match.start(), match.end(), content)


def _struck_with_strokes(text: str) -> Iterator[Span]:
    if any(stroke in text for stroke in _STROKES):
        # Some programs put no stroke through a space.
        for match in re.finditer(rf"{_STROKED}(?: {_STROKED})*", text):
            yield Span(match.start(), match.end(), re.sub(f"[{_STROKES}]", "", match[0]))


def _struck_with_tags(text: str) -> Iterator[Span]:
    # `[S]` alone may stand for a support.
    return tagged_spans(text, _STRIKE_TAG, may_be_unclosed=False)


def _without_struck_out(lines: list[Line]) -> Sifted:
    set_aside = []
    for find_spans in (_struck_with_strokes, _struck_with_tags, _struck_with_tildes):
        lines, struck_out = cut(lines, find_spans(joined(lines)))
        set_aside += struck_out
    return Sifted(lines, set_aside)


def _without_tags(text: str) -> str:
    """Remove the tags of BBCode and simple HTML. One that is never closed, like `[B]`, is text."""
    closed = {name.lower() for slash, name in re.findall(_TAG, text) if slash}

    def replacement(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if name not in closed:
            return tag[0]
        if name in ("li", "tr", "list"):
            return _BREAK
        return " " if name in ("td", "th") else ""

    return re.sub(_LINE_BREAK_TAG, _BREAK, re.sub(_TAG, replacement, text))


def _without_emphasis(text: str) -> str:
    # One kind of emphasis may be inside another.
    for pattern in _EMPHASIS * 2:
        text = re.sub(pattern, lambda match: match[2] if _has_words(match[2]) else match[0], text)
    return text


def _plain(lines: Sequence[Line]) -> Iterator[Line]:
    lines = [
        line for line in lines if "```" not in line.text or not re.fullmatch(_FENCE, line.text)
    ]
    if not lines:
        return
    text = joined(lines).replace("`", "")
    if "[" in text or "<" in text:
        text = _without_tags(re.sub(_LINK, r"\1", text))
    if "*" in text or "_" in text or "||" in text:
        text = _without_emphasis(text)

    is_in_table = False
    texts = text.split("\n")
    for line, plain, below in zip(lines, texts, [*texts[1:], ""], strict=True):
        has_words = _has_words(plain)
        if "|" not in plain:
            is_in_table = False
        elif has_words:
            has_edges = plain.strip().startswith("|") and plain.strip().endswith("|")
            is_in_table = is_in_table or has_edges or _is_table_rule(below)
            if is_in_table:
                plain = "  ".join(cell.strip() for cell in plain.split("|")).strip()
        elif is_in_table and _is_table_rule(plain):
            continue
        if has_words and "\\" in plain:
            plain = re.sub(_ESCAPE, r"\1", plain)

        if plain == line.text:
            yield line
        else:
            pieces = plain.split(_BREAK)
            yield from (Line(line.number, piece.rstrip()) for piece in pieces if piece.strip())


def _is_table_rule(text: str) -> bool:
    """True for the line below the heading of a table, such as `|---|:-:|`."""
    return "|" in text and "-" in text and not text.strip(" |:-")
