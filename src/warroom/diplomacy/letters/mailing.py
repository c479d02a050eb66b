"""What a mailer does to a letter: quoting the old one below it, and wrapping its lines."""

import re
from collections.abc import Sequence

from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.letters.words import wording

_OLD_MAIL = re.compile(
    r"(?i)\s*-{2,} ?(?:Original Message|Urspr.ngliche Nachricht|Message d.origine|Mensaje original)"
    r"|\s*On .*\s+wrote:\n\s*[^>\s]"
)
# These begin a saved mail too, so they mark an old one only below other text.
_HEADER = re.compile(r"(?i)\s*From: .*\n\s*Sent: ")
# In an mbox, the next mail begins so.
_ENVELOPE = re.compile(r"From \S.*\n[\w-]+:")
_LONGEST_LINE = 200


def without_old_mail(lines: Sequence[str]) -> Sequence[str]:
    """Some mailers put no `>` before the mail that is answered."""
    filled = [(index, line[:_LONGEST_LINE].rstrip()) for index, line in enumerate(lines) if line]
    kept, is_old = list(lines), False
    for place, (index, _) in enumerate(filled):
        text = "\n".join(line for _, line in filled[place : place + 3])
        is_old |= bool(_OLD_MAIL.match(text) or (place and _HEADER.match(text)))
        is_old &= not _ENVELOPE.match(text)
        kept[index] = "" if is_old else kept[index]
    return kept


def _goes_on(above: str, below: str, names: Names) -> bool:
    if max(len(above), len(below)) > _LONGEST_LINE or not (above.strip() and below.strip()):
        return False
    first, second, joined = (wording(text, names) for text in (above, below, f"{above} {below}"))
    # A hyphen before a whole move is a bullet.
    rest = "-NV?|V" if re.match(r"\s*-\s", below) else "(?:-N)+V?|V"
    is_cut = re.search("N-?[-SCR]U?$", first.shape) or re.fullmatch(rest, second.shape)
    return bool(is_cut and joined.action and all(names.is_exact(n.text) for n in second.names))


def unwrapped(lines: Sequence[str], names: Names) -> list[str]:
    """An order that was wrapped is all on its first line. Each line keeps its number."""
    joined = list(lines)
    for index in range(len(joined) - 1, 0, -1):
        above, below = joined[index - 1], joined[index]
        if _goes_on(above.rpartition(";")[2], below.partition(";")[0], names):
            joined[index - 1 : index + 1] = f"{above.rstrip()} {below.strip()}", ""
    return joined
