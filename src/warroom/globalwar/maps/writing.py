"""Drawing a position as a map."""

import re
from collections.abc import Collection, Iterable, Iterator

from warroom.asciimap.paint.boxes import BoxContents, paint_picture
from warroom.asciimap.paint.inline import paragraph
from warroom.asciimap.paint.legend import legend_lines, with_owners
from warroom.asciimap.picture import Picture, Shape
from warroom.canvas.canvas import HEADING, TEXT, Canvas, Role, Span
from warroom.canvas.options import DrawOptions
from warroom.globalwar import boards
from warroom.globalwar.board import Board
from warroom.globalwar.events import CONTINENTS, PLAYERS
from warroom.globalwar.maps.notation import COMPACT_WIDTH, TOO_MANY, UNKNOWN, UNNAMED
from warroom.globalwar.position import Country, Position
from warroom.text.characters import to_ascii

_ROLES = {str(player): Role("owner", player) for player in range(1, PLAYERS + 1)}
_DIGITS = {"full": 3, "compact": 2, "glance": 2}
_LONGEST_NAME = 30


def _is_too_many(country: Country, style: str) -> bool:
    return style in _DIGITS and len(str(country.armies or 0)) > _DIGITS[style]


def _contents(country: Country, code: str, style: str) -> BoxContents:
    armies = UNKNOWN if country.armies is None else str(country.armies)
    if _is_too_many(country, style):
        armies = TOO_MANY * _DIGITS[style]
    armies = armies.rjust(_DIGITS[style]) if style == "full" else armies
    role = _ROLES.get(str(country.owner), TEXT)
    return BoxContents([Span(f"{country.owner or UNKNOWN}={armies}", role)], Span(code))


def _picture(board: Board, style: str) -> Picture:
    """The board's own picture if it has this style's boxes, and otherwise one made from it."""
    if board.is_built_in and style != "full":
        return boards.picture(style)
    shape: Shape = "full" if style == "full" else "compact"
    if board.picture.is_all(shape):
        return board.picture._replace(lines=[]).trimmed() if style == "glance" else board.picture
    from warroom.layout.reshaping import reshaped

    borders = [] if style == "glance" else board.coded(board.borders)
    return reshaped(board.picture, shape, borders, COMPACT_WIDTH)


def _players(position: Position) -> Iterator[str]:
    for player, name in position.players.items():
        # The legend's own punctuation cannot stand in a name.
        plain = " ".join(re.sub(r"[,;:=()/`]", " ", to_ascii(name or "")).split())[:_LONGEST_NAME]
        counts = "/".join(position._holding(player).in_figures())
        yield " ".join(filter(None, (str(player), plain.strip(), "has", counts)))
    if not position._roster.is_complete:
        yield "perhaps more"


def _description(board: Board) -> list[str]:
    """How a board's countries differ from the world's."""
    pairs = list(zip(board.places, boards.world().places, strict=True))
    names = (
        f"{p.number} {p.code} {p.name}" + (f" ({', '.join(p.spellings)})" if p.spellings else "")
        for p, usual in pairs
        if p._replace(continent=usual.continent) != usual
    )
    moved = (
        f"{CONTINENTS[p.continent - 1]} ({p.code})" for p, w in pairs if p.continent != w.continent
    )
    return legend_lines("Countries", names) + legend_lines("Continents", moved)


def _legend(
    position: Position,
    view: DrawOptions,
    shown: Collection[int],
    undrawn: Iterable[tuple[str, str]],
) -> Canvas:
    board, roster, canvas = position._board, position._roster, Canvas()
    turn = "unknown" if position.turn is None else str(position.turn or "0 (the deal)")
    # A glance has few rows to spare, and its Key line says enough.
    if view.style != "glance" or not board.is_built_in:
        canvas.add_line(f"Board: {board.name or UNNAMED}")
    canvas.add_line("Campaign: ", Span(turn, HEADING))
    if view.around is not None:
        canvas.add_line(f"Around: {board.find(view.around).name}")
    for line in legend_lines("Players", _players(position)):
        canvas.add_line(*with_owners(line, _ROLES))
    lines = []
    if roster.teams is not None:
        lines += legend_lines("Teams", [f"{a} and {b}" for a, b in roster.teams] or ["unknown"])
    if position.winner:
        lines.append(f"Winner: {position.winner}")
    elif view.style != "glance":
        held = position._continents().items()
        lines += legend_lines("Held", (f"{name} by {owner}" for name, owner in held))
    large = (c for c in position.countries if c.number in shown and _is_too_many(c, view.style))
    lines += legend_lines("Armies", (f"{board[c.number].code} {c.armies}" for c in large))
    lines += legend_lines("Also adjacent", map("-".join, undrawn))
    if not board.is_built_in and view.around is None:
        lines += _description(board)
        lines += ["Borders: not shown"] * (view.style in ("glance", "inline"))
    lines += [f"Note: {assumption}" for assumption in roster.assumptions]
    lines.append("Key: Global War, owner=armies; 'has' countries/armies; ? unknown, + or more")
    for line in lines:
        canvas.add_line(line)
    return canvas


def draw(position: Position, view: DrawOptions) -> Canvas:
    """The legend, then the picture: a map that is cut short then always shows it."""
    board = position._board
    countries = {board[country.number].code: country for country in position.countries}
    middle = None if view.around is None else board.find(view.around).number
    shown = {middle, *board.neighbours(middle)} if middle else {p.number for p in board.places}
    codes = sorted(board[number].code for number in shown)

    def contents(code: str) -> BoxContents:
        return _contents(countries[code], code, view.style)

    if view.style == "inline":
        canvas = _legend(position, view, shown, [])
        canvas.add(paragraph(codes, contents))
        return canvas
    picture = _picture(board, view.style)
    if middle:
        picture = picture.only(codes)
    borders = board.coded(pair for pair in board.borders if shown.issuperset(pair))
    drawn = {line.ends for line in picture.lines}
    undrawn = [pair for pair in borders if pair not in drawn and view.style != "glance"]
    canvas = _legend(position, view, shown, undrawn)
    if view.style != "glance":
        canvas.add_line()
    canvas.add(paint_picture(picture, contents, view.frame))
    return canvas
