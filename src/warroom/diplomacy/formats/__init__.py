"""The file formats of Diplomacy.

`table` lists the formats and `recognisers` tells them apart. There are three kinds of reader:

- `json` and `dipnet` record every position. They share the modules whose names begin with `json_`.
- `backstabbr`, `backstabbr_text`, `webdiplomacy` and `judge` record orders and their results, from
  which `game_builder` works out the positions.
- `ascii_map` and `board` read maps and the boards of variants.
"""
