"""Writing what the boxes of a map cannot hold."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from warroom.asciimap.paint.legend import legend_lines, with_owners
from warroom.canvas.canvas import HEADING, Canvas, Role, Span
from warroom.canvas.options import DrawOptions
from warroom.diplomacy.maps.legend import CROSSERS, UNNAMED
from warroom.diplomacy.maps.notation import NOBODY, UNKNOWN
from warroom.diplomacy.model.board import Board, Border
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL
from warroom.diplomacy.model.variant_rules import BUILDS

_KEY = "Key: @ army # fleet * centre - none $ sea ! impassable"


def _powers(position: Position, symbols: Mapping[str, str]) -> Iterator[str]:
    has_neutrals = bool(position.units_of(NEUTRAL))
    for power in (*position.board.powers, *[NEUTRAL] * has_neutrals):
        units, centers = position.counts(power)
        counts = f"{units}/{UNKNOWN if centers is None else centers}"
        yield f"{symbols.get(power, NOBODY)} {power.title()} {counts}"
    yield "(units/centres)"


def _dislodged(position: Position, shown: Collection[str]) -> Iterator[str]:
    for unit, places in position.dislodged.items():
        if unit.province in shown:
            fate = "retreats unknown" if places is None else "no retreat"
            fate = f"may retreat to {' '.join(places)}" if places else fate
            yield f"{unit.power.title()} {unit} ({fate})"


def _description(board: Board) -> list[str]:
    """All that a reader must be told about a board that is not built in."""
    homes = [
        f"{p.title()} ({' '.join(codes)})" for p in board.powers if (codes := board.home_centers(p))
    ]
    coasts = (f"{coast} ({' '.join(sorted(to))})" for coast, to in sorted(board.coasts.items()))
    names = (
        f"{p.code} {p.name}" + (f" ({', '.join(p.spellings)})" if p.spellings else "")
        for p in board.provinces.values()
        if p.name != p.code or p.spellings
    )
    year, victory, builds, ports = board.variant_rules
    lines = [f"First year: {year}"] * bool(year) + [f"Victory: {victory} centres"] * bool(victory)
    lines += [f"Builds in: {builds}"] * bool(year or builds != BUILDS[0])
    has_centers = any(province.is_center for province in board.provinces.values())
    lines += legend_lines("Home centres", homes or ["unknown"] * has_centers)
    lines += legend_lines("Ports", sorted(ports))
    lines += legend_lines("Coasts", coasts) + legend_lines("Coastal", sorted(board.shores))
    for key, who in CROSSERS.items():
        pairs = sorted(pair for pair, crossers in board.crossers.items() if crossers == who)
        lines += legend_lines(key, map("-".join, pairs))
    return lines + legend_lines("Names", names)


def legend(
    position: Position,
    view: DrawOptions,
    symbols: Mapping[str, str],
    shown: Collection[str],
    undrawn: Iterable[Border],
) -> Canvas:
    board, canvas = position.board, Canvas()
    canvas.add_line(f"Board: {board.name or UNNAMED}")
    canvas.add_line("Phase: ", Span(position.phase.in_words, HEADING))
    if view.around is not None:
        canvas.add_line(f"Around: {board.find(view.around).name}")
    roles = {symbols[power]: Role("owner", number) for number, power in enumerate(board.powers, 1)}
    for line in legend_lines("Powers", _powers(position, symbols)):
        canvas.add_line(*with_owners(line, roles))
    lines = legend_lines("Dislodged", _dislodged(position, shown))
    lines += legend_lines("Also adjacent", map("-".join, undrawn))
    if not board.is_built_in and view.around is None:
        if view.style in ("glance", "inline") and board.borders:
            lines.append("Borders: not shown")
        elif view.style != "inline":
            lines += _description(board)
    is_marked = view.mark_coasts and view.style == "full"
    lines.append(_KEY + (" ~ coast; then the owner" if is_marked else "; then owner, 0 nobody"))
    for line in lines:
        canvas.add_line(line)
    return canvas
