"""Joining the attacks, casualties and conquest of one fight into a single battle."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from warroom.globalwar.events import (
    Attack,
    Blank,
    Casualties,
    Comment,
    Conquest,
    Disconnection,
    Event,
    Reconnection,
)
from warroom.globalwar.model.dice import expected_kills

# These events can come in the middle of a battle without ending it.
_INTERRUPTIONS = (Blank, Comment, Disconnection, Reconnection)


@dataclass
class Battle:
    """A run of attacks from one country on another, from the attacker's point of view.

    `attack` is the first of them. `moved` is the number of armies that moved in, or None if the
    country was not taken. `luck` is the kills minus those that average dice would make.

    If `losses_are_known` is False, the attacker may have lost more than `losses`, and the rolls in
    which that happened are left out of `luck`.
    """

    attack: Attack
    kills: int = 0
    losses: int = 0
    luck: float = 0.0
    moved: int | None = None
    losses_are_known: bool = True

    def __post_init__(self) -> None:
        self._set_armies(self.attack)

    def _set_armies(self, attack: Attack) -> None:
        # One of the attacker's armies stays behind.
        self._attackers = attack.source_armies - 1
        self._defenders = attack.target_armies

    def _add_casualties(self, losses: int, kills: int) -> None:
        self.luck += kills - expected_kills(self._attackers, self._defenders, losses, kills)
        self.kills += kills
        self.losses += losses
        self._defenders -= kills
        self._attackers -= losses

    def _add_conquest(self, conquest: Conquest, unlogged_losses: int | None) -> None:
        """Any defenders that are left died in last rolls that the log does not have."""
        self.moved = conquest.armies
        defenders = max(self._defenders, 0)
        if unlogged_losses is None:
            self.kills += defenders
            self.losses_are_known = False
        elif defenders:
            self._add_casualties(unlogged_losses, defenders)

    def add(self, event: Event, unlogged_losses: Mapping[int, int | None]) -> bool:
        """Add an event if it belongs to this battle, and return whether it did."""
        if self.moved is not None:
            return False
        source = self.attack.source
        target = self.attack.target
        if isinstance(event, Attack) and event.source == source and event.target == target:
            self._set_armies(event)
        elif isinstance(event, Casualties) and event.country == target and event.other == source:
            self._add_casualties(losses=event.other_losses, kills=event.losses)
        elif isinstance(event, Casualties) and event.country == source and event.other == target:
            self._add_casualties(losses=event.losses, kills=event.other_losses)
        elif isinstance(event, Conquest) and event.country == target:
            self._add_conquest(event, unlogged_losses.get(event.line, 0))
        else:
            return False
        return True


def with_battles(
    events: Sequence[Event], unlogged_losses: Mapping[int, int | None]
) -> Iterator[Event | Battle]:
    """Yield the events, with those of each fight replaced by one battle.

    Comments and other interruptions in a battle come after it. `unlogged_losses` gives, by the
    line of a conquest, the attacker's losses that no `R` line states, or None if they are unknown.
    """
    battle: Battle | None = None
    interruptions: list[Event] = []
    for event in events:
        if battle:
            if isinstance(event, _INTERRUPTIONS):
                interruptions.append(event)
                continue
            if battle.add(event, unlogged_losses):
                continue
            yield battle
            yield from interruptions
            battle = None
            interruptions = []

        if isinstance(event, Attack):
            battle = Battle(event)
        else:
            yield event

    if battle:
        yield battle
        yield from interruptions
