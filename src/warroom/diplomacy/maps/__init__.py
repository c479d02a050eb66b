"""The ASCII map of a position: drawing it, and reading it back.

`writing` draws a map. Reading starts from the boxes, lines and legend entries that
`warroom.asciimap` finds in a text, and `to_position` takes them through these steps:

1. `legend_reading` parses the legend.
2. `decode_boxes` decodes the symbols in each box.
3. `matching` compares the map with a built-in board, or `own_board` builds the board that it shows.
4. `checks` looks for contradictions in the position.
"""
