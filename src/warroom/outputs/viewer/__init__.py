"""The viewer, which steps through a game in the terminal. It is built on Textual."""

from warroom.outputs.viewer.app import Viewer

__all__ = ["Viewer"]
