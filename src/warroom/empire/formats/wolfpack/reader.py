"""From a capture's tables of sectors to a game."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from operator import getitem
from typing import Any

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, condensed, place_in_text, warning
from warroom.diagnostics.errors import DamagedError, EmptyError, WarroomError
from warroom.diagnostics.limits import SECTORS
from warroom.empire.formats.game_builder import assume_grid, build_positions, without_repeats
from warroom.empire.formats.wolfpack import config
from warroom.empire.formats.wolfpack.capture import Table, tables
from warroom.empire.formats.wolfpack.columns import Numbers, Values, completed, field_of, values_of
from warroom.empire.model.dialects import WOLFPACK
from warroom.empire.model.dump import Dump
from warroom.empire.model.game import Game
from warroom.empire.model.grid import (
    Grid,
    parse_grid,
)
from warroom.empire.model.position import Setup
from warroom.inputs.source import Source
from warroom.text.words import count, quoted

DUMP, XDUMP_SECTORS = "dump", "sect"
_LEFT_OUT = "the sector is left out: correct the line, or dump it again"
_ROW = re.compile(r"[-+]?[0-9]")


class _Reader:
    def __init__(self, source: Source) -> None:
        self.faults: list[Diagnostic] = []
        self.assumptions: dict[str, str] = {}
        self.tables = list(tables(source.lines))
        self._source = source
        self._metas = [table for table in self.tables if table.name == "meta sect"]
        own = config.designations(self.tables)
        usual = {str(n): pair for n, pair in enumerate(WOLFPACK.designations.items())}
        # A table that was cut short, or asked for in part, changes only what it has.
        self._has_letters, self.designations = bool(own), usual | own
        self._letters = {number: letter for number, (letter, _) in self.designations.items()}

    def report(self, fault: Diagnostic, line: int, word: int = 0) -> None:
        text = self._source.lines[line - 1]
        starts = [match.start() for match in re.finditer(r"[^\s>]\S*", text)]
        index = starts[word] if word < len(starts) else len(text.rstrip())
        self.faults.append(place_in_text(fault, self._source.file, line, text, index))

    def _names(self, table: Table) -> list[str] | None:
        if table.name == "dump":
            return table.header
        if not self._has_letters:
            self.assumptions["designations"] = (
                "The game's designations are assumed to be the usual."
            )
        if names := config.fields_of(table, self._metas):
            return names
        self.assumptions["fields"] = "The xdump's fields are assumed to be those of server 4.4.1."
        widths = Counter(len(text.split()) for _, text in table.rows)
        usual = max(config.USUAL_FIELDS, key=lambda names: widths[len(names)])
        return usual if widths[len(usual)] else None

    def _check_footer(self, table: Table) -> None:
        rows = sum(bool(_ROW.match(text)) for _, text in table.rows)
        last = table.rows[-1][0] if table.rows else table.line
        if table.footer is None:
            if table.time is not None and not any(f.line == last for f in self.faults[-1:]):
                message = f"the dump ends after {count(rows, 'sector')}, with no count below it"
                self.report(
                    Diagnostic(codes.WRONG_ROW_COUNT, message, "it is cut short: save it again"),
                    last,
                )
        elif table.footer[1] not in (rows, len(table.rows)):
            message = (
                f"the dump says that it has {count(table.footer[1], 'sector')}, but has {rows:,}"
            )
            remedy = "lines were lost or added above; the sectors that are there are kept"
            self.report(Diagnostic(codes.WRONG_ROW_COUNT, message, remedy), table.footer[0])

    def _explain(self, line: int, words: list[str], names: list[str], values: list[Values]) -> None:
        if len(words) != len(names):
            message = f"this line has {count(len(words), 'field')}, and a sector has {len(names)}"
            self.report(
                Diagnostic(codes.WRONG_LINE_LENGTH, message, _LEFT_OUT),
                line,
                min(len(words), len(names)),
            )
            return
        for index, (word, name, allowed) in enumerate(zip(words, names, values, strict=True)):
            with suppress(KeyError):
                allowed[word]
                continue
            code, remedy = codes.VALUE_OUT_OF_RANGE, _LEFT_OUT
            message = f"{quoted(word)} is out of range for {name}"
            if field_of(name).endswith("designation"):
                code, message = codes.UNKNOWN_DESIGNATION, f"{quoted(word)} is no designation"
                remedy = "the sector is left out; if the game has its own, save xdump sect-chr too"
            elif isinstance(allowed, Numbers) and not re.fullmatch("[-+]?[0-9]+", word):
                code, message = codes.NOT_A_NUMBER, f"{quoted(word)} is no number, for {name}"
            self.report(Diagnostic(code, message, remedy), line, index)
            return
        message = "x and y have an odd sum, so this is no sector"
        self.report(
            Diagnostic(codes.VALUE_OUT_OF_RANGE, message, _LEFT_OUT),
            line,
            [*map(field_of, names)].index("x"),
        )

    def dump(self, table: Table) -> Dump | None:
        SECTORS.enforce(len(table.rows), self._source.file, table.line)
        if not table.rows:
            self._check_footer(table)
            return None
        is_xdump, names = table.name != "dump", self._names(table)
        fields = [*map(field_of, names or ())]
        if names is None or not {"x", "y"} <= set(fields):
            remedy = "save xdump meta sect too" if is_xdump else "restore the line of column names"
            message = "nothing says which field is which in these sectors"
            self.report(Diagnostic(codes.UNNAMED_FIELDS, message, remedy), table.rows[0][0])
            return None
        if len(table.rows) > 1 and all(len(t.split()) != len(names) for _, t in table.rows):
            message = f"no line of this dump has the {len(names)} fields that are named for it"
            remedy = "its lines were wrapped or cut: save it again from the client's log"
            self.report(Diagnostic(codes.WRONG_LINE_LENGTH, message, remedy), table.rows[0][0])
            return None
        values = [values_of(field, is_xdump, self._letters) for field in fields]
        faults_before = len(self.faults)
        sound = self._rows(table, names, values, fields.index("x"), fields.index("y"))
        self._check_footer(table)
        if not sound:
            return None
        lines, texts, rows = zip(*sound, strict=True)
        columns: dict[str, Sequence[Any]] = {}
        for field, column in zip(fields, zip(*rows, strict=True), strict=True):
            columns.setdefault(field, column)
        places = list(zip(columns.pop("y"), columns.pop("x"), strict=True))
        is_deity = not config.DEITY_FIELDS.isdisjoint(names) if is_xdump else "own" in names
        time = None if table.time is None else datetime.fromtimestamp(table.time, UTC)
        dump = Dump(
            "xdump" if is_xdump else "dump",
            time,
            is_deity,
            table.head,
            places,
            completed(columns, is_xdump),
            lines,
            texts,
            has_lost_lines=len(self.faults) > faults_before,
        )
        dump, repeats = without_repeats(dump, self._source.file)
        self.faults += repeats
        return dump

    def _rows(
        self, table: Table, names: list[str], values: list[Values], x: int, y: int
    ) -> list[tuple[int, str, tuple[Any, ...]]]:
        sound = []
        rows = sum(bool(_ROW.match(text)) for _, text in table.rows)
        lacks_rows = table.footer and table.footer[1] != rows
        for line, text in table.rows:
            words = text.split()
            try:
                row = tuple(map(getitem, values, words))
                if len(words) == len(names) and (row[x] + row[y]) % 2 == 0:
                    sound.append((line, text, row))
                    continue
            except KeyError:
                pass
            # Other text is a message or what follows the dump, unless the footer counts it.
            if lacks_rows or _ROW.match(text):
                self._explain(line, words, names, values)
        return sound

    def grid(self, dumps: Sequence[Dump]) -> Grid:
        if size := config.world("\n".join(self._source.lines), self.tables):
            with suppress(WarroomError):
                grid = parse_grid(WOLFPACK.name, size)
                if all(grid.wrap(*place) == place for dump in dumps for place in dump.coordinates):
                    return grid
            message = (
                f"the capture gives the world as {quoted(size)}, which cannot hold its sectors"
            )
            fault = warning(
                codes.INVALID_WORLD_SIZE, message, "it may be of two games; give --world"
            )
            self.faults.append(replace(fault, file=self._source.file))
        grid, assumed = assume_grid(WOLFPACK.name, dumps)
        self.assumptions |= assumed
        return grid


def read(source: Source, forms: Collection[str] = ("dump", "sect")) -> Game:
    reader = _Reader(source)
    dumps = [dump for t in reader.tables if t.name in forms and (dump := reader.dump(t))]
    if not dumps:
        if reader.faults:
            raise DamagedError(*condensed(reader.faults))
        commands = " or ".join({"dump": "dump *", "sect": "xdump sect *"}[form] for form in forms)
        message, remedy = "this capture has no sectors", f"save the server's answer to {commands}"
        raise EmptyError(Diagnostic(codes.NO_SECTORS, message, remedy, file=source.file))
    grid = reader.grid(dumps)
    realms = config.realms("\n".join(source.lines), reader.tables)
    setting = Setup(grid, dict(reader.designations.values()), realms, reader.assumptions)
    return Game(build_positions(dumps, setting), tuple(condensed(reader.faults)), source.file)
