"""Turning one line of a log into an event, and back. This module knows no rule of the game."""

import re
from collections.abc import Callable, Iterable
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
    PlayerNumber,
    Surrender,
    Unreadable,
)
from warroom.text.words import quoted

_EVENT_TYPES: dict[str, type[Event]] = {
    kind.token: kind for kind in get_args(AnyEvent) if kind is not Unreadable
}
# The token of a line, as in `D 3 5 8`, `D3 5 8`, `> D 3 5 8` or `;text`, or else its first word.
_TOKEN = re.compile(r"[\s>]*(;|[A-Za-z](?![^\s\d])|\S+)")
_WORD = re.compile(r"\S+")
_SKIPPED = "the line is skipped"
_MOST_DIGITS = 19
_MOST_DIGITS_CACHED = 4


class _NumberField(dict[str, int]):
    """A parser for one kind of number: `field["12"]` is 12, and an invalid word raises KeyError.

    It is a dictionary that fills itself, because a lookup is faster than `int` and a range check.
    `annotation` is one of the annotated types in `events`, such as `CountryNumber`.
    """

    def __init__(self, annotation: Any) -> None:
        _, constraints = get_args(annotation)
        self.noun = constraints.title
        self.allowed = range(constraints.ge, constraints.le + 1)

    def __missing__(self, word: str) -> int:
        if not (word.isascii() and word.isdigit() and len(word) <= _MOST_DIGITS):
            raise KeyError(word)
        number = int(word)
        if number not in self.allowed:
            raise KeyError(word)
        if len(word) <= _MOST_DIGITS_CACHED:
            self[word] = number
        return number


def _number_fields(kind: type[Event]) -> list[_NumberField]:
    """A parser for each field that is one number. Only those fields have an annotated type."""
    hints = kind.__annotations__.values()
    return [_NumberField(hint) for hint in hints if hasattr(hint, "__metadata__")]


_PLAYER = _NumberField(PlayerNumber)
_COUNTRY = _NumberField(CountryNumber)
_COUNT = _NumberField(Count)
_NUMBER_FIELDS = {kind: _number_fields(kind) for kind in _EVENT_TYPES.values()}
# The events that are a fixed list of numbers, by token.
_FIXED_EVENTS: dict[str, tuple[Callable[..., Event], list[_NumberField]]] = {
    token: (kind, _NUMBER_FIELDS[kind])
    for token, kind in _EVENT_TYPES.items()
    if kind not in (Campaign, Comment, Surrender)
}


class _InvalidLineError(Exception):
    """A line cannot be read. `index` is where in the line the problem is."""

    def __init__(self, index: int, code: str, message: str, remedy: str) -> None:
        self.index = index
        self.diagnostic = Diagnostic(code, message, f"{_SKIPPED}; {remedy}")


def _describe_form(kind: type[Event]) -> str:
    """How an event is written, for a help line: `its form is 'V COUNTRY ARMIES'`."""
    words = [kind.token]
    # The first field is the line number, which is not written.
    for name in kind.__struct_fields__[1:]:
        words.append("COUNTRY ARMIES ..." if name == "countries" else name.upper())
    return f"its form is '{' '.join(words)}'"


def _missing_field(text: str, noun: str, kind: type[Event]) -> _InvalidLineError:
    message = f"the line ends where a {noun} should follow"
    end = len(text.rstrip())
    return _InvalidLineError(end, codes.WRONG_FIELD_COUNT, message, _describe_form(kind))


def _parse_number(field: _NumberField, word: re.Match[str], kind: type[Event]) -> int:
    try:
        return field[word[0]]
    except KeyError:
        message = f"{quoted(word[0])} is not a valid {field.noun}"
        rule = f"a {field.noun} is a number from {field.allowed[0]} to {field.allowed[-1]:,}"
        remedy = f"{rule}, and {_describe_form(kind)}"
        raise _InvalidLineError(word.start(), codes.INVALID_FIELD, message, remedy) from None


def _parse_numbers(kind: type[Event], words: list[re.Match[str]], text: str) -> list[int]:
    """The numbers that an event begins with. More words may follow them."""
    fields = _NUMBER_FIELDS[kind]
    if kind is Surrender:
        # Any number of countries follow, each with its armies.
        pairs = (len(words) - len(fields) + 1) // 2
        fields = fields + [_COUNTRY, _COUNT] * pairs
    numbers = [_parse_number(field, word, kind) for field, word in zip(fields, words, strict=False)]
    if len(words) < len(fields):
        raise _missing_field(text, fields[len(words)].noun, kind)
    return numbers


