"""What every game provides, so that no command or output needs to know which game it has."""
