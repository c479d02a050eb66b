"""A game told in words, with a paragraph for each campaign and a line for each battle."""

from warroom.canvas.canvas import FAILED, HEADING, TEXT, Canvas, Role, Span
from warroom.canvas.options import DrawOptions
from warroom.globalwar import events
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.attacks import attack_name, summarise_attacks
from warroom.globalwar.reports.battles import Battle, campaign_with_battles
from warroom.globalwar.reports.listing import listing
from warroom.globalwar.reports.sentences import (
    armies_phrase,
    introduction,
    standing_sentence,
    victory_sentence,
    with_full_stop,
)
from warroom.text.characters import printable
from warroom.text.words import count, quoted, series


def _losses_text(battle: Battle) -> str:
    if battle.losses_are_known:
        return str(battle.losses)
    if battle.losses:
        return f"{battle.losses} or more"
    return "?"


class _Narrator:
    """Puts a log's events into words. A sentence with no subject is about the campaign's player."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._roster = game.reconstruction.roster

    def _country(self, number: int) -> str:
        return self._game.board[number].name

    def _battle(self, battle: Battle) -> str:
        attack = battle.attack
        defender = self._roster.name(attack.defender)
        target = f"{self._country(attack.target)} ({defender}, {attack.target_armies})"
        source = f"{self._country(attack.source)} ({attack.source_armies})"
        casualties = f"kills {battle.kills}, loses {_losses_text(battle)}"
        if battle.moved is not None:
            return f"Takes {target} from {source}: {casualties}, moves in {battle.moved}."
        if battle.kills == 0 and battle.losses == 0:
            casualties = "no casualties"
        return f"Attacks {target} from {source}: {casualties}."

    def _command(self, command: events.Command) -> str:
        name = self._roster.name(command.player)
        partner = self._roster.partner(command.player)
        partner_name = self._roster.name(partner) if partner else "their partner"
        p_names_commander = self._game.reconstruction.p_names_commander
        if p_names_commander is None:
            return f"One of {name} and {partner_name} takes command of the other's forces."
        if p_names_commander:
            return f"{name} takes command of {partner_name}'s forces."
        if partner:
            return f"{partner_name} takes command of {name}'s forces."
        return f"Their partner takes command of {name}'s forces."

    def _surrender(self, surrender: events.Surrender) -> str:
        handed_over = [
            count(len(surrender.countries), "country", "countries"),
            armies_phrase(sum(armies for _, armies in surrender.countries)),
            count(surrender.commendations, "commendation"),
        ]
        loser = self._roster.name(surrender.player)
        victor = self._roster.name(surrender.victor)
        return f"{loser} surrenders to {victor}, with {series(handed_over)}."

    def _win(self) -> str:
        winner = self._game[-1].winner
        if winner is None:
            return "Claims the game."
        return victory_sentence(self._roster, winner)

    def _sentence(self, event: events.Event | Battle) -> str:
        """The sentence for any event except a campaign, a comment or a blank."""
        country = self._country
        match event:
            case Battle():
                return self._battle(event)
            case events.Deployment():
                armies = armies_phrase(event.armies)
                return f"Deploys {armies} on {country(event.country)}, making {event.total}."
            case events.Casualties():
                first = f"{country(event.country)} loses {armies_phrase(event.losses)}"
                return f"{first}, and {country(event.other)} {event.other_losses}."
            case events.Conquest():
                return f"Takes {country(event.country)}, and moves in {event.armies}."
            case events.Elimination():
                return f"{self._roster.name(event.player)} is eliminated."
            case events.Fortification():
                armies = armies_phrase(event.armies)
                source, target = country(event.source), country(event.target)
                return with_full_stop(f"Fortifies {target} with {armies} from {source}")
            case events.Win():
                return self._win()
            case events.Continent():
                return f"Conquers all of {events.CONTINENTS[event.continent - 1]}."
            case events.Commendations():
                return f"Cashes a set of commendations for {armies_phrase(event.armies)}."
            case events.Disconnection():
                return "The connection is lost."
            case events.Reconnection():
                return "The connection is made again, and play resumes."
            case events.Capture():
                return f"Captures {count(event.commendations, 'commendation')}."
            case events.Trade():
                given = f"{country(event.country)} ({event.armies})"
                received = f"{country(event.other)} ({event.other_armies})"
                return f"Trades {given} for the partner's {received}."
            case events.Gift():
                return f"Gives {country(event.country)} ({event.armies}) to the partner."
            case events.Command():
                return self._command(event)
            case events.Surrender():
                return self._surrender(event)
        assert isinstance(event, events.Unreadable)
        return f"(Line {event.line} cannot be read: {quoted(event.text)})"

    def _line(self, event: events.Event | Battle, turn: int, role: Role = TEXT) -> list[Span | str]:
        if isinstance(event, events.Campaign):
            title = f"Campaign {turn}: {self._roster.name(event.player)}"
            return [Span(title, HEADING), f", {printable(event.date)}"]
        if isinstance(event, events.Blank):
            return []
        if isinstance(event, events.Comment):
            return [printable(event.text)]
        if isinstance(event, events.Unreadable) and events.begins_campaign(event):
            return [Span(f"Campaign {turn}", HEADING), f" {self._sentence(event)}"]
        return [Span(f"  {self._sentence(event)}", role)]

    def _attack_name(self, event: events.Event | Battle) -> str | None:
        """What the atlas calls a battle's arrow, or None for any other event."""
        if not isinstance(event, Battle):
            return None
        board = self._game.board
        return attack_name(board[event.attack.source].code, board[event.attack.target].code)

    def campaign(self, turn: int) -> Canvas:
        """Tell one campaign. A blank line at its very beginning or end is left out.

        A battle has the role FAILED if its arrow in the atlas has a cross.
        """
        campaign = campaign_with_battles(self._game, turn)
        attacks = summarise_attacks(campaign, self._game.board, self._game.player_of(turn))
        failed = {attack.name for attack in attacks if attack.succeeds is False}
        canvas = Canvas()
        for number, event in enumerate(campaign, 1):
            name = self._attack_name(event)
            line = self._line(event, turn, FAILED if name in failed else TEXT)
            if line or number not in (1, len(campaign)):
                canvas.add_line(*line, order=name)
        return canvas

    def defeat(self, turn: int, player: int) -> Canvas | None:
        """Tell only how a player left the game in one campaign, or return None if they did not."""
        campaign = self._game.campaigns[turn]
        if not any(_is_defeat_of(player, event) for event in campaign):
            return None
        canvas = Canvas()
        for event in campaign:
            if events.begins_campaign(event) or _is_defeat_of(player, event):
                canvas.add_line(*self._line(event, turn))
        return canvas


