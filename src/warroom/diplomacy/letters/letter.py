"""Finding the orders in a player's letter, and whose they are."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.core.decoding import visible_lines
from warroom.core.diagnostics import Diagnostic, in_text, warning
from warroom.core.sources import Source
from warroom.core.words import series
from warroom.diplomacy.letters.meaning import Interpreter, Meaning
from warroom.diplomacy.letters.names import Fit
from warroom.diplomacy.letters.words import Wording, plain, wording
from warroom.diplomacy.maps.notation import GRAMMAR
from warroom.diplomacy.orders import parse_order
from warroom.diplomacy.play.legality import Referee

_LONGEST_LINE = 2000
_QUOTED = re.compile(r"\s*(?:[A-Z]{2,3})?>(?!>?\s*$)|\s*(?:Dislodged|Key|Powers|Names):")
_OLD_MAIL = re.compile(r"\s*-{2,} ?Original Message", re.IGNORECASE)
_BULLET = re.compile(r"\s*(?:[-*+\u2022]|\d{1,2}[.)])\s+")
_LABEL = re.compile(r"([^:;]{1,60}):")
_REMARK = re.compile(
    r"\s(?:#|//).*|\(\*.*|\[[^\]]*\][\s.]*$"
    r"|[\s(:,-]+(?:fails?|failed|succeed(?:s|ed)|bounced?|cut|void|dislodged|ok)\b.*",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\([^()]*\)[\s.]*$|:.*")
_SEPARATOR = re.compile(r",|\s+and\s+|(?<![Ss]t)\.\s+")
_HEADING_WORD = re.compile(
    r"orders?|moves|retreats|builds|adjustments|disbands|movement|spring|fall|autumn|winter|\d+|s"
    r"|subject|re|fwd|from|for|here|are|is|the|this|my|as|i|am|playing|power|country|revised|final"
)
_SEASON = re.compile(r"\b(spring|fall|autumn|winter)(?: of)? (\d{1,4})\b|\b([sfw])(\d{4})[mra]?\b")
_MIME = re.compile(rb"(?im)^content-(?:type: *multipart|transfer-encoding: *(?:quoted|base64))")


class Written(NamedTuple):
    """An order, or something that was meant as one, and where it stands."""

    meaning: Meaning
    file: str
    line: int
    text: str
    start: int

    def place(self, fault: Diagnostic) -> Diagnostic:
        return in_text(fault, self.file, self.line, self.text, self.start)


def lines_of(source: Source) -> list[str]:
    """A mail that is saved with its encoding is read as its mailer would show it."""
    if re.match(rb"[\w-]+:|From ", source.data) and _MIME.search(source.data, 0, 2**16):
        from email import message_from_bytes, policy

        mail = message_from_bytes(source.data, policy=policy.default)
        if body := mail.get_body(("plain",)):
            data = body.get_payload(decode=True)
            text = Source(source.file, data if isinstance(data, bytes) else b"").text
            return visible_lines(f"Subject: {mail.get('subject', '')}\n\n{text}")
    return source.lines


class LetterReader:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._phase = referee, referee.position.phase
        self._interpreter = Interpreter(referee)
        self._names = self._interpreter.names

    def _heading(self, text: str) -> str | None:
        """The power that a line such as `France:` or `French orders, Fall 1901` is about."""
        if re.fullmatch(r"\s*[\w-]+,\s*", text):
            return None
        words = re.findall(r"\w+", _SEASON.sub(" ", plain(text)))
        rest = " ".join(word for word in words if not _HEADING_WORD.fullmatch(word))
        return (
            self._names.power(rest, is_loose=text.rstrip().endswith(":") and len(words) == 1)
            if rest
            else None
        )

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
        if re.match("[-BDHR]?UN", said.shape):
            first = said.names[0].text.split()[0]
            is_place = self._names.is_exact(first) or (fits[0] and said.shape != "UN")
            has_verb = said.action and (len(fits) == 1 or any(fits))
            return bool(is_place or has_verb or (fits[0] and self._phase.kind == "Adjustments"))
        if not said.action or not fits[0]:
            return False
        actors = self._referee.actors
        is_own = any(code in actors and power in (None, actors[code].power) for code in fits[0])
        is_brief = all(len(name.text.split()) < 3 for name in said.names)
        if Fit.EXACT in fits[0].values():
            return all(fits) or (is_own and is_brief)
        return all(fits) and len(said.names[0].text) > 2 and (is_own or said.action == "build")

    def _said(self, text: str) -> Wording:
        """With no result that was pasted after it."""
        text = _REMARK.sub("", text)
        said = wording(text, self._names)
        if said.action and all(self._names.places(name.text) for name in said.names):
            return said
        shorter = wording(_ASIDE.sub("", text), self._names)
        return shorter if shorter.action else said

    def _pieces(
        self, text: str, power: str | None, is_order: bool
    ) -> Iterator[tuple[str, Meaning]]:
        for piece in filter(str.strip, text.split(";")):
            said, parts = self._said(piece), _SEPARATOR.split(piece)
            is_read = said.action and all(self._names.places(name.text) for name in said.names)
            if len(parts) > 1 and (not is_read or said.shape.count("-") > 1):
                for part, carried in _with_verbs(parts):
                    yield from ((part, m) for _, m in self._pieces(carried, power, False))
            elif is_order or self._is_meant_as_order(said, power):
                yield piece, self._interpreter.meaning(said, power)
            elif re.search("UN[-SCHRBD]", said.shape) and any(
                n.kind and self._names.is_exact(n.text) for n in said.names
            ):
                message = "this order stands in a sentence, and is not followed"
                fault = warning("DIP026", message, "if it is meant, put it on a line of its own")
                yield piece, Meaning(None, (fault,))

    def _labelled(self, text: str) -> tuple[str | None, str]:
        """Any power that a line begins with, and the rest."""
        if (label := _LABEL.match(text)) and not wording(label[1], self._names).action:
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
            if _OLD_MAIL.match(line):
                return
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
                fault = warning("DIP027", message, "the orders are followed; are they this turn's?")
                yield Written(Meaning(None, (fault,)), file, number, line, 0)
            heading = self._heading(line)
            is_signature = line.rstrip("\n") == "-- " or (
                is_signature and not heading and not line.startswith("From")
            )
            if heading or is_signature:
                power = heading or power
                continue
            own, rest = self._labelled(
                _BULLET.sub("", line, count=1) if _BULLET.match(line) else line
            )
            for piece, meaning in self._pieces(rest, own or power, False):
                yield Written(meaning, file, number, line, line.find(piece.strip()))

    def letter(self, file: str, lines: Sequence[str]) -> list[Written]:
        """One that names no power is from that in its file's name, or whose units it orders."""
        stem = re.findall(r"[a-z]+", os.path.basename(file).lower())  # noqa: PTH119
        named = {power for word in stem if (power := self._names.power(word))}
        found = list(self._scan(file, lines, named.pop() if len(named) == 1 else None))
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
                0, orders[0]._replace(meaning=Meaning(None, (warning("DIP028", message, remedy),)))
            )
        return found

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
    verb = re.match(r"\s*(?:build|remove|disband)s?\s", parts[0], re.IGNORECASE)
    for index, part in enumerate(parts):
        is_bare = (
            verb and index and re.match(r"\s*(?:an? )?(?:a|f|army|fleet)\b", part, re.IGNORECASE)
        )
        yield part, verb[0] + part if verb and is_bare else part
