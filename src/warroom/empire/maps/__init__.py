"""Positions as maps."""
