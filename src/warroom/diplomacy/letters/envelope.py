"""Opening the files that players sent, and splitting them into messages."""

from collections.abc import Sequence

from warroom.diagnostics import codes
from warroom.diagnostics.diagnostic import Diagnostic
from warroom.diagnostics.errors import ReadError
from warroom.diplomacy.letters.message import Line, Message
from warroom.inputs import mail
from warroom.inputs.pictures import is_picture
from warroom.inputs.source import Source

# RTF and PDF files may be made of printable characters, and begin with these.
_DOCUMENT_SIGNATURES = ("{\\rtf", "%PDF-")


def open_messages(sources: Sequence[Source]) -> list[Message]:
    """List the messages in some files, oldest first. Raises ReadError if a file is not text."""
    messages = []
    for source in sources:
        _require_text(source)
        for text in mail.texts(source):
            message = Message(source.file, "mail" if text.is_decoded else "text", [], [])
            for index, line in enumerate(text.lines):
                if line.lstrip().startswith(">"):
                    message.set_aside.append(Line(text.number(index), line.lstrip("> ")))
                else:
                    message.lines.append(Line(text.number(index), line))
            messages.append(message)
    return messages


def _require_text(source: Source) -> None:
    if not source.is_text or is_picture(source) or source.text.startswith(_DOCUMENT_SIGNATURES):
        message = "this letter is not plain text"
        remedy = "save it as a .txt file"
        raise ReadError(Diagnostic(codes.UNRECOGNISED_FILE, message, remedy, file=source.file))
