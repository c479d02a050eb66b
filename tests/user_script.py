"""A script such as a user would write. `make lint` checks it with `mypy --strict`.

Each `type: ignore` marks a mistake that mypy must find: an unused one is itself an error.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, assert_type

import warroom
from warroom import diplomacy, empire, globalwar

if TYPE_CHECKING:
    import bot_script

    assert_type(bot_script.order, diplomacy.Order)
    assert_type(bot_script.game, diplomacy.Game)
    assert_type(bot_script.game[-1].builds, dict[str, int])
    assert_type(bot_script.game[-1].winner, str | None)

SAMPLES = Path(warroom.__file__).parent

saved = diplomacy.load(SAMPLES / "diplomacy/samples/diplomacy-game.json")
assert_type(saved, diplomacy.Game)
assert_type(saved.board.name, str | None)
assert_type(saved.turns[0].orders["FRANCE"], tuple[str, ...] | None)
assert_type(saved[:3], list[diplomacy.Position])
assert_type(saved.at("F1902M").unit_at("Paris"), diplomacy.Unit | None)
assert_type(diplomacy.loads(str(saved[0]))[0], diplomacy.Position)
positions: Sequence[diplomacy.Position] = saved

by_hand = diplomacy.Position(saved.board, "S1901M", [diplomacy.Unit("France", "A", "Paris")], None)
outcome = diplomacy.adjudicate(by_hand, {"France": ["Paris - Burgundy"]})
assert_type(outcome.position, diplomacy.Position)
print(outcome.results[0].order)

war = globalwar.load(SAMPLES / "globalwar/samples/globalwar-game.log")
assert_type(war, globalwar.Game)
assert_type(war[-2:], list[globalwar.Position])
assert_type(war.at(0).country("Brazil").armies, int | None)

for country in empire.load_all(SAMPLES / "empire/samples/empire-amiga.txt"):
    assert_type(country, empire.Game)
    assert_type(country[-1].select("*?des=m"), empire.Position)

records: list[warroom.Record] = [saved, war, country, warroom.loads(warroom.dumps(saved))]
for record in records:
    assert_type(record[:1], Sequence[warroom.Position])
    print(record.game)


def mistakes() -> None:
    print(war.turns)  # type: ignore[attr-defined]
    print(outcome.results[0].kind == "bounce")  # type: ignore[comparison-overlap]
    warroom.render("game.json", "svg")  # type: ignore[arg-type]
    print(diplomacy.lod)  # type: ignore[attr-defined]
    print(saved["S1901M"])  # type: ignore[call-overload]
    diplomacy.adjudicate(war[0], {})  # type: ignore[arg-type]
