"""Joining the lines that a mail program wrapped under `format=flowed` (RFC 3676)."""

from collections.abc import Iterable, Iterator

SIGNATURE_SEPARATOR = "-- "


def unflowed(lines: Iterable[tuple[int, str]], delete_space: bool) -> Iterator[tuple[int, str]]:
    """Yield each line as it was typed, with the number of its first piece.

    A piece that ends with a space is continued on the next line. `delete_space` is the `DelSp`
    parameter, which says that the program added that space.
    """
    pieces: list[str] = []
    first_number = 0
    depth_above = 0
    for number, line in lines:
        text = line.lstrip(">")
        depth = len(line) - len(text)
        # The sender adds a space in front of a line that begins with a space, `>` or `From`.
        text = text.removeprefix(" ")
        is_separator = text == SIGNATURE_SEPARATOR

        if pieces and (depth != depth_above or is_separator):
            yield first_number, "".join(pieces)
            pieces = []
        if not pieces:
            first_number = number
            depth_above = depth
            pieces = [">" * depth + " " if depth else ""]

        if text.endswith(" ") and not is_separator:
            pieces.append(text[:-1] if delete_space else text)
        else:
            yield first_number, "".join(pieces) + text
            pieces = []
    if pieces:
        yield first_number, "".join(pieces)
