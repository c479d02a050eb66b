"""A message: one mail, one post of a chat, or a whole text file."""

from datetime import datetime
from typing import Literal, NamedTuple


class Line(NamedTuple):
    """One line of text. `number` is the line of the file that a diagnostic points at."""

    number: int
    text: str


class Message(NamedTuple):
    """What one person wrote at one time.

    `lines` are the sender's own new text, with its blank lines and without any markup.
    `set_aside` has the rest: quotes, old or forwarded mail, a signature and struck-out text.
    `sender` is a mail address or a chat name. It and `time` are None if the file does not say.
    `unread_attachments` has the names of the attachments that are not text.
    """

    file: str
    medium: Literal["mail", "chat", "text"]
    lines: list[Line]
    set_aside: list[Line]
    sender: str | None = None
    time: datetime | None = None
    subject: str = ""
    unread_attachments: tuple[str, ...] = ()
