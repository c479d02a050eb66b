"""A game told in words: a campaign a paragraph, a battle a line."""

from collections.abc import Iterator

from warroom.canvas.canvas import HEADING, Canvas, Span
from warroom.globalwar import events as e
from warroom.globalwar.game import Game
from warroom.globalwar.reports.battles import Battle, with_battles
from warroom.globalwar.reports.listing import armies, listing, standing
from warroom.text.characters import printable
from warroom.text.words import count, quoted, series


class _Teller:
    """Sentences with no subject are about the player whose campaign it is."""

    def __init__(self, game: Game) -> None:
        self._game, self._roster = game, game._course.roster

    def _country(self, number: int) -> str:
        return self._game._board[number].name

    def _battle(self, battle: Battle) -> str:
        attack = battle.attack
        defence = f"{self._roster.name(attack.defender)}, {attack.target_armies}"
        sides = (
            f"{self._country(attack.target)} ({defence}) "
            f"from {self._country(attack.source)} ({attack.source_armies})"
        )
        at_least = f"{battle.losses} or more" if battle.losses else "?"
        losses = battle.losses if battle.is_counted else at_least
        toll = f"kills {battle.kills}, loses {losses}"
        if battle.moved is not None:
            return f"Takes {sides}: {toll}, moves in {battle.moved}."
        return f"Attacks {sides}: {toll if battle.kills or battle.losses else 'no casualties'}."

    def _command(self, player: int) -> str:
        one, partner = self._roster.name(player), self._roster.partner(player)
        other = self._roster.name(partner) if partner else None
        names_commander = self._game._course.names_commander
        if names_commander is None:
            return (
                f"One of {one} and {other or 'their partner'} takes command of the other's forces."
            )
        if names_commander:
            return f"{one} takes command of {other or 'their partner'}'s forces."
        return f"{other or 'Their partner'} takes command of {one}'s forces."

    def sentence(self, event: e.Event | Battle) -> str:
        name, country = self._roster.name, self._country
        match event:
            case Battle():
                return self._battle(event)
            case e.Deployment(_, new, place, total):
                return f"Deploys {armies(new)} on {country(place)}, making {total}."
            case e.Casualties(_, one, losses, other, other_losses):
                return (
                    f"{country(one)} loses {armies(losses)}, and {country(other)} {other_losses}."
                )
            case e.Conquest(_, place, moved):
                return f"Takes {country(place)}, and moves in {moved}."
            case e.Elimination(_, player):
                return f"{name(player)} is eliminated."
            case e.Fortification(_, target, moved, source):
                return f"Fortifies {country(target)} with {armies(moved)} from {country(source)}."
            case e.Win():
                winner = self._game[-1].winner
                return self._roster.victory(winner) if winner else "Claims the game."
            case e.Continent(_, number):
                return f"Conquers all of {e.CONTINENTS[number - 1]}."
            case e.Commendations(_, new):
                return f"Cashes a set of commendations for {armies(new)}."
            case e.Disconnection():
                return "The connection is lost."
            case e.Reconnection():
                return "The connection is made again, and play resumes."
            case e.Capture(_, number):
                return f"Captures {count(number, 'commendation')}."
            case e.Trade(_, one, held, other, other_held):
                given = f"{country(one)} ({held})"
                return f"Trades {given} for the partner's {country(other)} ({other_held})."
            case e.Gift(_, place, held):
                return f"Gives {country(place)} ({held}) to the partner."
            case e.Command(_, player):
                return self._command(player)
            case e.Surrender(_, player, victor, commendations, held):
                spoils = [
                    count(len(held), "country", "countries"),
                    armies(sum(number for _, number in held)),
                    count(commendations, "commendation"),
                ]
                return f"{name(player)} surrenders to {name(victor)}, with {series(spoils)}."
        assert isinstance(event, e.Unreadable)
        return f"(Line {event.line} cannot be read: {quoted(event.text)})"

    def campaign(self, turn: int) -> Iterator[list[Span | str]]:
        for event in with_battles(self._game._campaigns[turn], self._game._course.unlogged):
            if isinstance(event, e.Campaign):
                title = f"Campaign {turn}: {self._roster.name(event.player)}"
                yield [Span(title, HEADING), f", {printable(event.date)}"]
            elif isinstance(event, e.Comment | e.Blank):
                yield [printable(event.text)] if isinstance(event, e.Comment) else []
            elif isinstance(event, e.Event) and e.begins_campaign(event):
                yield [Span(f"Campaign {turn}", HEADING), f" {self.sentence(event)}"]
            else:
                yield [f"  {self.sentence(event)}"]


def events(game: Game, turn: int, player: int | None) -> Canvas:
    """The campaign that led to one position."""
    canvas = Canvas()
    if game._log is None:
        canvas.add_line("This file holds no events, only where things stand.")
    elif not turn and not game._campaigns[turn]:
        canvas.add_line("The countries are dealt.")
    elif player not in (None, game._player_of(turn)):
        canvas.add_line(f"This is no campaign of {game[-1]._roster.name(player)}'s.")
    else:
        lines = list(_Teller(game).campaign(turn))
        for number, line in enumerate(lines, 1):
            if line or 1 < number < len(lines):
                canvas.add_line(*line)
    return canvas


def story(game: Game, moments: range, player: int | None) -> Canvas:
    canvas = Canvas()
    if game._log is None:
        canvas.add(events(game, 0, player))
        for index in moments:
            canvas.add_line()
            canvas.add(listing(game[index], None))
        return canvas
    if moments[0] == 0 and game._log.heading:
        canvas.add_line(printable(game._log.heading.rpartition("\n")[2].strip()))
    for sentence in game[-1]._roster.sentences():
        canvas.add_line(sentence)
    for turn in moments:
        if game._campaigns[turn] and player in (None, game._player_of(turn)):
            # One blank line parts two campaigns, whether or not the log has it.
            canvas.add_line()
            canvas.add(events(game, turn, player))
    last = game[moments[-1]]
    canvas.add_line()
    canvas.add_line(Span(last._caption(), HEADING))
    for number in [player] if player else last.players:
        canvas.add_line(f"  {standing(last, number)}")
    return canvas