def _parse_event(line: int, text: str, token: re.Match[str]) -> Event:
    """The event on a line. Raises _InvalidLineError, which says what is wrong, if there is none."""
    kind = _EVENT_TYPES.get(token[1].upper())
    if kind is None:
        message = f"unknown token {quoted(token[1])}"
        remedy = f"a line begins with one of {' '.join(_EVENT_TYPES)}"
        raise _InvalidLineError(token.start(1), codes.UNKNOWN_TOKEN, message, remedy)
    if kind is Comment:
        return Comment(line, text[token.end() :])

    words = list(_WORD.finditer(text, token.end()))
    numbers = _parse_numbers(kind, words, text)
    other_words = words[len(numbers) :]
    if kind is Campaign:
        if not other_words:
            raise _missing_field(text, "date", kind)
        return Campaign(line, numbers[0], " ".join(word[0] for word in other_words))
    if kind is Surrender:
        player, victor, commendations, *pairs = numbers
        countries = tuple(zip(pairs[::2], pairs[1::2], strict=True))
        return Surrender(line, player, victor, commendations, countries)
    if other_words:
        extra = other_words[0]
        message = f"{quoted(extra[0])} is one field too many"
        remedy = _describe_form(kind)
        raise _InvalidLineError(extra.start(), codes.WRONG_FIELD_COUNT, message, remedy)
    return kind(line, *numbers)


def read_line(line: int, text: str) -> Event | None:
    """The event on a line, which may be `Unreadable`. None for an empty line or a code fence."""
    token = _TOKEN.match(text)
    if token is None or not text.strip(" \t>") or token[1].startswith("```"):
        return None
    try:
        return _parse_event(line, text, token)
    except _InvalidLineError:
        return Unreadable(line, text)


def read_lines(numbered_lines: Iterable[tuple[int, str]]) -> list[Event]:
    """The events on many lines, each given with its number. It is `read_line`, made faster."""
    events: list[Event] = []
    for line, text in numbered_lines:
        # Nearly every line is exactly as the game writes it, and needs only to be split.
        try:
            words = text.split()
            token = words.pop(0)
            if token != "B":
                kind, fields = _FIXED_EVENTS[token]
                if len(words) == len(fields):
                    events.append(kind(line, *map(getitem, fields, words)))
                    continue
            elif len(words) > 1:
                events.append(Campaign(line, _PLAYER[words[0]], " ".join(words[1:])))
                continue
        except LookupError:
            pass
        if event := read_line(line, text):
            events.append(event)
    return events


def explain_unreadable(event: Unreadable, file: str) -> Diagnostic:
    """The diagnostic that says why a line cannot be read."""
    if token := _TOKEN.match(event.text):
        try:
            _parse_event(event.line, event.text, token)
        except _InvalidLineError as error:
            return place_in_text(error.diagnostic, file, event.line, event.text, error.index)
    # JSON can mark any line as unreadable.
    diagnostic = Diagnostic(codes.UNKNOWN_TOKEN, "this line is marked as unreadable", _SKIPPED)
    return place_in_text(diagnostic, file, event.line, event.text, 0)


def write_line(event: Event) -> str:
    """The line for an event, as the game writes it."""
    if isinstance(event, Unreadable):
        return event.text
    if isinstance(event, Comment):
        return event.token + event.text
    if isinstance(event, Surrender):
        values = [event.player, event.victor, event.commendations]
        for country, armies in event.countries:
            values += [country, armies]
    else:
        _, *values = astuple(event)
    return " ".join([event.token, *map(str, values)])


def index_of_field(event: Event, field: str, text: str) -> int:
    """Where one of an event's fields is in its line, or where the token is if `field` is empty."""
    token = _TOKEN.match(text)
    if token is None:
        return 0
    if not field:
        return token.start(1)
    # The token takes the place of the event's first field, which is the line number.
    starts = [token.start(1)]
    starts += [word.start() for word in _WORD.finditer(text, token.end())]
    return starts[min(event.__struct_fields__.index(field), len(starts) - 1)]
