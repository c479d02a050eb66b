"""Working out the positions of a game from its log, and finding where the log contradicts itself.

A log lists the moves, but not the deal or the teams. Owners and armies are followed separately:

- `owners` keeps the set of players who may hold each country, and narrows it as the log goes on.
  It is run for each possible pairing of partners, and `choose_interpretation` keeps the best.
- `armies` keeps a running count for each country, and corrects it back in time when a line states
  the true count. `army_errors` lets it go on after a bad line.

`reconstruct` puts the two together, `merging` adds a data file, and `game` holds the result.
"""
