"""Collecting everything that the page shows, as the JSON that its scripts read.

The page calls a position a moment, and numbers the moments of a replay from 0.
"""

from dataclasses import replace
from typing import TypeAlias, TypedDict

from warroom.canvas.canvas import Role
from warroom.interfaces.presenter import PlaceDetail
from warroom.outputs.page.colours import css_class
from warroom.outputs.page.maps import MapsData, maps_data
from warroom.outputs.page.text_frames import Row
from warroom.outputs.replay import Progress, Replay
from warroom.outputs.sheet import Sheet

# The number that stands for all the players together.
_EVERYONE = 0
# A value and whether it is exact rather than a lower bound, or None if the value is unknown.
ChartPoint: TypeAlias = tuple[int, bool] | None


class PlayerData(TypedDict):
    """How one player is shown."""

    name: str
    symbol: str  # on a text map
    letter: str  # on the atlas
    look: str  # the CSS class of the symbol


class ChartData(TypedDict):
    """One line of a chart, with a point for each moment. Player 0 is the whole position."""

    measure: str
    player: int
    points: list[ChartPoint]


class EventsData(TypedDict):
    """The events of one moment, for one player or for everyone."""

    rows: list[Row]
    orders: dict[int, str]  # by row: the name of the order that it tells of, as on the atlas


class PageData(MapsData):
    """All the data of a page.

    It is grouped by kind rather than by moment. Similar values are then next to each other, and
    compress to almost nothing.
    """

    whens: list[str]  # by moment: its name in a link, such as F1903M
    captions: list[str]  # by moment
    player: int  # whose events to show first
    players: dict[int, PlayerData]  # by number
    details: list[dict[str, PlaceDetail]]  # by moment, and then by the key of a place
    events: list[dict[int, EventsData]]  # by moment, and then by player
    charts: list[ChartData]


def page_data(replay: Replay, progress: Progress) -> PageData:
    """Draw every map of a replay, and collect its events, details and charts."""
    return PageData(
        **maps_data(replay, progress),
        whens=[replay.position_name(index) for index in replay.indexes],
        captions=[replay.presenter.caption(index) for index in replay.indexes],
        player=replay.player or _EVERYONE,
        players=_players(replay),
        details=[_details(replay, index) for index in progress(replay.indexes)],
        events=[_events_by_player(replay, index) for index in progress(replay.indexes)],
        charts=_charts(replay),
    )


def _details(replay: Replay, index: int) -> dict[str, PlaceDetail]:
    details = replay.presenter.places(index)
    if replay.options.around is None:
        return details
    # Whoever is sent an excerpt must not be able to get the rest of the map out of it.
    shown = replay.draw(index, replace(replay.options, style="full")).areas
    return {key: detail for key, detail in details.items() if key in shown}


def _events_data(sheet: Sheet) -> EventsData:
    rows = []
    for spans in sheet.rows:
        row = []
        for text, role in spans:
            row += [text, css_class(role)]
        rows.append(row)
    return EventsData(rows=rows, orders=dict(sheet.orders))


def _events_by_player(replay: Replay, index: int) -> dict[int, EventsData]:
    events = {_EVERYONE: _events_data(replay.events(index, None))}
    if replay.options.player is not None:
        # The page was drawn with only one player's orders, so there is nobody else to choose.
        return events
    for player in replay.players:
        events[player] = _events_data(replay.events(index, player))
    return events


def _players(replay: Replay) -> dict[int, PlayerData]:
    """Describe each player, whose symbol is the one in the last map's legend or else a number."""
    last_map = replay.draw(replay.indexes[-1], replace(replay.options, style="full"))
    legend = Sheet(last_map.rows[: last_map.legend_height])
    symbols = {run.role.owner: run.text for run in legend.runs()}
    letters = replay.presenter.atlas_letters()
    players = {}
    for number, name in replay.players.items():
        players[number] = PlayerData(
            name=name,
            symbol=symbols.get(number, str(number)),
            letter=letters.get(number, str(number)),
            look=css_class(Role("owner", number)),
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
