"""Positions as ASCII maps, and back."""
