"""The files that hold Diplomacy games: one module a format, as `warroom.formats` lists them."""
