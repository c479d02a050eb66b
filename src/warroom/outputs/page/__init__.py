"""The replay page: one HTML file that steps through a game, and works offline.

`data` collects everything that the page shows, with the maps from `maps`. `text_frames` and `atlas`
store the two kinds of map. `colours` writes the palette as CSS. `document` fills the template
`page.html` with those, and with the styles and the scripts in this folder.
"""
