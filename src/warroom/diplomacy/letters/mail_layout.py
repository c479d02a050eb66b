"""Undoing what a mail program does to a letter: adding the old mail below it, and wrapping it.

Lines are blanked and never removed, so that every line keeps its number for diagnostics.
"""

import re
from collections.abc import Sequence

from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.words import wording

# These three patterns are matched against a few lines at a time, with the empty ones left out.
_LINES_MATCHED = 3
_START_OF_OLD_MAIL = re.compile(
    # `-----Original Message-----`, in English, German, French or Spanish
    r"(?i)\s*-{2,} ?(?:Original Message|Urspr.ngliche Nachricht|Message d.origine|Mensaje original)"
    # `On Monday, France wrote:`, unless what follows is quoted with `>`
    r"|\s*On .*\s+wrote:\n\s*[^>\s]"
)
# These headers also begin a saved mail, so they mark an old one only below other text.
_FROM_AND_SENT_HEADERS = re.compile(r"(?i)\s*From: .*\n\s*Sent: ")
# In an mbox, each mail begins with a `From` line and a header.
_START_OF_NEXT_MAIL = re.compile(r"From \S.*\n[\w-]+:")

# A mail program wraps lines at less than this length, and writes no longer markers.
_LONGEST_LINE = 200

# The rest match shapes, whose notation is explained in `words`.
# `A Par -` or `A Mar S A`
_UNFINISHED_ORDER = "N-?[-SCR]U?$"
# `-> English Channel -> Belgium`, or `via convoy`
_END_OF_A_MOVE = "(?:-N)+V?|V"
# `- Belgium`, but not `- Mar - Spa`, which is a whole move after a bullet
_END_OF_A_MOVE_AFTER_HYPHEN = "-NV?|V"


def without_old_mail(lines: Sequence[str]) -> list[str]:
    """Blank out each old mail below a reply. Some mail programs do not quote it with `>`."""
    indexes = [index for index, line in enumerate(lines) if line]
    texts = [lines[index][:_LONGEST_LINE].rstrip() for index in indexes]

    kept = list(lines)
    is_old = False
    for lines_above, index in enumerate(indexes):
        ahead = "\n".join(texts[lines_above : lines_above + _LINES_MATCHED])
        if _START_OF_NEXT_MAIL.match(ahead):
            is_old = False
        elif _starts_old_mail(ahead, is_at_top=lines_above == 0):
            is_old = True
        if is_old:
            kept[index] = ""
    return kept


def _starts_old_mail(text: str, is_at_top: bool) -> bool:
    if _START_OF_OLD_MAIL.match(text):
        return True
    return not is_at_top and _FROM_AND_SENT_HEADERS.match(text) is not None


def unwrapped(lines: Sequence[str], names: Names) -> list[str]:
    """Put each order that was wrapped onto the line where it begins."""
    joined = list(lines)
    # Going upwards lets an order that was wrapped twice be joined one line at a time.
    for index in range(len(joined) - 1, 0, -1):
        above, below = joined[index - 1], joined[index]
        last_order_above = above.split(";")[-1]
        first_order_below = below.split(";")[0]
        if _is_one_order(last_order_above, first_order_below, names):
            joined[index - 1] = f"{above.rstrip()} {below.strip()}"
            joined[index] = ""
    return joined


def _is_one_order(above: str, below: str, names: Names) -> bool:
    """True if the text `below` is the rest of an order that begins `above`."""
    if not above.strip() or not below.strip():
        return False
    if len(above) > _LONGEST_LINE or len(below) > _LONGEST_LINE:
        return False

    rest = wording(below, names)
    if not all(names.is_exact(name.text) for name in rest.names):
        return False

    may_have_bullet = re.match(r"\s*-\s", below)
    ending = _END_OF_A_MOVE_AFTER_HYPHEN if may_have_bullet else _END_OF_A_MOVE
    is_only_an_ending = re.fullmatch(ending, rest.shape)
    if not is_only_an_ending and not re.search(_UNFINISHED_ORDER, wording(above, names).shape):
        return False
    return wording(f"{above} {below}", names).action is not None
