"""A campaign's events with each fight's attacks, casualties and conquest joined into one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from warroom.globalwar import events as e
from warroom.globalwar.dice import expected_kills

_ASIDES = (e.Blank, e.Comment, e.Disconnection, e.Reconnection)


@dataclass
class Battle:
    """`attack` is the first of the fight, and `moved` is None unless the country fell.

    `luck` is the attacker's kills less those of average dice. Unless it `is_counted`, the attacker
    had more losses than are known, and the rolls that had them are no part of `luck`.
    """

    attack: e.Attack
    kills: int = 0
    losses: int = 0
    luck: float = 0.0
    moved: int | None = None
    is_counted: bool = True
    _attackers: int = 0
    _defenders: int = 0

    def _roll(self, losses: int, kills: int) -> None:
        self.luck += kills - expected_kills(self._attackers, self._defenders, losses, kills)
        self.kills, self._defenders = self.kills + kills, self._defenders - kills
        self.losses, self._attackers = self.losses + losses, self._attackers - losses

    def take(self, event: e.Event, unlogged: Mapping[int, int | None]) -> bool:
        """Add an event, if it belongs to this fight."""
        pair = self.attack.target, self.attack.source
        if self.moved is not None:
            return False
        if isinstance(event, e.Attack) and (event.target, event.source) == pair:
            self._attackers, self._defenders = event.source_armies - 1, event.target_armies
        elif isinstance(event, e.Casualties) and (event.country, event.other) == pair:
            self._roll(event.other_losses, event.losses)
        elif isinstance(event, e.Casualties) and (event.other, event.country) == pair:
            self._roll(event.losses, event.other_losses)
        elif isinstance(event, e.Conquest) and event.country == pair[0]:
            self.moved, left = event.armies, max(self._defenders, 0)
            losses = unlogged.get(event.line, 0)
            if losses is None:
                self.kills, self.is_counted = self.kills + left, False
            elif left:
                self._roll(losses, left)
        else:
            return False
        return True


def with_battles(
    events: Sequence[e.Event], unlogged: Mapping[int, int | None]
) -> Iterator[e.Event | Battle]:
    """What is only said during a fight comes after it."""
    battle: Battle | None = None
    asides: list[e.Event] = []
    for event in events:
        if battle and isinstance(event, _ASIDES):
            asides.append(event)
        elif not (battle and battle.take(event, unlogged)):
            yield from filter(None, (battle, *asides))
            battle, asides = None, []
            if isinstance(event, e.Attack):
                battle = Battle(event)
                battle.take(event, unlogged)
            else:
                yield event
    yield from filter(None, (battle, *asides))
