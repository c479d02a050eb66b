"""Finding maps in a text, and reading their boxes, lines and legends."""
