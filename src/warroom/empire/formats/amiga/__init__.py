"""Reading and writing the sector dumps of Amiga Empire."""
