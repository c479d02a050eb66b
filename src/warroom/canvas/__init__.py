"""What a game hands to an output: a canvas of characters, a table, and drawing options."""
