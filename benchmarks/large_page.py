"""Time the replay page of a large Empire world in Chromium, and compare that with a plain page.

Usage: python benchmarks/large_page.py [--runs N] [--against WARROOM]

These are times on the clock, because a browser has several processes. The baseline is a page with
no script that holds the same position in sentences, as one block of preformatted text. `--against`
names another `warroom` program, whose pages are then timed once.
"""

import html
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from large_dump import synthetic_dump
from measuring import WARROOM, argument_parser, median_times, run
from playwright.sync_api import Browser, Page, sync_playwright

import warroom

# Each is a number of columns and a number of rows.
WORLD_TO_OPEN = (256, 128)
WORLD_TO_CHANGE = (64, 32)
# The second frame begins only when the first has been laid out and painted.
WAIT_FOR_PAINT = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

Timer = Callable[[Browser, Path], float]


def write_dump(folder: Path, columns: int, rows: int) -> Path:
    """Write a deity's dump of one corner of the synthetic world."""
    date, *sectors = synthetic_dump().splitlines()
    lines = [date]
    for line in sectors:
        row = int(line[0:2], 16)
        column = int(line[2:4], 16)
        if row < rows and column < columns:
            lines.append(line)
    path = folder / "dump.txt"
    path.write_text("\n".join(lines) + "\n")
    return path


def write_page(dump: Path, style: str) -> Path:
    """Write the replay page of a dump, which opens on this style."""
    path = dump.with_name("replay.html")
    run(WARROOM, "replay", dump, "--style", style, "-o", path)
    return path


def write_other_page(dump: Path, program: str) -> Path:
    """Write the replay page of a dump with another `warroom` program, in its default style."""
    path = dump.with_name("other.html")
    # It must import its own source, and not this checkout's.
    run("env", "-u", "PYTHONPATH", program, "replay", dump, "-o", path)
    return path


def write_baseline(dump: Path) -> Path:
    """Write the position in sentences as a page with no script and no style."""
    sentences = warroom.load(dump)[-1].draw(style="list")
    path = dump.with_name("baseline.html")
    path.write_text(f'<!doctype html><pre id="map">{html.escape(sentences)}</pre>')
    return path


def new_page(browser: Browser) -> Page:
    """An empty tab of a laptop's size, which waits for as long as a page takes."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.set_default_timeout(0)
    return page


def load(page: Page, path: Path) -> None:
    """Open a file, and wait until its map is painted."""
    page.goto(path.as_uri())
    page.wait_for_selector("#map:not(:empty)", state="attached")
    page.evaluate(WAIT_FOR_PAINT)


def seconds_to_open(browser: Browser, path: Path) -> float:
    """The time from asking for a page until it is painted."""
    with new_page(browser) as page:
        start = time.perf_counter()
        load(page, path)
        return time.perf_counter() - start


def seconds_to_change_layer(browser: Browser, path: Path) -> float:
    """The time from choosing another layer until it is painted."""
    with new_page(browser) as page:
        load(page, path)
        # The first menu is the one for layers.
        menu = page.query_selector("select")
        assert menu is not None
        start = time.perf_counter()
        menu.select_option(label="efficiency", force=True)
        page.evaluate(WAIT_FOR_PAINT)
        return time.perf_counter() - start


def compare(
    browser: Browser, dump: Path, style: str, timer: Timer, runs: int, other: str | None
) -> None:
    """Print the median time of an action, and its ratio to the time to open the baseline."""
    page = write_page(dump, style)
    baseline = write_baseline(dump)
    timers = [lambda: timer(browser, page), lambda: seconds_to_open(browser, baseline)]
    ours, plain = median_times(timers, runs)
    print(f"  warroom {ours:.3f} s, baseline {plain:.3f} s: {ours / plain:.2f} of its time")

    if other is not None:
        theirs = timer(browser, write_other_page(dump, other))
        print(f"  {other} {theirs:.3f} s: warroom takes {ours / theirs:.3f} of its time")


def main() -> None:
    """Run the benchmark and print its figures."""
    parser = argument_parser(__doc__, runs=3)
    parser.add_argument("--against", metavar="WARROOM")
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or shutil.which("google-chrome")

    actions: list[tuple[str, tuple[int, int], str, Timer]] = [
        ("Opening", WORLD_TO_OPEN, "atlas", seconds_to_open),
        ("Changing the layer of", WORLD_TO_CHANGE, "atlas", seconds_to_change_layer),
        ("Changing the layer of", WORLD_TO_CHANGE, "full", seconds_to_change_layer),
    ]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for action, (columns, rows), style, timer in actions:
            print(f"{action} a page of {columns}x{rows} sectors, in the {style} style")
            dump = write_dump(Path(folder), columns, rows)
            compare(browser, dump, style, timer, arguments.runs, arguments.against)


if __name__ == "__main__":
    main()
