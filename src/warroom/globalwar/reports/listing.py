"""A position in plain sentences, for a screen reader or a language model."""

from collections.abc import Iterator

from warroom.canvas.canvas import Canvas
from warroom.globalwar.events import CONTINENTS
from warroom.globalwar.position import Country, Position
from warroom.interfaces.presenter import PlaceDetail
from warroom.text.characters import printable
from warroom.text.words import count, series


def armies(number: int | None) -> str:
    return "an unknown number of armies" if number is None else count(number, "army", "armies")


def standing(position: Position, player: int) -> str:
    holding, name = position._holding(player), position._roster.name(player)
    if not holding.countries:
        return f"{name} holds no country{'' if holding.countries_are_exact else ' that is known'}."
    held = "at least " * (not holding.countries_are_exact) + count(
        holding.countries, "country", "countries"
    )
    force = "at least " * (not holding.armies_are_exact) + armies(holding.armies)
    return f"{name} holds {held} with {force}."


def _held(position: Position, country: Country) -> str:
    owner = position._roster.name(country.owner)
    return f"{country.name} is held by {owner}, with {armies(country.armies)}."


def _whereabouts(position: Position, country: Country) -> str:
    board = position._board
    names = series(board[number].name for number in board.neighbours(country.number))
    return f"It is in {country.continent}, and borders {names or 'nothing'}."


def detail(position: Position, country: Country) -> PlaceDetail:
    return PlaceDetail(
        country.name, f"{_held(position, country)} {_whereabouts(position, country)}"
    )


def _paragraph(position: Position, owner: int | None) -> Iterator[str]:
    name, whole = position._roster.name(owner), position._continents()
    countries = [country for country in position.countries if country.owner == owner]
    if owner:
        yield standing(position, owner)
    for continent in CONTINENTS:
        counts = series(
            f"{country.name} with {armies(country.armies)}"
            for country in countries
            if country.continent == continent
        )
        if counts and owner and continent in whole:
            yield f"{name} holds all of {continent}: {counts}."
        elif counts:
            yield f"In {continent}, {name} holds {counts}."


def _sentences(position: Position, around: str | None) -> Iterator[str]:
    yield f"Global War, after {position._moment()}."
    yield from position._roster.sentences()
    if position.winner:
        yield position._roster.victory(position.winner)
    if around is not None:
        middle = position.country(around)
        near = [position.country(number) for number in position._board.neighbours(middle.number)]
        yield from ("", _held(position, middle), _whereabouts(position, middle))
        yield from (_held(position, country) for country in near)
        return
    for owner in (*position.players, *[None] * (None in position._owners)):
        yield from ("", *_paragraph(position, owner))


def listing(position: Position, around: str | None) -> Canvas:
    canvas = Canvas()
    for sentence in _sentences(position, around):
        canvas.add_line(printable(sentence).replace("..", "."))
    return canvas
