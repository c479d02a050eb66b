"""A position in plain sentences, for a screen reader or a language model."""

from warroom.canvas.canvas import Canvas
from warroom.canvas.options import DrawOptions
from warroom.globalwar.events import CONTINENTS
from warroom.globalwar.model.position import Country, Position
from warroom.globalwar.reports.sentences import (
    armies_phrase,
    introduction,
    standing_sentence,
    victory_sentence,
    with_full_stop,
)
from warroom.interfaces.presenter import PlaceDetail
from warroom.text.characters import printable
from warroom.text.words import series


def _owner_sentence(position: Position, country: Country) -> str:
    owner = position.roster.name(country.owner)
    return f"{country.name} is held by {owner}, with {armies_phrase(country.armies)}."


def _location_sentence(position: Position, country: Country) -> str:
    board = position.board
    names = [board[number].name for number in board.neighbours(country.number)]
    neighbours = series(names) if names else "nothing"
    return with_full_stop(f"It is in {country.continent}, and borders {neighbours}")


def detail(position: Position, country: Country) -> PlaceDetail:
    """All that is known about one country."""
    text = f"{_owner_sentence(position, country)} {_location_sentence(position, country)}"
    return PlaceDetail(country.name, text)


def _countries_of(position: Position, owner: int | None) -> list[str]:
    """A sentence for each continent in which a player, or an unknown owner, has countries."""
    name = position.roster.name(owner)
    continent_owners = position.continent_owners()
    countries = [country for country in position.countries if country.owner == owner]
    sentences = []
    for continent in CONTINENTS:
        held = [
            f"{country.name} with {armies_phrase(country.armies)}"
            for country in countries
            if country.continent == continent
        ]
        if not held:
            continue
        if continent in continent_owners:
            sentences.append(f"{name} holds all of {continent}: {series(held)}.")
        else:
            sentences.append(f"In {continent}, {name} holds {series(held)}.")
    return sentences


def _whole_world(position: Position, left_out: int | None) -> list[str]:
    """A paragraph for each player but one, and one for the countries whose owners are unknown."""
    lines = []
    for player in position.roster.players:
        if player != left_out:
            lines += ["", standing_sentence(position, player), *_countries_of(position, player)]
    if None in position.owners and not position.roster.wanted:
        lines += ["", *_countries_of(position, None)]
    return lines


def _neighbourhood(position: Position, name: str) -> list[str]:
    """A paragraph about one country and its neighbours."""
    middle = position.country(position.board.find(name).number)
    lines = ["", _owner_sentence(position, middle), _location_sentence(position, middle)]
    for number in position.board.neighbours(middle.number):
        lines.append(_owner_sentence(position, position.country(number)))
    return lines


def listing(position: Position, options: DrawOptions) -> Canvas:
    """Describe the whole world, or only the countries around one. An emphasised player is first."""
    around, player = options.around, options.player
    lines = [f"Global War, after {position.moment}.", *introduction(position.roster)]
    if position.winner:
        lines.append(victory_sentence(position.roster, position.winner))
    if player is not None:
        lines += ["", f"The emphasis is on {position.roster.name(player)}."]
        lines += [standing_sentence(position, player), *_countries_of(position, player)]
    if around is None:
        lines += _whole_world(position, left_out=player)
    else:
        lines += _neighbourhood(position, around)

    canvas = Canvas()
    for line in lines:
        canvas.add_line(printable(line))
    return canvas
