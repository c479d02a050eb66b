"""What changed between two positions, in words and as JSON, and a history told as such changes."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.fields import NO_DEFENDER, OTHER, long_name
from warroom.empire.model.game import Game
from warroom.empire.model.position import Position
from warroom.empire.reports.alignment import NO_SHIFT
from warroom.empire.reports.comparison import Comparison, Kind, SectorChange
from warroom.empire.reports.large_changes import nation_summary, sector_summary
from warroom.interfaces.presenter import Difference
from warroom.text.characters import printable
from warroom.text.words import count

# The sections of a report, in order.
_KINDS: tuple[Kind, ...] = ("gained", "lost", "redesignated", "changed", "unknown")
_SUMMARY_WIDTH = 78


def difference(earlier: Position, later: Position) -> Difference:
    """The report of `warroom diff`. Raises WarroomError if the dialects differ."""
    if earlier.dialect is not later.dialect:
        message = f"one is from {earlier.dialect.title}, and the other from {later.dialect.title}"
        remedy = "compare two dumps of one game"
        raise WarroomError(Diagnostic(codes.DIFFERENT_DIALECTS, message, remedy))

    comparison = Comparison(earlier, later)
    sections: dict[Kind, list[SectorChange]] = {kind: [] for kind in _KINDS}
    for change in comparison.changes():
        sections[change.kind].append(change)

    canvas = Canvas()
    canvas.add_line(Span(f"From {earlier.time_in_words} to {later.time_in_words}", HEADING))
    grid = comparison.after.grid
    if earlier.grid != later.grid and not grid.is_hex:
        canvas.add_line(f"The world is assumed to be {grid} in both; if it is not, give --world.")
    _write_shift(canvas, comparison)
    summary = [*nation_summary(comparison), *sector_summary(comparison, sections)]
    if summary:
        _write_summary(canvas, summary)
    for kind, changes in sections.items():
        if changes:
            _write_section(canvas, kind, changes, comparison)
    if not summary:
        canvas.add_line("Nothing that both dumps hold has changed.")

    shift = None if comparison.shift is None else list(grid.to_game_order(comparison.shift))
    data: dict[str, Any] = {
        "game": "empire",
        "from": earlier.iso_time,
        "to": later.iso_time,
        "shift": shift,
    }
    for kind, changes in sections.items():
        data[kind] = [_change_dict(change, comparison) for change in changes]
    return Difference(canvas, data)


def _write_shift(canvas: Canvas, comparison: Comparison) -> None:
    if comparison.shift is None:
        canvas.add_line(
            "No move of the origin fits the iron deposits, so these may be of two countries."
        )
    elif comparison.shift != NO_SHIFT:
        grid = comparison.after.grid
        down, across = comparison.shift
        origin = grid.label(grid.wrap(-down, -across))
        canvas.add_line(f"The origin has moved to what was {origin}, as the iron deposits show.")
        canvas.add_line("Sectors have their new coordinates here.")


def _write_summary(canvas: Canvas, sentences: Sequence[str]) -> None:
    canvas.add_line()
    canvas.add_line(Span("Summary", HEADING))
    wrapper = textwrap.TextWrapper(
        _SUMMARY_WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
    )
    for sentence in sentences:
        for line in wrapper.wrap(sentence):
            canvas.add_line(line)


def _write_section(
    canvas: Canvas, kind: Kind, changes: list[SectorChange], comparison: Comparison
) -> None:
    canvas.add_line()
    canvas.add_line(Span(f"{kind.title()}: {count(len(changes), 'sector')}", HEADING))
    if kind == "unknown":
        canvas.add_line("These are in one dump only. The other is damaged, or may be partial.")
    for change in changes:
        canvas.add_line(printable(f"  {_change_line(change, comparison)}"))


def _latest(change: SectorChange, comparison: Comparison) -> tuple[Position, int]:
    """The later of the positions that have a sector, and its index there."""
    if change.new_index is not None:
        return comparison.after, change.new_index
    return comparison.before, comparison.before.index_at[change.coordinates]


def _change_line(change: SectorChange, comparison: Comparison) -> str:
    """A line such as `3,3 wilderness to mine: civilians 5 to 40`."""
    position, index = _latest(change, comparison)
    what = position.designation_name(index)
    if change.old_index is not None and "designation" in change.fields:
        what = f"{comparison.before.designation_name(change.old_index)} to {what}"

    phrases = []
    for field, (old, new) in change.fields.items():
        if field != "designation":
            name = long_name(field.removeprefix(OTHER))
            phrases.append(f"{name} {_value_in_words(old)} to {_value_in_words(new)}")
    line = f"{position.label(index)} {what}"
    return f"{line}: {', '.join(phrases)}" if phrases else line


def _value_in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        # Only a defender is a pair.
        down, across = value
        return "none" if value == NO_DEFENDER else f"offset {down},{across}"
    return str(value)


def _change_dict(change: SectorChange, comparison: Comparison) -> dict[str, Any]:
    grid = comparison.after.grid
    numbers = grid.to_game_order(change.coordinates)
    data: dict[str, Any] = dict(zip(grid.axis_names, numbers, strict=True))
    if change.fields:
        data["changes"] = {
            field.removeprefix(OTHER): {"from": old, "to": new}
            for field, (old, new) in change.fields.items()
        }
    if change.kind in ("gained", "lost", "unknown"):
        position, index = _latest(change, comparison)
        data["designation"] = position.value(index, "designation")
    return data


def changed_sectors(earlier: Position, later: Position) -> list[str]:
    """The labels of the sectors that are known to have changed."""
    comparison = Comparison(earlier, later)
    grid = comparison.after.grid
    known = [change for change in comparison.changes() if change.kind != "unknown"]
    return [grid.label(change.coordinates) for change in known]


def events(recent: Game) -> Canvas:
    """What led up to a position. `recent` has that position, and the one before it if any."""
    if len(recent) > 1:
        return difference(recent[-2], recent[-1]).text
    canvas = Canvas()
    canvas.add_line("There is no earlier dump to compare this with.")
    return canvas


def story(game: Game, indexes: range) -> Canvas:
    """The title of the first of these positions, and then each difference in turn."""
    positions = [game[index] for index in indexes]
    canvas = Canvas()
    canvas.add_line(printable(f"{positions[0].title}."))
    for earlier, later in pairwise(positions):
        canvas.add_line()
        canvas.add(difference(earlier, later).text)
    if len(positions) == 1:
        canvas.add_line("There is no later dump to compare it with.")
    return canvas
