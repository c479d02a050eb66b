"""Setting aside what the sender did not write now: quotes, old mail and a signature."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from warroom.diplomacy.letters.envelope.mail_headers import headers_at
from warroom.diplomacy.letters.envelope.spans import Sifted, cut, joined, tagged_spans
from warroom.diplomacy.letters.message import Line
from warroom.inputs.flowed import SIGNATURE_SEPARATOR

# `> text`, or `JB> text` with the initials of its writer. `PAR> BUR` and `PAR>BUR` are moves.
_QUOTE_MARKS = re.compile(
    r"(?:\s*(?:>|[A-Z]{2}>(?! *\w+\W*$)|[A-Z]{3}>(?=[ >]|$)(?! *\w+\W*$)))+ ?"
)
_REST_IS_QUOTED = ">>> "
_BBCODE_QUOTE = r"(?i)\[(/?)quote(?:[=: ][^\[\]\n]{0,200})?\]"
_THOUGHTS = r"(?i)<(/?)(?:think|thinking|thought|reasoning|scratchpad|analysis)>"

_OLD_MAIL_TITLE = (
    r"(?:original|forwarded|reply) (?:message|mail)(?: from .*)?|forwarded by .*"
    r"|(?:urspr.ngliche|weitergeleitete|original-?) ?nachricht|message (?:d.origine|transf.r.)"
    r"|mensaje (?:original|reenviado)|mensagem (?:original|encaminhada)"
    r"|messaggio (?:originale|inoltrato)|(?:oorspronkelijk|doorgestuurd) bericht"
    r"|(?:oprindelig|videresendt) (?:meddelelse|besked|mail)"
    r"|(?:ursprungligt|vidarebefordrat) meddelande|wiadomo.. (?:oryginalna|przekazana.*)"
    r"|p.vodn. (?:zpr.va|e-mail)|p.eposlan. zpr.va|原始邮件|转发的?邮件|元のメッセージ|원본 메시지"
)
_OLD_MAIL_MARKER = rf"(?i)-{{2,}} ?(?:{_OLD_MAIL_TITLE}) ?-*|begin forwarded message:"
# Outlook draws this above the headers of an old mail.
_OUTLOOK_RULE = "_" * 32
# What the library lacks: Gmail's line in any language, which has a time and an address; a line
# with an address and no date; and four languages whose usual lines its own patterns miss.
_OTHER_ATTRIBUTIONS = (
    r"(?i)(?=.*\d[:.]\d\d).*<\s*\S+@\S+\s*>.{0,30}:|.*@.* (?:wrote|writes):"
    r"|El .*\d.* escribió:|Op .*\d.* schreef .*:"
    r"|\d{4}[年년].*(?:写道|작성하였습니다|작성) ?[:\uff1a]"
)
# `Gil wrote:`, as it is copied from a forum. `As I said:` introduces the writer's own words.
_FORUM_ATTRIBUTION = r"(?!.*\b(?:I|[Ww]e)\b)(?:[\w.@-]+ ){1,3}(?:wrote|writes|said):(?: ?↑.*)?"
# Every attribution has one of these. Most letters have none, and need not wait for the library.
_SIGN_OF_ATTRIBUTION = r"^(?:On|Am|Le|El|Il|Op|Dne|Dnia) |skrev|[@年년]"
# The library's patterns take quadratic time, so they are given only short lines.
_LONGEST_MARKER = 200
# `Germany` or `Germany:`, with which the next letter of a game master's file may begin.
_LONE_WORD = re.compile(r"\s*[A-Za-z-]{5,}:?\s*")


def is_quoted(line: Line) -> bool:
    """True if a line begins with quote marks."""
    return ">" in line.text and _QUOTE_MARKS.match(line.text) is not None


def unquoted(line: Line) -> Line:
    """A line without its quote marks."""
    marks = _QUOTE_MARKS.match(line.text)
    return Line(line.number, line.text[marks.end() :]) if marks else line


def is_old_mail_marker(line: Line) -> bool:
    """True for a line such as `-----Original Message-----`."""
    text = line.text.strip()
    if text == _OUTLOOK_RULE:
        return True
    if len(text) > _LONGEST_MARKER or not text.startswith(("--", "Begin")):
        return False
    return re.fullmatch(_OLD_MAIL_MARKER, text) is not None


@cache
def _attributions() -> list[re.Pattern[str]]:
    """The patterns of `On Monday, Cleo wrote:` in every language."""
    # The library's parser also guesses at signatures, and would drop the orders after `Thanks,`.
    from mailparser_reply.constants import MAIL_LANGUAGES

    patterns = [one["wrote_header"] for one in MAIL_LANGUAGES.values() if "wrote_header" in one]
    return [re.compile(pattern) for pattern in [*patterns, _OTHER_ATTRIBUTIONS]]


def _is_attribution(text: str) -> bool:
    if len(text) > _LONGEST_MARKER or not re.search(_SIGN_OF_ATTRIBUTION, text):
        return False
    return any(pattern.fullmatch(text) for pattern in _attributions())


def _attribution_length(lines: Sequence[Line], index: int) -> int:
    """The number of lines of an attribution that begins at `lines[index]`, or 0 if none does."""
    first = lines[index].text.strip()
    if first.endswith((":", "\N{FULLWIDTH COLON}")):
        return 1 if _is_attribution(first) else 0
    second = lines[index + 1].text.strip() if index + 1 < len(lines) else ""
    if not first or not second.endswith(":"):
        return 0
    # A wrapped attribution has its date on the first line, or only its last words on the second.
    is_wrapped = re.search(r"\d:\d\d|\b20\d\d\b", first) or second.islower()
    return 2 if is_wrapped and _is_attribution(f"{first} {second}") else 0


def next_text(lines: Sequence[Line], start: int) -> int:
    """The index of the first line from `start` on that is not blank, or `len(lines)`."""
    indexes = range(start, len(lines))
    return next((index for index in indexes if lines[index].text.strip()), len(lines))


def _introductions(lines: Sequence[Line]) -> Iterator[range]:
    """Yield the indexes of each marker or attribution, and of all below it if that is old mail."""
    for index, line in enumerate(lines):
        if is_quoted(line):
            continue
        if headers_at(lines, index):
            yield range(index, len(lines))
            return
        if line.text.strip() == _OUTLOOK_RULE:
            # With no headers below it, this only divides the text.
            continue
        length = 1 if is_old_mail_marker(line) else _attribution_length(lines, index)
        if not length:
            continue
        below = next_text(lines, index + length)
        if below == len(lines) or not is_quoted(lines[below]):
            yield range(index, len(lines))
            return
        # The old mail has quote marks, so any line without them is an answer.
        yield range(index, index + length)


def _forum_quotes(lines: Sequence[Line]) -> Iterator[int]:
    """Yield the indexes of each `Gil wrote:`, and of the paragraph that it introduces."""
    index = 0
    while index < len(lines):
        text = lines[index].text.strip()
        if ":" not in text or not re.fullmatch(_FORUM_ATTRIBUTION, text[:_LONGEST_MARKER]):
            index += 1
            continue
        yield index
        index = next_text(lines, index + 1)
        while index < len(lines) and lines[index].text.strip() and not is_quoted(lines[index]):
            yield index
            index += 1
            if lines[index - 1].text.startswith("Click to expand"):
                break


def has_old_mail(lines: Sequence[Line]) -> bool:
    """True if these lines end inside an old mail that has no quote marks."""
    return any(indexes.stop == len(lines) for indexes in _introductions(lines))


def _signatures(lines: Sequence[Line], is_mail: bool) -> Iterator[int]:
    """Yield the indexes of the lines of signatures. A file may hold one letter after another."""
    is_in_signature = False
    for index, line in enumerate(lines):
        if line.text.startswith(SIGNATURE_SEPARATOR) and not line.text[2:].strip():
            is_in_signature = True
        elif is_in_signature and not is_mail and not lines[index - 1].text.strip():
            is_in_signature = not _LONE_WORD.fullmatch(line.text)
        if is_in_signature:
            yield index


def without_quotes(lines: Sequence[Line], is_mail: bool) -> Sifted:
    """Set aside old mail, signatures, and the lines that are quoted with `>`."""
    quoted = [index for index, line in enumerate(lines) if is_quoted(line)]
    old = {*quoted, *_signatures(lines, is_mail), *_forum_quotes(lines)}
    for indexes in _introductions(lines):
        old.update(indexes)

    # In mail, `>>>` is a third level of quoting, and the lines next to it are quoted too.
    for index in [] if is_mail else quoted:
        is_alone = index - 1 not in old and index + 1 not in old
        if is_alone and lines[index].text.startswith(_REST_IS_QUOTED):
            old.update(range(index, len(lines)))
            break

    kept = [line for index, line in enumerate(lines) if index not in old]
    return Sifted(kept, [unquoted(lines[index]) for index in sorted(old)])


def without_tagged_quotes(lines: Sequence[Line]) -> Sifted:
    """Set aside BBCode's `[quote]` and a language model's `<think>`."""
    kept = list(lines)
    set_aside: list[Line] = []
    text = joined(kept)
    if "[" in text:
        kept, set_aside = cut(kept, tagged_spans(text, _BBCODE_QUOTE, may_be_unclosed=True))
    if "<" in text:
        first_tag = re.search(_THOUGHTS, joined(kept))
        if first_tag and first_tag[1]:
            # Some models are given the opening tag, and write only the closing one.
            kept[0] = Line(kept[0].number, "<think>" + kept[0].text)
        kept, thoughts = cut(kept, tagged_spans(joined(kept), _THOUGHTS, may_be_unclosed=True))
        set_aside += thoughts
    return Sifted(kept, set_aside)


def inside_tags(lines: Sequence[Line]) -> set[int]:
    """The indexes of the lines that begin between `[quote]` or `<think>` and its closing tag."""
    text = joined(lines)
    starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))
    indexes: set[int] = set()
    for tags in (_BBCODE_QUOTE, _THOUGHTS):
        for span in tagged_spans(text, tags, may_be_unclosed=False):
            indexes.update(range(bisect_left(starts, span.start), bisect_left(starts, span.end)))
    return indexes
