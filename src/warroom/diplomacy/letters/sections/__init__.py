"""The second stage: giving each line of a message the scope that its headings set.

`wrapping` joins lines, `labels` finds their headings, `headings` says what those mean, and `scopes`
follows them down the message.
"""
