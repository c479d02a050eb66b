"""The file formats of Diplomacy.

`table` lists the formats and `recognisers` tells them apart. There are three kinds of reader:

- `json`, `dipnet` and `daide` record every position. The first two share the `json_` modules.
- `backstabbr`, `backstabbr_page`, `backstabbr_text`, `webdiplomacy`, `webdiplomacy_archive` and
  `judge` record orders and their results, from which `game_builder` works out the positions.
- `ascii_map` and `board` read maps and the boards of variants.
"""
