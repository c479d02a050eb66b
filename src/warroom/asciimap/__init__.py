"""ASCII maps: boxes, lines and legends. Knows no game."""
