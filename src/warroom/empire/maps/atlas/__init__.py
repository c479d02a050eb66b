"""Empire's atlas: sectors as hexagons or squares, with deliveries as arrows.

`picture.py` puts the shapes together, and `text.py` draws the same map in characters.
"""
