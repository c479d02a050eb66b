"""What changed between two positions, and a history told as such changes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.fields import NO_DEFENDER, OTHER, long_name
from warroom.empire.model.game import Game
from warroom.empire.model.grid import (
    Coordinates,
    guess_grid,
)
from warroom.empire.model.position import WORLD_SIZE, Position, looks_partial
from warroom.empire.reports.alignment import STILL, shift_between
from warroom.interfaces.presenter import Difference
from warroom.text.characters import printable
from warroom.text.words import count

# These change whenever anything does.
_CLOCKS = ("last_update", OTHER + "access")


def in_one_world(*positions: Position) -> list[Position]:
    if len({p.grid for p in positions}) == 1 or positions[0].grid.is_hex:
        return list(positions)
    stated = [p.grid for p in positions if WORLD_SIZE not in p.setup.assumptions]
    places = [place for p in positions for place in p.whole.dumped_coordinates()]
    grid = stated[-1] if stated else guess_grid(positions[0].dialect.name, places)
    return [position.with_grid(grid) for position in positions]


def _shifted(position: Position, shift: Coordinates, later: Position) -> Position:
    """The earlier position under the later one's coordinates."""
    grid, columns = later.grid, dict(position.fields)
    for axis, name in enumerate(("distribution_y", "distribution_x")):
        if name in columns:
            moved = (v if v is None else grid.move((v, v), shift)[axis] for v in columns[name])
            columns[name] = list(moved)
    places = [grid.move(place, shift) for place in position.coordinates]
    return replace(position, setup=later.setup, coordinates=places, fields=columns)


def _chosen(selected: Position, whole: Position) -> Position:
    """`whole`, narrowed in the way that `selected` was."""
    if selected.selected_from is None:
        return whole
    return _chosen(selected.selected_from[0], whole).apply_selection(selected.selected_from[1])


def _spoken(value: Any) -> str:
    if isinstance(value, tuple):
        return "none" if value == NO_DEFENDER else "offset {},{}".format(*value)
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)


class _Comparison:
    def __init__(self, earlier: Position, later: Position) -> None:
        self.after = later.whole
        self.shift = shift_between(earlier.whole, self.after)
        self.before = _shifted(earlier.whole, self.shift or STILL, self.after)
        self._picked = later.index_at
        sizes = len(self.after.coordinates), len(self.before.coordinates)
        self._is_in_doubt = {
            "gained": self.before.is_partial,
            "lost": self.after.is_partial or looks_partial(*sizes),
        }
        # A sector that a condition picks at either time has not been gained or lost by that.
        self._places = sorted({*later.coordinates, *_chosen(later, self.before).coordinates})
        self._names = [n for n in self.after.fields if n in self.before.fields and n not in _CLOCKS]

    def _changes(self, old: int, new: int) -> dict[str, tuple[Any, Any]]:
        before, after = self.before.fields, self.after.fields
        pairs = ((name, (before[name][old], after[name][new])) for name in self._names)
        changes = {name: pair for name, pair in pairs if pair[0] != pair[1] and None not in pair}
        if changes.get("new_designation") == changes.get("designation"):
            changes.pop("new_designation", None)
        return changes

    def entries(self) -> Iterator[tuple[str, dict[str, Any], str]]:
        """For each sector that differs: its heading, its JSON, and its line."""
        before, after, grid = self.before, self.after, self.after.grid
        for place in self._places:
            old, new = before.index_at.get(place), after.index_at.get(place)
            keys = ("x", "y") if grid.is_hex else ("row", "col")
            data: dict[str, Any] = dict(zip(keys, grid.to_game_order(place), strict=True))
            if old is None or new is None:
                heading, position = ("gained", after) if old is None else ("lost", before)
                if position.is_deity and before.is_deity != after.is_deity:
                    # The player is not shown it, which says nothing of whether it changed.
                    continue
                row = position.index_at[place]
                data["designation"] = position.value(row, "designation")
                heading = "unknown" if self._is_in_doubt[heading] else heading
                yield heading, data, f"{grid.label(place)} {position.designation_name(row)}"
            elif changes := self._changes(old, new):
                data["changes"] = {
                    n.removeprefix(OTHER): {"from": a, "to": b} for n, (a, b) in changes.items()
                }
                is_redesignated = changes.pop("designation", None)
                noun = f"{before.designation_name(old)} to " * bool(
                    is_redesignated
                ) + after.designation_name(new)
                told = ", ".join(
                    f"{long_name(n.removeprefix(OTHER))} {_spoken(a)} to {_spoken(b)}"
                    for n, (a, b) in changes.items()
                )
                line = f"{grid.label(place)} {noun}{': ' * bool(told)}{told}"
                heading = "redesignated" if is_redesignated else "changed"
                if "owner" in changes:
                    heading = "gained" if changes["owner"][1] and place in self._picked else "lost"
                    data["designation"] = after.value(new, "designation")
                yield heading, data, line


