"""The output of a Wolfpack server, as a player's client saves it."""
