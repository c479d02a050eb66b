"""Positions and games, told in words and figures."""
