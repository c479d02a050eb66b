"""The board that a map describes by itself, with its lines and its legend."""

from collections.abc import Iterable

from warroom.asciimap.picture import Cell, grid
from warroom.diagnostics import codes
from warroom.diplomacy.maps.decode_boxes import Transcript
from warroom.diplomacy.maps.legend import UNNAMED
from warroom.diplomacy.model.board import Board, Border, Province, border
from warroom.diplomacy.model.unit import ARMY, province_of
from warroom.text.words import quoted, suggestion


def check_names(
    transcript: Transcript, place_codes: Iterable[str], cell: Cell, known: Iterable[str]
) -> bool:
    """Whether a line of the legend names only known provinces; if not, that is reported."""
    for code in place_codes:
        if code not in known:
            message = f"the legend names {quoted(code)}, which is not on the map"
            transcript.report(
                codes.LEGEND_CONTRADICTS_PICTURE, message, suggestion(code, known), cell
            )
            return False
    return True


def _check_legend(transcript: Transcript, borders: frozenset[Border]) -> None:
    legend, squares = transcript.legend, transcript.squares

    def on_map(place_codes: Iterable[str], cell: Cell) -> bool:
        return check_names(transcript, place_codes, cell, squares)

    def require_type(holds: bool, message: str, cell: Cell) -> None:
        if not holds:
            transcript.report(
                codes.LEGEND_CONTRADICTS_PICTURE, message, "correct the legend or the picture", cell
            )

    for pair, cell in legend.borders:
        on_map(pair, cell)
    for code, (_, cell) in legend.names.items():
        on_map([code], cell)
    ports = [(port, legend.keys["Ports"]) for port in sorted(legend.terms.ports)]
    for code, cell in (*legend.shores, *ports):
        if on_map([code], cell):
            require_type(squares[code].ground in "*-", f"{code} is not land, so not coastal", cell)
    for code, (power, cell) in legend.homes.items():
        if on_map([code], cell):
            require_type(squares[code].ground == "*", f"the home centre {code} is no centre", cell)
            require_type(
                power in transcript.powers, f"there is no power {quoted(power.title())}", cell
            )
    for pair, (who, cell) in legend.crossers.items():
        if on_map(pair, cell):
            require_type(pair in borders, f"{pair[0]} and {pair[1]} have no border", cell)
            at_sea = any(squares[code].ground == "$" for code in pair)
            require_type(ARMY not in who or not at_sea, "armies cannot cross into a sea", cell)
    for coast, (touched, cell) in legend.coasts.items():
        code, others = province_of(coast), sorted(map(province_of, touched))
        if on_map([code, *others], cell):
            is_land = squares[code].ground in "*-" and len(code) <= 3
            require_type(
                is_land, "only land with a name of up to three letters has split coasts", cell
            )
            for other in others:
                require_type(
                    border(code, other) in borders, f"{code} and {other} have no border", cell
                )


def _homes(transcript: Transcript, like: Board | None) -> dict[str, str | None]:
    if "Home centres" in transcript.legend.keys:
        return {code: said.value for code, said in transcript.legend.homes.items()}
    if like:
        return {code: p.home for code, p in like.provinces.items() if p.home in transcript.powers}
    # When a game begins, each power owns just its home centres.
    is_opening = transcript.legend.phase in (None, transcript.legend.terms.first_phase)
    return dict(transcript.centers() or {}) if is_opening else {}


def _provinces(transcript: Transcript, like: Board | None) -> dict[str, Province]:
    names = {code: (p.name, *p.spellings) for code, p in like.provinces.items()} if like else {}
    names |= {code: said.value for code, said in transcript.legend.names.items()}
    homes = _homes(transcript, like)
    provinces = {}
    for code, square in transcript.squares.items():
        name, *spellings = names.get(code, [code])
        province = square.province()._replace(name=name, spellings=tuple(spellings))
        provinces[code] = (
            province._replace(home=homes.get(code)) if province.is_center else province
        )
    return provinces


def _coasts(transcript: Transcript, like: Board | None) -> dict[str, frozenset[str]]:
    if transcript.legend.coasts or not like:
        return {coast: said.value for coast, said in transcript.legend.coasts.items()}
    borders = transcript.borders()
    kept = {
        coast: frozenset(p for p in touched if border(coast[:-3], province_of(p)) in borders)
        for coast, touched in like.coasts.items()
    }
    return {coast: touched for coast, touched in kept.items() if touched}


def own_board(transcript: Transcript, like: Board | None = None) -> Board:
    """Faults go to the transcript. What the legend does not say is taken from `like`."""
    legend, borders = transcript.legend, transcript.borders()
    _check_legend(transcript, borders)
    shores = {said.value for said in legend.shores}
    if not borders:
        shores |= {s.code for s in transcript.squares.values() if s.is_marked and s.ground in "*-"}
    return Board(
        None if (legend.board or UNNAMED).lower() == UNNAMED else legend.board,
        transcript.powers,
        _provinces(transcript, like),
        borders,
        _coasts(transcript, like),
        {pair: said.value for pair, said in legend.crossers.items()},
        frozenset(shores),
        grid(transcript.squares) if transcript.found_map.is_inline else transcript.picture(),
        legend.terms,
    )