def _is_defeat_of(player: int, event: events.Event) -> bool:
    return isinstance(event, events.Elimination | events.Surrender) and event.player == player


def _one_line(text: str) -> Canvas:
    canvas = Canvas()
    canvas.add_line(text)
    return canvas


def campaign_story(game: Game, turn: int, player: int | None) -> Canvas:
    """Tell the campaign that led to one position.

    With a `player`, another player's campaign is left out, except for this one's elimination or
    surrender in it.
    """
    if game.log is None:
        return _one_line("This file holds no events, only where things stand.")
    if turn == 0 and not game.campaigns[turn]:
        return _one_line("The countries are dealt.")
    narrator = _Narrator(game)
    if player is None or player == game.player_of(turn):
        return narrator.campaign(turn)
    defeat = narrator.defeat(turn, player)
    if defeat is not None:
        return defeat
    return _one_line(f"This is not {game[-1].roster.name(player)}'s campaign.")


def _story_without_log(game: Game, indexes: range) -> Canvas:
    """Describe each position, since there are no events to tell."""
    canvas = campaign_story(game, 0, None)
    for index in indexes:
        canvas.add_line()
        canvas.add(listing(game[index], DrawOptions()))
    return canvas


def story(game: Game, indexes: range, player: int | None) -> Canvas:
    """Tell the campaigns that led to these positions, and how things then stand.

    With a `player`, only that player's campaigns are told.
    """
    log = game.shown_log
    if log is None:
        return _story_without_log(game, indexes)

    canvas = Canvas()
    if indexes[0] == 0 and log.heading:
        canvas.add_line(printable(log.date_line.strip()))
    for sentence in introduction(game.reconstruction.roster):
        canvas.add_line(sentence)

    narrator = _Narrator(game)
    for turn in indexes:
        if game.campaigns[turn] and player in (None, game.player_of(turn)):
            # One blank line separates two campaigns, whether or not the log has it.
            canvas.add_line()
            canvas.add(narrator.campaign(turn))

    last = game[indexes[-1]]
    canvas.add_line()
    canvas.add_line(Span(f"After {last.moment}", HEADING))
    players = [player] if player else list(last.roster.players)
    for number in players:
        canvas.add_line(f"  {standing_sentence(last, number)}")
    return canvas
