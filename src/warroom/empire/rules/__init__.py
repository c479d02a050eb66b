"""What follows from the rules of the game: which forts can fire, the next update, and advice."""
