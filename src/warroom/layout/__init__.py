"""Placing boxes and routing lines between them. Knows no game."""
