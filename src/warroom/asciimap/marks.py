"""The marks that show what came of a unit's order. They are not part of the position."""

from collections.abc import Mapping

# By whether the order succeeded. No line of a picture is drawn with these characters.
MARKS: Mapping[bool | None, str] = {True: "^", False: "!", None: "?"}
MARK_CHARACTERS = "".join(MARKS.values())
# The legend's key begins with these words, which tell a reader that the map has marks.
MARKS_KEY = "^ succeeded ! failed ? result unknown"
# The list of orders under a map begins with these words.
ORDERS_HEADING = "Orders played in"
