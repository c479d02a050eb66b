"""The part of a game that a page, a booklet, a GIF or the viewer shows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, TypeVar

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.canvas.options import ATLAS, DrawOptions
from warroom.canvas.palette import BLACK
from warroom.canvas.shapes import Drawing, Text, text_width
from warroom.diagnostics.errors import WarroomError
from warroom.interfaces.presenter import Presenter
from warroom.outputs.sheet import Sheet
from warroom.text.words import capitalised

_T = TypeVar("_T")
# Passes on one item for each position of a replay, and may show how many have gone by.
Progress: TypeAlias = Callable[[Iterable[Any]], Iterable[Any]]

# The style that describes a position in sentences instead of drawing it.
LIST_STYLE = "list"
# Drawings are kept for a second pass until they have this many shapes in all.
_MOST_KEPT_SHAPES = 300_000
_NOTICE_SIZE = 16


class Frame(NamedTuple):
    """The map of one position, and the keys of the places that differ from the position before."""

    sheet: Sheet
    changed: list[str]


def _sentence(error: WarroomError) -> str:
    return f"{capitalised(error.diagnostics[0].message)}."


class Replay:
    """A range of positions in one record, with the user's choices about how to show them.

    `title` is the name of the game, such as `Diplomacy`, and `file_name` is that of the record's
    file, which may be empty. `indexes` are the presenter's indexes of the positions to show.
    `player` is the number of the player whose events are wanted, or None for everyone's.

    The constructor raises WarroomError if none of the positions can be drawn with `options`.
    """

    def __init__(
        self,
        presenter: Presenter,
        indexes: range,
        options: DrawOptions,
        *,
        title: str = "",
        file_name: str = "",
        player: int | None = None,
        with_messages: bool = False,
    ) -> None:
        self.presenter = presenter
        self.indexes = indexes
        self.options = options
        self.title = title
        self.file_name = file_name
        self.player = player
        self.with_messages = with_messages
        self._changed_places_by_index: dict[int, list[str]] = {}
        self._kept_drawings: dict[int, Drawing] = {}
        self._kept_shape_count = 0
        self._require_drawable()

    @cached_property
    def players(self) -> dict[int, str]:
        """The name of every player who is in any of the positions, in order of number."""
        names = {}
        for index in self.indexes:
            names.update(self.presenter.players(index))
        return dict(sorted(names.items()))

    @cached_property
    def layers(self) -> list[str]:
        """The layers that a reader can choose: the game's usual ones, and any that was asked for.

        There are none with `--around`, because a close-up shows all the layers at once.
        """
        if self.options.around:
            return []
        names = []
        for index in self.indexes:
            names += self.presenter.layers(index)
        if self.options.layer:
            names.append(self.options.layer)
        return list(dict.fromkeys(names))

    @property
    def options_with_marks(self) -> DrawOptions:
        """The options for a text map that marks the player's orders, but does not list them."""
        if self.options.style == LIST_STYLE:
            return self.options
        return replace(self.options, with_orders=True, lists_orders=False, player=self.player)

    def position_name(self, index: int) -> str:
        """The word for a position in a link, such as `F1903M`."""
        return self.presenter.position_name(index)

    def events(self, index: int, player: int | None) -> Sheet:
        """The orders or events to show beside a position, for one player or for everyone.

        A replay that is made for one player holds only the messages that this player saw. They
        are in that player's events and in everyone's, and never in those of another player.
        """
        if not self.with_messages:
            return self._events(index, player, with_messages=False)
        if self.player is None or self.player == player:
            return self._events(index, player, with_messages=True)
        events = self._events(index, player, with_messages=False)
        if player is None:
            return events._replace(rows=events.rows + self._message_rows(index, self.player))
        return events

    def draw(self, index: int, options: DrawOptions) -> Sheet:
        """The map of a position, or a sentence that says why it cannot be drawn.

        One such position must not stop a replay: a layer may be missing from only some of them.
        """
        try:
            canvas = self._draw_canvas(index, options)
        except WarroomError as error:
            canvas = Canvas()
            canvas.add_line(Span(self.presenter.caption(index), HEADING))
            canvas.add_line(_sentence(error))
        return Sheet.from_canvas(canvas)

    def where_orders_fit(self, options: DrawOptions) -> DrawOptions:
        """The same options, but without the orders if that map has no room for them.

        Most of Empire's layers have none in a text style.
        """
        if options.with_orders:
            try:
                self._draw_canvas(self.indexes[-1], options)
            except WarroomError:
                return replace(options, with_orders=False)
        return options

    def draw_shapes(self, index: int, options: DrawOptions) -> Drawing:
        """The atlas of a position. Raises WarroomError if it cannot be drawn."""
        return self.presenter.draw_frame_shapes(index, self._with_orders(options))

    def drawings(self) -> Iterator[Drawing]:
        """The atlas of each position in turn, or a sentence that says why it cannot be drawn.

        Raises WarroomError if none can be drawn.
        """
        for index in self.indexes:
            try:
                yield self._kept_drawing(index)
            except WarroomError as error:
                yield self._notice(f"{self.presenter.caption(index)}. {_sentence(error)}")

    def frame(self, index: int, options: DrawOptions) -> Frame:
        """The frame of one position."""
        return self._frame_after(self._previous_sheet(index, options), index, options)

    def frames(self, options: DrawOptions) -> Iterator[Frame]:
        """The frame of each position in turn. No map is drawn twice."""
        previous = self._previous_sheet(self.indexes.start, options)
        for index in self.indexes:
            frame = self._frame_after(previous, index, options)
            yield frame
            previous = frame.sheet

    def _events(self, index: int, player: int | None, *, with_messages: bool) -> Sheet:
        return Sheet.from_canvas(self.presenter.events(index, player, with_messages))

    def _message_rows(self, index: int, player: int) -> list[list[Span]]:
        """The rows that the messages which a player saw add to that player's events."""
        all_rows = self._events(index, player, with_messages=True).rows
        other_rows = self._events(index, player, with_messages=False).rows
        return [row for row in all_rows if row not in other_rows]

    def _kept_drawing(self, index: int) -> Drawing:
        # A GIF and a booklet go through the drawings twice, first to measure them.
        if index in self._kept_drawings:
            return self._kept_drawings[index]
        drawing = self.draw_shapes(index, replace(self.options, player=self.player))
        self._kept_shape_count += len(drawing.shapes)
        if self._kept_shape_count <= _MOST_KEPT_SHAPES:
            self._kept_drawings[index] = drawing
        return drawing

    @cached_property
    def _last_drawing(self) -> Drawing:
        return self._last_drawable(self._kept_drawing)

    def _notice(self, sentence: str) -> Drawing:
        """A drawing of the usual size, with only a sentence in it."""
        usual = self._last_drawing
        left, top, width, height = usual.map_view
        size = min(_NOTICE_SIZE, width / text_width(sentence, 1))
        middle = (left + width / 2, top + height / 2)
        return usual._replace(shapes=(Text(middle, sentence, size, BLACK),))

    def _require_drawable(self) -> None:
        options = self.options
        if options.style == ATLAS:
            # The other options are checked without it, since a page can do without its atlas.
            options = replace(options, style="full", with_orders=False)
        self._last_drawable(lambda index: self._draw_canvas(index, options))

    def _last_drawable(self, draw: Callable[[int], _T]) -> _T:
        """The last map that can be drawn. If none can, raise the error that the last one gives."""
        errors = []
        for index in reversed(self.indexes):
            try:
                return draw(index)
            except WarroomError as error:
                errors.append(error)
        raise errors[0]

    def _draw_canvas(self, index: int, options: DrawOptions) -> Canvas:
        return self.presenter.draw_frame(index, self._with_orders(options))

    def _with_orders(self, options: DrawOptions) -> DrawOptions:
        """An atlas always shows the orders. Only a map with orders follows `options.player`."""
        if options.style == ATLAS or options.with_orders:
            return replace(options, with_orders=True)
        return replace(options, player=None)

    def _previous_sheet(self, index: int, options: DrawOptions) -> Sheet | None:
        """The map that a position is compared with, or None if there is none."""
        if index == 0:
            return None
        return self.draw(index - 1, options)

    def _frame_after(self, previous: Sheet | None, index: int, options: DrawOptions) -> Frame:
        """Draw a position, and find the changed places that look different on this kind of map."""
        sheet = self.draw(index, options)
        if previous is None:
            return Frame(sheet, [])
        keys = self._changed_places(index)
        before = previous.text_of_places(keys)
        after = sheet.text_of_places(keys)
        return Frame(sheet, [key for key, text in after.items() if before.get(key) != text])

    def _changed_places(self, index: int) -> list[str]:
        # The answer is kept because it is needed again for every style and layer.
        if index not in self._changed_places_by_index:
            self._changed_places_by_index[index] = self.presenter.changed_places(index)
        return self._changed_places_by_index[index]


class SinglePosition(Replay):
    """A replay of one position that gives away nothing about the rest of its game.

    `warroom show -o map.html` writes one, and it may be sent to people who must not learn any
    other turn. So it has no marked changes, and no events unless its options ask for the orders.
    Its map leaves no room for the places of other positions, and its link does not say where in
    the record it is.
    """

    def __init__(self, presenter: Presenter, index: int, options: DrawOptions, title: str) -> None:
        super().__init__(presenter, range(index, index + 1), options, title=title)

    def position_name(self, index: int) -> str:
        return "end"

    def events(self, index: int, player: int | None) -> Sheet:
        if self.options.with_orders and self.presenter.has_orders(index, self.options.player):
            events = self._events(index, self.options.player or player, with_messages=False)
            # Events that name no order only tell how this position differs from another.
            if events.orders:
                return events
        return Sheet([])

    def draw_shapes(self, index: int, options: DrawOptions) -> Drawing:
        return self.presenter.draw_shapes(index, options)

    def _draw_canvas(self, index: int, options: DrawOptions) -> Canvas:
        return self.presenter.draw(index, options)

    def _previous_sheet(self, index: int, options: DrawOptions) -> Sheet | None:
        return None
