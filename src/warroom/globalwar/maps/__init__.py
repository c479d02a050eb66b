"""Drawing positions as ASCII maps, and reading them back.

A map is read in two steps. `decode_boxes` finds what is written, and `to_position` interprets it.
"""
