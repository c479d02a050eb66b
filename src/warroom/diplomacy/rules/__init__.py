"""The rules of play: which orders are legal, and what comes of them.

Start at `step`, which plays one phase. It has `legality` judge each order, and then gives the legal
ones to `movement`, `retreats` or `adjustments`. A movement phase goes through `matching` and
`resolver`, and `causes` explains its results. `routine` gives the same modules the orders of
programs and saved games, without reading or judging again those that are in the `order_table`.

Section numbers such as DATC 4.D refer to the Diplomacy Adjudicator Test Cases, version 3.0.
"""
