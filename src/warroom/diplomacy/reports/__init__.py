"""Reports that describe positions and games in sentences and tables."""
