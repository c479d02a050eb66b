"""Reading what a text says about units and centres, without yet asking whether it is possible.

A clause ends at a semicolon or at the end of a line. A power that begins a clause owns whatever
follows, until another power is named.
"""

from collections.abc import Iterable

from warroom.diagnostics import codes
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.letters.grammar.tokens import DASH
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.model.unit import ARMY, FLEET, NEUTRAL, Unit
from warroom.diplomacy.words.scanner import END_OF_LINE, Scanner, Spot
from warroom.diplomacy.words.statements import (
    Move,
    NoCenters,
    Ownership,
    Placement,
    Reference,
    Removal,
    Statement,
)

_ONE_KIND = {"a": ARMY, "army": ARMY, "f": FLEET, "fleet": FLEET}
_SEVERAL_OF_A_KIND = {"armies": ARMY, "fleets": FLEET}
KINDS = _ONE_KIND | _SEVERAL_OF_A_KIND
_ONE_CENTER = ("centre", "center", "sc")
CENTERS = (*_ONE_CENTER, "centres", "centers", "scs", "owns", "controls", "gets", "gains")
_VERBS = {
    **dict.fromkeys(["add", "place", "put", "build"], "add"),
    **dict.fromkeys(["remove", "delete", "disband"], "remove"),
    **dict.fromkeys(["move"], "move"),
}
_TO = (DASH, "to", "moves", "into")
_SEPARATORS = (",", ".", ":", "&", "+", "|", "/", "and")
FILLERS = ("has", "an", "the", "supply", "units", "unit", "set")
_ENDS_OF_CLAUSE = (";", END_OF_LINE)
_BEFORE_RECIPIENT = ("to", "for", "is", "belongs", "owned", "by", "owner", ":", "(", DASH)
_RETREATS = ("retreat", "retreats")
# What may follow a power, and never follows a province in a list.
_AFTER_SUBJECT = (":", "has", "owns", "controls", "gets", "gains", "loses")
_AFTER_POWER = (*KINDS, *CENTERS, *_VERBS, *FILLERS, "dislodged")


def read_statements(
    lines: Iterable[tuple[int, str]], board: Board, file: str | None
) -> list[Statement]:
    """List what numbered lines say. Raises WarroomError at the first word that makes no sense."""
    return _StatementReader(Scanner(lines, board, file)).read()


