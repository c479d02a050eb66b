"""What `warroom empire feed` prints: the commands, and what they do and do not achieve."""

from collections.abc import Iterator

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic, warning
from warroom.empire.model.grid import Grid
from warroom.empire.rules.relief import Relief, total_deaths
from warroom.text.words import count, series


def move_commands(relief: Relief, grid: Grid) -> str:
    """A line for each move, to be pasted into the game."""
    return "".join(
        f"move food {grid.label(move.source)} {move.amount} {grid.label(move.target)}\n"
        for move in relief.moves
    )


def relief_summary(relief: Relief, is_selection: bool) -> str:
    """A sentence on how many are saved, in the whole country or in a selection of its sectors."""
    doomed = total_deaths(relief.before)
    if doomed == 0:
        scope = "the selected sectors" if is_selection else "any sector"
        return f"Nobody will starve in {scope}, so there is nothing to move."
    if not relief.moves:
        return "No move can save anyone."
    saved = doomed - total_deaths(relief.after)
    share = "all" if saved == doomed else f"{saved:,} of the"
    moves = count(len(relief.moves), "move")
    scope = "the selected sectors" if is_selection else "their sectors"
    return f"{moves} will save {share} {doomed:,} who would starve in {scope}."


def unsaved_warnings(relief: Relief, grid: Grid) -> Iterator[Diagnostic]:
    """Yield a warning that names every sector in which people still starve, if there are any."""
    if not relief.after:
        return
    worst_first = sorted(relief.after.items(), key=lambda one: -one[1].deaths)
    phrases = [
        f"{grid.label(place)} ({famine.deaths} die, {famine.shortfall} food short)"
        for place, famine in worst_first
    ]
    people = count(total_deaths(relief.after), "person", "people")
    message = f"could not save {people}, at {series(phrases)}"
    remedy = (
        "no sector with a path to them has both food to spare and the mobility to move it: "
        "move the people to the food, or bring food by ship"
    )
    yield warning(codes.STARVATION, message, remedy)
