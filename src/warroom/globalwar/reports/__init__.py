"""Reports on a game of Global War, in words and in figures."""
