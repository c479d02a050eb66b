"""An order as it is written, before a position gives it a meaning."""

from collections.abc import Sequence
from typing import NamedTuple, cast, get_args

from warroom.diplomacy.letters.grammar.forms import Request
from warroom.diplomacy.letters.grammar.matching import OFF_THE_BOARD, Match
from warroom.diplomacy.letters.grammar.words import GAP, Name, Word
from warroom.diplomacy.model.orders import Action


class Wording(NamedTuple):
    """One order or request, with its names as they are written.

    `other` is the unit that is supported or convoyed. If there are several `targets`, they are
    retreats or alternatives, and `are_targets_ranked` says that the first is preferred.
    `has_gap` is True if nothing but a space stands for a move, as in `par bur`.
    `is_convoy_a_note` is True in webDiplomacy's sentences, which end every convoyed move with
    `via convoy`. That is a request only if the army could also go by land.
    """

    action: Action | Request
    unit: Name | None = None
    other: Name | None = None
    targets: tuple[Name, ...] = ()
    are_targets_ranked: bool = False
    by_convoy: bool = False
    has_gap: bool = False
    is_convoy_a_note: bool = False

    @property
    def order_action(self) -> Action | None:
        """The action, if this is an order and not a request."""
        return cast(Action, self.action) if self.action in get_args(Action) else None

    @property
    def names(self) -> list[Name]:
        """The unit, then any unit that it supports or convoys, and then any targets."""
        return [name for name in (self.unit, self.other, *self.targets) if name and name.text]

    def with_target(self, target: Name) -> "Wording":
        """Return this wording with just one of its targets."""
        if target == OFF_THE_BOARD:
            return self._replace(action="disband", targets=())
        return self._replace(targets=(target,))


def wordings_of(action: Action | Request, match: Match, words: Sequence[Word]) -> list[Wording]:
    """List what a form stands for, given its words: a wording for each unit or waived build."""
    if action == "waive":
        return [Wording("waive")] * (match.number or 1)

    roles = {word.role for word in words}
    # A route is one way of asking for a convoy, and is otherwise ignored (DATC 4.A.6).
    by_convoy = action == "move" and (bool(match.seas) or "via" in roles or "convoy" in roles)
    wording = Wording(
        action, None, match.other, match.targets, match.are_targets_ranked, by_convoy, GAP in roles
    )
    if len(match.targets) == 1:
        wording = wording.with_target(match.targets[0])
    return [wording._replace(unit=unit) for unit in match.units] or [wording]
