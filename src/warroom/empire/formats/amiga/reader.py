"""Reading Amiga Empire's `dump`: a date, and then one line for each sector."""

import re
from datetime import datetime

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, condensed, place_in_text, warning
from warroom.diagnostics.errors import DamagedError, EmptyError, ReadError, UnrecognisedError
from warroom.diagnostics.limits import SECTORS
from warroom.empire.formats.amiga.blocks import Block, find_dumps
from warroom.empire.formats.amiga.decoding import InvalidLinesError, decode_lines, find_problem
from warroom.empire.formats.amiga.layout import HELP_PAGE_WIDTHS, is_deity_width
from warroom.empire.formats.game_builder import assume_grid, build_positions, without_repeats
from warroom.empire.formats.recognisers import MARGIN, has_amiga_prompt
from warroom.empire.model.dialects import AMIGA
from warroom.empire.model.dump import Dump
from warroom.empire.model.game import Game
from warroom.empire.model.position import Setup
from warroom.inputs.source import Source
from warroom.text.dates import find_date

# A line that starts with a weekday, as in `Thu Mar 36`, or ends like `20:11:16 1989`.
_LIKE_A_DATE = r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun) .*\d|\d:\d\d:\d\d +\S{2,5}$"


def read(source: Source) -> Game:
    """Read all the dumps in a text, which may have prompts and other reports between them."""
    reader = _DumpReader(source)
    dumps = [reader.read_dump(block, width) for block, width in find_dumps(source.lines)]
    diagnostics = tuple(condensed(reader.diagnostics))
    if not any(dump.coordinates for dump in dumps):
        raise _no_sectors(source, diagnostics)

    grid, assumptions = assume_grid(AMIGA.name, dumps)
    setup = Setup(grid, AMIGA.designations, realms={}, assumptions=assumptions)
    return Game(build_positions(dumps, setup), diagnostics, source.file, original=source.data)


def _no_sectors(source: Source, diagnostics: tuple[Diagnostic, ...]) -> ReadError:
    """The error for a text in which no valid sector was found."""
    if diagnostics:
        return DamagedError(*diagnostics)
    if not has_amiga_prompt(source.text):
        return UnrecognisedError()
    message = "there are no sectors in this log"
    remedy = "save the game's answer to a command such as: dump -8:8,-8:8"
    return EmptyError(Diagnostic(codes.NO_SECTORS, message, remedy, file=source.file))


def _header(date_line: str, time: datetime | None) -> list[str]:
    """The lines to write above a dump's sectors: its date, if that is known."""
    if time is None:
        return []
    if len(date_line) > len(time.ctime()):
        # The line has more than the date, such as a prompt.
        return [time.ctime()]
    return [date_line]


class _DumpReader:
    """Reads the dumps of one file, and collects their `diagnostics`."""

    def __init__(self, source: Source) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._source = source
        self._has_warned_of_thresholds = False

    def read_dump(self, block: Block, width: int) -> Dump:
        """Read a block whose lines should have this width. Invalid lines are reported."""
        SECTORS.enforce(len(block.lines), self._source.file, block.line_numbers[0])
        try:
            valid = block
            coordinates, fields = decode_lines(valid.lines, width)
        except InvalidLinesError:
            valid = self._without_invalid_lines(block, width)
            coordinates, fields = decode_lines(valid.lines, width)
        if width in HELP_PAGE_WIDTHS and valid.lines:
            self._warn_of_short_thresholds(valid.line_numbers[0])

        time = self._read_time(block)
        dump = Dump(
            form="amiga",
            time=time,
            is_deity=is_deity_width(width),
            header=_header(block.above, time),
            coordinates=coordinates,
            fields=fields,
            line_numbers=valid.line_numbers,
            lines=valid.lines,
            has_lost_lines=len(valid.lines) < len(block.lines),
        )
        dump, diagnostics = without_repeats(dump, self._source.file)
        self.diagnostics += diagnostics
        return dump

    def _saved_line(self, number: int) -> str:
        """A line of the file, with its margin. Lines are numbered from 1."""
        return self._source.lines[number - 1]

    def _report(self, diagnostic: Diagnostic, number: int, character: int = 0) -> None:
        line = self._saved_line(number)
        placed = place_in_text(diagnostic, self._source.file, number, line, character)
        self.diagnostics.append(placed)

    def _without_invalid_lines(self, block: Block, width: int) -> Block:
        """Report each invalid line of a block, and return the others."""
        valid = Block(block.above, [], [])
        for number, line in zip(block.line_numbers, block.lines, strict=True):
            problem = find_problem(line, width)
            if problem is None:
                valid.line_numbers.append(number)
                valid.lines.append(line)
            elif not self._is_rest_of_wrapped_line(number, line, width):
                margin = self._saved_line(number).index(line)
                self._report(problem.diagnostic, number, margin + problem.character)
        return valid

    def _is_rest_of_wrapped_line(self, number: int, line: str, width: int) -> bool:
        """True if the line above was just reported, and the two together make one sector."""
        if not self.diagnostics or self.diagnostics[-1].line != number - 1:
            return False
        line_above = self._saved_line(number - 1).strip(MARGIN)
        return len(line_above) + len(line) == width

    def _warn_of_short_thresholds(self, number: int) -> None:
        if self._has_warned_of_thresholds:
            return
        self._has_warned_of_thresholds = True
        message = "these lines have one digit for each threshold, which no known version prints"
        remedy = "they are read as the game's help page describes them"
        self._report(warning(codes.ONE_DIGIT_THRESHOLDS, message, remedy), number)

    def _read_time(self, block: Block) -> datetime | None:
        """The date above a block. There is a warning if it looks like one but cannot be read."""
        time = find_date(block.above)
        if time is None and re.search(_LIKE_A_DATE, block.above):
            number = block.line_numbers[0]
            while block.above not in self._saved_line(number):
                number -= 1
            message = "this date cannot be read"
            remedy = "the dump's time is unknown, so it may be joined to the one before"
            self._report(warning(codes.UNREADABLE_DUMP_DATE, message, remedy), number)
        return time
