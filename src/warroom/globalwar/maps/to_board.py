"""Building a board from the boxes, the lines and the legend of a decoded map."""

from collections.abc import Collection, Sequence

from warroom.asciimap.picture import Cell
from warroom.diagnostics import codes
from warroom.globalwar.events import CONTINENTS, COUNTRIES
from warroom.globalwar.maps.decode_boxes import DecodedMap
from warroom.globalwar.model.board import Board, BoardCountry
from warroom.names import folded
from warroom.text.words import quoted, series, suggestion

_NO_CONTINENT = 0


def _split_spellings(text: str | None) -> tuple[str, ...]:
    if text is None:
        return ()
    spellings = (part.strip() for part in text.split(","))
    return tuple(spelling for spelling in spellings if spelling)


def _continent_number(decoded: DecodedMap, name: str, cell: Cell) -> int:
    wanted = folded(name)
    # The game writes `N. America` and `S. America`.
    if wanted.startswith(("north", "south")):
        wanted = wanted[0] + wanted[len("north") :]
    for number, continent in enumerate(CONTINENTS, 1):
        if folded(continent) == wanted:
            return number
    message = f"there is no continent {quoted(name)}"
    remedy = suggestion(name, CONTINENTS)
    raise decoded.error(codes.LEGEND_CONTRADICTS_PICTURE, message, remedy, cell)


def _require_one_box_each(decoded: DecodedMap, country_codes: Collection[str]) -> None:
    """Raise DamagedError unless every box is a country, and every country has its own box."""
    missing = sorted(code for code in country_codes if code not in decoded.boxes)
    for code, found_box in decoded.boxes.items():
        if code not in country_codes:
            message = f"{quoted(code)} is not a country"
            remedy = f"(to rename a country, add a line like 'Countries: 13 {code} Britain')"
            if missing:
                remedy = f"{suggestion(code, missing)} {remedy}"
            cell = found_box.box.inside
            raise decoded.error(codes.LEGEND_CONTRADICTS_PICTURE, message, remedy, cell)

    if len(decoded.boxes) != COUNTRIES or len(country_codes) != COUNTRIES:
        if missing:
            message = f"the map lacks {series(missing, most=4)}"
        else:
            message = "the map gives two countries one name"
        remedy = f"a map has all {COUNTRIES} countries: copy the whole of it again"
        raise decoded.error(codes.TRUNCATED_MAP, message, remedy, (decoded.found_map.last_row, 0))


def _read_countries(
    decoded: DecodedMap, defaults: Sequence[BoardCountry]
) -> tuple[BoardCountry, ...]:
    """The default countries, as the legend's `Countries` and `Continents` lines change them."""
    countries = {country.number: country for country in defaults}
    for match, cell in decoded.items("Countries"):
        number = int(match["number"])
        countries[number] = BoardCountry(
            number=number,
            code=decoded.require_box(match["code"], cell),
            name=match["name"],
            continent=countries[number].continent if number in countries else _NO_CONTINENT,
            spellings=_split_spellings(match["spellings"]),
        )

    number_by_code = {country.code: number for number, country in countries.items()}
    _require_one_box_each(decoded, number_by_code)

    for match, cell in decoded.items("Continents"):
        continent = _continent_number(decoded, match["name"], cell)
        for name in match["codes"].replace(",", " ").split():
            number = number_by_code[decoded.require_box(name, cell)]
            countries[number] = countries[number]._replace(continent=continent)
    return tuple(countries[number] for number in sorted(countries))


def read_countries_and_borders(
    decoded: DecodedMap, defaults: Sequence[BoardCountry], name: str | None
) -> Board:
    """The board exactly as a map shows it. `defaults` are the countries that need no legend."""
    countries = _read_countries(decoded, defaults)
    picture = decoded.picture()

    code_pairs = [line.ends for line in picture.lines]
    for match, cell in decoded.items("Also adjacent"):
        one = decoded.require_box(match["one"], cell)
        other = decoded.require_box(match["other"], cell)
        code_pairs.append((one, other))

    number_by_code = {country.code: country.number for country in countries}
    borders = set()
    for one, other in code_pairs:
        if one != other:
            lower, higher = sorted([number_by_code[one], number_by_code[other]])
            borders.add((lower, higher))
    return Board(countries, frozenset(borders), picture, name)
