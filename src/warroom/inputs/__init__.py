"""Opening files, decoding them, and finding the reader for their format. Knows no game."""
