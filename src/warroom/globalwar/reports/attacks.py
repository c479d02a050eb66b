"""The attacks of one campaign as plain data, with one entry for each pair of countries."""

from collections.abc import Sequence
from typing import NamedTuple

from warroom.globalwar.events import Conquest, Event, Unreadable
from warroom.globalwar.model.board import Board
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.battles import Battle, campaign_with_battles


class AttackSummary(NamedTuple):
    """All the battles of one campaign in which one country attacked another.

    Attributes:
        source: The code of the attacking country, such as `BRAZI`.
        player: The player who began the campaign, or None if the log does not say.
        succeeds: True if the target was conquered, or None if an unreadable line may say so.
        losses: The attacker's losses, or None if they are unknown.
        crosses_border: False if the countries are not neighbours, so that it cannot be drawn.
    """

    source: str
    target: str
    player: int | None
    succeeds: bool | None
    losses: int | None
    crosses_border: bool

    @property
    def name(self) -> str:
        """What a script calls it, such as `BRAZI - WAFRI`."""
        return attack_name(self.source, self.target)


def attack_name(source: str, target: str) -> str:
    """The name of an attack, from the codes of its countries."""
    return f"{source} - {target}"


def _summary(battle: Battle, board: Board, player: int | None) -> AttackSummary:
    attack = battle.attack
    return AttackSummary(
        source=board[attack.source].code,
        target=board[attack.target].code,
        player=player,
        succeeds=battle.moved is not None,
        losses=battle.losses if battle.losses_are_known else None,
        crosses_border=attack.target in board.neighbours(attack.source),
    )


def _battle_summaries(
    campaign: Sequence[Event | Battle], board: Board, player: int | None
) -> list[AttackSummary]:
    """One summary for each battle, so a pair of countries may have several."""
    summaries: list[AttackSummary] = []
    for event in campaign:
        if isinstance(event, Battle):
            summaries.append(_summary(event, board, player))
            continue
        if not summaries or summaries[-1].succeeds:
            continue
        # A damaged line can cut a battle off from its last rolls and its conquest.
        last = summaries[-1]
        if isinstance(event, Unreadable):
            summaries[-1] = last._replace(succeeds=None, losses=None)
        elif isinstance(event, Conquest) and board[event.country].code == last.target:
            summaries[-1] = last._replace(succeeds=True, losses=None)
    return summaries


def _joined(earlier: AttackSummary, later: AttackSummary) -> AttackSummary:
    """Two battles between the same countries as one. The later shows how the fight ended."""
    losses = None
    if earlier.losses is not None and later.losses is not None:
        losses = earlier.losses + later.losses
    return later._replace(succeeds=earlier.succeeds or later.succeeds, losses=losses)


def summarise_attacks(
    campaign: Sequence[Event | Battle], board: Board, player: int | None
) -> list[AttackSummary]:
    """The attacks among the events of one player's campaign, in the order in which they began."""
    by_name: dict[str, AttackSummary] = {}
    for summary in _battle_summaries(campaign, board, player):
        earlier = by_name.get(summary.name)
        by_name[summary.name] = summary if earlier is None else _joined(earlier, summary)
    return list(by_name.values())


def campaign_attacks(game: Game, index: int, player: int | None = None) -> list[AttackSummary]:
    """The attacks of the campaign that led to a position. With a `player`, another's has none."""
    if game.log is None or player not in (None, game.player_of(index)):
        return []
    return summarise_attacks(campaign_with_battles(game, index), game.board, game.player_of(index))
