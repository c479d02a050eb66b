"""Boxes, lines and legends: painting them and reading them back. Knows no game."""
