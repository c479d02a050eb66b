"""Collecting everything that the page shows, as the JSON that its scripts read.

The page calls a position a moment, and numbers the moments of a replay from 0.
"""

from dataclasses import replace
from typing import TypeAlias, TypedDict

from warroom.canvas.canvas import Role
from warroom.canvas.options import DrawOptions
from warroom.interfaces.presenter import PlaceDetail
from warroom.outputs.lines import LineCells, find_line_cells, line_paths, text_by_row
from warroom.outputs.page.colours import css_class
from warroom.outputs.replay import LIST_STYLE, Frame, Replay
from warroom.outputs.sheet import Sheet

# The number that stands for all the players together.
_EVERYONE = 0
# The class of the characters that are hidden because a real line is drawn in their place.
_DRAWN_CLASS = "drawn"
# The styles that do not show which places are adjacent.
_STYLES_WITHOUT_BORDERS = ("glance", "inline")

# One row of text, as a flat list: some text, its CSS class, more text, its class, and so on.
Row: TypeAlias = list[str]
# The key of a place, with its top, left, height and width. Row 0 is the first row of the picture.
PlaceArea: TypeAlias = tuple[str, tuple[int, int, int, int]]
# The geometry of a map: its lines as an SVG path, and the areas of its places.
Shape: TypeAlias = tuple[str, tuple[PlaceArea, ...]]
# A value and whether it is exact rather than a lower bound, or None if the value is unknown.
ChartPoint: TypeAlias = tuple[int, bool] | None


class FrameData(TypedDict):
    """One map at one moment."""

    legend: list[Row]  # the rows above the picture
    rows: list[Row]  # the picture
    notes: list[Row]  # the rows below it
    changed: list[str]  # the keys of the places to outline
    shape: int  # an index into the page's `shapes`
    warning: str  # why the text may not read back as a position, or empty if it will


class PlayerData(TypedDict):
    """How one player is shown."""

    name: str
    symbol: str
    look: str  # the CSS class of the symbol


class ChartData(TypedDict):
    """One line of a chart, with a point for each moment. Player 0 is the whole position."""

    measure: str
    player: int
    points: list[ChartPoint]


class PageData(TypedDict):
    """All the data of a page.

    It is grouped by kind rather than by moment. Similar values are then next to each other, and
    compress to almost nothing.
    """

    whens: list[str]  # by moment: its name in a link, such as F1903M
    captions: list[str]  # by moment
    view: str  # the key in `maps` of the map to show first
    player: int  # whose events to show first
    players: dict[int, PlayerData]  # by number
    maps: dict[str, list[FrameData]]  # by the name of a style or a layer, and then by moment
    shapes: list[Shape]  # these seldom change, so frames share them
    details: list[dict[str, PlaceDetail]]  # by moment, and then by the key of a place
    events: list[dict[int, list[Row]]]  # by moment, and then by player
    charts: list[ChartData]


def page_data(replay: Replay) -> PageData:
    """Draw every map of a replay, and collect its events, details and charts."""
    choices = _map_choices(replay)
    shape_numbers: dict[Shape, int] = {}
    maps: dict[str, list[FrameData]] = {}
    for name, options in choices.items():
        maps[name] = []
        for frame in replay.frames(options):
            warning = _copy_warning(frame.sheet, options)
            maps[name].append(_frame_data(frame, shape_numbers, warning))

    return PageData(
        whens=[replay.position_name(index) for index in replay.indexes],
        captions=[replay.presenter.caption(index) for index in replay.indexes],
        view=_first_map(choices, replay.options),
        player=replay.player or _EVERYONE,
        players=_players(replay),
        maps=maps,
        shapes=list(shape_numbers),
        details=[replay.presenter.places(index) for index in replay.indexes],
        events=[_events_by_player(replay, index) for index in replay.indexes],
        charts=_charts(replay),
    )


def _map_choices(replay: Replay) -> dict[str, DrawOptions]:
    """The maps that a reader can choose from, by name.

    They are the layers if the game has any, and otherwise the usual styles and the one that was
    asked for. The `list` style is always included, because screen readers get it.
    """
    asked = replay.options
    choices = {}
    if replay.layers:
        style = "full" if asked.style == LIST_STYLE else asked.style
        for layer in replay.layers:
            choices[layer] = replace(asked, style=style, layer=layer)
    else:
        for style in ("full", "compact", asked.style):
            choices[style] = replace(asked, style=style)
    choices[LIST_STYLE] = replace(asked, style=LIST_STYLE, layer=None)
    return choices


