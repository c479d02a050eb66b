"""Reading a capture: the output of a Wolfpack server, as a player's client saved it.

`reader` takes these steps:

1. `tables` finds where each table starts and ends.
2. `sector_reader` makes a dump of each table of sectors, and those are grouped into positions.
3. The other modules named `*_reader` read the game's rules, and make a `Sighting` of each other
   report, such as a table of ships or a map.
4. `timeline` gives each sighting to a position, and lays each poll over the position before it.
"""
