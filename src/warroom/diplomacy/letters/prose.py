"""Telling orders from the ordinary sentences of a letter.

`Paris to you too` has the shape of a move, and `A Par dances` has the shape of no order. Yet the
first is a sentence to skip, and the second is an order that deserves an error. The patterns here
match shapes, whose notation is explained in `words`.
"""

import re

from warroom.diplomacy.letters.meaning import orderable_units
from warroom.diplomacy.letters.names import Fit, names_of
from warroom.diplomacy.letters.plain_text import plain
from warroom.diplomacy.letters.words import Wording
from warroom.diplomacy.rules.legality import Referee

_MOST_WORDS_IN_A_NAME = 3
_CODE_LENGTH = 3
# A kind of unit and a name, perhaps after a verb: `A Par ...` or `Build F Bre ...`.
_STARTS_WITH_UNIT = "[-BDHR]?UN"
# A kind of unit and a name, next to a verb: `... A Par - ...` or `... build F Bre ...`.
_UNIT_WITH_VERB = "UN[-SCHRBD]|[BD]UN"
# This one matches text: the two words of `par-bur`, `paris to burgundy` or `mar supports par`.
# It only looks ahead, so that the end of one match can be the start of the next.
_TWO_LINKED_WORDS = r"\b(?=(\w+)(?: ?-+>? ?| to | s | supports? )(\w+))"


def is_meant_as_order(said: Wording, power: str | None, referee: Referee) -> bool:
    """True if the whole of a text is meant as an order, even one that cannot be read."""
    names = names_of(referee.position.board)
    if said.action == "waive":
        return not said.names or names.is_exact(said.names[0].text)
    if any(len(name.text.split()) > _MOST_WORDS_IN_A_NAME for name in said.names):
        return False

    if re.match(_STARTS_WITH_UNIT, said.shape):
        return _is_order_with_unit_kind(said, referee)
    if said.action and names.places(said.names[0].text):
        return _is_order_without_unit_kind(said, power, referee)
    return _is_garbled_order(said, referee)


def _is_order_with_unit_kind(said: Wording, referee: Referee) -> bool:
    """Judge a text that starts like `A Par`, though it may be `A pleasure as always`."""
    names = names_of(referee.position.board)
    first_name = said.names[0].text
    if names.is_exact(first_name.split()[0]):
        return True

    if names.places(first_name):
        # A unit alone is an order only if it can be built or disbanded.
        return said.shape != "UN" or referee.position.phase.is_adjustment

    # The unit's province is unknown, so the rest must look like an order.
    if said.action is None:
        return False
    other_names = said.names[1:]
    return not other_names or any(names.places(name.text) for name in other_names)


def _is_order_without_unit_kind(said: Wording, power: str | None, referee: Referee) -> bool:
    """Judge a text such as `Paris - Burgundy`, which has an action and starts with a province."""
    names = names_of(referee.position.board)
    first_name, *other_names = said.names
    fits = names.places(first_name.text)
    has_own_unit = bool(orderable_units(referee, fits, power))
    are_others_known = all(names.places(name.text) for name in other_names)

    if Fit.EXACT in fits.values():
        # `Par - Xyz` is an order with a typo, but `Paris - 3 March` is not.
        are_others_single_words = all(name.text.isalpha() for name in other_names)
        return are_others_known or (has_own_unit and are_others_single_words)

    # Many ordinary words are the beginning of a name, so such a match needs more evidence.
    if len(first_name.text) < _CODE_LENGTH or not are_others_known:
        return False
    return has_own_unit or said.action == "build"


def _is_garbled_order(said: Wording, referee: Referee) -> bool:
    """Judge a text that has no action, or does not start with a province."""
    names = names_of(referee.position.board)
    if said.shape == "N-N":
        # `pra-bur` is a move with a typo in its first code.
        origin, target = said.names
        return len(origin.text) == len(target.text) == _CODE_LENGTH and names.is_exact(target.text)
    # `Lon - Hol/Bel` has nothing but provinces, though two of them stand side by side.
    return "~" in said.shape and all(names.is_exact(name.text) for name in said.names)


def contains_an_order(sentence: str, said: Wording, referee: Referee) -> bool:
    """True if a sentence, whose wording is `said`, has an order somewhere inside it."""
    names = names_of(referee.position.board)
    for name in said.names:
        if name.kind and names.is_exact(name.text.split()[0]):
            return re.search(_UNIT_WITH_VERB, said.shape) is not None

    for first, second in re.findall(_TWO_LINKED_WORDS, plain(sentence, names)):
        are_provinces = names.is_exact(first) and names.is_exact(second)
        if are_provinces and orderable_units(referee, names.places(first), None):
            return True
    return False
