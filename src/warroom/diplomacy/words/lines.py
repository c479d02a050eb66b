"""Telling the lines of a position from the prose around it, and from orders."""

from enum import Enum

from warroom.diplomacy.letters.grammar.tokens import DASH
from warroom.diplomacy.model.board import Board
from warroom.diplomacy.words.scanner import END_OF_LINE, Scanner
from warroom.diplomacy.words.statement_reader import CENTERS, FILLERS, KINDS

_LONGEST_HEADING = 4
_AFTER_NAME = (
    END_OF_LINE,
    ",",
    ";",
    ".",
    "(",
    ")",
    "&",
    "|",
    "/",
    "and",
    "dislodged",
    *KINDS,
    *CENTERS,
)
_BEFORE_NAME = ("in", "at", "on", ":", DASH, ".", "(")
_ORDER_LETTERS = ("h", "s", "c", "r", "d", "b")
_ORDER_VERBS = (
    *("hold", "holds", "stands", "support", "supports", "sup", "convoy", "convoys", "via"),
    *("move", "moves", "build", "builds", "disband", "disbands", "remove", "removes", "waive"),
)


class LineKind(Enum):
    """What a line looks like, taken by itself."""

    # Units or centres, as in `England: F Nth`.
    PIECES = "pieces"
    # The same after a word that is not a power, as in `Englnad: F Nth` or `Lost: F Nth`.
    STRAY_PIECES = "stray pieces"
    # A power or a word such as `Centres`, with nothing after it that is surely a position's.
    HEADING = "heading"
    # Mostly names of provinces, which may continue a list.
    NAMES = "names"
    # Anything else that names a unit, or begins with a province.
    DOUBTFUL = "doubtful"
    PROSE = "prose"
    BLANK = "blank"


class Line:
    """One line of a text that may have a position in it."""

    def __init__(self, number: int, text: str, board: Board) -> None:
        self.number = number
        self.text = text
        self._scanner = Scanner([(number, text)], board, None)
        self._length = len(self._scanner) - 1
        self.kind = self._classify()

    @property
    def names_a_unit(self) -> bool:
        """True if words such as `F Nth` or `army in Paris` are anywhere in the line."""
        return any(self._end_of_unit(index) for index in range(self._length))

    def _at(self, index: int) -> Scanner:
        self._scanner.index = index
        return self._scanner

    def _end_of_place(self, index: int) -> int | None:
        """The index after the place that begins at `index`, if one does."""
        scanner = self._at(index)
        return scanner.index if scanner.take_location_if_any() else None

    def _classify(self) -> LineKind:
        words = [index for index in range(self._length) if self._at(index).is_word()]
        if not words and not self._at(0).take_power():
            return LineKind.BLANK

        scanner = self._at(0)
        has_power = bool(scanner.take_power())
        after_power = scanner.index
        colons = [at for at in range(_LONGEST_HEADING + 1) if self._at(at).ahead() == ":"]
        if self._are_pieces(0, False) or (has_power and self._are_pieces(after_power, True)):
            return LineKind.PIECES
        if any(self._are_pieces(colon + 1, False) for colon in colons):
            return LineKind.STRAY_PIECES

        scanner = self._at(0)
        is_before_unit = scanner.ahead(1) in (":", END_OF_LINE, *KINDS)
        if not has_power and is_before_unit and scanner.sees_misspelt_power():
            return LineKind.HEADING
        scanner = self._at(after_power)
        scanner.skip_count()
        if has_power and scanner.sees((":", END_OF_LINE)):
            return LineKind.HEADING
        scanner.skip((*FILLERS, *CENTERS, "armies", "fleets", "dislodged"))
        if scanner.index > after_power and scanner.sees((":", END_OF_LINE)):
            return LineKind.HEADING

        places = [index for index in words if self._at(index).length_of_place()]
        if 2 * len(places) > len(words):
            return LineKind.NAMES
        is_like_a_unit = self._at(0).sees(KINDS) and len(words) <= _LONGEST_HEADING
        if self.names_a_unit or is_like_a_unit or places[:1] == [0]:
            return LineKind.DOUBTFUL
        return LineKind.PROSE

    def _are_pieces(self, start: int, is_after_power: bool) -> bool:
        """True if a unit or a list of centres begins here."""
        scanner = self._at(start)
        scanner.skip_count()
        has_heading = is_after_power and scanner.sees((":", "|", DASH, *KINDS))
        scanner.skip((*FILLERS, ":", "|", DASH, "dislodged"))
        if scanner.index and not is_after_power and scanner.take_power():
            scanner.skip((":",))
        first = scanner.index
        if scanner.sees(("gets", "gains")):
            return False  # This tells of a change.
        if scanner.take(CENTERS):
            scanner.skip_count()
            scanner.skip(_BEFORE_NAME)
            return scanner.sees(("unowned", "unknown")) or bool(self._end_of_place(scanner.index))
        if not scanner.sees(KINDS):
            return False
        # After a power this is a unit even if it is misspelt, but `England's army is weak` is not.
        if has_heading and (scanner.ahead(-1) == ":" or scanner.ahead(2) in _AFTER_NAME):
            return True
        if end := self._end_of_unit(first):
            return self._at(end).sees(_AFTER_NAME)
        # These may be the units of another board: `Egypt: A Cai, F Ale`.
        scanner = self._at(first)
        return scanner.ahead(2) == "," and scanner.ahead(3) in KINDS and scanner.is_word(4)

    def _end_of_unit(self, index: int) -> int | None:
        scanner = self._at(index)
        if not scanner.take(KINDS):
            return None
        scanner.skip(_BEFORE_NAME)
        return self._end_of_place(scanner.index)

    def has_order(self) -> bool:
        """True if a unit or a province is followed by what it does, or follows `build`."""
        words = [self._at(index).ahead() for index in range(self._length)]
        is_dislodged = "dislodged" in words
        index = 0
        while index < self._length:
            if words[index] in _ORDER_VERBS and self._end_of_unit(index + 1):
                return True
            end = self._end_of_unit(index) or self._end_of_place(index)
            if end and self._is_action(end, is_dislodged):
                return True
            index = end or index + 1
        return "waive" in words

    def _is_action(self, index: int, is_dislodged: bool) -> bool:
        scanner = self._at(index)
        scanner.skip(("(", ")", ":"))
        if scanner.sees(_ORDER_VERBS) or scanner.sees(_ORDER_LETTERS):
            return True
        if scanner.sees(("retreat", "retreats")):
            return not is_dislodged
        is_move = bool(scanner.take((DASH, "to"))) and scanner.is_word()
        return is_move and not scanner.sees((*KINDS, *CENTERS, "dislodged"))
