"""What a country could do better. Each rule of the game gives one warning, for all its sectors.

A rule stays silent about a sector if the dump lacks a value that it needs.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, errors, place_in_text, warning
from warroom.empire.model.dialects import SEA, designation_with_article
from warroom.empire.model.fields import NO_DIRECTION
from warroom.empire.model.game import Game
from warroom.empire.model.position import Position
from warroom.empire.rules import forts
from warroom.text.words import count, series

# A sector's row, and what to say of it.
Cases: TypeAlias = Iterator[tuple[int, str]]
_LEAST_EFFICIENCY, _FULL, _POOR, _INFECTIOUS, _MOST_NAMED = 60, 127, 25, 2, 12
_USES_ORE = "di*trh#"
_PRODUCERS = {"amiga": "mg" + _USES_ORE, "wolfpack": "updimgaojktrlb%e"}
_PRODUCTS = {"m": "ore", "g": "bars", "d": "guns", "i": "shells", "*": "planes"}
_DEPOSITS = {"m": "iron", "g": "gold"}
# Nobody needs to work in these, and on a bridge span civilians die off.
_UNWORKED = SEA + "^-s=\\~"


def _of(position: Position, designations: str, name: str) -> Iterator[tuple[int, Any]]:
    """The known values of a field in the sectors with these designations."""
    pairs = zip(position.field_values("designation"), position.field_values(name), strict=True)
    for row, (letter, value) in enumerate(pairs):
        if letter and letter in designations and value is not None:
            yield row, value


def _routes(position: Position, commodity: str) -> dict[int, int | None]:
    """From each sector that sends a commodity, to the next if that is in the dump."""
    return {
        row: position.index_at.get(position.grid.neighbour(position.coordinates[row], direction))
        for row, direction in enumerate(position.fields.get(f"{commodity}_direction", ()))
        if direction not in (None, NO_DIRECTION)
    }


def _shows_all(position: Position) -> bool:
    """A player is shown only their own sectors. What the deity did not dump is unknown."""
    return not position.is_deity and not position.is_partial


def _is_foreign(position: Position, row: int, other: int | None) -> bool:
    if other is None or not position.is_deity:
        return other is None and _shows_all(position)
    return bool(position.value(row, "owner") != position.value(other, "owner"))


def _loops(position: Position) -> Cases:
    for commodity in position.dialect.commodities:
        routes = _routes(position, commodity)
        while routes:
            path: dict[int, None] = {}
            row: int | None = next(reversed(routes))
            while row is not None and row in routes:
                path[row] = None
                row = routes.pop(row)
            if row is not None and row in path:
                loop = list(path)[list(path).index(row) :]
                first = loop.index(min(loop))
                others = map(position.label, loop[first + 1 :] + loop[:first])
                yield loop[first], f"{commodity}, by way of {series(others, most=6)}"


def _leaks(position: Position) -> Cases:
    for commodity in position.dialect.commodities:
        for row, other in _routes(position, commodity).items():
            is_open = other is not None and position.value(other, "checkpoint")
            if _is_foreign(position, row, other) and not is_open:
                direction = position.value(row, f"{commodity}_direction")
                place = position.grid.neighbour(position.coordinates[row], direction)
                yield row, f"{commodity} to {position.grid.label(place)}"


def _without_ore(position: Position) -> Cases:
    routes, supplied = _routes(position, "ore"), set()
    for start in routes:
        has_ore = position.value(start, "ore") or position.value(start, "designation") == "m"
        row = routes[start] if has_ore else None
        while row is not None and row not in supplied:
            supplied.add(row)
            row = routes.get(row)
    for row, ore in () if position.is_partial else _of(position, _USES_ORE + "u", "ore"):
        if ore == 0 and row not in supplied:
            yield row, position.designation_name(row)


def _inefficient(position: Position) -> Cases:
    for row, efficiency in _of(position, _PRODUCERS[position.dialect.name], "efficiency"):
        if efficiency < _LEAST_EFFICIENCY:
            yield row, f"{position.designation_name(row)}, {efficiency}%"


def _full(position: Position) -> Cases:
    for row, production in _of(position, _PRODUCERS[position.dialect.name], "production"):
        product = _PRODUCTS.get(position.value(row, "designation"))
        if product and position.value(row, product) == _FULL:
            yield row, f"{position.designation_name(row)}, {product}"
        elif production == _FULL:
            yield row, f"{position.designation_name(row)}, production"


def _unstaffed(position: Position) -> Cases:
    worked = "".join(set(position.setup.designations) - set(_UNWORKED))
    for row, civilians in _of(position, worked, "civilians"):
        military, uw = position.value(row, "military"), position.value(row, "uw")
        is_idle = military == uw == 0 if position.grid.is_hex else military in range(5)
        if civilians == 0 and is_idle:
            yield row, position.designation_name(row)


def _poor_mines(position: Position) -> Cases:
    for letter, name in _DEPOSITS.items():
        for row, deposit in _of(position, letter, name):
            if deposit < _POOR:
                yield row, f"{name} {deposit}"


def _stale_defenders(position: Position) -> Cases:
    for row, place, fort, _ in forts.defences(position):
        other = position.index_at.get(place)
        if fort is None and (other is not None or _shows_all(position)):
            what = (
                "not in the dump"
                if other is None
                else designation_with_article(position.designation_name(other))
            )
            what = "another's" if other is not None and _is_foreign(position, row, other) else what
            yield row, f"{position.grid.label(place)} is {what}"


def _silent_forts(position: Position) -> Cases:
    for fort in dict.fromkeys(defence.fort for defence in forts.defences(position)):
        if fort is not None and (reasons := forts.lacks(position, fort)):
            yield fort, series(reasons)


def _out_of_reach(position: Position) -> Cases:
    for row, _, fort, is_in_reach in forts.defences(position):
        if fort is not None and not is_in_reach and not forts.lacks(position, fort):
            yield row, f"{position.label(fort)} has {count(position.value(fort, 'guns'), 'gun')}"


def _plague_routes(position: Position) -> Cases:
    for row, stage in enumerate(position.fields.get("plague_stage", ())):
        if (stage or 0) >= _INFECTIOUS and (sent := dict(position.deliveries(row))):
            yield row, f"{position.dialect.plague_stages[stage]}, sends {series(sent)}"


def _foreign_centres(position: Position) -> Cases:
    centres = zip(
        position.field_values("distribution_y"),
        position.field_values("distribution_x"),
        strict=True,
    )
    for row, place in enumerate(centres):
        if None not in place and _is_foreign(
            position, row, position.index_at.get(position.grid.wrap(*place))
        ):
            yield row, f"to {position.grid.label(place)}"


class _Rule(NamedTuple):
    code: str
    dialects: str
    cases: Callable[[Position], Cases]
    finding: str
    remedy: str


_IF_WHOLE = "A sector that is not in the dump is taken not to be yours."
_RULES = (
    _Rule(codes.DELIVERY_LOOP, "amiga wolfpack", _loops, "a delivery goes round in a loop",
          "goods can circle for ever and use up mobility: end the route where they are needed"),
    _Rule(codes.DELIVERY_LEAVES_COUNTRY, "amiga wolfpack", _leaks, "a delivery leads out of the country",  # noqa: E501
          f"nothing moves into a foreign sector with no checkpoint: turn it. {_IF_WHOLE}"),
    _Rule(codes.NO_ORE, "amiga", _without_ore, "there is no ore, and none is delivered",
          "industry makes production from ore, and an urban area needs it to grow: deliver some"),
    _Rule(codes.INEFFICIENT_PRODUCER, "amiga wolfpack", _inefficient, "production is stalled under 60%",  # noqa: E501
          "nothing is produced under 60% efficiency: move in more workers to build it up"),
    _Rule(codes.PRODUCTION_AT_LIMIT, "amiga", _full, "production is stalled, full at 127",
          "stocks and production stop at 127: deliver the goods away, or spend the production"),
    _Rule(codes.NO_WORKERS, "amiga wolfpack", _unstaffed, "there are no workers",
          "a sector in which nobody works never changes: move in some civilians"),
    _Rule(codes.POOR_DEPOSIT, "amiga", _poor_mines, f"a mine is on a poor deposit, under {_POOR}",
          "a mine's yield comes from its deposit: designate a richer sector instead"),
    _Rule(codes.STALE_DEFENDER, "amiga", _stale_defenders, "the defender is stale",
          f"a defender must be your own fortress: name another. {_IF_WHOLE}"),
    _Rule(codes.DEFENDER_CANNOT_FIRE, "amiga", _silent_forts, "a defending fortress cannot fire",
          "it needs 60% efficiency, 5 military, a gun and a shell: supply what it lacks"),
    _Rule(codes.DEFENDER_OUT_OF_RANGE, "amiga", _out_of_reach, "the defender cannot fire this far",
          "at any technology a gun adds about one sector of range at most: give it more guns"),
    _Rule(codes.PLAGUE_ON_ROUTE, "amiga", _plague_routes, "plague is on a delivery route",
          "it spreads along deliveries once it is infectious: stop them"),
    _Rule(codes.FOREIGN_DISTRIBUTION_CENTRE, "wolfpack", _foreign_centres, "the distribution centre is not one's own",  # noqa: E501
          f"nothing is distributed to another's sector: choose a new centre. {_IF_WHOLE}"),
)  # fmt: skip


def _placed(fault: Diagnostic, position: Position, row: int, file: str | None) -> Diagnostic:
    place, grid = position.coordinates[row], position.grid
    written = place if grid.is_hex else (place[0] % grid.height, place[1] % grid.width)
    for dump in position.dumps:
        if file and written in dump.coordinates:
            index = dump.coordinates.index(written)
            return place_in_text(fault, file, dump.line_numbers[index], dump.lines[index], 0)
    return replace(fault, file=file)


def advice(game: Game) -> Iterator[Diagnostic]:
    """The rules see all that was dumped, and speak of the selected sectors that have an owner."""
    selected, file = game[-1], game.file
    position = selected.whole
    if selected.is_partial and not errors(game.diagnostics):
        message = "the last position has under half the sectors of an earlier one"
        remedy = "advice is for those sectors alone: dump the whole country for all of it"
        yield replace(warning(codes.PARTIAL_POSITION, message, remedy), file=file)
    for code, dialects, cases, finding, remedy in _RULES:
        found = [
            (position.coordinates[row], row, detail)
            for row, detail in (cases(position) if position.dialect.name in dialects else ())
            if position.value(row, "owner") != 0 and position.coordinates[row] in selected.index_at
        ]
        if found:
            found.sort()
            named = series(
                (f"{position.label(row)} ({text})" for _, row, text in found), most=_MOST_NAMED
            )
            number = len({row for _, row, _ in found})
            where = f"at {named}" if number == 1 else f"in {number:,} sectors: {named}"
            yield _placed(warning(code, f"{finding}, {where}", remedy), position, found[0][1], file)
