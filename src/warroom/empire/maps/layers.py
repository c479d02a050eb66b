"""What a map shows of each sector: a mark, and a key to the marks."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_letters, ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from warroom.canvas.canvas import SEA as SEA_ROLE
from warroom.canvas.canvas import TEXT, Role, Span
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.empire.model.dialects import SEA
from warroom.empire.model.fields import OTHER, long_name
from warroom.empire.model.position import Position
from warroom.empire.rules import forts
from warroom.text.words import count, quoted, series, suggestion

UNKNOWN = "?"
_STEPS = 9
# What stands to the left and to the right of the designation, as in the game's `route`.
_ARROWS = {
    "up": "^^", "up-right": " /", "right": " >", "down-right": " \\",
    "down": "vv", "down-left": "/ ", "left": "< ", "up-left": "\\ ",
}  # fmt: skip
_SEVERAL = "**"
_ROUTES = re.compile(r"(?:(\w+)[-: ])?(?:routes?|deliver(?:y|ies))(?:[-: ](\w+))?")
_NAMED = {
    "designations": r"des(?:ignations?)?",
    "owners": r"owners?|own",
    "plague": r"plague(?:_stage)?",
    "forts": r"forts?|fortress(?:es)?|defen(?:[cs]es?|ded|ders?)",
}


class Layer(NamedTuple):
    """`marks` are by row, and all one or all three characters wide. `notes` go below the key."""

    title: str
    marks: Sequence[Span]
    key: Sequence[str]
    notes: Sequence[str] = ()


def _error(message: str, remedy: str) -> WarroomError:
    return WarroomError(Diagnostic(codes.UNKNOWN_LAYER, message, remedy))


def _roles(position: Position) -> list[Role]:
    """The deity sees each country in its own colour."""
    owners = (
        position.field_values("owner") if position.is_deity else [0] * len(position.coordinates)
    )
    pairs = zip(owners, position.field_values("designation"), strict=True)
    return [
        Role("owner", owner) if owner else SEA_ROLE if one == SEA else TEXT for owner, one in pairs
    ]


def _layer(position: Position, title: str, marks: Sequence[str], meanings: dict[str, str]) -> Layer:
    used, meanings = set(marks), {**meanings, UNKNOWN: "unknown"}
    key = [f"{mark} {meaning}" for mark, meaning in meanings.items() if mark in used]
    return Layer(title, [*map(Span, marks, _roles(position))], key)


def _designations(position: Position, field: str = "designation") -> Layer:
    marks = [letter or UNKNOWN for letter in position.field_values(field)]
    return _layer(position, long_name(field) + "s", marks, dict(position.setup.designations))


def _scale(position: Position, field: str) -> Layer:
    """Nine steps of a round size, and 0 for none."""
    values = position.field_values(field)
    top = max((value for value in values if value is not None), default=0)
    sizes = (
        round(base * 10**power)
        for power in range(19)
        for base in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    )
    step = next(size for size in sizes if size * _STEPS >= top)
    meanings = {"-": "below 0", "0": "none"}
    for level in range(1, _STEPS + 1):
        low, high = (level - 1) * step + 1, min(level * step, top)
        meanings[str(level)] = f"for {low}" + f"-{high}" * (high > low)
    # The open sea keeps its dots, so that the land has a shape.
    marks = [
        UNKNOWN
        if value is None
        else "-"
        if value < 0
        else SEA
        if value == 0 and letter == SEA
        else str(-(-value // step))
        for value, letter in zip(values, position.field_values("designation"), strict=True)
    ]
    return _layer(position, long_name(field.removeprefix(OTHER)), marks, meanings | {SEA: "sea"})


def _required(position: Position, field: str) -> Sequence[int | None]:
    if field not in position.whole.fields:
        deitys = field in ("owner", "plague_stage") and not position.is_deity
        remedy = (
            "only a deity's dump has that" if deitys else "save a dump or xdump with that column"
        )
        raise _error(f"this dump does not hold the {long_name(field)}", remedy)
    return position.field_values(field)


def _owners(position: Position) -> Layer:
    owners = _required(position, "owner")
    sizes = Counter(filter(None, owners))
    letters = iter(ascii_letters)
    symbols = {owner: str(owner) if owner < 10 else next(letters, "*") for owner in sorted(sizes)}
    meanings = {symbols[n]: f"country {n} ({count(sizes[n], 'sector')})" for n in symbols}
    marks = [
        UNKNOWN if owner is None else symbols.get(owner, SEA if letter == SEA else "-")
        for owner, letter in zip(owners, position.field_values("designation"), strict=True)
    ]
    return _layer(
        position, "owners", marks, meanings | {"*": "others", "-": "nobody's", SEA: "sea"}
    )


def _plague(position: Position) -> Layer:
    names = position.dialect.plague_stages
    marks = [
        UNKNOWN if stage is None else str(stage) if stage else SEA if letter == SEA else "-"
        for stage, letter in zip(
            _required(position, "plague_stage"), position.field_values("designation"), strict=True
        )
    ]
    meanings = {str(stage): name for stage, name in enumerate(names)}
    return _layer(position, "plague", marks, {"-": names[0], **meanings, SEA: "sea"})


def _routes(position: Position, word: str | None) -> Layer:
    dialect = position.dialect
    wanted = (
        [name for name in dialect.match_fields(word) if name in dialect.commodities]
        if word
        else dialect.commodities
    )
    if word and len(wanted) != 1:
        raise _error(f"{quoted(word)} is no commodity", suggestion(word, dialect.commodities))
    names = [f"{commodity}_direction" for commodity in wanted]
    if position.whole.fields.keys().isdisjoint(names):
        _required(position, names[0])
    marks, notes = [], []
    for row, letter in enumerate(position.field_values("designation")):
        sent = {name: way for name, way in position.deliveries(row) if name in wanted}
        arrows = {_ARROWS[way] for way in sent.values()} or {"  "}
        if not sent and any(position.value(row, name) is None for name in names):
            arrows = {" " + UNKNOWN}
        if len(arrows) > 1:
            notes.append(
                f"{position.label(row)} sends {series(f'{n} {way}' for n, way in sent.items())}."
            )
        left, right = tuple(arrows.pop() if len(arrows) == 1 else _SEVERAL)
        marks.append(left + (letter or UNKNOWN) + right)
    key = [f"{_ARROWS[way][0]}d{_ARROWS[way][1]}".strip() + f" {way}" for way in dialect.directions]
    key += ["*d* several ways"] * bool(notes) + ["d? unknown"] * any(m[2] == UNKNOWN for m in marks)
    key.append("(d is the designation)")
    title = f"routes of {wanted[0] if word else 'all deliveries'}"
    return Layer(title, [*map(Span, marks, _roles(position))], key, notes)


def _forts(position: Position) -> Layer:
    """A fortress is a capital letter, and what it defends the same in small."""
    whole = position.whole
    rows = [
        row for row in whole.sorted_indexes() if whole.value(row, "designation") == forts.FORTRESS
    ]
    letters = {row: index % len(ascii_uppercase) for index, row in enumerate(rows)}
    marks = [SEA if letter == SEA else "-" for letter in whole.field_values("designation")]
    served: Counter[int] = Counter()
    for row, place, fort, is_in_reach in forts.defences(whole):
        if fort is not None and is_in_reach and not forts.lacks(whole, fort):
            marks[row] = ascii_lowercase[letters[fort]]
            served[fort] += 1
        else:
            marks[row] = "!" if place in whole.index_at else UNKNOWN
    notes = []
    for row, index in letters.items():
        marks[row] = ascii_uppercase[index]
        reasons = series(forts.lacks(whole, row))
        state = f"cannot fire: {reasons}" if reasons else f"defends {count(served[row], 'sector')}"
        if whole.coordinates[row] in position.index_at:
            notes.append(f"{marks[row]} at {whole.label(row)} {state}.")
    shown = [marks[whole.index_at[place]] for place in position.coordinates]
    meanings = {"-": "undefended", "!": "its defender is stale or cannot fire there", SEA: "sea"}
    layer = _layer(position, "what the forts defend", shown, meanings)
    key = ["A a fortress", "a what A defends"] * bool(notes) + [*layer.key]
    notes += ["Range grows with technology, which a dump does not hold."] * bool(served)
    return layer._replace(key=key, notes=notes)


def field_for(position: Position, name: str) -> str:
    """The column of numbers or letters that a layer's name stands for."""
    columns, dialect = position.whole.fields, position.dialect
    plain = {
        field.removeprefix(OTHER): field
        for field, values in columns.items()
        if field == "new_designation" or all(isinstance(v, int | None) for v in values)
    }
    meant = dialect.match_fields(name)
    if name not in dialect.field_words and name in plain:
        return plain[name]
    if len(meant) > 1:
        raise _error(
            f"{quoted(name)} could be {series(dialect.expansions(name), 'or')}", "write more of it"
        )
    if not meant:
        known = [
            "designations",
            "owners",
            "plague",
            "routes",
            *["forts"] * (not position.grid.is_hex),
        ]
        raise _error(
            f"{quoted(name)} is no layer",
            suggestion(name, dict.fromkeys([*known, *dialect.field_words, *plain])),
        )
    return next(iter(meant))


