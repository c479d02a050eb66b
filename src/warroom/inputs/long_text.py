"""Small samples of a very long text, from which to tell whether it holds a record.

Trying every format on hundreds of megabytes takes minutes and gigabytes. Even decoding them is
slow, so the samples are cut from the bytes.
"""

from collections.abc import Iterable, Iterator

from warroom.inputs.source import Source

LONG_TEXT = 2**21
VERY_LONG_TEXT = 2**24
_SAMPLE_SIZE = 2**17
# A record may begin a little above its landmark.
_LEAD = 2**13
# No character of UTF-16 or UTF-32 is cut at a multiple of this.
_ALIGNMENT = 4


def is_long(source: Source) -> bool:
    """True if a source is too long to search for every format."""
    return len(source.content) > LONG_TEXT


def beginning(source: Source) -> Source:
    """The first sample of a long source, or all of any other."""
    return _sample(source, 0, _SAMPLE_SIZE) if is_long(source) else source


def longer_beginning(source: Source) -> Source:
    """As much of the beginning of a long source as can be searched for every format."""
    return _sample(source, 0, LONG_TEXT)


def samples(source: Source, landmarks: Iterable[bytes]) -> Iterator[Source]:
    """Yield the beginning, the end, and the text around the first of each landmark between them."""
    data = source.data
    last = len(data) - _SAMPLE_SIZE + _ALIGNMENT
    starts = [0, last]
    yield from (_sample(source, start, _SAMPLE_SIZE) for start in starts)
    for landmark in landmarks:
        found = data.find(landmark)
        is_sampled = any(start <= found < start + _SAMPLE_SIZE // 2 for start in starts)
        if found >= 0 and not is_sampled:
            starts.append(found - _LEAD)
            yield _sample(source, starts[-1], _SAMPLE_SIZE)


def _sample(source: Source, start: int, size: int) -> Source:
    start -= start % _ALIGNMENT
    end = start + size
    text = Source(source.file, source.data[start:end]).text
    if end < len(source.data):
        # Half a line could make a whole record look damaged.
        text = text[: text.rfind("\n", -_LEAD) + 1] or text
    return Source(source.file, text)
