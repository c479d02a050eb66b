"""The mails of the Ken Lowe judges: one, several pasted together, or an mbox."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.diagnostics.errors import DamagedError
from warroom.diplomacy.formats.game_builder import Chronicle, Place
from warroom.diplomacy.formats.judge_words import Results, is_entry
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.phase import Phase
from warroom.inputs import mail
from warroom.inputs.source import Source
from warroom.text.words import quoted

_HEADING = re.compile(
    r"(starting position|(?:movement|retreat|adjustment) (?:results|orders)) for "
    r"(spring|fall|autumn|winter) of (\d{4})\.?(?: ?\(([^().]*)[.\w]*\))?$",
    re.IGNORECASE,
)
_VARIANT = re.compile(r"(?i)^::.*\bvariant: *([\w-]+)")
_END = re.compile(r"(?i)the (?:next phase of|deadline for)|(?:from|subject|date):|::|-- ?$")
_ENDED = re.compile(r"(?i)(?:(?<!\bSt)\.|\*\)|:)$")
# An order that has lost its colon. The rest of a wrapped one may begin with an adjective.
_LIKE_AN_ORDER = re.compile(
    r"(?i)(?:austria|england|france|germany|italy|russia|turkey)\W+(?:army|fleet) "
)
_LONGEST_LINE = 1000


class _Report(NamedTuple):
    """What stands under one heading, with wrapped lines joined."""

    phase: Phase
    is_start: bool
    game: str | None
    variant: str
    place: Place
    entries: list[tuple[str, Place]]


def _reports(source: Source) -> Iterator[_Report]:
    for text in mail.texts(source):
        variant, is_open, is_wrapped = "standard", False, False
        entries: list[tuple[str, Place]] = []
        for index, written in enumerate(text.lines):
            line = " ".join(written[:_LONGEST_LINE].lstrip("> \t").split())
            place = partial(
                place_in_text, file=source.file, line=text.number(index), text=line, index=0
            )
            below = "".join(text.lines[index + 1 : index + 2]).strip("> \t")[:_LONGEST_LINE]
            if heading := _HEADING.match(f"{line} {below}") or _HEADING.match(line):
                kind = heading[1].split()[0].lower()
                is_start = kind == "starting"
                season = "winter" if kind == "adjustment" else heading[2]
                kind = "" if is_start or season.lower() == "winter" else kind
                phase, entries = Phase(f"{season} {heading[3]} {kind}"), []
                yield _Report(phase, is_start, heading[4], variant, place, entries)
                is_open, is_wrapped = True, False
            elif named := _VARIANT.match(line):
                variant, is_open = named[1].lower(), False
            elif _END.match(line):
                is_open = False
            elif is_open and (is_entry(line) or _LIKE_AN_ORDER.match(line)):
                entries.append((line, place))
                is_wrapped = True
            elif is_open and line and is_wrapped:
                above, first = entries[-1]
                if line.startswith("(") or not _ENDED.search(above):
                    entries[-1] = f"{above} {line}"[: 2 * _LONGEST_LINE], first


def _play(report: _Report, chronicle: Chronicle) -> None:
    if report.variant != "standard":
        message = f"the game is of the variant {quoted(report.variant)}, which has no board here"
        raise DamagedError(
            report.place(Diagnostic(codes.UNKNOWN_BOARD, message, "this mail is left out"))
        )
    results = Results(chronicle.board, report.phase, report.entries, report.is_start)
    if report.phase.kind != "Movement":
        chronicle.go_on(report.phase, report.place)
    elif results.units:
        position, opening = (
            chronicle.set_up(report.phase, results.units, report.place),
            built_in.opening("standard"),
        )
        if (position.phase, position.units) == (opening.phase, opening.units):
            chronicle.amend(opening.centers)
    else:
        fault = Diagnostic(
            codes.UNREADABLE_RECORD_ENTRY, "no unit is listed below this", "save the whole mail"
        )
        raise DamagedError(report.place(fault))
    if not report.is_start:
        chronicle.play(results.deeds, report.place, dislodged=results.dislodged)
    chronicle.amend(retreats=results.retreats)
    if results.centers:
        # After a Fall, the owners are those of the Winter.
        chronicle.pass_idle_retreats()
        chronicle.amend(results.centers)


def read(source: Source) -> Game:
    reports, chronicle = list(_reports(source)), Chronicle()
    if not reports:
        message = "there is no heading such as 'Movement results for Spring of 1901.'"
        raise DamagedError(Diagnostic(codes.UNREADABLE_RECORD_ENTRY, message, file=source.file))
    game = next((report.game for report in reports if report.game), None)
    others = [r for r in reports if r.game and r.game.lower() != (game or "").lower()]
    for name, report in {report.game: report for report in reversed(others)}.items():
        message = f"this mail is of the game {quoted(name or '')}, not {quoted(game or '')}"
        remedy = "that game's mails are left out: save each game in a file of its own"
        chronicle.faults.append(report.place(Diagnostic(codes.MAIL_OF_OTHER_GAME, message, remedy)))
    left_out = set(map(id, others))

    def moment(report: _Report) -> tuple[Phase, bool]:
        return report.phase, not report.is_start

    for _, group in groupby(
        sorted((r for r in reports if id(r) not in left_out), key=moment), moment
    ):
        # A reply may quote a mail, whole or in part.
        copies = sorted(group, key=lambda report: -len(report.entries))
        said = {text for text, _ in copies[0].entries}
        for other in copies[1:]:
            if not said.issuperset(text for text, _ in other.entries):
                message = f"another mail tells {other.phase.in_words} otherwise"
                remedy = "this one is left out; if it is the right one, remove the other"
                chronicle.faults.append(
                    other.place(Diagnostic(codes.DUPLICATE_PHASE, message, remedy))
                )
        chronicle.attempt(partial(_play, copies[0], chronicle))
    return chronicle.game(game)
