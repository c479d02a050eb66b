"""The ASCII map of a position: writing it, and reading it back."""
