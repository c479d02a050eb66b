"""Turning a board's regions and a scene into a list of shapes."""
