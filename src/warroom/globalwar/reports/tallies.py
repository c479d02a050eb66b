"""Counting what each player did. What is done in a campaign counts for the player who began it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, fields

from warroom.globalwar import events
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.battles import Battle, campaign_with_battles
from warroom.globalwar.reports.outcomes import Fate, outcomes


@dataclass
class Tally:
    """What one player did in one game.

    `battles` are those that the player began, but `kills`, `losses` and `luck` come from defending
    too. `attack_luck` is the part of `luck` that comes from attacking. `uncounted` is the number of
    battles for which the log leaves out some casualties. The two counters are by opponent.
    """

    campaigns: int = 0
    battles: int = 0
    conquests: int = 0
    kills: int = 0
    losses: int = 0
    luck: float = 0.0
    attack_luck: float = 0.0
    uncounted: int = 0
    deployed: int = 0
    eliminations: int = 0
    continents_taken: int = 0
    sets_cashed: int = 0
    set_armies: int = 0
    commendations_captured: int = 0
    dropped_connections: int = 0
    fate: Fate | None = None
    battles_against: Counter[int] = field(default_factory=Counter)
    kills_against: Counter[int | None] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        """The tally of two partners together. It has no fate."""
        names = [one.name for one in fields(self) if one.name != "fate"]
        return Tally(**{name: getattr(self, name) + getattr(other, name) for name in names})

    @property
    def defence_luck(self) -> float:
        """The part of the luck that comes from defending."""
        return self.luck - self.attack_luck

    @property
    def deployed_per_campaign(self) -> float | None:
        """The average of the armies deployed, or None if the player has had no campaign."""
        return self.deployed / self.campaigns if self.campaigns else None

    def add_casualties(self, opponent: int | None, kills: int, losses: int, luck: float) -> None:
        """Count this player's side of a battle."""
        self.kills += kills
        self.losses += losses
        self.luck += luck
        self.kills_against[opponent] += kills


def _count_battle(battle: Battle, player: int | None, tallies: dict[int | None, Tally]) -> None:
    opponent = battle.attack.defender
    attacker = tallies[player]
    defender = tallies[opponent]
    if not battle.is_resumed:
        attacker.battles += 1
        attacker.battles_against[opponent] += 1
    if battle.moved is not None:
        attacker.conquests += 1
    # One side's loss is the other's kill, so one side's good luck is the other's bad luck.
    attacker.add_casualties(opponent, battle.kills, battle.losses, battle.luck)
    attacker.attack_luck += battle.luck
    defender.add_casualties(player, battle.losses, battle.kills, -battle.luck)
    if not battle.losses_are_known:
        attacker.uncounted += 1
        defender.uncounted += 1


def count_tallies(game: Game) -> dict[int, Tally]:
    """The tally of each player in a game that has a log."""
    # The key None collects the campaigns whose player is unknown.
    tallies: dict[int | None, Tally] = defaultdict(Tally)
    for turn in range(len(game)):
        player = game.player_of(turn)
        tally = tallies[player]
        # After a surrender, continents and commendations go to the victor, until the next battle.
        beneficiary = tally
        for event in campaign_with_battles(game, turn):
            match event:
                case Battle():
                    _count_battle(event, player, tallies)
                    beneficiary = tally
                case events.Campaign():
                    tally.campaigns += 1
                case events.Deployment():
                    tally.deployed += event.armies
                case events.Continent():
                    beneficiary.continents_taken += 1
                case events.Commendations():
                    tally.sets_cashed += 1
                    tally.set_armies += event.armies
                case events.Capture():
                    beneficiary.commendations_captured += event.commendations
                case events.Disconnection():
                    tally.dropped_connections += 1
                case events.Surrender():
                    beneficiary = tallies[event.victor]
                    beneficiary.commendations_captured += event.commendations

    for player, outcome in outcomes(game).items():
        tallies[player].fate = outcome.fate
        tallies[player].eliminations = outcome.eliminations
    return {player: tallies[player] for player in game[-1].roster.players}
