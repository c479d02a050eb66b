"""Describing a position to the atlas."""

from string import ascii_uppercase

from warroom.atlas.scene import OrderMark, Piece, Player, Scene
from warroom.canvas.options import DrawOptions
from warroom.globalwar.maps.notation import UNKNOWN
from warroom.globalwar.model.position import Country, Position
from warroom.globalwar.model.roster import Roster
from warroom.globalwar.reconstruction.game import Game
from warroom.globalwar.reports.attacks import AttackSummary, campaign_attacks
from warroom.globalwar.reports.sentences import victory_sentence
from warroom.text.words import count, series


def _total(number: int, is_exact: bool, singular: str, plural: str) -> str:
    if is_exact:
        return count(number, singular, plural)
    return f"{number}+ {plural}"


def _team_names(roster: Roster) -> dict[int, str]:
    """The letter of each player's team, for those whose partner is known."""
    names = {}
    for letter, team in zip(ascii_uppercase, roster.teams or (), strict=False):
        for player in team:
            names[player] = letter
    return names


def _players(position: Position) -> dict[int, Player]:
    """The players. Each is shown by their number, as on the text maps."""
    roster = position.roster
    team_names = _team_names(roster)
    players = {}
    for player in roster.players:
        totals = position.totals(player)
        countries = _total(totals.countries, totals.countries_are_exact, "country", "countries")
        armies = _total(totals.armies, totals.armies_are_exact, "army", "armies")
        if not totals.armies and not totals.armies_are_exact:
            armies = f"{UNKNOWN} armies"
        players[player] = Player(
            letter=str(player),
            name=roster.name(player),
            summary="signed up" if roster.wanted else f"{countries}, {armies}",
            team=team_names.get(player, ""),
        )
    return players


def _piece(position: Position, country: Country) -> Piece:
    code = position.board[country.number].code
    armies = UNKNOWN if country.armies is None else str(country.armies)
    power = UNKNOWN if country.owner is None else position.roster.name(country.owner)
    return Piece(f"{armies} {code}", power, "count", code, country.owner, armies)


def _standing_notes(position: Position) -> list[str]:
    """The sentences that name the winner, or else say who holds which continent."""
    roster = position.roster
    if position.winner:
        return [victory_sentence(roster, position.winner)]
    held: dict[int, list[str]] = {}
    for continent, owner in position.continent_owners().items():
        held.setdefault(owner, []).append(continent)
    return [f"{roster.name(owner)} holds all of {series(held[owner])}." for owner in sorted(held)]


def _doubt_notes(position: Position) -> list[str]:
    """The sentences that say what the files leave open."""
    roster = position.roster
    if roster.waiting_sentence:
        return [roster.waiting_sentence]
    notes = []
    if None in position.owners or None in position.armies:
        notes.append(f"{UNKNOWN} is an unknown owner or count. A total with + may be higher.")
    if not roster.is_complete:
        notes.append("There may be more players.")
    if roster.teams is not None:
        if not roster.teams:
            notes.append("This is a team game, but the partners are unknown.")
        elif any(roster.partner(player) is None for player in roster.players):
            notes.append("The other partners are unknown.")
    return [*notes, *roster.assumptions]


def _position_scene(position: Position, options: DrawOptions) -> Scene:
    """Everything that the atlas shows of a position, apart from the attacks."""
    board = position.board
    title = f"Global War, after {position.moment}"
    shown = None
    if options.around is not None:
        title += f", around {board.find(options.around).name}"
        shown = frozenset(board[number].code for number in board.numbers_around(options.around))

    pieces = [_piece(position, country) for country in position.countries]
    return Scene(
        title,
        _players(position),
        pieces,
        owners={piece.location: piece.player for piece in pieces},
        notes=_standing_notes(position) + _doubt_notes(position),
        emphasised=options.player,
        shown=shown,
    )


def _mark(attack: AttackSummary) -> OrderMark:
    path = (attack.source, attack.target)
    player = attack.player or 0
    return OrderMark(attack.name, "attack", player, attack.source, attack.succeeds, path)


def _attack_notes(
    game: Game, index: int, player: int | None, attacks: list[AttackSummary]
) -> list[str]:
    """The sentences that say that there are no attacks to draw, or which cannot be drawn."""
    if game.log is None:
        return ["This file records no attacks."]
    if attacks:
        return [
            f"Not drawn: {attack.name}, because the countries do not border each other."
            for attack in attacks
            if not attack.crosses_border
        ]
    if index == 0:
        return ["No attacks are recorded before the first campaign."]
    if player is None:
        return ["No attacks are recorded in this campaign."]
    return [f"No attacks by {game[index].roster.name(player)} are recorded in this campaign."]


def scene_of(game: Game, index: int, options: DrawOptions) -> Scene:
    """A position, and the attacks of the campaign that led to it if the options ask for them."""
    scene = _position_scene(game[index], options)
    if not options.with_orders:
        return scene
    attacks = campaign_attacks(game, index, options.player)
    return scene._replace(
        orders=[_mark(attack) for attack in attacks if attack.crosses_border],
        notes=[*scene.notes, *_attack_notes(game, index, options.player, attacks)],
    )
