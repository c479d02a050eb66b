"""Reading the files in which other programs describe a variant's board.

There is a reader for each format: `map_file`, `jdip` and `border_list`. Each fills in a
`BoardSpec`, which `to_opening` checks and turns into the first position of a game.
"""
