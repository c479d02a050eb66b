"""The bulletin as text: a list of the games, a screen for each, and the league."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from warroom.asciimap.paint.boxes import BoxContents, paint_picture
from warroom.canvas.canvas import HEADING, TEXT, Canvas, Role, Span
from warroom.canvas.options import BORDERS
from warroom.canvas.tables import Table, Value, aligned_lines
from warroom.globalwar.bulletin.contents import Bulletin
from warroom.globalwar.bulletin.summary import Summary
from warroom.globalwar.maps import built_in
from warroom.globalwar.maps.notation import TOO_LONG, UNKNOWN
from warroom.globalwar.model.position import Position
from warroom.text.bbs import to_cp437, without_codes
from warroom.text.characters import display_width, printable
from warroom.text.words import capitalised, series

_Row: TypeAlias = list[Span]
# Rows that must be on one screen.
_Block: TypeAlias = list[_Row]

_WIDTH = 79
_HALF_WIDTH = _WIDTH // 2
_HEIGHT = 24
_NAME_WIDTH = 25
_FILE_NAME_WIDTH = 12
_LEADER_WIDTH = 30
_MOST_DIGITS = 3
_MAP_KEY = "Maps show owner=armies, and players have countries/armies. ? unknown, + or more"


def _cut(text: str, width: int) -> str:
    """Text that fits a number of columns, with dots at the end if some had to go."""
    if display_width(text) <= width:
        return text
    text = text[: width - 2]
    while display_width(text) > width - 2:
        text = text[:-1]
    return f"{text}.."


def _padded(text: str, width: int) -> str:
    return text + " " * (width - display_width(text))


def _standing(summary: Summary, player: int) -> str:
    """A player's countries and armies, such as `9/20`, or `out`. Empty in a waiting game."""
    if summary.state == "waiting":
        return ""
    if summary.fate(player) == "out":
        return "out"
    totals = summary.position.totals(player)
    return f"{totals.countries_text}/{totals.armies_text}"


def map_rows(position: Position) -> _Block:
    """The world in the glance style, without its legend."""
    boxes = {}
    for country, owner, armies in zip(
        position.board.countries, position.owners, position.armies, strict=True
    ):
        count = UNKNOWN if armies is None else str(armies)
        if len(count) > _MOST_DIGITS:
            count = TOO_LONG * _MOST_DIGITS
        symbols = Span(f"{owner or UNKNOWN}={count}", Role("owner", owner) if owner else TEXT)
        boxes[country.code] = BoxContents([symbols], Span(country.code))
    picture = built_in.picture("glance")
    return list(paint_picture(picture, boxes.__getitem__, BORDERS["none"]).rows())


