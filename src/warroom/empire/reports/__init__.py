"""Reports in words and numbers: sector lists, differences, statistics and tables."""
