"""One line of a log as an event, and back. This knows no rule of the game."""

import re
from collections.abc import Callable, Iterable
from itertools import chain
from operator import getitem
from typing import Any, get_args

from msgspec.structs import astuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.globalwar.events import (
    AnyEvent,
    Campaign,
    Comment,
    Count,
    CountryNumber,
    Event,
    Surrender,
    Unreadable,
)
from warroom.text.words import quoted

KINDS: dict[str, type[Event]] = {k.token: k for k in get_args(AnyEvent) if k is not Unreadable}
_PASSED_OVER = "the line is passed over"
# A token may touch its first number, and a mailer may have quoted it.
_TOKEN = re.compile(r"[\s>]*(;|[A-Za-z](?![^\s\d])|\S+)")
_WORD = re.compile(r"\S+")


class _Field(dict[str, int]):
    """The numbers that may stand in a field, by their spellings. Any other is a KeyError."""

    def __init__(self, annotation: Any) -> None:
        meta = get_args(annotation)[1]
        self.noun, self.allowed = meta.title, range(meta.ge, meta.le + 1)

    def __missing__(self, word: str) -> int:
        if not (word.isascii() and word.isdigit() and len(word) < 20 and int(word) in self.allowed):
            raise KeyError(word)
        if len(word) < 5:
            self[word] = int(word)
        return int(word)


_COUNTRY, _COUNT = _Field(CountryNumber), _Field(Count)
_FIELDS = {
    kind: [_Field(hint) for hint in kind.__annotations__.values() if hasattr(hint, "__metadata__")]
    for kind in KINDS.values()
}
_ALL_NUMBERS: dict[str, tuple[Callable[..., Event], list[_Field]]] = {
    token: (kind, _FIELDS[kind])
    for token, kind in KINDS.items()
    if kind not in (Campaign, Comment, Surrender)
}


class _FaultyLineError(Exception):
    def __init__(self, index: int, code: str, message: str, remedy: str) -> None:
        self.index, self.fault = index, Diagnostic(code, message, f"{_PASSED_OVER}; {remedy}")


def _form(kind: type[Event]) -> str:
    names = " ".join(kind.__struct_fields__[1:]).replace("countries", "country armies ...")
    return f"its form is '{f'{kind.token} {names.upper()}'.strip()}'"


def _number(field: _Field, word: re.Match[str], kind: type[Event]) -> int:
    try:
        return field[word[0]]
    except KeyError:
        span = f"a {field.noun} is a number from {field.allowed[0]} to {field.allowed[-1]:,}"
        message = f"{quoted(word[0])} is no {field.noun}"
        raise _FaultyLineError(
            word.start(), codes.INVALID_FIELD, message, f"{span}, and {_form(kind)}"
        ) from None


def _event(line: int, text: str, token: re.Match[str]) -> Event:
    kind: Any = KINDS.get(token[1].upper())
    if kind is None:
        remedy = f"a line begins with one of {' '.join(KINDS)}"
        raise _FaultyLineError(
            token.start(1), codes.UNKNOWN_TOKEN, f"unknown token {quoted(token[1])}", remedy
        )
    if kind is Comment:
        return Comment(line, text[token.end() :])
    words = list(_WORD.finditer(text, token.end()))
    fields = _FIELDS[kind]
    if kind is Surrender:
        fields = fields + [_COUNTRY, _COUNT] * ((len(words) - len(fields) + 1) // 2)
    values = [_number(field, word, kind) for field, word in zip(fields, words, strict=False)]
    if len(words) < len(fields) + (kind is Campaign):
        missing = fields[len(words)].noun if len(words) < len(fields) else "date"
        message = f"the line ends where a {missing} should follow"
        raise _FaultyLineError(len(text.rstrip()), codes.WRONG_FIELD_COUNT, message, _form(kind))
    if kind is Campaign:
        return Campaign(line, values[0], " ".join(word[0] for word in words[1:]))
    if kind is Surrender:
        player, victor, commendations, *held = values
        countries = tuple(zip(held[::2], held[1::2], strict=True))
        return Surrender(line, player, victor, commendations, countries)
    if spare := words[len(fields) :]:
        message = f"{quoted(spare[0][0])} is one field too many"
        raise _FaultyLineError(spare[0].start(), codes.WRONG_FIELD_COUNT, message, _form(kind))
    event: Event = kind(line, *values)
    return event


def read_line(line: int, text: str) -> Event | None:
    """None for a line with nothing on it."""
    token = _TOKEN.match(text)
    if token is None or not text.strip(" \t>") or token[1].startswith("```"):
        return None
    try:
        return _event(line, text, token)
    except _FaultyLineError:
        return Unreadable(line, text)


def read_lines(numbered: Iterable[tuple[int, str]]) -> list[Event]:
    events: list[Event] = []
    for line, text in numbered:
        # Nearly every line is just as the game writes them.
        try:
            words = text.split()
            token = words.pop(0)
            if token == Campaign.token and len(words) > 1:
                events.append(Campaign(line, _FIELDS[Campaign][0][words[0]], " ".join(words[1:])))
                continue
            kind, fields = _ALL_NUMBERS[token]
            if len(words) == len(fields):
                events.append(kind(line, *map(getitem, fields, words)))
                continue
        except LookupError:
            pass
        if event := read_line(line, text):
            events.append(event)
    return events


def fault_of(event: Unreadable, file: str) -> Diagnostic:
    """Why a line cannot be read."""
    index, fault = (
        0,
        Diagnostic(codes.UNKNOWN_TOKEN, "this line is marked as unreadable", _PASSED_OVER),
    )
    if token := _TOKEN.match(event.text):
        try:
            _event(event.line, event.text, token)
        except _FaultyLineError as error:
            index, fault = error.index, error.fault
    return place_in_text(fault, file, event.line, event.text, index)


def spelled(event: Event) -> str:
    """The line as the game writes it."""
    values = astuple(event)[1:]
    if isinstance(event, Unreadable):
        return event.text
    if isinstance(event, Comment):
        return event.token + event.text
    if isinstance(event, Surrender):
        values = (*values[:-1], *chain.from_iterable(event.countries))
    return " ".join([event.token, *map(str, values)])


def column_of(event: Event, field: str, text: str) -> int:
    """The index in its line of an event's field, or of its token if `field` is empty."""
    token = _TOKEN.match(text)
    if token is None:
        return 0
    starts = [token.start(1), *(word.start() for word in _WORD.finditer(text, token.end()))]
    return starts[min(event.__struct_fields__.index(field or "line"), len(starts) - 1)]
