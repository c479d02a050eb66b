"""Drawing a position as a map."""

import re
from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType

from warroom.asciimap.checksum import checksum_line
from warroom.asciimap.marks import MARKS_KEY
from warroom.asciimap.paint.boxes import BoxContents, paint_picture
from warroom.asciimap.paint.inline import paint_paragraph
from warroom.asciimap.paint.legend import legend_lines, owner_spans
from warroom.asciimap.paint.orders import mark_span
from warroom.asciimap.picture import Picture, Shape
from warroom.canvas.canvas import HEADING, TEXT, Canvas, Role, Span
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.globalwar.events import CONTINENTS, PLAYERS
from warroom.globalwar.maps import built_in
from warroom.globalwar.maps.checksum import checksum_facts
from warroom.globalwar.maps.notation import COMPACT_WIDTH, TOO_LONG, UNKNOWN, UNNAMED
from warroom.globalwar.model.board import Board
from warroom.globalwar.model.position import Country, Position
from warroom.text.bbs import to_cp437
from warroom.text.characters import to_ascii

_OWNER_ROLES = {str(player): Role("owner", player) for player in range(1, PLAYERS + 1)}
# How many digits of a count fit in a box. The inline style has no limit.
_MOST_DIGITS = {"full": 3, "compact": 2, "glance": 2, ATLAS: 2}
_LONGEST_NAME = 30
# These characters have a meaning in the legend, so a player's name cannot keep them.
_LEGEND_PUNCTUATION = r"[,;:=()/`]"
_KEY_LINE = "Key: Global War, owner=armies; 'has' countries/armies; ? unknown, + or more"
_ATLAS_KEY_LINE = "Key: ~ sea; a straight lane across it, such as ==, joins two countries"
_ATLAS_NOT_READ = "Borders: as drawn. This board is not built in, so this cannot be read back."
_NO_MARKS: Mapping[str, str] = MappingProxyType({})


# The picture


def _is_too_long(armies: int | None, style: str) -> bool:
    """True if a count does not fit in a box of this style."""
    if armies is None or style not in _MOST_DIGITS:
        return False
    return len(str(armies)) > _MOST_DIGITS[style]


def _box_contents(country: Country, code: str, options: DrawOptions, mark: str) -> BoxContents:
    style = options.style
    if country.armies is None:
        armies = UNKNOWN
    elif _is_too_long(country.armies, style):
        armies = TOO_LONG * _MOST_DIGITS[style]
    else:
        armies = str(country.armies)
    if style == "full":
        armies = armies.rjust(_MOST_DIGITS[style])

    owner = UNKNOWN if country.owner is None else str(country.owner)
    is_emphasised = options.player is not None and options.player == country.owner
    is_muted = options.player is not None and not is_emphasised
    symbols = Span(f"{owner}={armies}", TEXT if is_muted else _OWNER_ROLES.get(owner, TEXT))
    name = code.lower() if is_muted and style == ATLAS else code
    return BoxContents([symbols], Span(name), mark, is_emphasised)


def _paint_atlas(
    board: Board, boxes: Mapping[str, BoxContents]
) -> tuple[Canvas, list[tuple[str, str]]]:
    """The picture of an atlas, and the borders that it does not show."""
    from warroom.atlas.text.painting import Label, text_atlas
    from warroom.globalwar.maps.geography import geography

    atlas = text_atlas(geography(board))
    labels = {
        code: Label([*box.symbols, mark_span(box.mark)], [box.name]) for code, box in boxes.items()
    }
    return atlas.paint(labels), atlas.undrawn_borders(labels)


def _picture(board: Board, style: str) -> Picture:
    """The board's own picture if it has this style's boxes, or else one that is made from it."""
    if board.is_built_in and style != "full":
        return built_in.picture(style)
    shape: Shape = "full" if style == "full" else "compact"
    if board.picture.is_all(shape):
        if style == "glance":
            return board.picture._replace(lines=[]).trimmed()
        return board.picture
    from warroom.layout.reshaping import reshaped

    borders = [] if style == "glance" else board.border_codes(board.borders)
    return reshaped(board.picture, shape, borders, COMPACT_WIDTH)


def _undrawn_borders(board: Board, picture: Picture, shown: set[int]) -> list[tuple[str, str]]:
    """The borders between the countries shown for which the picture has no line."""
    borders = board.border_codes(border for border in board.borders if shown.issuperset(border))
    drawn = {line.ends for line in picture.lines}
    return [border for border in borders if border not in drawn]


# The legend


def _legend_name(name: str | None, in_cp437: bool) -> str:
    """A player's name as the legend can hold it. It may be empty."""
    if name is None:
        return ""
    name = to_cp437(name) if in_cp437 else to_ascii(name)
    words = re.sub(_LEGEND_PUNCTUATION, " ", name).split()
    return " ".join(words)[:_LONGEST_NAME].strip()


def _player_items(position: Position, in_cp437: bool) -> list[str]:
    """The items of the `Players` line, such as `1 Red has 9/20`."""
    items = []
    for player, name in position.roster.players.items():
        label = f"{player} {_legend_name(name, in_cp437)}".rstrip()
        totals = position.totals(player)
        if position.roster.wanted:
            items.append(label)
        else:
            items.append(f"{label} has {totals.countries_text}/{totals.armies_text}")
    if not position.roster.is_complete:
        items.append("perhaps more")
    return items


def _campaign_text(turn: int | None) -> str:
    if turn is None:
        return "unknown"
    if turn == 0:
        return "0 (the deal)"
    return str(turn)


