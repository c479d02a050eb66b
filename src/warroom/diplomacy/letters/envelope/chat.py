"""Splitting text that was copied from a chat or a forum into its posts."""

import re
from collections.abc import Container, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from warroom.diplomacy.letters.envelope.times import parse_time
from warroom.diplomacy.letters.message import Line

_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?"
_HAS_CLOCK = re.compile(r"\d:\d\d")
_DAY = (
    r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?"
    r"(?:\d{1,4}[./-]\w{1,3}[./-]\d{1,4}|\d\d? [A-Z][a-z]{2,8},? \d{4}"
    r"|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* \d\d?(?:[a-z]{2})?(?:,? \d{4})?"
    r"|[Tt]oday|[Yy]esterday|Heute|Gestern|Aujourd.hui|Hier|[Hh]oy|[Aa]yer|[A-Z][a-z]{2,5}day)"
)
# `9:14 PM`, `Today at 9:14 PM`, `02/03/2026, 21:14` or `21:14, 02/03/2026`
_STAMP = rf"(?:{_DAY}(?:,? (?:at |um |à |a las )?|T))?{_CLOCK}(?:, {_DAY})?"
# Each line is matched with this character in place of its first stamp.
_TIME = "\0"
# Up to five words, which do not begin like `A Par` and have no dash between them.
_NAME = r"(?:~ )?(?P<name>(?![AFaf] )[^\s:<>\[\0-][^\s:\0]{0,39}(?: [^\s:\0-][^\s:\0]{0,19}){0,4})"
_NICK = r"<[ @+%~&]?(?P<name>[A-Za-z_][\w|^`\[\]{}-]{0,30})>"
_TEXT = r"(?: +(?P<text>.*))?"

_TIMED_FORMS = (
    # Discord's compact view, WhatsApp on an iPhone, and Telegram
    rf"\[\0\] ?{_NAME} ?:{_TEXT}",
    # WhatsApp on Android, where a notice has no name
    rf"\0 - {_NAME}:{_TEXT}",
    r"\0 - (?P<text>.*)",
    # IRC
    rf"[\[(]?\0[\])]?\s+{_NICK}{_TEXT}",
    rf"\(?\0\)?\s+{_NAME}:{_TEXT}",
    # Discord
    rf"{_NAME} ?[\u2014\u2013] ?\0",
    # Telegram, old Slack and others
    rf"{_NAME} +[\[(]\0[\])](?::{_TEXT})?",
    # Slack
    rf"{_NAME}(?:  +|\t)\0",
    # Forums
    rf"(?:#\d+ )?(?:Post(?:ed)? ?)?by {_NAME} (?:»|on|-|at) \0.{{0,20}}",
    rf"{_NAME} (?:»|·|•|posted(?: on)?) \0",
    # A later post of the same sender
    rf"\[\0\]{_TEXT}",
)
# These are also found in letters, as in `Deadline - 9:00 PM`, so a text must begin with a post.
_DOUBTFUL_FORMS = (rf"{_NAME}(?: -)? \0", r"(?:[\u2014\u2013] )?\0")
_HANDLE = re.compile(rf"(?P<name>(?=[^\s:]*[\d_@])@?\w[\w.@#-]{{1,40}}):{_TEXT}")
_IRC = re.compile(rf"{_NICK}{_TEXT}")
# `F1901`, `Plan_B` and `Option2` are labels, and mean something to the reader of orders.
_LABEL_WORD = re.compile(
    r"spr(?:ing)?|sum(?:mer)?|fall?|aut(?:umn)?|win(?:ter)?|year|season|phase|turn|round|orders?"
    r"|moves?|units?|army|fleet|builds?|retreats?|disbands?|option|plan|alt|alternative|choice"
    r"|case|if|scenario|step|note|p+s|press|draft|rev|version|update|edit|reasoning|answer|output"
)
_TAG = re.compile(r"(?i)s|del|strike|b|i|u|em|strong|br|p|code|pre|think|answer|orders|output")
_CHAT_MARKS = re.compile(
    r"(?i)\((?:edited|bearbeitet|modifié|editado)\)\s*$|<This message was edited>|<Media omitted>"
    r"|^(?:This message was deleted|You deleted this message)\.?$|^\[In reply to [^\]]{1,80}\]$"
)
_FORWARDED = re.compile(r"\[Forwarded from .*\]|\[?Forwarded\]?|Forwarded from .*")
_LONGEST_HEADER = 150


