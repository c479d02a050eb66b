"""HTML as the plain text that a mail program would make of it.

A quote gets `> ` in front of each line, and struck-out text a stroke through each character.
"""

import re
from typing import TYPE_CHECKING

from warroom.diagnostics.limits import HTML_TAGS
from warroom.inputs.source import Source
from warroom.text.lines import split_lines, visible_lines

if TYPE_CHECKING:
    from bs4 import Tag

STROKE = "\N{COMBINING LONG STROKE OVERLAY}"

_FIRST_TAG = (
    r"(?i)\s*<(?:!doctype html|!--|\?xml"
    r"|(?:html|head|body|meta|style|div|p|pre|span|font|table|[uo]l|h[1-6]|blockquote)[\s>])"
)
_LATER_TAG = r"(?i)</(?:html|body|div|p|pre|span|font|table|[uo]l|h[1-6]|blockquote)>|<(?:br|p)\b"
_BLOCK = re.compile(
    "address|article|blockquote|caption|center|d[dlt]|div|footer|h[1-6r]|header|li|[uo]l|p|pre"
    "|section|table|tr"
)
_CELLS = ("td", "th")
_INVISIBLE = ("script", "style", "title", "template")
_STRUCK_OUT = ("s", "del", "strike")
# The classes and ids of the elements in which Gmail, Yahoo, Thunderbird and others put an old mail.
_OLD_MAIL = re.compile(
    "gmail_quote|gmail_attr|yahoo_quoted|protonmail_quote|moz-forward-container|moz-cite-prefix"
    "|OLK_SRC_BODY_SECTION|mail-editor-reference-message-container"
)
# Outlook marks only the headers of an old mail, and its text follows them.
_OUTLOOK_HEADERS = "divRplyFwdMsg"
_MOST_QUOTE_MARKS = 20


def is_html(text: str) -> bool:
    """True if a text is a web page or a part of one. `<p> hello` alone is a line of a chat."""
    first_tag = re.match(_FIRST_TAG, text)
    return first_tag is not None and re.search(_LATER_TAG, text[first_tag.end() :]) is not None


def without_html(source: Source) -> Source:
    """The text that a source shows if it is a web page, or else the source itself."""
    if not is_html(source.text):
        return source
    text = "\n".join(line for _, line in html_lines(source.text, source.file))
    return Source(f"{source.file} (decoded)", text)


def has_struck_out_text(html: str) -> bool:
    """True if anything on the page may be struck out."""
    return re.search(r"(?i)<(?:s|del|strike)[\s>]|line-through", html) is not None


def html_lines(html: str, file: str) -> list[tuple[int, str]]:
    """Each line that a page shows, after the number of the line of HTML on which it begins."""
    from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
    from bs4.element import PreformattedString

    HTML_TAGS.enforce(html.count("<"), file)
    try:
        # The tag in front keeps the library from warning that the text looks like XML or a URL.
        root = BeautifulSoup("<html>" + "\n".join(split_lines(html)), "html.parser")
    except ParserRejectedMarkup:
        return list(enumerate(visible_lines(html), 1))

    page = _Page(_striking_classes(root))
    # Tags that are never closed nest too deeply for recursion.
    open_tags: list[Tag] = [root]
    for node in root.descendants:
        while open_tags[-1] is not node.parent:
            page.close(open_tags.pop())
        if isinstance(node, Tag):
            open_tags.append(node)
            page.open(node)
        elif not isinstance(node, PreformattedString):
            page.write(str(node))
    page.end_line()
    return page.lines


def _striking_classes(root: "Tag") -> set[str]:
    """The classes that a style sheet strikes out, as in a page that Google Docs saved."""
    classes = set()
    for sheet in root.find_all("style"):
        for rule in str(sheet.string).split("}"):
            selectors, _, declarations = rule.rpartition("{")
            if "line-through" in declarations:
                classes.update(re.findall(r"\.([\w-]+)\s*(?:,|$)", selectors))
    return classes


def _style(tag: "Tag") -> str:
    return str(tag.get("style", "")).lower().replace(" ", "")


