"""Fitting the words of a line to the forms of `forms.py`."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from warroom.diplomacy.letters.grammar.forms import FORMS, Request
from warroom.diplomacy.letters.grammar.vocabulary import NUMBERS
from warroom.diplomacy.letters.grammar.word_row import WordRow
from warroom.diplomacy.letters.grammar.words import DOUBT, GAP, PLACE, Name
from warroom.diplomacy.model.orders import Action

# This stands for disbanding, in a list of retreats.
OFF_THE_BOARD = Name("")

_MOST_UNITS = 34
_LIST_SEPARATORS = (",", "and", "&", "+")
# After these, the next retreat is only a second choice. After `or`, it may be an equal one.
_RANKING_WORDS = (",", "then", "else", "otherwise")
_CHOICE_SEPARATORS = (*_RANKING_WORDS, "or", "/")
# The role of the word that fills each slot, or is written out, at the beginning of a form.
_ROLE_OF_OPENING = dict.fromkeys(["UNIT", "UNITS", "NUMBER", "i"], PLACE) | {
    "if": DOUBT,
    "no": DOUBT,
    "armies": "kind",
    "fleets": "kind",
}
_ENDS_OF_A_CHOICE = (*_CHOICE_SEPARATORS, ";", ".", "if", "")


class Match(NamedTuple):
    """The words that fill the slots of a form. `end` is the index of the first word after it."""

    end: int
    units: tuple[Name, ...] = ()
    other: Name | None = None
    # There are several only if they are `CHOICES`.
    targets: tuple[Name, ...] = ()
    are_targets_ranked: bool = False
    seas: tuple[Name, ...] = ()
    number: int | None = None


class _Part(NamedTuple):
    """One part of a form: a slot, or else the roles and words that can stand there."""

    alternatives: tuple[str, ...]
    is_optional: bool


@cache
def _parts_of(form: str) -> list[_Part]:
    return [_Part(tuple(part.strip("[]").split("|")), "[" in part) for part in form.split()]


@cache
def forms_beginning_with(role: str) -> list[tuple[Action | Request, str]]:
    """List the forms that may begin with a word of this role, each with its action."""
    found = []
    for action, forms in FORMS.items():
        for form in forms:
            first, second, *_ = [*_parts_of(form), _Part((), False)]
            openings = first.alternatives + (second.alternatives if first.is_optional else ())
            if role in {_ROLE_OF_OPENING.get(opening, opening) for opening in openings}:
                found.append((action, form))
    return found


class Matcher:
    """Finds the ways in which the words of one line fit a form."""

    def __init__(self, row: WordRow) -> None:
        self._row = row
        self._names = row.names
        self._list_at = cache(self._find_list)
        self._slots = {
            "UNIT": self._unit,
            "UNITS": self._units,
            "OTHER": self._other,
            "TARGET": self._target,
            "PATH": self._path,
            "SEAS": self._seas,
            "CHOICES": self._choices,
            "NUMBER": self._number,
        }

    def matches(self, form: str, start: int) -> list[Match]:
        """List every way in which a form fits the words that begin at an index."""
        matches = [Match(start)]
        for part in _parts_of(form):
            longer = [extended for match in matches for extended in self._extend(match, part)]
            matches = longer + matches if part.is_optional else longer
            if not matches:
                break
        return matches

    def _extend(self, match: Match, part: _Part) -> Iterator[Match]:
        if match.end == len(self._row.words):
            return
        word = self._row.words[match.end]
        if slot := self._slots.get(part.alternatives[0]):
            yield from slot(match)
        elif word.role in part.alternatives or (word.text in part.alternatives and not word.kind):
            yield match._replace(end=match.end + 1)

    def _is_known_place(self, index: int) -> bool:
        return self._row.role(index) == PLACE and bool(self._names.places(self._row.text(index)))

    # The slots

    def _unit(self, match: Match) -> Iterator[Match]:
        if self._row.role(match.end) == PLACE:
            units = (*match.units, self._row.words[match.end].name)
            yield match._replace(end=match.end + 1, units=units)

    def _units(self, match: Match) -> Iterator[Match]:
        units: list[Name] = []
        shared_kind = ""
        indexes = self._list_at(match.end)
        for index in indexes:
            word = self._row.words[index]
            if word.kind:
                shared_kind = word.kind if word.is_plural else ""
            units.append(word.name._replace(kind=word.kind or shared_kind))
            # The last unit may begin the next order: `Remove F Ion, A Tun - Naf`.
            if len(units) == 1 or index in indexes[-2:]:
                yield match._replace(end=index + 1, units=tuple(units))

    def _find_list(self, index: int) -> list[int]:
        """List the indexes of the units in a list that begins at an index."""
        indexes: list[int] = []
        while self._row.role(index) == PLACE and len(indexes) < _MOST_UNITS:
            indexes.append(index)
            following = index + 1
            while self._row.text(following) in _LIST_SEPARATORS:
                following += 1
            if not self._continues_list(index, following):
                break
            index = following
        return indexes

    def _continues_list(self, last: int, following: int) -> bool:
        """True if the word at `following` is the next unit of a list."""
        if self._row.role(following) != PLACE:
            return False
        if following == last + 1:
            # With nothing between them, units need their kinds: `Build A Par F Bre`.
            is_adjustment = self._row.words[0].role in ("build", "disband")
            return is_adjustment and bool(self._row.words[following].kind)
        pair = (self._row.words[last], self._row.words[following])
        return all(word.kind or self._names.is_exact(word.text) for word in pair)

    def _other(self, match: Match) -> Iterator[Match]:
        if self._row.role(match.end) == PLACE:
            yield match._replace(end=match.end + 1, other=self._row.words[match.end].name)

    def _target(self, match: Match) -> Iterator[Match]:
        if self._row.role(match.end) == PLACE:
            yield match._replace(end=match.end + 1, targets=(self._row.words[match.end].name,))

    def _path(self, match: Match) -> Iterator[Match]:
        index = match.end
        seas: list[Name] = []
        while self._row.role(index) == PLACE:
            place = self._row.words[index].name
            yield match._replace(end=index + 1, targets=(place,), seas=tuple(seas))
            if self._row.role(index + 1) != "to" or not self._names.may_convoy_in(place.text):
                break
            seas.append(place)
            index += 2

    def _seas(self, match: Match) -> Iterator[Match]:
        index = match.end
        seas: list[Name] = []
        while self._row.role(index) == PLACE and self._names.may_convoy_in(self._row.text(index)):
            seas.append(self._row.words[index].name)
            index += 1
            yield match._replace(end=index, seas=tuple(seas))
            if self._row.role(index) in (GAP, "to", ",", "and", "/"):
                index += 1

    def _choices(self, match: Match) -> Iterator[Match]:
        index = match.end
        choices: list[Name] = []
        is_ranked = False
        while choice := self._choice(index, is_first=not choices):
            choices.append(choice)
            index += 1
            # A list that ends in disbanding goes from the best to the worst: `Ber/Kie/OTB`.
            is_ranked = is_ranked or (choice == OFF_THE_BOARD and self._row.text(index - 2) == "/")
            yield match._replace(end=index, targets=tuple(choices), are_targets_ranked=is_ranked)

            if self._row.text(index) not in _CHOICE_SEPARATORS:
                break
            while self._row.text(index) in _CHOICE_SEPARATORS:
                is_ranked = is_ranked or self._row.text(index) in _RANKING_WORDS
                index += 1
            if self._row.role(index) == "to":
                index += 1

    def _choice(self, index: int, is_first: bool) -> Name | None:
        """Return the retreat that a word gives, unless the word begins another order."""
        if not is_first and self._row.text(index + 1) not in _ENDS_OF_A_CHOICE:
            return None
        if self._row.role(index) == "disband":
            return OFF_THE_BOARD
        if self._row.role(index) != PLACE:
            return None
        word = self._row.words[index]
        if is_first or (self._is_known_place(index) and not word.kind):
            return word.name
        return None

    def _number(self, match: Match) -> Iterator[Match]:
        if number := NUMBERS.get(self._row.text(match.end)):
            yield match._replace(end=match.end + 1, number=number)
