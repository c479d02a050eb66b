"""A game in words and figures."""
