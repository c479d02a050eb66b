"""A bot builder's first script. It needs a `game.json`, and is checked with `user_script.py`."""

import warroom
from warroom import diplomacy

saved = diplomacy.load("game.json")
print(saved.board.name, saved.turns[0].orders, saved[:3], saved.at("F1903M").unit_at("Paris"))

position = diplomacy.Position.from_units(
    {"France": ["A Paris", "F Brest"], "Germany": ["A Munich"]}, phase="F1901M"
)
order = position.parse_order("France", "Par - Bur")
print(order.unit, order.action, order.target, str(order))

game = diplomacy.Game.start(position, rules="datc")
game = game.play({"France": [order], "Germany": ["Mun - Bur"]})
print([result.kind for result in diplomacy.adjudicate(position, {"France": [order]}).results])
print(game[-1].builds, game[-1].winner, game[-1].scores("sum-of-squares"))
page: bytes = warroom.render(game, "html")
