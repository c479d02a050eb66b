"""Positions in words."""

import random
from dataclasses import replace

import pytest

from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.position import Position
from warroom.diplomacy.model.unit import NEUTRAL, province_of
from warroom.diplomacy.rules.validity import valid_units
from warroom.diplomacy.words.positions import position_lines, read_position


def random_position(board, chance):
    powers = [*chance.sample(board.powers, chance.randint(1, len(board.powers))), NEUTRAL]
    possible = list(valid_units(board)[board.powers[0]].values())

    def some_units(most):
        units = chance.choices(possible, k=chance.randint(0, most))
        return {unit.province: unit._replace(power=chance.choice(powers)) for unit in units}

    phase = chance.choice(["S1901M", "F0003R", "S1910R", "W1900A", "COMPLETED"])
    units = some_units(60)
    dislodged = {}
    if phase.endswith("R"):
        for unit in some_units(8).values():
            near = board.destinations.get((unit.kind, unit.location), ())
            free = [place for place in near if province_of(place) not in units]
            dislodged[unit] = chance.choice([None, [], free, free])
    centers = [code for code, province in board.provinces.items() if province.is_center]
    owners = {code: chance.choice(powers) for code in centers}
    owners = {code: power for code, power in owners.items() if power != NEUTRAL}
    return Position(
        board, phase, units.values(), chance.choice([None, {}, owners, owners]), dislodged
    )


def awkward_board():
    """The standard board, with codes that are keywords and powers with unusual names."""
    board = built_in.board("standard")
    keywords = (
        "A F IN TO AND OR THE AN HAS SC NC NO NONE OWNS ADD MOVE GIVE UNIT AT IS ARMY 1 N ARE"
    )
    plain = [
        code for code in board.provinces if not any(code in one for one in board.coasts.values())
    ]
    plain = [code for code in plain if not board.coasts_of(code)]
    new = {code: code for code in board.provinces} | dict(
        zip(plain, keywords.split(), strict=False)
    )
    return replace(
        board,
        name=None,
        is_built_in=False,
        powers=("NEW SOUTH WALES", "AUSTRIA-HUNGARY", "РОССИЯ", "A", "PARIS", "O'NEILL", "ARMY"),
        provinces={
            new[code]: one._replace(code=new[code], home=None)
            for code, one in board.provinces.items()
        },
        borders=frozenset(tuple(sorted((new[one], new[other]))) for one, other in board.borders),
        crossers={},
    )


@pytest.mark.parametrize("name", [*built_in.NAMES, "awkward"])
def test_any_position_reads_back(name):
    board = awkward_board() if name == "awkward" else built_in.board(name)
    chance = random.Random(name)
    for _ in range(300 if name == "awkward" else 40):
        position = random_position(board, chance)
        lines = position_lines(position)
        assert max(map(len, lines)) <= 78
        assert read_position(list(enumerate(lines, 1)), board, "words") == position, lines
