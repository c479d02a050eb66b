"""Finding the orders in a player's letter, and whose they are."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text, warning
from warroom.diagnostics.errors import ReadError
from warroom.diplomacy.letters import mailing, pasted
from warroom.diplomacy.letters.meaning import Interpreter, Meaning
from warroom.diplomacy.letters.names import Fit
from warroom.diplomacy.letters.words import Wording, plain, wording
from warroom.diplomacy.maps.notation import GRAMMAR
from warroom.diplomacy.model.orders import parse_order
from warroom.diplomacy.rules.legality import Referee
from warroom.inputs import mail
from warroom.inputs.source import Source
from warroom.text.words import series

_LONGEST_LINE = 2000
_SIGNATURE = "-- "
_QUOTED = re.compile(r"\s*(?:[A-Z]{2,3})?>(?!>?\s*$)|\s*(?:Dislodged|Key|Powers|Names):")
_BULLET = re.compile(r"\s*(?:[-*+\u2022]\s+|\(?\d{1,2}[.)]\s*)")
# A label that says that what follows is not this turn's order.
_DISOWNED = re.compile(
    r"(?i)\b(?:cancel\w*|not|never|don.?t|ignore|last|next|previous\w*|old|was|keep|if|instead"
    r"|maybe|suggest\w*|example)\b"
)
_STRUCK = re.compile(r"\s*(?:#|//|~~.*~~)")
_VERB = re.compile(r"(?i)\s*(?:build|remove|disband)s?\b:?\s*(?:armies |fleets )?")
_COMMENT = re.compile(r"\s(?:#|//).*")
_LABEL = re.compile(r"([^:;]{1,60}):")
_REMARK = re.compile(
    r"\(\*.*|\[[^\]]*\][\s.]*$"
    r"|[\s(:,-]+(?:fails?|failed|succeed(?:s|ed)|bounced?|cut|void|dislodged|ok)\b.*",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\([^()]*\)[\s.]*$|:.*")
_SEPARATOR = re.compile(r",|\s+and\s+|(?<![Ss]t)\.\s+|(?<=-\w{3})[\s/]+(?=(?:[AF] )?\w{3}-)")
_HEADING_WORD = re.compile(
    r"orders?|moves|retreats|builds|adjustments|disbands|movement|spring|fall|autumn|winter|\d+|s"
    r"|subject|re|fwd|from|for|here|are|is|the|this|my|as|i|am|playing|power|country|revised|final"
)
_SEASON = re.compile(r"\b(spring|fall|autumn|winter)(?: of)? (\d{1,4})\b|\b([sfw])(\d{4})[mra]?\b")


_IN_A_SENTENCE = Meaning(
    None,
    (
        warning(
            codes.ORDER_NOT_FOLLOWED,
            "this order stands in a sentence, and is not followed",
            "if it is meant, put it on a line of its own",
        ),
    ),
)


class Written(NamedTuple):
    """An order, or something that was meant as one, and where it stands."""

    meaning: Meaning
    file: str
    line: int
    text: str
    start: int

    def place(self, fault: Diagnostic) -> Diagnostic:
        return place_in_text(fault, self.file, self.line, self.text, self.start)


def lines_of(source: Source) -> list[str]:
    if not source.is_text or source.data.startswith((b"{\\rtf", b"%PDF-")):
        message, remedy = "this letter is not plain text", "save it as a .txt file"
        raise ReadError(Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=source.file))
    return mail.lines(source)


class LetterReader:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._phase = referee, referee.position.phase
        self._interpreter = Interpreter(referee)
        self._names = self._interpreter.names

    def _heading(self, text: str) -> str | None:
        """The power that a line such as `France:` or `French orders, Fall 1901` is about."""
        if re.match(r"(?i)\s*[\w-]+,\s*$|subject: *re:", text):
            return None
        words = re.findall(r"\w+", _SEASON.sub(" ", re.sub(r"(?<=\w) *\(.*\)", "", plain(text))))
        rest = " ".join(word for word in words if not _HEADING_WORD.fullmatch(word))
        is_loose = len(words) == 1 and (text.rstrip().endswith(":") or len(rest) > 5)
        return self._names.power(rest, is_loose) if rest else None

    def _is_other_season(self, text: str) -> bool:
        words = plain(text)
        said, rest = _SEASON.search(words), re.findall(r"[a-z]+", _SEASON.sub(" ", words))
        if not said or not all(_HEADING_WORD.fullmatch(w) or self._names.power(w) for w in rest):
            return False
        season, year = (said[1] or said[3])[0].replace("a", "f").upper(), int(said[2] or said[4])
        # Winter's orders are often headed with the Fall.
        seasons = ("W", "F") if self._phase[0] == "W" else (self._phase[0],)
        return (
            season not in seasons or (self._phase.year or 0) % 10 ** len(said[2] or said[4]) != year
        )

    def _is_meant_as_order(self, said: Wording, power: str | None) -> bool:
        """Whether it is an order, readable or not, rather than a sentence."""
        if said.action == "waive":
            return not said.names or self._names.is_exact(said.names[0].text)
        fits = [self._names.places(name.text) for name in said.names]
        if any(len(name.text.split()) > 3 for name in said.names):
            return False
        if re.match("[-BDHR]?UN", said.shape):
            first = said.names[0].text.split()[0]
            is_place = self._names.is_exact(first) or (fits[0] and said.shape != "UN")
            has_verb = said.action and (len(fits) == 1 or any(fits))
            return bool(is_place or has_verb or (fits[0] and self._phase.kind == "Adjustments"))
        if not said.action or not fits[0]:
            is_short = said.shape == "N-N" and all(len(name.text) == 3 for name in said.names)
            return (is_short and self._names.is_exact(said.names[1].text)) or (
                "~" in said.shape and all(self._names.is_exact(name.text) for name in said.names)
            )
        actors = self._referee.actors
        is_own = any(code in actors and power in (None, actors[code].power) for code in fits[0])
        is_brief = all(name.text.isalpha() for name in said.names[1:])
        if Fit.EXACT in fits[0].values():
            return all(fits) or (is_own and is_brief)
        return all(fits) and len(said.names[0].text) > 2 and (is_own or said.action == "build")

    def _is_read(self, said: Wording) -> bool:
        is_known = (" and " not in n.text and self._names.places(n.text) for n in said.names)
        return bool(said.action) and all(is_known)

    def _holds_an_order(self, text: str, said: Wording) -> bool:
        """Whether a sentence has an order in it."""
        is_exact, actors = self._names.is_exact, self._referee.actors
        if any(name.kind and is_exact(name.text.split()[0]) for name in said.names):
            return bool(re.search("UN[-SCHRBD]|[BD]UN", said.shape))
        moves = re.findall(r"\b(?=(\w+)(?: ?-+>? ?| to | s | supports? )(\w+))", plain(text))
        return any(
            is_exact(one) and is_exact(other) and actors.keys() & self._names.places(one).keys()
            for one, other in moves
        )

    def _said(self, text: str) -> Wording:
        """With no result that was pasted after it."""
        said = wording(text, self._names)
        if said.action and all(self._names.is_exact(name.text) for name in said.names):
            return said
        text = _REMARK.sub("", text)
        if self._is_read(said := wording(text, self._names)):
            return said
        shorter = wording(_ASIDE.sub("", text), self._names)
        return shorter if shorter.action else said

    def _pieces(
        self, text: str, power: str | None, is_order: bool
    ) -> Iterator[tuple[str, Meaning]]:
        for piece in filter(str.strip, _COMMENT.sub("", text).split(";")):
            said, parts = self._said(piece), _SEPARATOR.split(piece)
            has_more = any(self._is_read(self._said(part)) for part in parts[1:])
            if len(parts) > 1 and (has_more or not self._is_read(said)):
                for part, carried in _with_verbs(parts):
                    yield from ((part, m) for _, m in self._pieces(carried, power, is_order))
            elif is_order or self._is_meant_as_order(said, power):
                yield piece, self._interpreter.meaning(said, power)
            elif self._holds_an_order(piece, said):
                yield piece, _IN_A_SENTENCE

    def _labelled(self, text: str) -> tuple[str | None, str]:
        """Any power that a line begins with, and the rest."""
        label = None if _VERB.match(text) else _LABEL.match(text)
        if label and not wording(label[1], self._names).action:
            power = self._names.power(label[1], is_loose=True) or self._heading(label[1])
            return power, text[label.end() :]
        first, _, rest = text.strip().partition(" ")
        power = self._names.power(first)
        if (
            power
            and not self._names.is_exact(first)
            and wording(rest.lstrip("- "), self._names).shape[:1] in tuple("UBDW")
        ):
            return power, rest.lstrip("- ")
        return None, text

    def _scan(self, file: str, lines: Sequence[str], power: str | None) -> Iterator[Written]:
        is_signature = False
        for number, line in enumerate(lines, 1):
            is_map = "~~~" in line or any(
                GRAMMAR.full.search(one) or GRAMMAR.compact.search(one)
                for one in lines[max(number - 2, 0) : number]
            )
            if (
                _QUOTED.match(line)
                or is_map
                or len(line) > _LONGEST_LINE
                or "no order processed" in line.lower()
            ):
                continue
            if self._is_other_season(line):
                message = (
                    f"this heading is not of {self._phase.in_words}, which is the phase to play"
                )
                fault = warning(
                    codes.LETTER_FOR_OTHER_SEASON,
                    message,
                    "the orders are followed; are they this turn's?",
                )
                yield Written(Meaning(None, (fault,)), file, number, line, 0)
            heading = self._heading(line)
            is_signature = line == _SIGNATURE or (
                is_signature and not heading and not line.startswith("From")
            )
            if heading or is_signature:
                power = heading or power
                continue
            own, rest = self._labelled(
                _BULLET.sub("", line, count=1) if _BULLET.match(line) else line
            )
            is_disowned = _DISOWNED.search(line.removesuffix(rest)) or _STRUCK.match(line)
            for piece, meaning in self._pieces(rest, own or power, False):
                meant = _IN_A_SENTENCE if is_disowned else meaning
                yield Written(meant, file, number, line, line.find(piece.strip()))

    def letter(self, file: str, lines: Sequence[str]) -> list[Written]:
        """One that names no power is from that in its file's name, or whose units it orders."""
        lines = pasted.for_phase(lines, self._phase.kind == "Retreats")
        lines = mailing.unwrapped(mailing.without_old_mail(lines), self._names)
        stem = re.findall(r"[a-z]+", os.path.basename(file).lower())
        named = {power for word in stem if (power := self._names.power(word))}
        found = list(self._scan(file, lines, named.pop() if len(named) == 1 else None))
        if not found:
            remedy = "quoted lines, an old mail and a signature are passed over"
            fault = warning(
                codes.LETTER_WITHOUT_ORDERS, "no orders were found in this letter", remedy
            )
            return [Written(Meaning(None, (fault,)), file, 1, lines[0] if lines else "", 0)]
        has_heading = any(
            self._heading(line) or self._labelled(line)[0]
            for line in lines
            if len(line) < _LONGEST_LINE
        )
        orders = [one for one in found if one.meaning.order and one.meaning.order.unit.power]
        powers = list(
            dict.fromkeys(one.meaning.order.unit.power for one in orders if one.meaning.order)
        )
        if len(powers) == 1:
            return list(self._scan(file, lines, powers[0]))
        if len(powers) > 1 and not has_heading:
            owners = series(power.title() for power in powers)
            message = f"the letter names no power, and orders units of {owners}"
            remedy = "each is taken as its owner's order; if not, head the letter with its power"
            found.insert(
                0,
                orders[0]._replace(
                    meaning=Meaning(None, (warning(codes.LETTER_WITHOUT_POWER, message, remedy),))
                ),
            )
        return found

    def passed_over(
        self, file: str, lines: Sequence[str], ordered: Collection[str]
    ) -> list[Written]:
        """A warning, if an old mail or a signature has the only legal order for a unit."""
        if _SIGNATURE not in lines and mailing.without_old_mail(lines) == list(lines):
            return []
        for one in self._scan(file, [line.rstrip() for line in lines], None):
            order = one.meaning.order
            is_needed = order and order.action != "hold" and order.unit.province not in ordered
            if order and is_needed and self._referee.judge(order) == order:
                message = "this order is in an old mail or below a signature, and is not followed"
                fault = warning(
                    codes.ORDER_NOT_FOLLOWED,
                    message,
                    "if it is meant, give it in a letter of its own",
                )
                return [one._replace(meaning=Meaning(None, (fault,)))]
        return []

    def listed(self, power: str, texts: Sequence[str]) -> Iterator[Written]:
        """A program's orders for a power. Each is meant as one."""
        for number, text in enumerate(texts, 1):
            order = parse_order(power, text)
            # One that is in the notation of saved games and legal needs no closer look.
            if order and self._referee.judge(order) == order:
                yield Written(Meaning(order), power, number, text, 0)
                continue
            for piece, meaning in self._pieces(
                self._labelled(text)[1][:_LONGEST_LINE], power, True
            ):
                yield Written(meaning, power, number, text, text.find(piece.strip()))


def _with_verbs(parts: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each part of a list, and what it stands for: in `Build A Par, F Bre` both are built."""
    verb = _VERB.match(parts[0])
    for index, part in enumerate(parts):
        is_bare = index and not re.search(r"(?i)\b(?:build|remove|disband|waive)", part)
        yield part, f"{verb[0]} {part}" if verb and is_bare else part
