"""Advice for a Wolfpack country. `advice.py` lists the rules, and the rest are their checks."""
