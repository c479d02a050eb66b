"""A Wolfpack capture, with all its `dump` and `xdump sect` tables."""

from warroom.empire.wolfpack.reading import read, recognise

__all__ = ["read", "recognise"]