def _first_map(choices: dict[str, DrawOptions], asked: DrawOptions) -> str:
    """The name of the choice that has the style, and if possible the layer, that was asked for."""
    in_asked_style = [name for name, options in choices.items() if options.style == asked.style]
    if asked.layer is not None and asked.layer in in_asked_style:
        return asked.layer
    return in_asked_style[0]


def _copy_warning(sheet: Sheet, options: DrawOptions) -> str:
    """What to tell a reader who copies a map that may not read back. It is empty if it will."""
    if options.layer is not None:
        return "warroom cannot read this game's maps back, so keep the original file."
    if options.around:
        return "warroom cannot read an excerpt back."
    # A position that cannot be drawn has a sentence in place of its map.
    if options.style == LIST_STYLE or not sheet.areas:
        return "warroom cannot read sentences back."
    if options.style in _STYLES_WITHOUT_BORDERS:
        return "warroom can read this style back only if the board is built in."
    return ""


def _frame_data(frame: Frame, shape_numbers: dict[Shape, int], warning: str) -> FrameData:
    """Convert one frame. If its shape is new, it is given the next number in `shape_numbers`."""
    sheet = frame.sheet
    line_cells = find_line_cells(sheet)
    shape = _shape(sheet, line_cells)
    shape_number = shape_numbers.setdefault(shape, len(shape_numbers))

    rows = _map_rows(sheet, line_cells)
    top, bottom = sheet.picture_rows.start, sheet.picture_rows.stop
    return FrameData(
        legend=rows[:top],
        rows=rows[top:bottom],
        notes=rows[bottom:],
        changed=frame.changed,
        shape=shape_number,
        warning=warning,
    )


def _shape(sheet: Sheet, line_cells: LineCells) -> Shape:
    """The geometry of a map, measured from the top of its picture so that no legend affects it."""
    legend_height = sheet.picture_rows.start
    commands = []
    for path in line_paths(line_cells):
        points = [f"{column:g},{row - legend_height:g}" for row, column in path]
        commands.append("M" + " ".join(points))
    areas = []
    for key, (top, left, height, width) in sheet.areas.items():
        areas.append((key, (top - legend_height, left, height, width)))
    return "".join(commands), tuple(areas)


def _map_rows(sheet: Sheet, line_cells: LineCells) -> list[Row]:
    """The rows of a map. Neighbouring runs that have the same class are joined."""
    rows: list[Row] = [[] for _ in sheet.rows]
    for row_number, runs in text_by_row(sheet, line_cells).items():
        row = rows[row_number]
        previous_class = None
        for run, is_drawn in runs:
            run_class = _DRAWN_CLASS if is_drawn else css_class(run.role)
            if run_class == previous_class:
                # The row ends with the previous run's text and its class.
                row[-2] += run.text
            else:
                row += [run.text, run_class]
            previous_class = run_class
    return rows


def _prose_rows(sheet: Sheet) -> list[Row]:
    rows = []
    for spans in sheet.rows:
        row = []
        for text, role in spans:
            row += [text, css_class(role)]
        rows.append(row)
    return rows


def _events_by_player(replay: Replay, index: int) -> dict[int, list[Row]]:
    events = {_EVERYONE: _prose_rows(replay.events(index, None))}
    for player in replay.players:
        events[player] = _prose_rows(replay.events(index, player))
    return events


def _players(replay: Replay) -> dict[int, PlayerData]:
    """Describe each player, whose symbol is the one in the last map's legend or else a number."""
    last_map = replay.draw(replay.indexes[-1], replace(replay.options, style="full"))
    legend = Sheet(last_map.rows[: last_map.legend_height])
    symbols = {run.role.owner: run.text for run in legend.runs()}
    players = {}
    for number, name in replay.players.items():
        symbol = symbols.get(number, str(number))
        players[number] = PlayerData(
            name=name, symbol=symbol, look=css_class(Role("owner", number))
        )
    return players


def _charts(replay: Replay) -> list[ChartData]:
    """A chart for each measure and player. A total that is never above zero is left out."""
    charts: dict[tuple[str, int], ChartData] = {}
    for moment, index in enumerate(replay.indexes):
        for measure, player, value, is_exact in replay.presenter.figures(index):
            if (measure, player) not in charts:
                unknown: list[ChartPoint] = [None] * len(replay.indexes)
                charts[measure, player] = ChartData(measure=measure, player=player, points=unknown)
            if value is not None:
                charts[measure, player]["points"][moment] = (value, is_exact)
    return [chart for chart in charts.values() if not _is_empty_total(chart)]


def _is_empty_total(chart: ChartData) -> bool:
    if chart["player"] != _EVERYONE:
        return False
    known_points = [point for point in chart["points"] if point is not None]
    return all(value == 0 for value, _is_exact in known_points)
