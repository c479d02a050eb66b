"""Quick tests of what a text mentions, for lines that may not be orders at all."""

from collections.abc import Sequence

from warroom.diplomacy.letters.grammar.coasts import COAST_WORDS
from warroom.diplomacy.letters.grammar.tokens import Token
from warroom.diplomacy.letters.grammar.vocabulary import (
    DOUBTS,
    FILLERS,
    JOINERS,
    ROLES,
    VERBS,
    word_set,
)
from warroom.diplomacy.letters.names import Names

_WORDS_OF_THE_GRAMMAR = {*ROLES, *FILLERS, *COAST_WORDS} | word_set(
    "if dislodged or then otherwise off board preference preferences priority that"
)


def named_provinces(tokens: Sequence[Token], names: Names) -> list[str]:
    """List the codes of the provinces that a text names, wherever they stand.

    A name may be short or misspelt only after `F`, `army` or `fleet`, or at the start of a move.
    """
    texts = [token.text for token in tokens if token.text not in JOINERS]
    codes = []
    for index, text in enumerate(texts):
        code = names.code_of(text) or names.telling_words.get(text)
        if names.may_be_in_a_long_name(text):
            for length in (2, 3):
                words = " ".join(texts[index : index + length])
                code = names.code_of(words) or code
        if code:
            codes.append(code)
        elif index > 0 and texts[index - 1] in ("f", "army", "fleet") and len(text) > 2:
            codes += names.places(text)

    first = 1 if texts[:1] == ["a"] else 0
    is_before_verb = len(tokens) > first + 1 and ROLES.get(tokens[first + 1].text) in VERBS
    if codes and is_before_verb and len(tokens[first].text) > 2:
        codes += names.places(tokens[first].text)
    return codes


def may_be_in_an_order(text: str, names: Names) -> bool:
    """True if a token is a sign, a word of the grammar, or like a name."""
    if text in _WORDS_OF_THE_GRAMMAR or not text[0].isalnum():
        return True
    return text not in DOUBTS and bool(names.places(text) or names.power(text))
