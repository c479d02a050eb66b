"""Boards as other programs describe them, and laying them out as pictures."""
