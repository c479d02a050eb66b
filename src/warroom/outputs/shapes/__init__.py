"""Rendering a `Drawing`, which is a list of shapes, as SVG, PNG and GIF.

`geometry` has what they share with the PDF, so that all four look the same.
"""
