"""Diplomacy as immutable data. A model draws nothing and reads no files."""
