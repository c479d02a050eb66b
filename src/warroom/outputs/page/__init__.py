"""The replay page: one HTML file that steps through a game, and works offline.

`data` collects everything that the page shows, and `colours` writes the palette as CSS. `document`
fills the template `page.html` with those, with `page.css`, and with the scripts in this folder.
"""
