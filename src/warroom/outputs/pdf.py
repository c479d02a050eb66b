"""Sheets on paper, with real text."""

import io
import math
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import groupby, product
from typing import Final, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas as Document

from warroom.canvas.canvas import Area
from warroom.outputs.palette import BLACK, on_paper
from warroom.outputs.replay import LIST, Replay
from warroom.outputs.sheet import ADVANCE, BASELINE, LEADING, Sheet, font_file, parted, paths
from warroom.text.characters import printable
from warroom.text.words import count

_PAPERS = {"a4": A4, "letter": LETTER}
# In points. Type below the least size is not read with ease.
_MARGIN, _FOOT, _GAP = 30, 12, 14
_LEAST, _PROSE, _MOST = 5.5, 9.0, 14.0
_STORY_SIZES = 9, 8, 7, 6
# What a booklet keeps for the orders, beside the map or below it.
_BESIDE, _BELOW = 200, 220
# Rows and columns that two tiles share: more than any box has.
_OVERLAP = 5, 9
_VISIBLE: Final = 0
_INVISIBLE: Final = 3


class _Space(NamedTuple):
    """In points, from the top left corner of a page."""

    x: float
    y: float
    width: float
    height: float

    def size_for(self, columns: int, rows: int) -> float:
        return min(
            self.width / ADVANCE / (columns or 1), self.height / LEADING / (rows or 1), _MOST
        )

    def room(self, size: float) -> tuple[int, int]:
        """Its rows and columns."""
        return int(self.height / size / LEADING), int(self.width / size / ADVANCE)

    def centred(self, width: float) -> "_Space":
        return self._replace(x=self.x + (self.width - width) / 2, width=width)


@cache
def _font(is_bold: bool) -> str:
    name = "DejaVuSansMono" + "-Bold" * is_bold
    registerFont(TTFont(name, io.BytesIO(font_file(is_bold))))
    return name


def _stretches(length: int, room: int, overlap: int) -> list[tuple[int, int]]:
    """The start and length of each of the fewest equal parts."""
    parts = max(math.ceil((length - overlap) / (room - overlap)), 1)
    step = math.ceil((length - overlap) / parts)
    return [(part * step, step + overlap) for part in range(parts)]


def _tiles(sheet: Sheet, page: _Space) -> list[Area]:
    rows, columns = page.room(_LEAST)
    down = _stretches(sheet.height, rows, _OVERLAP[0])
    across = _stretches(sheet.width, columns, _OVERLAP[1])
    return [
        Area(top, left, height, width) for (top, height), (left, width) in product(down, across)
    ]


class _Printer:
    def __init__(self, paper: str, title: str) -> None:
        self._file = io.BytesIO()
        self.document = Document(self._file, invariant=True, lang="en")
        self.document.setTitle(printable(title))
        self.document.setCreator("warroom")
        self.document.setAuthor("")
        self.document.setSubject("")
        short, long = _PAPERS[paper]
        # Upright, and turned.
        self.pages = [
            _Space(_MARGIN, _MARGIN, wide - 2 * _MARGIN, tall - 2 * _MARGIN - _FOOT)
            for wide, tall in ((short, long), (long, short))
        ]

    @contextmanager
    def page(self, page: _Space, foot: str = "") -> Iterator[None]:
        self._height = page.height + 2 * _MARGIN + _FOOT
        self.document.setPageSize((page.width + 2 * _MARGIN, self._height))
        yield
        if foot:
            self.document.setFillColor(BLACK)
            self.document.setFont(_font(False), 7)
            with self._copied_as(""):
                text = f"{printable(foot)[:100]}  -  page {self.document.getPageNumber()}"
                self.document.drawRightString(page.x + page.width, _MARGIN - 2, text)
        self.document.showPage()

    @contextmanager
    def _copied_as(self, text: str) -> Iterator[None]:
        """A reader that guesses spaces from gaps would shift the columns of a map."""
        self.document.addLiteral(
            f"/Span <</ActualText <feff{text.encode('utf-16-be').hex()}>>> BDC"
        )
        yield
        self.document.addLiteral("EMC")

    def outline(self, area: Area, at: _Space, size: float, label: str = "") -> None:
        wide, tall, pen = size * ADVANCE, size * LEADING, self.document
        x, y = at.x + area.left * wide, self._height - at.y - (area.top + area.height) * tall
        width, height, pad = area.width * wide, area.height * tall, size / 4
        pen.setLineWidth(max(size / (5 if area.height > 1 else 10), 0.5))
        pen.roundRect(x - pad, y, width + 2 * pad, height, size / 3)
        if label:
            pen.setFont(_font(True), 2 * _MOST)
            with self._copied_as(""):
                pen.drawCentredString(x + width / 2, y + height / 2, label)

    def put(self, sheet: Sheet, at: _Space, size: float, is_copy: bool = False) -> None:
        """A copy is left out of the text that is taken from the file."""
        pen, strokes, lines = self.document, sheet.strokes(), sheet.lines()
        wide, tall, top = size * ADVANCE, size * LEADING, self._height - at.y
        for row, column, text, role in sheet.runs():
            if ground := on_paper(role).ground:
                pen.setFillColor(ground)
                pen.rect(at.x + column * wide, top - (row + 1) * tall, len(text) * wide, tall, 0, 1)
        pen.setFillColor(BLACK)
        pen.setLineWidth(size / 13)
        pen.setLineCap(1)
        for path in paths(strokes):
            one, middle, other = ((at.x + x * wide, top - y * tall) for y, x in path)
            pen.lines([(*one, *middle), (*middle, *other)])
        for row, runs in groupby(parted(sheet, strokes), lambda pair: pair[0].row):
            words = pen.beginText(at.x, top - row * tall - size * BASELINE)
            for run, is_drawn in runs:
                words.setFont(_font(on_paper(run.role).is_bold), size)
                words.setTextRenderMode(_INVISIBLE if is_drawn else _VISIBLE)
                words.textOut(run.text)
            words.setTextRenderMode(_VISIBLE)
            with self._copied_as("" if is_copy else lines[row]):
                pen.drawText(words)

    def put_map(self, sheet: Sheet, at: _Space, size: float, marked: Collection[str]) -> None:
        self.put(sheet, at, size)
        for key in marked:
            self.outline(sheet.areas[key], at, size)

    def map(self, sheet: Sheet, foot: str = "", marked: Collection[str] = ()) -> None:
        """The whole on one page. If that is too small to read, it is the plan of the tiles."""
        page = max(self.pages, key=lambda page: page.size_for(sheet.width, sheet.height))
        size = page.size_for(sheet.width, sheet.height)
        at = page.centred(sheet.width * size * ADVANCE)
        if size >= _LEAST:
            with self.page(page, foot):
                self.put_map(sheet, at, size, marked)
            return
        rows = sheet.picture or range(sheet.height)
        picture = Sheet(sheet.rows[rows.start : rows.stop])
        tile_page = min(self.pages, key=lambda page: len(_tiles(picture, page)))
        tiles = _tiles(picture, tile_page)
        with self.page(page, f"The whole map, and its {count(len(tiles), 'tile')}"):
            self.put_map(sheet, at, size, marked)
            self.document.setDash(3, 3)
            for number, tile in enumerate(tiles, 1):
                self.outline(tile._replace(top=tile.top + rows.start), at, size, str(number))
        for number, tile in enumerate(tiles, 1):
            down = f"rows {tile.top + 1}-{min(tile.top + tile.height, picture.height)}"
            across = f"columns {tile.left + 1}-{min(tile.left + tile.width, picture.width)}"
            with self.page(tile_page, f"Tile {number} of {len(tiles)}: {down}, {across}"):
                size = tile_page.size_for(tile.width, tile.height)
                self.put(picture.cropped(*tile), tile_page, size, is_copy=True)
        self.prose(
            Sheet(sheet.rows[: rows.start] + sheet.rows[rows.stop :]), "Legend", is_copy=True
        )

    def prose(self, sheet: Sheet, foot: str, is_copy: bool = False) -> None:
        page = self.pages[0]
        rows, columns = page.room(_PROSE)
        sheet = sheet.wrapped(columns)
        for top in range(0, sheet.height, rows):
            with self.page(page, foot):
                self.put(Sheet(sheet.rows[top : top + rows]), page, _PROSE, is_copy)

    def finished(self) -> bytes:
        self.document.save()
        return self._file.getvalue()


