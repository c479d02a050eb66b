"""Joining the attacks, casualties and conquest of one fight into a single battle."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from msgspec.structs import replace

from warroom.globalwar.events import (
    Attack,
    Blank,
    Campaign,
    Casualties,
    Command,
    Comment,
    Conquest,
    Disconnection,
    Event,
    Reconnection,
)
from warroom.globalwar.model.dice import expected_kills
from warroom.globalwar.reconstruction.game import Game

# These events can come in the middle of a battle without ending it.
_INTERRUPTIONS = (Blank, Comment, Disconnection, Reconnection)
# These can also come between the parts of a battle, if the caller had to call back.
_BEFORE_RESUMING = (*_INTERRUPTIONS, Campaign, Command)
# A battle is followed back through at most this many calls.
_MOST_CALLS = 10


@dataclass
class Battle:
    """A run of attacks from one country on another, from the attacker's point of view.

    `attack` is the first of them. `moved` is the number of armies that moved in, or None if the
    country was not taken. `luck` is the kills minus those that average dice would make.

    If `losses_are_known` is False, the attacker may have lost more than `losses`, and the rolls in
    which that happened are left out of `luck`. A battle that `is_resumed` is the rest of one that a
    dropped call cut off in an earlier campaign.
    """

    attack: Attack
    kills: int = 0
    losses: int = 0
    luck: float = 0.0
    moved: int | None = None
    losses_are_known: bool = True
    is_resumed: bool = False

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

    def rest(self) -> "Battle":
        """A battle that goes on from where this one stopped."""
        attack = replace(
            self.attack, source_armies=self._attackers + 1, target_armies=self._defenders
        )
        return Battle(attack, is_resumed=True)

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
    events: Sequence[Event],
    unlogged_losses: Mapping[int, int | None],
    cut_off: Battle | None = None,
) -> Iterator[Event | Battle]:
    """Yield the events, with those of each fight replaced by one battle.

    Comments and other interruptions in a battle come after it. `unlogged_losses` gives, by the
    line of a conquest, the attacker's losses that no `R` line states, or None if they are unknown.
    `cut_off` is a battle that the first move may go on with.
    """
    battle: Battle | None = None
    interruptions: list[Event] = []
    for event in events:
        if cut_off and not isinstance(event, _BEFORE_RESUMING):
            rest = cut_off.rest()
            cut_off = None
            if rest.add(event, unlogged_losses):
                battle = rest
                continue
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


def _unfinished_battle(campaign: Sequence[Event | Battle], earlier: Battle | None) -> Battle | None:
    """The battle that a campaign ends in, or the `earlier` one if the campaign has no move."""
    for event in reversed(campaign):
        if isinstance(event, Battle):
            return event if event.moved is None else None
        if not isinstance(event, _BEFORE_RESUMING):
            return None
    return earlier


def _is_not_a_move(event: Event) -> bool:
    return isinstance(event, _BEFORE_RESUMING)


def _is_call_back(game: Game, turn: int) -> bool:
    """True if the same caller resumes the campaign before, which a dropped call cut off."""
    if turn < 2 or game.player_of(turn) != game.player_of(turn - 1):
        return False
    # The `+` line may come before the new `B` line or after it, and either may be missing.
    ending = takewhile(_is_not_a_move, reversed(game.campaigns[turn - 1]))
    beginning = takewhile(_is_not_a_move, game.campaigns[turn])
    return any(isinstance(event, Disconnection | Reconnection) for event in (*ending, *beginning))


def campaign_with_battles(game: Game, turn: int) -> list[Event | Battle]:
    """The events of one campaign, with those of each fight replaced by one battle."""
    first = turn
    while turn - first < _MOST_CALLS and _is_call_back(game, first):
        first -= 1
    unlogged_losses = game.reconstruction.unlogged_losses
    joined: list[Event | Battle] = []
    cut_off = None
    for campaign in game.campaigns[first : turn + 1]:
        cut_off = _unfinished_battle(joined, cut_off)
        joined = list(with_battles(campaign, unlogged_losses, cut_off))
    return joined
