"""Finding the orders in a player's letter, and deciding whose they are."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from warroom.asciimap.marks import ORDERS_HEADING
from warroom.asciimap.picture import ATLAS_SIDE, ATLAS_TOP
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.diagnostics.errors import ReadError
from warroom.diplomacy.letters import headings, mail_layout, pasted
from warroom.diplomacy.letters.meaning import Meaning, only_warning
from warroom.diplomacy.letters.names import names_of
from warroom.diplomacy.letters.order_finder import NOT_FOLLOWED, OrderFinder
from warroom.diplomacy.maps.notation import GRAMMAR
from warroom.diplomacy.model.orders import Order, parse_order
from warroom.diplomacy.rules.legality import Referee
from warroom.inputs import mail
from warroom.inputs.pictures import is_picture
from warroom.inputs.source import Source
from warroom.text.words import series

# RTF and PDF files may be made of printable characters, and begin with these.
_DOCUMENT_SIGNATURES = ("{\\rtf", "%PDF-")
_LONGEST_LINE = 2000
# By convention, this line stands between a mail and its signature.
_SIGNATURE_SEPARATOR = "-- "
# `> text`, or `JB> text` with the initials of its writer.
_QUOTED_LINE = re.compile(r"\s*(?:[A-Z]{2,3})?>(?!>?\s*$)")
_MAP_LEGEND = re.compile(r"\s*(?:Dislodged|Key|Powers|Names|Emphasis):")
# The first line of an atlas or of the orders under a map, and how each of its other lines begins.
_MAP_BLOCKS = {ATLAS_TOP: ATLAS_SIDE, ORDERS_HEADING: "  "}
# `- `, `* `, `1.` or `(2)` in front of an order.
_BULLET = re.compile(r"^\s*(?:[-*+\u2022]\s+|\(?\d{1,2}[.)]\s*)")
# A label with one of these words, such as `Cancel:` or `Last turn:`, introduces no real order.
_CANCELLING_WORD = re.compile(
    r"(?i)\b(?:cancel\w*|not|never|don.?t|ignore|last|next|previous\w*|old|was|keep|if|instead"
    r"|maybe|suggest\w*|example)\b"
)
# `# A Par - Bur`, `// A Par - Bur` or `~~A Par - Bur~~`
_STRUCK_OUT_LINE = re.compile(r"\s*(?:#|//|~~.*~~)")


class WrittenOrder(NamedTuple):
    """Something that was written as an order, or that needs a warning, and where it is.

    `text` is the whole of line number `line` of `file`, and the order begins at `text[start]`.
    """

    meaning: Meaning
    file: str
    line: int
    text: str
    start: int = 0

    def place(self, diagnostic: Diagnostic) -> Diagnostic:
        """Return a copy of a diagnostic that points at this order."""
        return place_in_text(diagnostic, self.file, self.line, self.text, self.start)


class Letter(NamedTuple):
    """The name of a letter's file, and its lines as a mail program would show them."""

    file: str
    lines: list[str]


def open_letter(source: Source) -> Letter:
    """Decode a text file or a saved mail. Raises ReadError for any other kind of file."""
    if not source.is_text or is_picture(source) or source.text.startswith(_DOCUMENT_SIGNATURES):
        message = "this letter is not plain text"
        remedy = "save it as a .txt file"
        raise ReadError(Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=source.file))
    return Letter(source.file, mail.lines(source))


