"""Writing the parts of a map as text."""
