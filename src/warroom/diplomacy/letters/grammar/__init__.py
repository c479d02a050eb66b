"""The third stage: parsing a line into statements. It needs the board's names, but no position.

`parsing` is the way in. A line becomes `tokens` and then `words`, in which `order_finder` looks for
the `forms`. To accept a new word, add it to `vocabulary`. To accept a new word order, add it to
`forms`.
"""
