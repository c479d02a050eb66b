"""The rules of play: which orders are legal, and what comes of them."""