class _StatementReader:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._statements: list[Statement] = []
        # The last power to begin a clause.
        self._subject: str | None = None
        # What a bare name is: `centres`, or a kind of unit after `armies` or `fleets`.
        self._list: str | None = None
        # After a line such as `Supply centres:`, each power lists its centres.
        self._is_centers_section = False
        self._begin_clause()

    def _begin_clause(self) -> None:
        self._clause_start = self._scanner.index
        self._power: str | None = None
        self._has_heading = False
        self._verb: str | None = None
        self._is_next_dislodged = False
        self._are_all_dislodged = False

    def read(self) -> list[Statement]:
        scanner = self._scanner
        while not scanner.is_finished:
            if scanner.sees(_ENDS_OF_CLAUSE):
                self._end_clause()
            elif scanner.take(("units",)):
                scanner.skip_count()
                self._list, self._is_centers_section = None, False
            elif not (scanner.take(_SEPARATORS) or scanner.take(FILLERS)):
                self._read_next()
        return self._statements

    def _end_clause(self) -> None:
        scanner = self._scanner
        if self._is_next_dislodged or scanner.ahead(-1) in _VERBS.keys() & {self._verb}:
            raise self._unreadable("a unit is missing here")
        is_continued = scanner.ahead(-1) == "," and scanner.ahead() == END_OF_LINE
        if self._are_all_dislodged and (is_continued or scanner.ahead(-1) == ":"):
            message = "it is not clear which of the units below are dislodged"
            remedy = "write 'dislodged' before each one, as in 'France: dislodged A Par'"
            raise scanner.error(codes.UNREADABLE_UNIT, message, remedy)
        if scanner.take(_ENDS_OF_CLAUSE) == ";":
            self._list = None
        self._begin_clause()

    def _read_next(self) -> None:
        scanner = self._scanner
        if verb := scanner.take(_VERBS):
            self._verb, self._list = _VERBS[verb], None
        elif scanner.take(("dislodged",)):
            self._are_all_dislodged = bool(scanner.take((":",)))
            self._is_next_dislodged = not self._are_all_dislodged
        elif scanner.take(("loses",)):
            self._verb, self._list = "remove", "centres"
        elif scanner.take(("give", "owner")) or self._begins_with_gift():
            self._read_gift()
        elif scanner.sees(CENTERS):
            self._read_centers_keyword()
        elif scanner.sees(KINDS):
            self._read_kind()
        elif not (self._read_nothing() or self._read_power()):
            self._read_bare_name()

    def _unreadable(self, message: str, spot: Spot | None = None) -> WarroomError:
        remedy = "write units and centres like 'England: F Nth, A London; centres Lon, Edi'"
        return self._scanner.error(codes.UNREADABLE_UNIT, message, remedy, spot)

    # Powers

    def _read_power(self) -> bool:
        """Read a power if one is next. Its name may also be a province's, or the start of one."""
        scanner = self._scanner
        start, spot = scanner.index, scanner.spot
        begins_clause = start == self._clause_start
        length_of_place = scanner.length_of_place()
        power = scanner.take_power()
        if power is None:
            is_before_unit = scanner.ahead(1) in KINDS or scanner.sees_misspelt_power()
            is_name = scanner.is_word() and is_before_unit and not length_of_place
            if is_name or scanner.ahead(1) in _AFTER_SUBJECT:
                raise scanner.unknown_power()
            return False
        if length_of_place >= scanner.index - start and not self._must_be_power(begins_clause):
            scanner.index = start
            return False
        if self._has_heading and power != self._power and not scanner.sees(_AFTER_SUBJECT):
            message = f"{power.title()} is named under another power's heading"
            raise scanner.error(codes.UNKNOWN_POWER, message, "give each power its own line", spot)

        scanner.skip_count()
        self._power = power
        self._has_heading = self._has_heading or scanner.sees((":",))
        self._list = "centres" if power == NEUTRAL or self._is_centers_section else None
        if begins_clause or scanner.sees(_AFTER_SUBJECT):
            self._subject = power
        scanner.take((DASH,))
        return True

    def _must_be_power(self, begins_clause: bool) -> bool:
        """True if what follows a name shows that it is a power and not a province."""
        scanner = self._scanner
        if scanner.sees(_AFTER_SUBJECT):
            return True
        if scanner.sees(_AFTER_POWER):
            return begins_clause or self._list is None
        is_alone = begins_clause and scanner.sees((END_OF_LINE,))
        return is_alone and (self._list is None or scanner.ahead(1) in (*KINDS, *CENTERS))

    def _owner(self, spot: Spot) -> str:
        if power := self._power or self._subject:
            return power
        remedy = "begin with the power, as in 'England: F Nth; centres Lon'"
        raise self._scanner.error(codes.UNKNOWN_POWER, "no power is named for this", remedy, spot)

    # Units

    def _read_nothing(self) -> bool:
        """Read `none`, `no units` or `no centres`."""
        scanner = self._scanner
        if scanner.ahead() == "no" and scanner.ahead(1) in (*CENTERS, "units", *KINDS):
            if scanner.ahead(1) in CENTERS:
                self._statements.append(NoCenters(True, scanner.spot))
            scanner.index += 2
            return True
        return bool(
            scanner.ahead(1) in _ENDS_OF_CLAUSE and scanner.take(("none", "eliminated", DASH))
        )

    def _read_kind(self) -> None:
        scanner = self._scanner
        spot = scanner.spot
        word = scanner.ahead()
        scanner.index += 1
        if word == "a" and scanner.sees(("army", "fleet", "dislodged")):
            return  # This was the article.
        if word == "a" and self._is_article_before_power():
            return
        is_list = bool(scanner.take((":",))) or word in _SEVERAL_OF_A_KIND
        self._list = KINDS[word] if is_list else None
        scanner.skip(("in", "at", "on", "from", DASH, "."))
        if not (is_list and scanner.sees((END_OF_LINE, "none"))):
            self._read_unit(KINDS[word], spot)

    def _is_article_before_power(self) -> bool:
        """True after the first word of `a French army`."""
        scanner = self._scanner
        start = scanner.index
        is_article = bool(scanner.take_power()) and scanner.sees(("army", "fleet"))
        is_article = is_article and scanner.ahead(1) in ("in", "at", "on", "from")
        scanner.index = start
        return is_article

    def _read_unit(self, kind: str | None, spot: Spot) -> None:
        scanner = self._scanner
        is_bracketed = scanner.take(("(",))
        location = scanner.take_location()
        if is_bracketed:
            scanner.take((")",))
        is_dislodged = self._is_next_dislodged or self._are_all_dislodged
        self._is_next_dislodged = False
        is_said_after, retreats = self._read_dislodgement()
        if self._verb == "add" and self._power is None:
            self._power = self._take_recipient()
        reference = Reference(self._power, kind, location, is_dislodged or is_said_after)

        if self._verb == "remove":
            self._statements.append(Removal(reference, spot))
        elif self._is_destination_next():
            scanner.skip(_TO)
            self._statements.append(Move(reference, scanner.take_location(), spot))
        elif self._verb == "move":
            message = "the move does not say where to"
            raise scanner.error(codes.UNREADABLE_UNIT, message, "write it like 'move Par to Bur'")
        elif kind is None:
            raise self._unreadable(f"{location} is not said to be an army, fleet or centre", spot)
        else:
            unit = Unit(self._owner(spot), kind, location)
            self._statements.append(Placement(unit, reference.is_dislodged, retreats, spot))

    def _is_destination_next(self) -> bool:
        if self._verb == "move" and self._scanner.length_of_place():
            return True
        return self._verb != "add" and self._scanner.sees(_TO)

    def _read_dislodgement(self) -> tuple[bool, tuple[str, ...] | None]:
        """Read words such as `(dislodged, retreats to Gas, Pic)` after a unit."""
        scanner = self._scanner
        start = scanner.index
        is_bracketed = bool(scanner.take(("(",)))
        scanner.take(("is",))
        is_dislodged = scanner.ahead(1) not in (*KINDS, ":") and bool(scanner.take(("dislodged",)))
        end = scanner.index if is_dislodged else start

        scanner.skip((",", "and", END_OF_LINE))
        is_bracketed = bool(scanner.take(("(",))) or is_bracketed
        scanner.skip(("can", "may", "with"))
        retreats: tuple[str, ...] | None = None
        if scanner.ahead() in ("no", "cannot") and scanner.ahead(1) in _RETREATS:
            scanner.index += 2
            retreats = ()
        elif scanner.take(_RETREATS):
            scanner.skip(("to", ":"))
            retreats = self._read_retreats()
        else:
            scanner.index = end
            if not is_dislodged:
                return False, None
        if is_bracketed:
            scanner.take((")",))
        return True, retreats

    def _read_retreats(self) -> tuple[str, ...] | None:
        scanner = self._scanner
        if scanner.take(("unknown",)):
            return None
        if scanner.take(("none", "nowhere")):
            return ()
        places = [scanner.take_location()]
        while True:
            end = scanner.index
            if scanner.take((",", "or", "and")):
                scanner.skip(("or", "and", END_OF_LINE))
            scanner.take(("the",))
            if (
                not scanner.length_of_place()
                or scanner.sees(_AFTER_POWER)
                or scanner.ahead(1) in _AFTER_SUBJECT
            ):
                scanner.index = end
                return tuple(places)
            places.append(scanner.take_location())

    def _read_bare_name(self) -> None:
        scanner = self._scanner
        start, spot = scanner.index, scanner.spot
        if not scanner.is_word():
            raise self._unreadable(f"{scanner.describe_next()} makes no sense here")
        location = scanner.take_location()
        if self._list == "centres" and self._verb == "remove":
            self._statements.append(Ownership(location, NEUTRAL, spot, self._power))
        elif self._list == "centres":
            self._statements.append(Ownership(location, self._owner(spot), spot))
        else:
            scanner.index = start
            self._read_unit(self._list, spot)

    # Centres

    def _read_centers_keyword(self) -> None:
        scanner = self._scanner
        spot = scanner.spot
        keyword = scanner.take(CENTERS)
        scanner.skip_count()
        scanner.skip((":", "are", "in", "at"))
        is_gift = not self._subject or (keyword in _ONE_CENTER and self._is_gift_next())
        if word := scanner.take(("none", "nothing", "unowned", "unknown", "?")):
            self._statements.append(NoCenters(word not in ("unknown", "?"), spot))
        elif scanner.sees((END_OF_LINE,)) and not self._power:
            self._list, self._is_centers_section = "centres", True
        elif self._power or self._verb == "remove" or not is_gift:
            self._list = "centres"
        else:
            self._read_gift()

    def _is_gift_next(self) -> bool:
        """True before the last two words of `centre Bel England`."""
        scanner = self._scanner
        start = scanner.index
        scanner.index += scanner.length_of_place()
        is_gift = scanner.index > start and self._take_recipient() is not None
        scanner.index = start
        return is_gift

    def _begins_with_gift(self) -> bool:
        """True before `Bel to England`, but not before `Lon to Eng`, which is a move."""
        scanner = self._scanner
        start = scanner.index
        if start != self._clause_start or scanner.sees(KINDS) or not self._is_gift_next():
            return False
        scanner.index += scanner.length_of_place()
        is_said = scanner.sees(("is", "belongs", "owned"))
        scanner.skip(_BEFORE_RECIPIENT)
        is_gift = is_said or not (scanner.length_of_place() or scanner.sees(("none",)))
        scanner.index = start
        return is_gift

    def _take_recipient(self) -> str | None:
        """Take words such as `to England` if they end the clause."""
        scanner = self._scanner
        start = scanner.index
        scanner.skip(_BEFORE_RECIPIENT)
        power = scanner.take_power()
        scanner.skip((")", "."))
        if power and scanner.sees(_ENDS_OF_CLAUSE):
            return power
        scanner.index = start
        return None

    def _read_gift(self) -> None:
        """Read centres and then their owner, as in `Bel and Hol to England`."""
        scanner = self._scanner
        scanner.skip(("of", ":", "supply", *CENTERS))
        if not scanner.length_of_place() and (owner := scanner.take_power()):
            # The owner comes first in `give England Bel`.
            self._power, self._list = owner, "centres"
            return
        centers = []
        while True:
            spot = scanner.spot
            centers.append((scanner.take_location(), spot))
            if power := self._take_recipient():
                break
            if not scanner.take((",", "and", "&")):
                scanner.skip(_BEFORE_RECIPIENT)
                spot = scanner.spot
                if scanner.take_power():
                    raise self._unreadable("a semicolon is missing after the owner", spot)
                raise scanner.unknown_power()
            scanner.take(("and",))
        self._statements += [Ownership(center, power, spot) for center, spot in centers]
