"""Deciding whether an order is meant for the phase that is being played."""

from warroom.diplomacy.letters.grammar.seasons import Season
from warroom.diplomacy.letters.grammar.wording import Wording
from warroom.diplomacy.letters.sections.scopes import Scope
from warroom.diplomacy.model.orders import MOVEMENT_ACTIONS
from warroom.diplomacy.model.phase import Phase

MOVEMENT = "Movement"
RETREATS = "Retreats"
ADJUSTMENTS = "Adjustments"

_KINDS_IN_WORDS = {
    MOVEMENT: "a movement phase",
    RETREATS: "a retreat phase",
    ADJUSTMENTS: "an adjustment phase",
}


def stated_kind(said: Wording, scope: Scope) -> str | None:
    """Return the kind of phase that an order is for, or None if its words leave that open.

    A plain move may be a retreat, and a disband may be a retreat or an adjustment.
    """
    if said.action in ("build", "waive", "waive the rest"):
        return ADJUSTMENTS
    if said.action == "retreat" and said.targets:
        return RETREATS
    if scope.kind:
        return scope.kind
    if said.action in ("hold all", "hold the rest", "hold the armies", "hold the fleets"):
        return MOVEMENT
    if said.action in MOVEMENT_ACTIONS and said.action != "move":
        return MOVEMENT
    return None


def other_phase(said: Wording, scope: Scope, phase: Phase, may_be_retreat: bool) -> str | None:
    """Name the phase that an order is meant for, or return None if it is meant for this one.

    `may_be_retreat` says that the unit is dislodged, and has no retreat elsewhere in the message.
    """
    if not is_in_season(said, scope, phase):
        return " or ".join(map(str, scope.seasons))

    kind = stated_kind(said, scope)
    if kind is None and said.action == "move":
        kind = RETREATS if phase.is_retreat and may_be_retreat else MOVEMENT
    if kind is None and said.action == "disband":
        kind = RETREATS if phase.is_retreat and may_be_retreat else ADJUSTMENTS
    if kind is None or kind == phase.kind:
        return None
    return _KINDS_IN_WORDS[kind]


def is_in_season(said: Wording, scope: Scope, phase: Phase) -> bool:
    """True unless an order's heading names only seasons that a phase does not belong to."""
    kind = stated_kind(said, scope)
    return not scope.seasons or any(_fits(one, phase, said, kind) for one in scope.seasons)


def _fits(season: Season, phase: Phase, said: Wording, kind: str | None) -> bool:
    """True if orders that are headed with a season can be for a phase."""
    # The year may be written with only its last digits.
    if not f"{phase.year:04}".endswith(season.year):
        return False
    # Retreats and builds are often sent with the moves, under the same heading.
    if season.kind and season.kind != phase.kind and kind != phase.kind:
        return False
    if not season.name:
        return True
    if season.name == "Summer":
        return phase.season == "Spring" and phase.is_retreat
    if season.name == "Winter" and phase.season == "Fall" and phase.is_retreat:
        # In postal play, the Fall's retreats are often part of the Winter.
        return kind == RETREATS or said.action == "move"
    # Winter's orders are often headed with the Fall.
    return season.name == phase.season or (season.name == "Fall" and phase.is_adjustment)
