"""Positions in words, such as `England: F Nth; centres Lon`, and changes in the same words.

`scanner` reads names, `statements` reads what is said about them, and `positions` and `changes`
apply that. `lines` finds a position among other text, and `sentences` reads the `list` style.
"""
