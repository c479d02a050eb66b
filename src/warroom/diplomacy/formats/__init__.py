"""The file formats of Diplomacy.

`table` lists the formats and `recognisers` tells them apart. There are four kinds of reader:

- `json`, `dipnet` and `daide` record every position. The first two share the `json_` modules.
- `backstabbr`, `backstabbr_page`, `backstabbr_text`, `webdiplomacy`, `webdiplomacy_archive` and
  `judge` record orders and their results, from which `game_builder` works out the positions.
- `game_file` and `reports` have warroom's own results, which `reported_phase` plays again.
- `ascii_map`, `words` and `board` read maps, positions in words and the boards of variants.
"""
