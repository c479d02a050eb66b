"""Drawing a position as a map."""
