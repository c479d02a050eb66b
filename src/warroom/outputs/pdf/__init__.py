"""PDF files, whose text can be selected and copied.

`geometry` measures the paper, and `document` draws on it. `pages` lays out a map or some prose,
and `booklet` lays out a whole replay. Every length and font size is in points.
"""
