"""The attacks on each player between two positions of a log, with their dates."""

import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.battles import Battle, campaign_with_battles
from warroom.globalwar.reports.sentences import LINE_WIDTH
from warroom.text.characters import printable


class DatedBattle(NamedTuple):
    """A battle, and the number of the campaign in which it was fought."""

    turn: int
    battle: Battle


def battles_between(game: Game, first: int, last: int) -> list[DatedBattle]:
    """The battles after position `first`, up to position `last`."""
    return [
        DatedBattle(turn, event)
        for turn in range(first + 1, last + 1)
        for event in campaign_with_battles(game, turn)
        if isinstance(event, Battle)
    ]


def _outcome(battle: Battle) -> str:
    losses = str(battle.losses) if battle.losses_are_known else "an unknown number"
    result = "failed" if battle.moved is None else "took it"
    return f"{result}, killing {battle.kills} and losing {losses}"


def attack_lines(game: Game, battles: list[DatedBattle], defender: int) -> Iterator[str]:
    """A sentence for each attack on one player, wrapped and indented."""
    roster = game.reconstruction.roster
    for turn, battle in battles:
        attack = battle.attack
        if attack.defender != defender:
            continue
        when = printable(game.date_of(turn) or f"Campaign {turn}")
        verb = "went on attacking" if battle.is_resumed else "attacked"
        places = f"{game.board[attack.target].name} from {game.board[attack.source].name}"
        attacker = roster.name(game.player_of(turn))
        sentence = f"{when}: {attacker} {verb} {places} and {_outcome(battle)}."
        yield from textwrap.wrap(sentence, LINE_WIDTH - 2, subsequent_indent="  ")


def attack_dicts(game: Game, battles: list[DatedBattle]) -> list[dict[str, Any]]:
    """The battles as `diff --format json` lists them."""
    return [
        {
            "turn": turn,
            "date": game.date_of(turn),
            "attacker": game.player_of(turn),
            "defender": battle.attack.defender,
            "source": game.board[battle.attack.source].name,
            "target": game.board[battle.attack.target].name,
            "conquered": battle.moved is not None,
            "kills": battle.kills,
            "losses": battle.losses if battle.losses_are_known else None,
        }
        for turn, battle in battles
    ]
