"""PDF files, whose text can be selected and copied.

`geometry` measures the paper, and `document` draws on it with the help of `shapes` and `text`.
`pages` lays out a map in characters or some prose, `atlas_pages` lays out an atlas, and `booklet`
lays out a whole replay. Every length and font size is in points.
"""
