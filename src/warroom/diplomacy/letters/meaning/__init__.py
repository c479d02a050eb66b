"""The last stage: deciding what the statements of a message mean in a position.

`passages` is the way in, and `interpreter` gives one order its meaning. What is not followed gets
its diagnostic from `flaws` (a statement), `unfollowed` (a passage), `reminders` (a quote, press or
another phase) or `unread` (a long line or an attachment).
"""
