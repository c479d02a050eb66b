"""Skipping what stands in front of an order and says nothing about it: a bullet or a courtesy."""

import re

from warroom.diplomacy.letters.grammar.vocabulary import DOUBTS
from warroom.diplomacy.letters.names import Names

_BULLET = re.compile(
    r"""(?x) \s* (?:
        [-*+\u2022] \s+ (?:\[[xX]\] \s+)?              # a dash or a dot, and any ticked box
      | \(? \d{1,2} [.)] (?!\d) \s* | \#\d{1,2} \s+    # 1.  (2)  #3
      | \(? [a-e] \) \s+ | \(? [iv]{1,3} [.)] \s+      # a)  ii.
      | (?i:p\.?\ ?){1,2} [Ss] \b [.:]* \s*            # P.S.
      | (?i: i (?:['\u2019]d\ like\ to | \ would\ like\ to | ['\u2019]ll | \ will) \s+
          (?= build | disband | remove | retreat | waive ) )
    )"""
)
# `Hi Tom,` or `@tom` in front of an order.
_ADDRESS = re.compile(r"(?i)\s*(?:(?:dear|hi|hello|hey) +(\w+) ?[,-]|@([\w.]+),?) +(?=\w)")


def after_bullet(line: str) -> int:
    """Return the index at which a line's text begins, after any bullet, number or `I will`."""
    bullet = _BULLET.match(line)
    return bullet.end() if bullet else 0


def after_address(line: str, names: Names) -> int:
    """Return the index after `Hi Tom,`, or 0. What is said to a power is not an order."""
    address = _ADDRESS.match(line)
    if address is None:
        return 0
    name = (address[1] or address[2]).lower()
    is_person = not (names.power(name) or names.is_exact(name) or name in DOUBTS)
    return address.end() if is_person else 0
