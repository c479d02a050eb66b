"""Growing regions from a board's picture of boxes and lines.

The ground is a `grid` of small hexagons. `growing` takes these steps:

1. `sketch` finds where each place starts, or `placing` does if the picture has few lines.
2. `seeding` gives each place a few cells, with an arm that reaches each neighbour.
3. `spreading` moves cells from one holder to another for the `reasons` that make a good map, but
   never so that a place comes apart or comes near a place that it does not border.
4. `filling` deals with the cells that no place can have.
5. `tracing` turns the cells into polygons.
"""
