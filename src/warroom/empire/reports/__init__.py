"""A country in words and figures."""
