"""Reading a map's legend, and telling its lines from sentences of the letter around it."""

import re
from dataclasses import replace

from warroom.asciimap.checksum import looks_like_checksum
from warroom.asciimap.parse.found_map import FoundMap
from warroom.asciimap.parse.legend import LegendEntry
from warroom.asciimap.parse.text_grid import TextGrid
from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import WarroomError
from warroom.diplomacy.maps.grammar import KEYS
from warroom.diplomacy.maps.legend import (
    ITEM_EXAMPLES,
    MOST_WORDS_IN_BOARD_NAME,
    Legend,
    Stated,
    legend_spelling,
)
from warroom.diplomacy.maps.legend_items import ITEM_READERS
from warroom.diplomacy.model.phase import Phase
from warroom.text.words import quoted

# A phase has a year, unless it is `Completed`.
_LIKE_A_PHASE = r"(?i)[0-9]|^completed"
# `1901`, `18 centres` or `any centre`.
_LIKE_A_RULE = r"(?i)\d+( cent\w+)?|(any|home) cent.*"
# A code such as `PAR`; a power such as `F France`, `1=France` or `1 france`; or `3/3` or `stp/nc`.
_LIKE_AN_ITEM = r"\b[A-Z]{2,5}\b|^\w [A-Z]|^\w ?=|^\d \w+(,|$)|\w/\w"


def read_legend(found_map: FoundMap) -> Legend:
    """Parse the legend of a map. Problems go to the result's `diagnostics`."""
    # A single line away from the picture may be part of the letter, so it is trusted less.
    trusted: list[LegendEntry] = []
    isolated: list[LegendEntry] = []
    for block in found_map.legend:
        if found_map.is_isolated(block):
            isolated += block
        else:
            trusted += block

    legend = Legend()
    _read_trusted_entries(legend, trusted, found_map.text_grid)
    if isolated:
        box_names = {found.name.upper() for found in found_map.boxes}
        for entry in isolated:
            _read_isolated_entry(legend, entry, found_map.text_grid, box_names)
    return legend


def _is_sentence(entry: LegendEntry) -> bool:
    """True if a line begins with a key but is ordinary text, like `Phase: the best one yet`."""
    if entry.key == "Phase":
        return not re.search(_LIKE_A_PHASE, entry.text)
    if entry.key == "Board":
        return len(entry.value.split()) > MOST_WORDS_IN_BOARD_NAME
    if entry.key in ("First year", "Victory", "Builds in"):
        return not re.fullmatch(_LIKE_A_RULE, entry.text)
    return not re.search(_LIKE_AN_ITEM, entry.text)


def _read_trusted_entries(legend: Legend, entries: list[LegendEntry], grid: TextGrid) -> None:
    """Read every line, except a sentence that begins like a heading that the legend has."""
    headings = [entry for entry in entries if entry.key in KEYS.headings]
    real_headings = {entry.key for entry in headings if not _is_sentence(entry)}
    for entry in sorted(entries, key=lambda entry: entry.cell):
        if entry.key in real_headings and _is_sentence(entry):
            continue
        if problem := _read_entry(legend, entry, grid):
            legend.diagnostics.append(problem)


def _read_isolated_entry(
    legend: Legend, entry: LegendEntry, grid: TextGrid, box_names: set[str]
) -> None:
    """Read a line that stands alone, if it seems to be about the map."""
    if entry.key in KEYS.headings:
        if entry.key in legend.key_cells or _is_sentence(entry):
            return
    elif entry.key in ITEM_READERS:
        words = re.findall(r"\w+", entry.text.upper())
        if box_names.isdisjoint(words) and _is_sentence(entry):
            return
        # Try it on an empty legend first, so that a malformed line changes nothing.
        if problem := _read_entry(Legend(), entry, grid):
            legend.diagnostics.append(_as_skipped_line(problem))
            return
    elif entry.key != "Checksum" or not looks_like_checksum(entry.text):
        return

    if problem := _read_entry(legend, entry, grid):
        legend.diagnostics.append(problem)


def _as_skipped_line(problem: Diagnostic) -> Diagnostic:
    message = "this is not a valid line of the legend, so it is skipped"
    return replace(problem, code=codes.SKIPPED_LEGEND_LINE, severity="warning", message=message)


def _read_entry(legend: Legend, entry: LegendEntry, grid: TextGrid) -> Diagnostic | None:
    """Add one line to the legend. Returns its first problem, if it has any."""
    legend.key_cells.setdefault(entry.key, entry.cell)
    if entry.key in ITEM_READERS:
        return _read_items(legend, entry, grid)

    problem = None
    if entry.key == "Board":
        problem = _read_board_name(legend, entry)
    elif entry.key == "Phase":
        problem = _read_phase(legend, entry)
    elif entry.key == "Checksum":
        legend.checksum = Stated(entry.text, entry.cell)
    return grid.place(problem, entry.cell) if problem else None


def _read_items(legend: Legend, entry: LegendEntry, grid: TextGrid) -> Diagnostic | None:
    read_item = ITEM_READERS[entry.key]
    for item in entry.items():
        cell = entry.cell_of(grid, item.text)
        if item.words is None or not read_item(legend, item, cell):
            message = f"{quoted(item.text)} in the legend cannot be read"
            example = f"{entry.key}: {ITEM_EXAMPLES[entry.key]}"
            remedy = f"write it like '{example}', and list each item only once"
            return grid.place(Diagnostic(codes.UNREADABLE_LEGEND_LINE, message, remedy), cell)
    return None


def _read_board_name(legend: Legend, entry: LegendEntry) -> Diagnostic | None:
    # The name is on the key's own line, unless a mailer has wrapped all of it onto the next.
    on_first_line = " ".join(entry.value.split()).rstrip(".,;")
    name = legend_spelling(on_first_line or entry.text)
    if legend.board_name and name.lower() != legend.board_name.lower():
        return Diagnostic(codes.UNREADABLE_LEGEND_LINE, "the legend names two boards", "remove one")
    legend.board_name = name or None
    return None


def _parse_phase(entry: LegendEntry) -> Phase:
    try:
        return Phase(entry.text)
    except WarroomError:
        # What looked like the rest of a wrapped line may be a sentence of the letter.
        return Phase(entry.value.rstrip(".;"))


def _read_phase(legend: Legend, entry: LegendEntry) -> Diagnostic | None:
    try:
        phase = _parse_phase(entry)
    except WarroomError as error:
        return error.diagnostics[0]
    if legend.phase and phase != legend.phase:
        return Diagnostic(codes.UNREADABLE_LEGEND_LINE, "the legend names two phases", "remove one")
    legend.phase = phase
    return None
