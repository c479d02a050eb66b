"""From the words of one order to its parts. This knows the board's names, and no position."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from warroom.diplomacy.letters.names import Names
from warroom.diplomacy.model.orders import Action
from warroom.text.characters import to_ascii

# Each word's part: Unit, move (-), Support, Convoy, Hold, Retreat, Build, Disband, Waive or Via.
_PARTS = {
    word: part
    for part, words in {
        "U": "a f army fleet armies fleets",
        "-": "- to into m move moves moving attack attacks attacking goes go sails marches",
        "S": "s sup supp sups support supports supporting",
        "C": "c convoy convoys convoying conv transports",
        "H": "h hold holds holding stand stands standing stay stays remains xxx",
        "R": "r retreat retreats retreating ret",
        "B": "b build builds built",
        "D": "d disband disbands remove removes destroy destroys otb",
        "W": "waive waives waived",
        "V": "via",
        "": "the an in at on of from my please unit place",
    }.items()
    for word in words.split()
}
_DASHES = str.maketrans(
    dict.fromkeys(
        "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2192\u21d2\u2794\u279c\u27a1\u27f6", "-"
    )
)
_SIDE = "(n|s|e|w)(?:orth|outh|ast|est)?"
_COAST = re.compile(
    rf"[(/] ?{_SIDE}[ .]*(?:c|coast)?\.? ?(?:\)|\b(?![a-z ]*\)))"
    rf"|\b{_SIDE}[ .-]+coast\b|\b([nsew])\.?c\b"
)
_VIA = re.compile(r"\b(?:via|by) (?:convoy|sea|c\b)|\bconvoyed\b")
_TOKEN = re.compile(r"/[nsew]|[a-z0-9_]+|[-=>]+")
_MOST_TOKENS = 40
_SHAPES: dict[Action, str] = {
    "move": "-?U?NV?(?:-N)+(?:VN*)?|U?N-VN|U?NC-?N",
    "hold": "U?NH|HU?N",
    "support": "U?N-?SU?N(?:H|V?(?:-N)+V?)?",
    "convoy": "U?N-?CU?N(?:-N)+V?",
    "retreat": "U?NRN|RU?N-N",
    "disband": "U?NR?D|DU?N|RU?N|U?NR",
    "build": "BU?N|U?NB",
    "waive": "B?WB?U?N?",
}


class Name(NamedTuple):
    """A place as it is written, with any coast and any kind of unit before it."""

    text: str
    coast: str = ""
    kind: str = ""


class Wording(NamedTuple):
    """`shape` has a letter for each part, with N for each of the `names`."""

    shape: str
    names: list[Name]

    @property
    def action(self) -> Action | None:
        return next(
            (action for action, form in _SHAPES.items() if re.fullmatch(form, self.shape)), None
        )

    @property
    def by_convoy(self) -> bool:
        """A route is a way of asking for a convoy, and is otherwise ignored (DATC 4.A.6)."""
        return len(self.names) > 2 or "V" in self.shape or "C" in self.shape


def plain(text: str) -> str:
    """In small ASCII letters, with every kind of dash and arrow as a hyphen."""
    return " ".join(to_ascii(text.translate(_DASHES)).lower().split())


def _tokens(text: str) -> list[str]:
    marked = _COAST.sub(lambda coast: f" /{coast[1] or coast[2] or coast[3]} ", plain(text))
    tokens = _TOKEN.findall(_VIA.sub(" via ", marked).replace("off the board", "otb"))
    return ["-" if token[0] in "-=>" else token for token in tokens[:_MOST_TOKENS]]


def _parts(tokens: list[str], names: Names) -> Iterator[tuple[str, str]]:
    """Each part with its text. `n` is a word that may be some of a name, and `/` a coast."""
    index = 0
    while index < len(tokens):
        token, following = tokens[index], tokens[index + 1 : index + 2]
        previous = tokens[index - 1] if index else "-"
        length = 0 if token in _PARTS else names.phrase_length(tokens[index : index + 6], _PARTS)
        if length:
            yield "N", " ".join(word for word in tokens[index : index + length] if word != "-")
        elif token[0] == "/":
            yield "/", token[1]
        elif token == "a" and following in (["army"], ["fleet"]):
            pass
        elif token == "xxx" and previous == "-":
            yield "n", token
        # A province may have a keyword for its name, but not where a verb is due.
        elif token in _PARTS and not (
            len(token) > 1 and previous in _PARTS and names.is_exact(token)
        ):
            yield _PARTS[token], token
        elif token[-2:] in ("nc", "sc", "ec", "wc") and names.is_split(token[:-2]):
            yield from (("n", token[:-2]), ("/", token[-2]))
        elif not names.is_nationality(token, before_unit=_PARTS.get("".join(following)) == "U"):
            yield "n", token
        index += length or 1


def wording(text: str, names: Names) -> Wording:
    shape, kind = "", ""
    found: list[Name] = []
    for part, word in _parts(_tokens(text), names):
        if part == "/" and shape[-1:] in ("n", "N"):
            found[-1], shape = found[-1]._replace(coast=f"{word.upper()}C"), shape[:-1] + "N"
        elif word in ("sea", "ocean") and shape[-1:] == "N":
            continue
        elif (
            part == "n"
            and shape[-1:] == "n"
            and not all(map(names.is_exact, (found[-1].text, word)))
        ):
            found[-1] = found[-1]._replace(text=f"{found[-1].text} {word}")
        elif part in ("n", "N"):
            shape += "~" * (shape[-1:] in ("n", "N") and "V" not in shape) + part
            found.append(Name(word, kind=kind))
            kind = ""
        elif part != "/":
            shape += part
            kind = word[0].upper() if part == "U" else kind
    shape = re.sub(r"-+(?=[-HD])|(?<=R)-", "", shape.upper())
    # Two names side by side are a move, unless there is another: then these may be two orders.
    if shape.count("~") == 1 and "N-N" not in shape:
        shape = shape.replace("~", "-")
    return Wording(shape, found)
