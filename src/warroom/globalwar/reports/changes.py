"""What changed between two positions, player by player."""

import textwrap
from typing import Any, NamedTuple

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.globalwar.model.position import Country, Position
from warroom.globalwar.model.roster import Roster
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.attacks_since import (
    DatedBattle,
    attack_dicts,
    attack_lines,
    battles_between,
)
from warroom.globalwar.reports.sentences import LINE_WIDTH, victory_sentence
from warroom.interfaces.presenter import Difference
from warroom.text.characters import printable
from warroom.text.words import series


def _count_text(armies: int | None) -> str:
    return "?" if armies is None else str(armies)


class _Change(NamedTuple):
    """One country in the earlier and in the later position."""

    before: Country
    after: Country

    @property
    def is_only_revealed(self) -> bool:
        """True if all that differs was unknown before, so that nothing may really have changed."""
        before, after = self
        return before.owner in (None, after.owner) and before.armies in (None, after.armies)

    @property
    def armies_text(self) -> str:
        """The change in armies, such as `armies 3 to ?`."""
        return f"armies {_count_text(self.before.armies)} to {_count_text(self.after.armies)}"


def _changes(earlier: Position, later: Position) -> list[_Change]:
    changes = []
    for before, after in zip(earlier.countries, later.countries, strict=True):
        if before.owner != after.owner or before.armies != after.armies:
            changes.append(_Change(before, after))
    return changes


def _player_sentences(changes: list[_Change], player: int, roster: Roster) -> list[str]:
    """The countries that a player gained, those they lost, and those whose armies changed."""
    gained, lost, kept = [], [], []
    for change in changes:
        before, after = change
        if after.owner == player and before.owner in (None, player):
            kept.append(f"{after.name}: {change.armies_text}.")
        elif after.owner == player:
            loser = roster.name(before.owner)
            gained.append(f"Gained {after.name} from {loser} ({change.armies_text}).")
        elif before.owner == player:
            taker = roster.name(after.owner)
            lost.append(f"Lost {after.name} to {taker} ({change.armies_text}).")
    return gained + lost + kept


def _unknown_owner_sentences(changes: list[_Change]) -> list[str]:
    """The changes in countries whose owner is unknown in both positions."""
    return [
        f"{change.after.name}: {change.armies_text}."
        for change in changes
        if change.before.owner is None and change.after.owner is None
    ]


def _totals_text(earlier: Position, later: Position, player: int) -> str:
    before = earlier.totals(player)
    after = later.totals(player)
    countries = f"countries {before.countries_text} to {after.countries_text}"
    return f"{countries}, armies {before.armies_text} to {after.armies_text}"


def _add_section(canvas: Canvas, title: list[Span], sentences: list[str]) -> None:
    canvas.add_line()
    canvas.add_line(*title)
    for sentence in sentences:
        canvas.add_line(f"  {sentence}")


def _add_changes(
    canvas: Canvas, earlier: Position, later: Position, changes: list[_Change]
) -> None:
    certain = [change for change in changes if not change.is_only_revealed]
    revealed = [change.after.name for change in changes if change.is_only_revealed]

    for player in sorted({*earlier.roster.players, *later.roster.players}):
        if sentences := _player_sentences(certain, player, later.roster):
            name = Span(later.roster.name(player), HEADING)
            totals = Span(f": {_totals_text(earlier, later, player)}")
            _add_section(canvas, [name, totals], sentences)
    if sentences := _unknown_owner_sentences(certain):
        _add_section(canvas, [Span("Owner unknown", HEADING)], sentences)

    closing = []
    if not certain:
        closing.append("Nothing is known to have changed.")
    if revealed:
        note = f"Not fully known before, so perhaps the same: {series(revealed)}"
        closing += textwrap.wrap(note, LINE_WIDTH)
    if later.winner and not earlier.winner:
        closing.append(victory_sentence(later.roster, later.winner))
    if closing:
        canvas.add_line()
    for line in closing:
        canvas.add_line(line)


def _data(earlier: Position, later: Position, changes: list[_Change]) -> dict[str, Any]:
    countries = [
        {
            "number": after.number,
            "name": after.name,
            "owner": {"from": before.owner, "to": after.owner},
            "armies": {"from": before.armies, "to": after.armies},
        }
        for before, after in changes
    ]
    return {"game": "globalwar", "from": earlier.turn, "to": later.turn, "countries": countries}


def _turn_in_log(game: Game, position: Position) -> int | None:
    """The campaign of a game's log after which a position stood, or None if it is not in it."""
    if game.log is None:
        return None
    if position.turn is None:
        # A data file does not say when it was saved, but it knows every country.
        is_whole = None not in position.owners
        turns = list(reversed(range(len(game)))) if is_whole else []
    else:
        turns = [position.turn] if position.turn < len(game) else []
    return next((turn for turn in turns if game[turn].agrees_with(position)), None)


def _date_of(game: Game, index: int) -> str | None:
    return game.date_of(index) if game.log else None


def _add_date(canvas: Canvas, game: Game, index: int) -> None:
    if date := _date_of(game, index):
        player = game[index].roster.name(game.player_of(index))
        canvas.add_line(f"  Campaign {index}: {player}, {printable(date)}")


def _add_attacks(canvas: Canvas, game: Game, first: int, battles: list[DatedBattle]) -> None:
    """List the attacks on each player. Whoever played the earlier campaign comes first."""
    roster = game.reconstruction.roster
    mover = game.player_of(first)
    for player in sorted(roster.players, key=lambda player: player != mover):
        lines = list(attack_lines(game, battles, player))
        if lines:
            _add_section(canvas, [Span(f"Attacks on {roster.name(player)}", HEADING)], lines)
        elif player == mover:
            _add_section(canvas, [Span(f"Nobody attacked {roster.name(player)}.")], [])


def difference(game: Game, index: int, later_game: Game, later_index: int) -> Difference:
    """What `warroom diff` reports. The attacks are known if the later log has both positions."""
    earlier = game[index]
    later = later_game[later_index]
    changes = _changes(earlier, later)

    canvas = Canvas()
    canvas.add_line(Span(f"From {earlier.moment} to {later.moment}", HEADING))
    _add_date(canvas, game, index)
    if later_game is not game or later_index != index:
        _add_date(canvas, later_game, later_index)
    attacks = None
    first = _turn_in_log(later_game, earlier)
    if first is not None and first <= later_index:
        battles = battles_between(later_game, first, later_index)
        _add_attacks(canvas, later_game, first, battles)
        attacks = attack_dicts(later_game, battles)
    _add_changes(canvas, earlier, later, changes)

    dates = {"from_date": _date_of(game, index), "to_date": _date_of(later_game, later_index)}
    return Difference(canvas, _data(earlier, later, changes) | dates | {"attacks": attacks})
