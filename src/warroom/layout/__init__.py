"""Placing boxes and routing the lines between them, for any game.

`engine.lay_out` draws a board from nothing but its borders, and needs NumPy, NetworkX and Numba.
`reshaping.reshaped` redraws an existing picture with another shape of box, and needs none of them.
"""
