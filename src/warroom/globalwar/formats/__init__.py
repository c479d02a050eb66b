"""The files of Global War: each module reads one format, and may write it."""
