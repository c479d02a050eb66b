"""How a game ended: by the rules with a solo, or by agreement with a draw or a concession."""

from typing import Literal, NamedTuple

from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.position import Position
from warroom.text.words import series

# The key under which a game's `extra` has its agreed ending, so that JSON records keep it.
RESULT_KEY = "result"


class Ending(NamedTuple):
    """The end of a game. `powers` has the winner, or those who share the draw."""

    kind: Literal["solo", "concession", "draw"]
    powers: tuple[str, ...]

    def __str__(self) -> str:
        """The value of a map's `Result` line, such as `draw (France, Italy)`."""
        return f"{self.kind} ({', '.join(power.title() for power in self.powers)})"

    @property
    def in_words(self) -> str:
        """A sentence for a report."""
        names = series(power.title() for power in self.powers)
        if self.kind == "draw":
            return f"It is a draw between {names}."
        if self.kind == "concession":
            return f"It is conceded to {names}."
        return f"{names} wins with a solo."

    def as_dict(self) -> dict[str, object]:
        """The value that is stored under `RESULT_KEY`."""
        return {"kind": self.kind, "powers": list(self.powers)}


def solo_in(position: Position) -> Ending | None:
    """The ending of a game that is over in this position because a power has won."""
    if not position.phase.is_completed:
        return None
    # Every map asks for its game's ending, and the rules take time to import.
    from warroom.diplomacy.rules.step import winner

    power = winner(position)
    return Ending("solo", (power,)) if power else None


def ending_of(game: Game) -> Ending | None:
    """How a game ended, or None if it is not over or its record does not say."""
    return solo_in(game.turns[-1].position) or _agreed_ending(game)


def _agreed_ending(game: Game) -> Ending | None:
    # Another program may use the same key for something else.
    stored = game.extra.get(RESULT_KEY)
    if not isinstance(stored, dict) or stored.get("kind") not in ("solo", "concession", "draw"):
        return None
    powers = stored.get("powers")
    if not isinstance(powers, list) or not all(power in game.board.powers for power in powers):
        return None
    return Ending(stored["kind"], tuple(powers)) if powers else None
