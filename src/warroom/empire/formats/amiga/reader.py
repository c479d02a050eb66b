"""Amiga Empire's `dump`: a date, then a line a sector, perhaps among a saved game log."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, condensed, place_in_text, warning
from warroom.diagnostics.errors import DamagedError, EmptyError, UnrecognisedError
from warroom.diagnostics.limits import SECTORS
from warroom.empire.formats.amiga import line as amiga_line
from warroom.empire.formats.game_builder import assume_grid, build_positions, without_repeats
from warroom.empire.model.dialects import AMIGA
from warroom.empire.model.dump import Dump
from warroom.empire.model.game import Game
from warroom.empire.model.position import Setup
from warroom.inputs.source import Source
from warroom.text.dates import find_date

_HEX = b"0123456789ABCDEFabcdef"
_PROMPT = re.compile(r"\[\d+:\d+\] Command:")
# The coordinates, and then anything: this is a sector's line if it stands among others.
_BEGUN = re.compile(r"[0-9A-F]{1,4}$|[0-9A-F]{4}\S*$|\S{20,}$|.*[0-9A-F]{20}", re.ASCII | re.I)
_COORDINATES = re.compile(r"[0-9A-F]{4}|[0-9A-F]{1,3}$")
_SPACED = re.compile(r"[0-9A-F]{4}\S[0-9A-F]{4,}$", re.ASCII | re.I)
_LIKE_A_DATE = re.compile(r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun) .*\d|\d:\d\d:\d\d +\S{2,5}$")
_MARGIN = " \t>"


class _Run(NamedTuple):
    """Lines that stand together, and the one above them."""

    above: str
    lines: list[int]
    texts: list[str]


def _is_begun(text: str) -> bool:
    return bool(_BEGUN.match(text) or _SPACED.match(text.replace(" ", "")))


def _runs(lines: Sequence[str]) -> Iterator[_Run]:
    run = _Run("", [], [])
    for number, line in enumerate(lines, 1):
        text = line.lstrip(_MARGIN).rstrip()
        if (len(text) > 40 and " " not in text) or (text and _is_begun(text)):
            run.lines.append(number)
            run.texts.append(text)
        elif text and not text.startswith("```"):
            yield run
            run = _Run(text, [], [])
    yield run


def _is_mostly_hex(text: str) -> bool:
    data = text[:200].encode("ascii", "replace")
    return len(data) >= 20 and len(data.translate(None, _HEX)) * 5 < len(data)


def _trimmed(run: _Run) -> _Run:
    """Without a rule or an address that stands just above or below it."""

    def belongs(index: int) -> bool:
        return _is_mostly_hex(run.texts[index]) or bool(_COORDINATES.match(run.texts[index]))

    indexes = range(len(run.texts))
    start = next(filter(belongs, indexes), 0)
    end = next(filter(belongs, reversed(indexes)), -1) + 1
    return _Run(run.above, run.lines[start:end], run.texts[start:end])


def _width(run: _Run) -> int | None:
    """That of most lines, or the player's if none is whole. None if this is no dump."""
    if not any(map(_is_mostly_hex, run.texts)):
        return None
    lengths = Counter(map(len, run.texts))
    width = max(amiga_line.WIDTHS, key=lengths.__getitem__)
    return width if lengths[width] or find_date(run.above) else None


def _dump(run: _Run, width: int, source: Source, faults: list[Diagnostic]) -> Dump:
    SECTORS.enforce(len(run.texts), source.file, run.lines[0])
    lines, texts = run.lines, run.texts
    columns = amiga_line.stored(texts, width)
    if columns is None:
        lines, texts = [], []
        for line, text in zip(run.lines, run.texts, strict=True):
            if wrong := amiga_line.fault_in(text, width):
                written = source.lines[line - 1]
                # The rest of a wrapped line has no fault of its own.
                is_rest = (
                    faults
                    and faults[-1].line == line - 1
                    and len(text) + len(source.lines[line - 2].strip(_MARGIN)) == width
                )
                if not is_rest:
                    faults.append(
                        place_in_text(
                            wrong[1], source.file, line, written, written.index(text) + wrong[0]
                        )
                    )
            else:
                lines.append(line)
                texts.append(text)
        columns = amiga_line.stored(texts, width) or {}
    if (
        width in amiga_line.LITERAL
        and texts
        and not any(f.code == codes.ONE_DIGIT_THRESHOLDS for f in faults)
    ):
        message = "these lines have one digit for each threshold, which no known version prints"
        fault = warning(
            codes.ONE_DIGIT_THRESHOLDS,
            message,
            "they are read so, as the game's help page describes them",
        )
        faults.append(place_in_text(fault, source.file, lines[0], source.lines[lines[0] - 1], 0))
    time = find_date(run.above)
    # A date that follows a prompt is written alone.
    head = [run.above if len(run.above) <= len(time.ctime()) else time.ctime()] if time else []
    places, columns = amiga_line.decoded(columns)
    dump = Dump(
        "amiga",
        time,
        amiga_line.is_deitys(width),
        head,
        places,
        columns,
        lines,
        texts,
        len(lines) < len(run.lines),
    )
    if not time and _LIKE_A_DATE.search(run.above):
        remedy = "the dump's time is unknown, so it may be joined to the one before"
        fault = warning(codes.UNREADABLE_DUMP_DATE, "this date cannot be read", remedy)
        line = next(n for n in range(run.lines[0], 0, -1) if run.above in source.lines[n - 1])
        faults.append(place_in_text(fault, source.file, line, source.lines[line - 1], 0))
    dump, repeats = without_repeats(dump, source.file)
    faults += repeats
    return dump


def read(source: Source) -> Game:
    faults: list[Diagnostic] = []
    runs = ((run, _width(run)) for run in map(_trimmed, _runs(source.lines)))
    dumps = [_dump(run, width, source, faults) for run, width in runs if width]
    if not any(dump.coordinates for dump in dumps):
        if faults:
            raise DamagedError(*condensed(faults))
        if not _PROMPT.search(source.text):
            raise UnrecognisedError
        remedy = "save the game's answer to a command such as: dump -8:8,-8:8"
        raise EmptyError(
            Diagnostic(codes.NO_SECTORS, "there are no sectors here", remedy, file=source.file)
        )
    grid, assumptions = assume_grid(AMIGA.name, dumps)
    positions = build_positions(dumps, Setup(grid, AMIGA.designations, {}, assumptions))
    return Game(positions, tuple(condensed(faults)), source.file, source.data)
