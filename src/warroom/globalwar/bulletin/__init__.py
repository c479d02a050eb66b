"""A sysop's nightly bulletin about all the games in a folder.

`folder` reads the games, `archive` keeps the finished ones, and `duplicates` sees that each counts
once. `summary` and `league` work out what to say, and `contents` gathers it. `screens` lays it out
as text, `index` as a web page, and `pages` looks after the replay pages that the index links to.
"""
