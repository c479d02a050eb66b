"""The data of Global War: the board, positions, logs, data files and dice."""
