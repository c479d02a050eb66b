"""Finding a name of several words among tokens, such as `Mid-Atlantic Ocean` or `St. Pete`."""

from collections.abc import Iterator, Sequence

from warroom.diplomacy.letters.grammar.tokens import DASH
from warroom.diplomacy.letters.grammar.vocabulary import DOUBTS, FILLERS, JOINERS, ROLES
from warroom.diplomacy.letters.names import Names

MOST_TOKENS_IN_A_NAME = 7


def long_names(texts: Sequence[str], names: Names) -> Iterator[Sequence[str]]:
    """Yield each beginning of some tokens that is one name of several words, longest first."""
    first_words = [text for text in texts[:3] if text not in JOINERS][:2]
    if texts[0] in JOINERS or not names.may_begin_a_long_name(first_words):
        return
    for length in range(len(texts), 1, -1):
        if _are_one_name(texts[:length], names):
            yield texts[:length]


def _are_one_name(texts: Sequence[str], names: Names) -> bool:
    words = [text for text in texts if text not in JOINERS]
    if len(words) < 2 or texts[-1] in JOINERS or not all(map(str.isalnum, words)):
        return False
    # A dash between words that are names themselves is a move.
    if DASH in texts and all(map(names.is_exact, words)):
        return False
    if any(word in ROLES or word in FILLERS or word in DOUBTS for word in words):
        # A keyword is part of a name only if the whole name is written, as in `Land of a King`.
        return names.is_exact(" ".join(texts)) and bool(names.provinces_begun_by(words))
    return names.is_long_name(words)