def _is_quote(tag: "Tag") -> bool:
    if tag.name == "blockquote":
        # Gmail's button for indenting makes a blockquote with no border.
        is_indent = "border:none" in _style(tag) and "border-left" not in _style(tag)
        return not is_indent or tag.get("type") == "cite"
    if not _OLD_MAIL.search(f"{tag.get('class')} {tag.get('id')}"):
        return False
    # If the old mail is in blockquotes, any text between them is the writer's answer.
    return tag.find("blockquote", recursive=False) is None


def _is_block(tag: "Tag") -> bool:
    if not _BLOCK.fullmatch(tag.name):
        return False
    # Word puts the text of each cell in a paragraph, and the row is still one line.
    is_in_cell = tag.parent is not None and tag.parent.name in _CELLS
    if is_in_cell and tag.name in ("p", "div"):
        return bool(tag.find_previous_sibling() or tag.find_next_sibling())
    return True


def _effects(tag: "Tag", striking_classes: set[str]) -> list[str]:
    """What a tag does to all the text inside it."""
    style = _style(tag)
    effects = []
    if tag.name in _INVISIBLE or "display:none" in style:
        effects.append("hide")
    has_striking_class = not striking_classes.isdisjoint(tag.get_attribute_list("class"))
    if tag.name in _STRUCK_OUT or "line-through" in style or has_striking_class:
        effects.append("strike")
    if tag.name == "pre" or re.search("white-space(?:-collapse)?:pre", style):
        effects.append("keep lines")
    if _is_quote(tag):
        effects.append("quote")
    return effects


class _Page:
    """Collects the lines of a page, as its tags are opened and closed."""

    def __init__(self, striking_classes: set[str]) -> None:
        self._striking_classes = striking_classes
        self.lines: list[tuple[int, str]] = []
        self._pieces: list[str] = []
        self._html_line = 1
        self._first_html_line = 1
        # The number of open tags that have each effect.
        self._depth = {"hide": 0, "strike": 0, "keep lines": 0, "quote": 0}

    def open(self, tag: "Tag") -> None:
        effects = _effects(tag, self._striking_classes)
        if tag.name == "br":
            self._break_line()
        elif _is_block(tag) or "quote" in effects:
            self.end_line()
        elif tag.name in _CELLS and self._pieces:
            self._pieces.append("  ")

        self._html_line = tag.sourceline or self._html_line
        for effect in effects:
            self._depth[effect] += 1
        if str(tag.get("id")).endswith(_OUTLOOK_HEADERS):
            self._depth["quote"] += 1

    def close(self, tag: "Tag") -> None:
        effects = _effects(tag, self._striking_classes)
        if _is_block(tag) or "quote" in effects:
            self.end_line()
        for effect in effects:
            self._depth[effect] -= 1

    def write(self, text: str) -> None:
        if self._depth["hide"]:
            return
        first, *others = text.split("\n")
        # Only the spaces around a line break are collapsed, because a map needs the others.
        if self._pieces or first.strip(" \t") or self._depth["keep lines"]:
            self._add(first)
        for line in others:
            if self._depth["keep lines"]:
                self._break_line()
            else:
                line = line.lstrip(" \t")
                if self._pieces and not self._pieces[-1].endswith(" "):
                    self._pieces.append(" ")
            self._html_line += 1
            self._add(line)

    def end_line(self) -> None:
        """Begin a new line, unless nothing is on this one yet."""
        if self._pieces:
            self._break_line()

    def _add(self, text: str) -> None:
        if not text:
            return
        if not self._pieces:
            self._first_html_line = self._html_line
        if self._depth["strike"]:
            text = STROKE.join(text) + STROKE
        self._pieces.append(text)

    def _break_line(self) -> None:
        number = self._first_html_line if self._pieces else self._html_line
        marks = "> " * min(self._depth["quote"], _MOST_QUOTE_MARKS)
        self.lines += [(number, marks + line) for line in visible_lines("".join(self._pieces))]
        self._pieces = []