class Post(NamedTuple):
    """One post. `header` has the lines that hold nothing but its sender and its time."""

    sender: str | None
    time: datetime | None
    lines: list[Line]
    header: list[Line]

    @property
    def is_forwarded(self) -> bool:
        return bool(self.lines and _FORWARDED.fullmatch(self.lines[0].text.strip()))


@cache
def _compiled(patterns: tuple[str, ...]) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in patterns]


def _is_handle(name: str) -> bool:
    words = re.findall(r"[^\W\d_]+", name.lower())
    if name.startswith("_") or not any(len(word) > 2 for word in words):
        return name.startswith("@")
    return not name[0].isdecimal() and not any(_LABEL_WORD.fullmatch(word) for word in words)


def _post(line: Line, match: re.Match[str], time: datetime | None) -> Post:
    groups = match.groupdict()
    name = groups.get("name", "").removesuffix(",") or None
    if text := groups.get("text"):
        return Post(name, time, [Line(line.number, text)], [])
    return Post(name, time, [], [line])


def _post_at(line: Line, is_in_chat: bool) -> Post | None:
    """The post that begins on a line, if one does."""
    text = line.text.strip()
    start = text[:_LONGEST_HEADER]
    if _HAS_CLOCK.search(start) and (stamp := re.search(_STAMP, start)):
        marked = text[: stamp.start()] + _TIME + text[stamp.end() :]
        for form in _compiled(_TIMED_FORMS + _DOUBTFUL_FORMS if is_in_chat else _TIMED_FORMS):
            if match := form.fullmatch(marked):
                return _post(line, match, parse_time(stamp[0]))
    if (match := _IRC.fullmatch(text)) and not _TAG.fullmatch(match["name"]):
        return _post(line, match, None)
    if (match := _HANDLE.fullmatch(text)) and _is_handle(match["name"]):
        return _post(line, match, None)
    return None


def _is_time(line: Line) -> bool:
    text = line.text.strip(" \t\N{EM DASH}")
    return _HAS_CLOCK.search(text) is not None and re.fullmatch(_STAMP, text) is not None


def _take_name(lines: list[Line]) -> list[Line]:
    """Remove and return a name on the last lines, which Slack and Discord put above a time."""
    length = 2 if lines and lines[-1].text.strip() == "\N{EM DASH}" else 1
    if len(lines) < length:
        return []
    is_below_gap = len(lines) == length or not lines[-length - 1].text.strip()
    name = lines[-length].text.strip()
    if not (is_below_gap or length == 2) or not re.fullmatch(r"\w[\w.']*(?: \w[\w.']*)?", name):
        return []
    taken = lines[-length:]
    del lines[-length:]
    return taken


def split_posts(lines: Sequence[Line], quoted: Container[int]) -> tuple[list[Line], list[Post]]:
    """Return the lines above the first post, and the posts. None begins at a `quoted` index."""
    above: list[Line] = []
    posts: list[Post] = []
    texts_above = 0
    for index, line in enumerate(lines):
        current = posts[-1].lines if posts else above
        post = None
        if index not in quoted and (":" in line.text or "<" in line.text):
            # The first post may have a name and a dash on lines of their own.
            is_below_name = texts_above <= 2 and _is_time(line)
            post = _post_at(line, is_in_chat=bool(posts) or texts_above == 0 or is_below_name)
        if post is None:
            current.append(line)
            if line.text.strip() and not posts:
                texts_above += 1
            continue

        if post.sender is None:
            # A time with nothing above it but the post before is another post of its sender.
            name = _take_name(current) if post.header and (not posts or len(current) > 1) else []
            if name:
                post = Post(name[0].text.strip(), post.time, [], name + post.header)
            elif posts:
                post = post._replace(sender=posts[-1].sender)
        posts.append(post)
    return above, posts


def without_chat_marks(lines: Sequence[Line]) -> list[Line]:
    """Remove what the chat itself adds to a post, such as `(edited)`."""
    cleaned = []
    for line in lines:
        text, count = _CHAT_MARKS.subn("", line.text)
        cleaned.append(Line(line.number, text.rstrip()) if count else line)
    return cleaned
