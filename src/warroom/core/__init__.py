"""What every game shares. Knows no game and draws nothing."""
