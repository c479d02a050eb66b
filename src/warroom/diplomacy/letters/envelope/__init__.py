"""The first stage: splitting files into messages, each with a sender, a time and its new text.

`opening` is the way in. This stage knows no board and no orders.
"""
