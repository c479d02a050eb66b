"""Finding the maps in a text, and reading their boxes, lines and legends.

Start at `maps.find_maps`, whose module lists the steps in order.
"""
