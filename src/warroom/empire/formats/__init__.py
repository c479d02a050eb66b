"""The files of Empire: each module reads one format, and may write it."""
