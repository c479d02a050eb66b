"""Rendering a canvas for a terminal, a picture, paper, a web page or the viewer.

Nothing in this package knows which game it is showing.
"""
