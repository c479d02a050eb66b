"""Positions in words, such as `England: F Nth; centres Lon`, and changes in the same words.

`scanner` reads names, `statement_reader` reads the `statements` that are made about them, and
`positions` and `changes` apply those. `lines` finds a position among other text, and `sentences`
reads the `list` style.
"""
