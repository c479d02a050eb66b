"""Growing regions from a board's picture of boxes and lines.

The ground is a grid of small hexagons. `seeding` gives each place a few cells, with an arm that
reaches each neighbour. `spreading` then moves cells from one owner to another, but never so that
a place comes apart or comes near a place that it does not border. `filling` deals with the cells
that no place can have, and `outlines` turns the cells into polygons.
"""
