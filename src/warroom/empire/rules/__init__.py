"""What follows from the rules of the game: which forts can fire, and advice for a country."""
