"""Empire as plain, immutable data. Nothing here draws or reads a file."""