def _standing_lines(position: Position, style: str) -> list[str]:
    """The lines that give the teams, and the winner or else who holds which continent."""
    lines = []
    teams = position.roster.teams
    if teams:
        lines += legend_lines("Teams", [f"{one} and {other}" for one, other in teams])
    elif teams is not None:
        lines += legend_lines("Teams", ["unknown"])

    if position.winner:
        lines.append(f"Winner: {position.winner}")
    elif style != "glance":
        held = position.continent_owners().items()
        lines += legend_lines("Held", [f"{continent} by {owner}" for continent, owner in held])
    return lines


def _long_count_lines(position: Position, style: str, shown: Collection[int]) -> list[str]:
    """The lines that give the counts that are too long for their boxes."""
    items = []
    for country, armies in zip(position.board.countries, position.armies, strict=True):
        if country.number in shown and _is_too_long(armies, style):
            items.append(f"{country.code} {armies}")
    return legend_lines("Armies", items)


def _own_board_lines(board: Board, style: str) -> list[str]:
    """The lines that say how a board differs from the world."""
    renamed, moved = [], []
    for country, usual in zip(board.countries, built_in.world().countries, strict=True):
        if country._replace(continent=usual.continent) != usual:
            item = f"{country.number} {country.code} {country.name}"
            if country.spellings:
                item += f" ({', '.join(country.spellings)})"
            renamed.append(item)
        if country.continent != usual.continent:
            moved.append(f"{CONTINENTS[country.continent - 1]} ({country.code})")

    lines = legend_lines("Countries", renamed) + legend_lines("Continents", moved)
    if style in ("glance", "inline"):
        lines.append("Borders: not shown")
    elif style == ATLAS:
        lines.append(_ATLAS_NOT_READ)
    return lines


def _needs_checksum(board: Board, options: DrawOptions) -> bool:
    """True if the loss of a line could make the map read back as another board."""
    if options.around is not None or options.style == ATLAS:
        return False
    # The other styles have no borders, and then the board is taken to be the world.
    return options.style in ("full", "compact") or not board.is_built_in


def _emphasis_lines(position: Position, player: int) -> list[str]:
    """The lines that name the countries of one player."""
    board = position.board
    held = sorted(board[one.number].code for one in position.countries if one.owner == player)
    items = held or ["no country that is known" if None in position.owners else "nothing"]
    return legend_lines("Emphasis", [f"player {player} holds {items[0]}", *items[1:]])


def _legend(
    position: Position,
    options: DrawOptions,
    shown: Collection[int],
    undrawn_borders: Iterable[tuple[str, str]],
    has_marks: bool,
) -> Canvas:
    board = position.board
    canvas = Canvas()
    # The glance style has few rows to spare, and its Key line already implies the world.
    if options.style != "glance" or not board.is_built_in:
        canvas.add_line(f"Board: {board.name or UNNAMED}")
    canvas.add_line("Campaign: ", Span(_campaign_text(position.turn), HEADING))
    if options.around is not None:
        canvas.add_line(f"Around: {board.find(options.around).name}")
    for line in legend_lines("Players", _player_items(position, options.in_cp437)):
        canvas.add_line(*owner_spans(line, _OWNER_ROLES))

    lines = _standing_lines(position, options.style)
    lines += _long_count_lines(position, options.style, shown)
    lines += legend_lines("Also adjacent", map("-".join, undrawn_borders))
    if not board.is_built_in and options.around is None:
        lines += _own_board_lines(board, options.style)
    if _needs_checksum(board, options):
        lines.append(checksum_line(checksum_facts(board)))
    if position.roster.waiting_sentence:
        lines.append(f"Note: {position.roster.waiting_sentence}")
    lines += [f"Note: {assumption}" for assumption in position.roster.assumptions]
    lines.append(_KEY_LINE)
    if options.style == ATLAS:
        lines.append(_ATLAS_KEY_LINE)
    if has_marks:
        lines.append(f"Key: an attack on the country {MARKS_KEY}")
    if options.player is not None:
        lines += _emphasis_lines(position, options.player)
        if options.style == "glance":
            # These names would be taken for part of a picture that began directly below them.
            lines.append("")
    for line in lines:
        canvas.add_line(line)
    return canvas


# The whole map


def draw(position: Position, options: DrawOptions, marks: Mapping[str, str] = _NO_MARKS) -> Canvas:
    """Draw a map. `marks` has the mark of each country that was attacked, by its code.

    The legend comes first, so that a map that is cut short can be detected.
    """
    board = position.board
    style = options.style
    shown = board.numbers_around(options.around)
    shown_codes = sorted(board[number].code for number in shown)
    country_by_code = {board[country.number].code: country for country in position.countries}

    def contents(code: str) -> BoxContents:
        return _box_contents(country_by_code[code], code, options, marks.get(code, ""))

    def legend(undrawn_borders: Iterable[tuple[str, str]] = ()) -> Canvas:
        return _legend(position, options, shown, undrawn_borders, has_marks=bool(marks))

    if style == ATLAS:
        painted, undrawn = _paint_atlas(board, {code: contents(code) for code in shown_codes})
        canvas = legend(undrawn)
        canvas.add(painted)
        return canvas

    if style == "inline":
        canvas = legend()
        canvas.add(paint_paragraph(shown_codes, contents))
        return canvas

    picture = _picture(board, style)
    if options.around is not None:
        picture = picture.only(shown_codes)
    if style == "glance":
        canvas = legend()
    else:
        canvas = legend(_undrawn_borders(board, picture, shown))
        canvas.add_line()
    canvas.add(paint_picture(picture, contents, options.frame))
    return canvas
