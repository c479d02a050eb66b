"""Working out from a log what stood where, and where the log contradicts itself."""
