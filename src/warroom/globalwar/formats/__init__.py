"""The file formats of Global War. `table` lists them, and each has a module that reads it."""
