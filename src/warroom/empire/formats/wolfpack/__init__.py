"""Reading a capture: the output of a Wolfpack server, as a player's client saved it."""
