"""A presenter for a record that still draws itself."""

from typing import Any

from warroom.interfaces.presenter import Presenter


class RecordAdapter(Presenter):
    def __init__(self, record: Any) -> None:
        self._record = record

    def __len__(
        self,
    ) -> Any:
        return len(self._record)

    def find_position(self, when: str | int) -> Any:
        return self._record._index(when)

    def find_player(self, name: str) -> Any:
        return self._record._player(name)

    def find_place(self, index: int, name: str) -> Any:
        return self._record[index]._find(name)

    def draw(self, index: int, options: Any) -> Any:
        return self._record[index]._canvas(options)

    def draw_frame(self, index: int, options: Any) -> Any:
        return self._record._canvas(index, options)

    def as_dict(self, index: int) -> Any:
        return self._record[index].as_dict()

    def position_name(self, index: int) -> Any:
        return self._record._when(index)

    def caption(self, index: int) -> Any:
        return self._record[index]._caption()

    def players(self, index: int) -> Any:
        return self._record[index]._players()

    def places(self, index: int) -> Any:
        return self._record[index]._details()

    def figures(self, index: int) -> Any:
        return self._record[index]._figures()

    def layers(self, index: int) -> Any:
        return self._record[index]._layers()

    def changed_places(self, index: int) -> Any:
        return self._record._changed(index)

    def diff(self, index: int, later: Any, later_index: int) -> Any:
        return self._record[index]._difference(later._record[later_index])

    def story(self, indexes: range, player: int | None, with_messages: bool) -> Any:
        return self._record._story(indexes, player, with_messages)

    def events(self, index: int, player: int | None, with_messages: bool) -> Any:
        return self._record._events(index, player, with_messages)

    def check(
        self,
    ) -> Any:
        return self._record.check()

    def statistics(
        self,
    ) -> Any:
        return self._record._statistics()

    def table(
        self,
    ) -> Any:
        return self._record._table()
