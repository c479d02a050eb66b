"""The atlas as 7-bit text.

A board becomes a `grid.Grid`, which is stored in `boards/` or made by `growing`. `ground` draws its
coasts and borders, `placing` finds room for the labels, and `painting` puts them together.
`warroom.asciimap.parse.atlas` reads the labels back.
"""
