"""The parts of an ASCII map that every game shares: boxes, lines and legends.

`picture` holds a map's geometry as plain data, `parse` reads maps out of a text, and `paint` draws
them on a canvas. Each game supplies the symbols in its boxes and the keys of its legend.
"""