class LetterReader:
    """Reads the orders for one position from letters, or from a program's lists."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._phase = referee.position.phase
        self._names = names_of(referee.position.board)
        self._finder = OrderFinder(referee)

    def read(self, letter: Letter) -> list[WrittenOrder]:
        """List the orders of a letter, and the warnings about it.

        An order belongs to the power in its label, or else in the nearest heading above it, or
        else in the file's name. Failing all those, it belongs to the owner of its unit.
        """
        lines = pasted.for_phase(letter.lines, self._phase.is_retreat)
        lines = mail_layout.without_old_mail(lines)
        lines = mail_layout.unwrapped(lines, self._names)
        letter = Letter(letter.file, lines)

        power_of_file = self._power_in_file_name(letter.file)
        found = list(self._scan(letter, power_of_file))
        if not found:
            return [_no_orders_warning(letter)]

        first_orders = _first_order_of_each_power(found)
        if len(first_orders) == 1 and power_of_file not in first_orders:
            # The writer is known now, so read again for orders with no unit, such as `Waive`.
            (writer,) = first_orders
            return list(self._scan(letter, writer))
        if len(first_orders) > 1 and not self._names_a_power(letter):
            return [_no_power_warning(first_orders), *found]
        return found

    def warn_of_skipped_order(
        self, letter: Letter, ordered: Collection[str]
    ) -> WrittenOrder | None:
        """Return a warning if an old mail or a signature has the only legal order for a unit.

        `ordered` has the provinces of the units that were given an order in any letter.
        """
        has_signature = _SIGNATURE_SEPARATOR in letter.lines
        if not has_signature and mail_layout.without_old_mail(letter.lines) == letter.lines:
            return None

        # Without its trailing space, the separator no longer hides the signature.
        whole_letter = Letter(letter.file, [line.rstrip() for line in letter.lines])
        for written in self._scan(whole_letter, None):
            order = written.meaning.order
            # A unit with no order holds anyway.
            if order is None or order.action == "hold" or order.unit.province in ordered:
                continue
            if self._is_legal(order):
                message = "this order is in an old mail or a signature, so it is not followed"
                remedy = "if it is meant as an order, put it in a letter of its own"
                meaning = only_warning(codes.ORDER_NOT_FOLLOWED, message, remedy)
                return written._replace(meaning=meaning)
        return None

    def read_list(self, power: str, texts: Sequence[str]) -> Iterator[WrittenOrder]:
        """Yield the orders in a program's list for one power. No text is skipped as prose.

        In diagnostics, the power stands for the file, and each text is a line.
        """
        for number, text in enumerate(texts, 1):
            # A legal order in the notation of saved games needs no interpreting, which is slow.
            order = parse_order(power, text)
            if order and self._is_legal(order):
                yield WrittenOrder(Meaning(order), power, number, text)
                continue

            unlabelled = headings.split_label(text, self._names).text[:_LONGEST_LINE]
            for found in self._finder.find(unlabelled, power, may_be_prose=False):
                start = text.find(found.text.strip())
                yield WrittenOrder(found.meaning, power, number, text, start)

    def _is_legal(self, order: Order) -> bool:
        """True if an order is legal exactly as it is, with nothing to fill in or correct."""
        return self._referee.judge(order) == order

    def _power_in_file_name(self, file: str) -> str | None:
        """Return the power in a name such as `orders/france-2.txt`, if it has exactly one."""
        words = re.findall(r"[a-z]+", os.path.basename(file).lower())
        powers = {self._names.power(word) for word in words} - {None}
        return powers.pop() if len(powers) == 1 else None

    def _names_a_power(self, letter: Letter) -> bool:
        """True if any heading or label of a letter names a power."""
        for line in letter.lines:
            if len(line) >= _LONGEST_LINE:
                continue
            if headings.power_of_heading(line, self._names):
                return True
            if headings.split_label(line, self._names).power:
                return True
        return False

    def _scan(self, letter: Letter, power: str | None) -> Iterator[WrittenOrder]:
        """Yield the orders of each line. They belong to `power` until a heading names another."""
        is_in_signature = False
        for number, line in _lines_to_read(letter):
            if headings.is_heading_of_another_season(line, self._phase, self._names):
                yield WrittenOrder(self._other_season_warning(), letter.file, number, line)

            if heading_power := headings.power_of_heading(line, self._names):
                power = heading_power
                is_in_signature = False
                continue

            if line == _SIGNATURE_SEPARATOR:
                is_in_signature = True
            elif line.startswith("From"):
                # The next mail of the file begins here.
                is_in_signature = False
            if not is_in_signature:
                yield from self._orders_in_line(letter.file, number, line, power)

    def _orders_in_line(
        self, file: str, number: int, line: str, power: str | None
    ) -> Iterator[WrittenOrder]:
        """Yield the orders in a line. They belong to `power` unless a label names another."""
        labelled = headings.split_label(_BULLET.sub("", line), self._names)
        label = line.removesuffix(labelled.text)
        is_cancelled = _CANCELLING_WORD.search(label) or _STRUCK_OUT_LINE.match(line)

        for found in self._finder.find(labelled.text, labelled.power or power, may_be_prose=True):
            meaning = NOT_FOLLOWED if is_cancelled else found.meaning
            yield WrittenOrder(meaning, file, number, line, line.find(found.text.strip()))

    def _other_season_warning(self) -> Meaning:
        message = f"this heading does not match the phase to play, which is {self._phase.in_words}"
        remedy = "the orders are followed anyway; check that they are meant for this turn"
        return only_warning(codes.LETTER_FOR_OTHER_SEASON, message, remedy)


def _lines_to_read(letter: Letter) -> Iterator[tuple[int, str]]:
    """Yield the lines that may be the writer's own words, with their numbers."""
    is_below_box = False
    block_prefix = None
    for number, line in enumerate(letter.lines, 1):
        if block_prefix is not None and line.startswith(block_prefix):
            continue
        block_prefix = _prefix_of_map_block(line)
        if block_prefix is not None:
            continue
        # A box on a map has its symbols on one line, and the name of its province on the next.
        has_box = bool(GRAMMAR.full.search(line) or GRAMMAR.compact.search(line))
        if not (has_box or is_below_box or _is_skipped(line)):
            yield number, line
        is_below_box = has_box


