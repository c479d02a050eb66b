"""Making users' text safe for a bulletin board system (BBS), which acts on codes in a file.

The codes that begin with a control character, such as Synchronet's Ctrl-A, WWIV's heart, ANSI
escapes and Ctrl-Z, are removed by `printable`. The others are made of ordinary characters.
"""

import re
import unicodedata

from warroom.text.characters import printable, to_ascii

# The first character of a code, or the last of one that is enclosed.
_CODE_CHARACTER = r"""(?x)
      @(?=\S) | (?<=\S)@    # PCBoard, Wildcat and Synchronet: @HANGUP@, @X0F, @1E@
    | \|(?=\S)              # Renegade, Mystic and Celerity: |04, |CL, |b
    | %(?=[A-Za-z]{2})      # Renegade: %UN
    | \^(?=\w)              # Renegade and Telegard: ^1
    | ~(?=\w\w)             # Telegard: ~UN
    | `(?=\S)               # Telegard and many doors: `0A, `4
"""
# Each has a character of code page 437 that looks like it, and that no BBS acts on.
_LOOKALIKES = {
    "@": "\N{GREEK SMALL LETTER ALPHA}",
    "|": "\N{BOX DRAWINGS LIGHT VERTICAL}",
    "%": "\N{DIVISION SIGN}",
    "^": "\N{INTERSECTION}",
    "~": "\N{ALMOST EQUAL TO}",
    "`": "'",
}


def to_cp437(text: str) -> str:
    """Printable text in which whatever code page 437 lacks is transliterated."""
    # A no-break space would be byte 255, which begins a Telnet command.
    text = printable(unicodedata.normalize("NFC", text)).replace("\N{NO-BREAK SPACE}", " ")
    if text.isascii():
        return text
    return "".join(one if one.encode("cp437", "ignore") else to_ascii(one) for one in text)


def without_codes(text: str) -> str:
    """Replace each character that a BBS would act on. The length stays the same."""
    return re.sub(_CODE_CHARACTER, lambda match: _LOOKALIKES[match[0]], printable(text))