def pdf(sheet: Sheet, title: str, paper: str, is_prose: bool) -> bytes:
    printer = _Printer(paper, title)
    if is_prose:
        printer.prose(sheet, title)
    else:
        printer.map(sheet)
    return printer.finished()


def _plans(pages: list[_Space], columns: int, rows: int) -> Iterator[tuple[float, _Space, _Space]]:
    """Ways to share a page: the size of the map's type, the page, and the space for the story."""
    for page in pages:
        size = min(page._replace(width=page.width - _BESIDE - _GAP).size_for(columns, rows), _PROSE)
        used = columns * size * ADVANCE + _GAP
        yield size, page, page._replace(x=page.x + used, width=page.width - used)
        size = min(
            page._replace(height=page.height - _BELOW - _GAP).size_for(columns, rows), _PROSE
        )
        used = rows * size * LEADING + _GAP
        yield size, page, page._replace(y=page.y + used, height=page.height - used)


def _fitted(story: Sheet, space: _Space) -> tuple[Sheet, float, int]:
    """In the largest type that holds it all, or else the least; and how many rows fit."""
    for size in _STORY_SIZES:
        rows, columns = space.room(size)
        wrapped = story.wrapped(columns)
        if wrapped.height <= rows:
            break
    return wrapped, size, rows


def booklet(replay: Replay, paper: str) -> bytes:
    """A page a moment, all laid out alike. What does not fit follows on more pages."""
    printer = _Printer(paper, replay.name)
    sizes = [
        (sheet.width, sheet.height)
        for sheet in (replay.drawn(index, replay.options) for index in replay.moments)
    ]
    plans = _plans(printer.pages, *map(max, zip(*sizes, strict=True)))
    stories = {index: replay.events(index, replay.player) for index in replay.moments}

    def merit(plan: tuple[float, _Space, _Space]) -> tuple[float, ...]:
        """A map that can be read, then whole stories, then a large map."""
        size, _, space = plan
        rows, columns = space.room(_STORY_SIZES[-1])
        whole = sum(story.wrapped(columns).height <= rows for story in stories.values())
        return size >= _LEAST, whole, size, space.width * space.height

    size, page, space = max(plans, key=merit)
    for index, (sheet, changed) in zip(replay.moments, replay.frames(replay.options), strict=True):
        caption, story = replay.presenter.caption(index), stories[index]
        foot = f"{caption}{'; changes are outlined' * bool(changed)}  -  {replay.name}"
        printer.document.bookmarkPage(str(index))
        printer.document.addOutlineEntry(caption, str(index))
        if replay.options.style == LIST:
            story = Sheet([*sheet.rows, [], *story.rows])
        elif size < _LEAST:
            printer.map(sheet, foot, changed)
        else:
            story, story_size, rows = _fitted(story, space)
            with printer.page(page, foot):
                printer.put_map(sheet, page, size, changed)
                printer.put(Sheet(story.rows[:rows]), space, story_size)
            story = Sheet(story.rows[rows:])
        printer.prose(story, foot)
    return printer.finished()