def layer_of(position: Position, name: str | None) -> Layer:
    wanted = (name or "designations").strip().lower()
    if routes := _ROUTES.fullmatch(wanted):
        return _routes(position, routes[1] or routes[2])
    kind = next((kind for kind, names in _NAMED.items() if re.fullmatch(names, wanted)), None)
    if kind == "forts" and position.grid.is_hex:
        if wanted != "defense":
            raise _error("a Wolfpack sector names no defender", "try --layer defense")
        kind = None
    field = kind or field_for(position, wanted)
    draw = {
        **dict.fromkeys(["designations", "designation"], _designations),
        **dict.fromkeys(["owners", "owner"], _owners),
        **dict.fromkeys(["forts", "defender"], _forts),
        "plague": _plague,
    }.get(field)
    if draw:
        return draw(position)
    _required(position, field)
    return _designations(position, field) if field == "new_designation" else _scale(position, field)


def useful_layers(position: Position) -> list[str]:
    """Those that this dump has something to show on."""
    columns, dialect = position.whole.fields, position.dialect
    names = ["designations", *["owners", "plague"] * position.is_deity]
    names += ["efficiency", "mobility", *dialect.commodities, "iron", "gold"]
    fields = {"designations": "designation", "owners": "owner", "plague": "plague_stage"}
    names = [name for name in dict.fromkeys(names) if any(columns.get(fields.get(name, name), ()))]
    if any(any(position.deliveries(row)) for row in range(len(position.coordinates))):
        names.append("routes")
    if not position.grid.is_hex and forts.FORTRESS in columns.get("designation", ()):
        names.append("forts")
    return names
