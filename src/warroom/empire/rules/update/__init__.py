"""Wolfpack's update, with a module for each step. `run.py` gives their order.

The steps change a `Country`, and record what happened in it as data. They have no text. Where the
server rounds at random, they round to the nearest.
"""
