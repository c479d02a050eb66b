"""Orders as people type them, and the letters that they come in."""