def _prefix_of_map_block(line: str) -> str | None:
    """If this line begins one of `_MAP_BLOCKS`, how the block's other lines begin."""
    text = line.lstrip()
    for first_line, prefix in _MAP_BLOCKS.items():
        if text.startswith(first_line):
            return line.removesuffix(text) + prefix
    return None


def _is_skipped(line: str) -> bool:
    """True if a line is quoted, belongs to a map or a judge's report, or is far too long."""
    if len(line) > _LONGEST_LINE or _QUOTED_LINE.match(line):
        return True
    # A map draws a coast with tildes.
    if "~~~" in line or _MAP_LEGEND.match(line):
        return True
    return "no order processed" in line.lower()


def _first_order_of_each_power(found: Sequence[WrittenOrder]) -> dict[str, WrittenOrder]:
    first_orders: dict[str, WrittenOrder] = {}
    for written in found:
        order = written.meaning.order
        if order and order.unit.power:
            first_orders.setdefault(order.unit.power, written)
    return first_orders


def _no_orders_warning(letter: Letter) -> WrittenOrder:
    message = "no orders were found in this letter"
    remedy = "quoted lines, old mails and signatures are skipped"
    meaning = only_warning(codes.LETTER_WITHOUT_ORDERS, message, remedy)
    first_line = letter.lines[0] if letter.lines else ""
    return WrittenOrder(meaning, letter.file, 1, first_line)


def _no_power_warning(first_orders: dict[str, WrittenOrder]) -> WrittenOrder:
    """Warn, at its first order, of a letter with no heading that orders several powers' units."""
    owners = series(power.title() for power in first_orders)
    message = f"the letter names no power, and orders units of {owners}"
    remedy = "each is followed as an order of its owner; if that is wrong, add a power as a heading"
    first = next(iter(first_orders.values()))
    return first._replace(meaning=only_warning(codes.LETTER_WITHOUT_POWER, message, remedy))
