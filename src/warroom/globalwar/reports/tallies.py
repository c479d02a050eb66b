"""How each player played. What is done in a campaign counts for the player who began it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from warroom.globalwar import events as e
from warroom.globalwar.game import Game
from warroom.globalwar.reports.battles import Battle, with_battles


@dataclass
class Tally:
    """Kills, losses and luck are from attacking and defending both.

    `uncounted` are the battles in which the log leaves out some of them.
    """

    campaigns: int = 0
    battles: int = 0
    conquests: int = 0
    kills: int = 0
    losses: int = 0
    luck: float = 0.0
    uncounted: int = 0
    eliminations: int = 0
    continents_taken: int = 0
    sets_cashed: int = 0
    set_armies: int = 0
    commendations_captured: int = 0
    dropped_connections: int = 0
    fate: str | None = None
    battles_against: Counter[int] = field(default_factory=Counter)
    kills_against: Counter[int] = field(default_factory=Counter)


def _fight(battle: Battle, player: int | None, tallies: dict[int | None, Tally]) -> None:
    opponent = battle.attack.defender
    attacker, defender = tallies[player], tallies[opponent]
    attacker.battles += 1
    attacker.battles_against[opponent] += 1
    attacker.conquests += battle.moved is not None
    # Every casualty is one side's kill, so what luck gives to one it takes from the other.
    for tally, other, kills, losses, luck in (
        (attacker, opponent, battle.kills, battle.losses, battle.luck),
        (defender, player, battle.losses, battle.kills, -battle.luck),
    ):
        tally.kills += kills
        tally.losses += losses
        tally.luck += luck
        tally.uncounted += not battle.is_counted
        tally.kills_against[other or 0] += kills


def tallies_of(game: Game) -> dict[int, Tally]:
    tallies: dict[int | None, Tally] = defaultdict(Tally)
    last = game[-1]
    for turn, events in enumerate(game._campaigns):
        player = game._player_of(turn)
        tally = gainer = tallies[player]
        for event in with_battles(events, game._course.unlogged):
            match event:
                case Battle():
                    _fight(event, player, tallies)
                    gainer = tally
                case e.Campaign():
                    tally.campaigns += 1
                case e.Elimination(_, out) if not tallies[out].fate and out not in last._owners:
                    tally.eliminations += 1
                    tallies[out].fate = "eliminated"
                case e.Continent():
                    gainer.continents_taken += 1
                case e.Commendations(_, armies):
                    tally.sets_cashed += 1
                    tally.set_armies += armies
                case e.Capture(_, commendations):
                    gainer.commendations_captured += commendations
                case e.Disconnection():
                    tally.dropped_connections += 1
                case e.Surrender(_, out, victor, commendations):
                    gainer = tallies[victor]
                    gainer.commendations_captured += commendations
                    tallies[out].fate = "surrendered"
    for winner in last._roster.side(last.winner) if last.winner else ():
        tallies[winner].fate = "won"
    return {player: tallies[player] for player in last.players}