def difference(earlier: Position, later: Position) -> Difference:
    if earlier.dialect.name != later.dialect.name:
        message = f"one is of {earlier.dialect.title}, and the other of {later.dialect.title}"
        raise WarroomError(
            Diagnostic(codes.DIFFERENT_DIALECTS, message, "compare two dumps of one game")
        )
    is_resized = earlier.grid != later.grid and not later.grid.is_hex
    earlier, later = in_one_world(earlier, later)
    comparison, grid = _Comparison(earlier, later), later.grid
    groups: dict[str, list[tuple[dict[str, Any], str]]] = {
        heading: [] for heading in ("gained", "lost", "redesignated", "changed", "unknown")
    }
    for heading, data, line in comparison.entries():
        groups[heading].append((data, line))
    canvas, shift = Canvas(), comparison.shift
    canvas.add_line(Span(f"From {earlier.time_in_words} to {later.time_in_words}", HEADING))
    if is_resized:
        canvas.add_line(f"The world is assumed to be {grid} in both; if it is not, give --world.")
    if shift is None:
        canvas.add_line(
            "No move of the origin fits the iron deposits, so these may be of two countries."
        )
    elif shift != STILL:
        origin = grid.label(grid.wrap(-shift[0], -shift[1]))
        canvas.add_line(f"The origin has moved to what was {origin}, as the iron deposits show.")
        canvas.add_line("Sectors have their new coordinates here.")
    for heading, entries in groups.items():
        if entries:
            canvas.add_line()
            canvas.add_line(Span(f"{heading.title()}: {count(len(entries), 'sector')}", HEADING))
        if entries and heading == "unknown":
            canvas.add_line("These are in one dump only. The other is damaged, or may be partial.")
        for _, line in entries:
            canvas.add_line(printable(f"  {line}"))
    if not any(groups.values()):
        canvas.add_line("Nothing that both dumps hold has changed.")
    head: dict[str, Any] = {"game": "empire", "from": earlier.iso_time, "to": later.iso_time}
    head["shift"] = shift and list(grid.to_game_order(shift))
    return Difference(canvas, head | {key: [d for d, _ in group] for key, group in groups.items()})


def changed_sectors(earlier: Position, later: Position) -> list[str]:
    """The sectors that are known to have changed."""
    entries = _Comparison(*in_one_world(earlier, later)).entries()
    return [line.partition(" ")[0] for heading, _, line in entries if heading != "unknown"]


def events(pair: Game) -> Canvas:
    """What led to the last of one or two positions."""
    if len(pair) > 1:
        return difference(*pair).text
    canvas = Canvas()
    canvas.add_line("There is no earlier dump to compare this with.")
    return canvas


def story(game: Game, moments: range) -> Canvas:
    canvas = Canvas()
    canvas.add_line(printable(f"{game[moments[0]].title}."))
    for earlier, later in pairwise(map(game.positions.__getitem__, moments)):
        canvas.add_line()
        canvas.add(difference(earlier, later).text)
    if len(moments) == 1:
        canvas.add_line("There is no later dump to compare it with.")
    return canvas
