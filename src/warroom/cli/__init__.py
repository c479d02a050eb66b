"""The `warroom` command: a thin layer over the library."""

from warroom.cli.group import main

__all__ = ["main"]