class _Layout:
    """Lays a bulletin out in blocks. All text from a file goes through `_safe`."""

    def __init__(self, bulletin: Bulletin, is_for_bbs: bool) -> None:
        self._bulletin = bulletin
        self._is_for_bbs = is_for_bbs

    def _safe(self, text: str, width: int) -> str:
        if not self._is_for_bbs:
            return _cut(printable(text), width)
        # The dots of a cut could complete a code, so the codes are removed last.
        return without_codes(_cut(to_cp437(text), width))

    def _file_name(self, name: str) -> str:
        # It begins a line, where PCBoard would take these characters as a command to open a file.
        return self._safe(name.lstrip("!%$"), _FILE_NAME_WIDTH)

    def _line(self, text: str) -> _Row:
        return [Span(self._safe(text, _WIDTH))]

    def _title(self, text: str) -> _Row:
        title = self._safe(f"== {text} ", _WIDTH)
        return [Span(title + "=" * (_WIDTH - display_width(title)), HEADING)]

    def _names(self, summary: Summary, players: Sequence[int], width: int) -> str:
        """Some players' names, each cut to its share of a width."""
        share = max((width - len(" and ") * (len(players) - 1)) // max(len(players), 1), 4)
        names = [self._safe(summary.roster.name(player), share) for player in players]
        return self._safe(series(names), width)

    def _table(
        self, title: str, table: Table, text_columns: int, notes: Sequence[str]
    ) -> Iterator[_Block]:
        """A table with notes below. Each screen that it takes has the title and the header."""
        header, *lines = aligned_lines(table, text_columns)
        top = [self._title(title), [Span(header, HEADING)]] if lines else [self._title(title)]
        room = _HEIGHT - len(top)
        while len(lines) + len(notes) > room:
            # At least one row goes to the next screen, so that the notes are not alone there.
            taken = min(room, len(lines) - 1)
            yield top + [self._line(line) for line in lines[:taken]]
            lines = lines[taken:]
        yield top + [self._line(line) for line in (*lines, *notes)]

    def _overview(self) -> Iterator[_Block]:
        rows: list[list[Value]] = []
        for summary in self._bulletin.games:
            if summary.state == "waiting":
                leader = f"({len(summary.roster.players)} signed up)"
            elif len(summary.leaders) > 2:
                leader = f"({len(summary.leaders)} tied)"
            else:
                leader = self._names(summary, summary.leaders, _LEADER_WIDTH) or UNKNOWN
            day = summary.last_move.day_text if summary.last_move else "-"
            turn = "-" if summary.state == "waiting" else summary.position.turn
            rows.append([self._file_name(summary.name), summary.state, leader, day, turn])
        for name in self._bulletin.unreadable:
            rows.append([self._file_name(name), "damaged", "(its files cannot be read)", "", ""])
        has_maps = any(summary.state != "waiting" for summary in self._bulletin.games)
        notes = ["", _MAP_KEY] if has_maps else []
        table = Table(["Game", "State", "Leader or winner", "Last move", "Campaigns"], rows)
        return self._table(f"Global War, {self._bulletin.headline}", table, 4, notes)

    def _player_rows(self, summary: Summary) -> _Block:
        """Each player's number, name and totals, with two players on a row."""
        players = list(summary.roster.players)
        standings = [_standing(summary, player) for player in players]
        # The number and the spaces take the rest of half a row.
        room = _HALF_WIDTH - max(map(len, standings), default=0) - 5
        names = [self._safe(summary.roster.name(player), room) for player in players]
        name_width = max(map(display_width, names), default=0)

        rows: _Block = []
        for index, (player, name, standing) in enumerate(
            zip(players, names, standings, strict=True)
        ):
            text = f" {_padded(name, name_width)}  {standing}"
            if index % 2 == 0:
                rows.append([])
            rows[-1] += [
                Span(str(player), Role("owner", player)),
                Span(_padded(text, _HALF_WIDTH - 1)),
            ]
        return rows

    def _leader_row(self, summary: Summary) -> _Row:
        title = f"{summary.leader_title}: "
        if not summary.leaders:
            return self._line(f"{title}unknown, as the log does not show every country yet")
        names = self._names(summary, summary.leaders, _WIDTH - len(title) - len(summary.lead))
        return self._line(title + names + summary.lead)

    def _last_move_rows(self, summary: Summary) -> _Block:
        rows = [self._line(f"Last move: {summary.last_move_text}")]
        move = summary.last_move
        if move and move.actions:
            rows.append(self._line(f"  {capitalised(move.actions)}"))
        return rows

    def _game(self, summary: Summary) -> _Block:
        name = self._file_name(summary.name)
        title = self._title("; ".join([f"{name}: {summary.state_sentence}", *summary.remarks]))
        if summary.state == "waiting":
            return [title, *self._player_rows(summary)]
        return [
            title,
            self._leader_row(summary),
            *self._last_move_rows(summary),
            *self._player_rows(summary),
            *map_rows(summary.position),
        ]

    def _league(self) -> Iterator[_Block]:
        league = self._bulletin.league
        table = league.table()
        rows = [
            [rank, self._safe(str(name), _NAME_WIDTH), *rest] for rank, name, *rest in table.rows
        ]
        return self._table(
            f"League: {league.scope}", Table(table.columns, rows), 2, ["", *league.notes()]
        )

    def blocks(self) -> Iterator[_Block]:
        """Yield the parts of the bulletin, none of which is longer than a screen."""
        yield from self._overview()
        yield from map(self._game, self._bulletin.games)
        yield from self._league()


def _in_screens(blocks: Iterator[_Block]) -> Iterator[_Row]:
    """Yield the rows, with empty ones wherever a block would run over the end of a screen."""
    used = 0
    for block in blocks:
        if used and used + 1 + len(block) > _HEIGHT:
            yield from [[]] * (_HEIGHT - used)
            used = 0
        elif used:
            yield []
            used += 1
        yield from block
        used += len(block)
    yield from [[]] * (_HEIGHT - used)


def _spaced(blocks: Iterator[_Block]) -> Iterator[_Row]:
    for number, block in enumerate(blocks):
        if number:
            yield []
        yield from block


def draw(bulletin: Bulletin, is_for_bbs: bool) -> Canvas:
    """The bulletin. For a BBS it is in screens of 24 rows, and all of it is in code page 437."""
    blocks = _Layout(bulletin, is_for_bbs).blocks()
    canvas = Canvas()
    for row in _in_screens(blocks) if is_for_bbs else _spaced(blocks):
        canvas.add_line(*row)
    return canvas
