"""The recognisers, which repeat a little of what the readers know so as not to import them."""

from warroom.diplomacy.formats import recognisers
from warroom.diplomacy.maps.notation import GRAMMAR


def test_the_clues_of_a_map_are_the_patterns_of_its_grammar():
    for pattern in (GRAMMAR.full, GRAMMAR.compact, GRAMMAR.word):
        assert pattern.pattern in recognisers.MAP_CLUES
