"""Telling Diplomacy's formats apart."""

from warroom.inputs.source import Source


def is_ascii_map(source: Source) -> bool:
    from warroom.diplomacy.formats import ascii_map

    return ascii_map.recognise(source)


def is_board_file(source: Source) -> bool:
    from warroom.diplomacy.formats import board

    return board.recognise(source)
