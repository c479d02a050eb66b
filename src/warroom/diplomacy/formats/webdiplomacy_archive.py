"""Games in webDiplomacy's order archive, pasted as text or saved as a page.

    Autumn, 1901:
    France:
    Diplomacy
    The army at Burgundy move to Munich. (fail)
    Unit-placement
    Build army at Paris.

The newest season comes first. The centres are not listed, so they are known only for as long as the
game can be followed from its opening.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, place_in_text
from warroom.diagnostics.errors import DamagedError, UnrecognisedError
from warroom.diplomacy.formats.game_builder import GameBuilder, lost_heading
from warroom.diplomacy.formats.recorded_orders import Locator
from warroom.diplomacy.formats.webdiplomacy_sentences import (
    SeasonOrders,
    Sentence,
    changes_position,
)
from warroom.diplomacy.formats.webdiplomacy_status import VARIANTS
from warroom.diplomacy.maps import built_in
from warroom.diplomacy.model.game import Game
from warroom.diplomacy.model.phase import FIRST, Phase
from warroom.inputs.html_text import html_lines, is_html
from warroom.inputs.source import Source

# What a browser or a mail program may put in front of a line.
_BULLETS = " >*-#\N{BULLET}\N{WHITE BULLET}\N{BLACK SMALL SQUARE}"
_SEASON_HEADING = re.compile(
    r"(?i)(?P<season>(?:spring|autumn|fall),? \d{4})(?: ?\[?large map\]?)?\W*"
)
_POWER_HEADING = re.compile(
    r"(?i)(?P<power>[a-z-]+) ?:|austria|england|france|germany|italy|russia|turkey"
)
_PHASE_HEADING = re.compile(r"(?i)(?:diplomacy|retreats|unit-placement):?")
# This is loose, so that an order with a typo is reported and not skipped.
_START_OF_ORDER = re.compile(
    r"(?i)(?:\w+ ){1,2}(?:army|fleet|unit) at\b|(?:the|build) \w+ at [A-Z]|do not use build"
)
_END_OF_ORDER = re.compile(r"(?i)(?:(?<!\bSt)\.|\. ?\([^()]*\)(?: ?\([^()]*\))?)$")
_LONGEST_LINE = 300


class _Season(NamedTuple):
    """A Spring or an Autumn, with the orders of all its phases. `locate` points at its heading.

    `first_stray` is the first order that was below the heading but belongs to another season.
    """

    phase: Phase
    locate: Locator
    sentences: list[Sentence]
    first_stray: Sentence | None = None

    @property
    def texts(self) -> set[tuple[str, str]]:
        return {(sentence.power, sentence.text) for sentence in self.sentences}


def read(source: Source) -> Game:
    """Read every season. One that cannot be read is reported, and the others are kept."""
    # The index at the top of the page has the same headings, with no orders.
    seasons = [_without_strays(season) for season in _find_seasons(source) if season.sentences]
    if not seasons:
        message = "no order here is below a season such as 'Spring, 1901'"
        raise UnrecognisedError(Diagnostic(codes.UNRECOGNISED_FILE, message, file=source.file))
    seasons.sort(key=lambda season: season.phase)
    if _ends_with_a_copy(seasons):
        seasons.pop()

    board = _board_name(seasons)
    opening = built_in.opening(board) if seasons[0].phase == FIRST else None
    builder = GameBuilder(opening, edition="webdiplomacy", board=board)
    if opening is None:
        builder.diagnostics.append(_starts_in_mid_game(seasons[0]))
    for index, season in enumerate(seasons):
        previous = seasons[index - 1]
        if index > 0 and (season.phase, season.texts) == (previous.phase, previous.texts):
            continue
        if season.first_stray:
            # The newest season comes first, so the lost one is the one before.
            builder.skip_phase(season.first_stray.locate(lost_heading(season.phase)))
        builder.attempt(partial(_play, season, builder, is_last=season is seasons[-1]))
    return builder.finish(id=None)


def _lines(source: Source) -> Iterator[tuple[str, Locator]]:
    if is_html(source.text):
        numbered = html_lines(source.text, source.file)
    else:
        numbered = list(enumerate(source.lines, 1))
    for number, written in numbered:
        if line := " ".join(written[:_LONGEST_LINE].split()).lstrip(_BULLETS):
            yield line, partial(place_in_text, file=source.file, line=number, text=line, index=0)


def _find_seasons(source: Source) -> list[_Season]:
    seasons: list[_Season] = []
    power = ""
    for line, locate in _lines(source):
        if heading := _SEASON_HEADING.fullmatch(line):
            seasons.append(_Season(Phase(heading["season"]), locate, []))
            power = ""
        elif not seasons or _PHASE_HEADING.fullmatch(line):
            continue
        elif heading := _POWER_HEADING.fullmatch(line):
            power = (heading["power"] or line).upper()
        elif _START_OF_ORDER.match(line):
            seasons[-1].sentences.append(Sentence(power, line, locate))
        elif sentences := seasons[-1].sentences:
            # A mail program may have wrapped the order above.
            above = sentences[-1]
            if line.startswith("(") or not _END_OF_ORDER.search(above.text):
                sentences[-1] = above._replace(text=f"{above.text} {line}"[:_LONGEST_LINE])
    return seasons


def _without_strays(season: _Season) -> _Season:
    """End a season where a power comes round again. The site lists each power once."""
    powers: list[str] = []
    for index, sentence in enumerate(season.sentences):
        if sentence.power in powers[:-1]:
            return season._replace(sentences=season.sentences[:index], first_stray=sentence)
        if sentence.power not in powers:
            powers.append(sentence.power)
    return season


def _ends_with_a_copy(seasons: Sequence[_Season]) -> bool:
    """True if the last season repeats orders that cannot be given twice.

    When a game is drawn or conceded, the site lists the last orders again under the next season.
    """
    if len(seasons) < 2 or seasons[-1].phase == seasons[-2].phase:
        return False
    last = seasons[-1].texts
    return last <= seasons[-2].texts and any(changes_position(text) for _, text in last)


def _board_name(seasons: Sequence[_Season]) -> str:
    powers = {sentence.power for season in seasons for sentence in season.sentences}
    for variant in VARIANTS.values():
        if powers == set(variant.countries):
            return variant.board
    return "standard"


def _starts_in_mid_game(first: _Season) -> Diagnostic:
    message = f"this archive starts in {first.phase.in_words}, and the seasons before are missing"
    remedy = "the centres are unknown, and so is any unit with no order here; copy the whole page"
    return first.locate(Diagnostic(codes.MISSING_PHASE, message, remedy))


def _play(season: _Season, builder: GameBuilder, is_last: bool) -> None:
    """Add a season's moves, retreats and builds. Raises DamagedError if they do not fit."""
    orders = SeasonOrders(season.sentences, builder.board)
    builder.diagnostics += orders.warnings
    if not orders.moves:
        message = f"the moves of {season.phase.in_words} are missing"
        remedy = "this season is left out; copy the whole page again"
        raise DamagedError(season.locate(Diagnostic(codes.MISSING_PHASE, message, remedy)))

    if builder.is_next(season.phase):
        builder.advance_to(season.phase, season.locate)
    else:
        # The site gives every unit an order, so the game can resume after a gap.
        builder.set_up(season.phase, [one.order.unit for one in orders.moves], season.locate)
    builder.play(orders.moves, season.locate, orders.dislodged)

    if orders.retreats:
        builder.play(orders.retreats, season.locate)
    if orders.builds:
        builder.advance_to(Phase(f"winter {season.phase.year}"), season.locate)
        builder.play(orders.builds, season.locate)
    elif not is_last:
        # The site lists a Winter only if it has orders. A unit that was built or removed after all
        # shows in the next season, which then does not fit.
        builder.skip_empty_retreats()
        winter = builder.position
        assert winter is not None
        if winter.phase.is_adjustment and winter.centers and not builder.has_nothing_to_play():
            builder.play([], season.locate)
