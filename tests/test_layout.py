"""The layout engine by itself. tests/diplomacy/test_variants.py lays out boards with it."""

import os
import random
import shutil
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numba
import numpy as np
import pytest

from warroom.asciimap.picture import BEND, STROKES, Box, Line, Picture
from warroom.layout import annealing
from warroom.layout.annealing.costs import least_cost, shape_cost
from warroom.layout.annealing.workspace import is_drawn
from warroom.layout.detours import with_detours
from warroom.layout.draft import Draft
from warroom.layout.engine import LayoutOptions, lay_out
from warroom.layout.graphs import cross_product, oriented_triangles
from warroom.layout.routing import route_lines

# Each of these runs between importing the engine and compiling it.
CACHE_TROUBLES = {
    # A file can be created, but nothing can be written to it.
    "full disk": "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))",
    "unusable folder": "shutil.rmtree(cache); open(cache, 'w').close()",
}
SCRIPT = """
import os, resource, shutil
import numpy as np
from warroom.layout.annealing.workspace import LINE_FIELDS, is_drawn
cache = os.environ["NUMBA_CACHE_DIR"]
{trouble}
print(is_drawn(np.ones((1, LINE_FIELDS), np.int64), 0))
"""


def compile_with(trouble, cache, **variables):
    """Compile and call the engine's smallest function in a new process."""
    result = subprocess.run(
        [sys.executable, "-c", SCRIPT.format(trouble=trouble)],
        env={**os.environ, "NUMBA_CACHE_DIR": str(cache), **variables},
        capture_output=True,
        text=True,
    )
    assert (result.stdout, result.stderr) == ("True\n", "")


def test_compiled_code_is_cached(tmp_path):
    compile_with("", tmp_path)
    assert list(tmp_path.rglob("*is_drawn*.nbc"))


@pytest.mark.parametrize("trouble", CACHE_TROUBLES)
def test_the_engine_runs_if_its_cache_fails(tmp_path, trouble):
    compile_with(CACHE_TROUBLES[trouble], tmp_path / "cache")


@pytest.mark.parametrize(("pattern", "size"), [("*.nbi", 0), ("*.nbc", 100)])
def test_a_damaged_cache_is_replaced(tmp_path, pattern, size):
    compile_with("", tmp_path)
    [file] = tmp_path.rglob(pattern)
    os.truncate(file, size)
    compile_with("", tmp_path)
    assert file.stat().st_size > size


def test_a_change_in_another_file_of_the_engine_is_compiled_afresh(tmp_path):
    source = Path(annealing.__file__).parent
    copy = shutil.copytree(source, tmp_path / "warroom" / "layout" / "annealing")
    (tmp_path / "warroom" / "__init__.py").touch()
    for comment in ("", "", "# A change\n"):
        (copy / "costs.py").write_text((source / "costs.py").read_text() + comment)
        compile_with("", tmp_path / "cache", PYTHONPATH=str(tmp_path))
    assert len(list((tmp_path / "cache").rglob("*is_drawn*.nbc"))) == 2


def test_the_engine_runs_with_no_folder_for_its_cache(tmp_path):
    (tmp_path / "file").touch()
    # This keeps Numba from falling back on another folder.
    only_this_folder = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    compile_with("", tmp_path / "file" / "cache", **only_this_folder)


def traced_borders(picture):
    """The pairs of boxes that are joined, found by following the characters of a picture."""
    name_at = {cell: name for name, box in picture.boxes.items() for cell in box.cells()}
    marks = {cell: mark for line in picture.lines for cell, mark in line.strokes.items()}
    assert len(marks) == sum(len(line.strokes) for line in picture.lines)
    assert not marks.keys() & name_at.keys()

    def strokes_pointing_at(row, column):
        for (down, across), stroke in STROKES.items():
            if marks.get((row + down, column + across)) == stroke:
                yield down, across

    borders = set()
    for start, name in name_at.items():
        for down, across in strokes_pointing_at(*start):
            row, column = start[0] + down, start[1] + across
            while (row, column) not in name_at:
                if marks[row, column] == BEND:
                    [(down, across)] = set(strokes_pointing_at(row, column)) - {(-down, -across)}
                else:
                    assert marks[row, column] == STROKES[down, across]
                row, column = row + down, column + across
            borders.add(tuple(sorted((name, name_at[row, column]))))
    return borders


def width_of(picture):
    cells = [cell for box in picture.boxes.values() for cell in box.cells()]
    cells += [cell for line in picture.lines for cell in line.strokes]
    return max(column for _, column in cells) + 1


def test_a_detour_goes_round_a_box():
    boxes = {name: Box(0, 8 * index, 7, "full") for index, name in enumerate("ABC")}
    borders = [("A", "B"), ("B", "C"), ("A", "C")]
    picture = with_detours(route_lines(boxes, borders[:2]), borders, None)
    assert traced_borders(picture) == set(borders)
    assert list(picture.lines[-1].strokes.values()).count(BEND) == 2


def test_a_detour_pushes_another_line_aside():
    # The line from A to B goes round C, which shuts C off from D.
    places = {"A": (0, 0), "C": (0, 12), "B": (0, 24), "D": (9, 12)}
    boxes = {name: Box(top, left, 7, "full") for name, (top, left) in places.items()}
    strokes = {(5, column): "-" for column in range(4, 27)}
    strokes.update({(4, 3): "|", (5, 3): BEND, (5, 27): BEND, (4, 27): "|"})
    before = Picture(boxes, [Line(("A", "B"), strokes)])
    after = with_detours(before, [("A", "B"), ("C", "D")], width=31)
    assert traced_borders(after) == {("A", "B"), ("C", "D")}
    [straight] = [line for line in after.lines if line.ends == ("C", "D")]
    assert set(straight.strokes.values()) == {"|"}


@pytest.mark.parametrize("shape", ["full", "compact"])
@pytest.mark.parametrize("seed", range(3))
def test_detours_lose_no_line_and_keep_to_the_width(shape, seed):
    rng = random.Random(seed)
    boxes = {}
    for number in range(9):
        top = number // 3 * 7 + rng.randrange(3)
        left = number % 3 * 11 + rng.randrange(3)
        boxes[f"P{number}"] = Box(top, left, 7 if shape == "full" else 4, shape)
    borders = rng.sample(list(combinations(boxes, 2)), 16)
    before = with_detours(Picture(boxes, []).trimmed(), borders[:8], None)
    after = with_detours(before, borders, width_of(before))
    assert traced_borders(before) < traced_borders(after) <= set(borders)
    assert traced_borders(after) == {line.ends for line in after.lines}
    assert width_of(after) <= width_of(before)


@numba.njit(_nrt=False)
def bound_of_first_edge(work):
    """Only compiled code may call an inlined function."""
    return least_cost(work, 0)


@pytest.mark.parametrize("shape", ["full", "compact"])
def test_the_bound_on_a_line_is_never_more_than_its_cost(shape):
    rng = np.random.default_rng(0)
    boxes = {"A": Box(0, 0, 7, shape), "B": Box(0, 0, 7 if shape == "full" else 4, shape)}
    checked = 0
    for _ in range(200):
        work = Draft(boxes, [(0, 1)], rng.random((2, 2)), (30, 40), rng)._work
        if is_drawn(work.lines, 0):
            assert bound_of_first_edge(work) <= shape_cost(work, 0) + 1e-9
            checked += 1
    assert checked > 150


@pytest.mark.parametrize("mirror", [1, -1])
def test_only_a_folded_triangle_has_a_negative_area(mirror):
    # A wheel whose hub has been dragged out across the side from 1 to 2.
    rim = [(0, 0), (0, 4), (4, 6), (8, 4), (8, 0)]
    points = np.array([(-1, 2), *rim], float) * (1, mirror)
    edges = [(0, n) for n in range(1, 6)] + [(1, 2), (2, 3), (3, 4), (4, 5), (1, 5)]
    triangles = oriented_triangles(points, edges)
    a, b, c = points[np.array(triangles).T]
    [folded] = np.flatnonzero(cross_product(b - a, c - a) < 0)
    assert sorted(triangles[folded]) == [0, 1, 2]


def test_progress_only_goes_forwards():
    fractions = []
    options = LayoutOptions(effort=0.05, progress=fractions.append)
    lay_out("ABCDEFG", combinations("ABCDEFG", 2), None, options)
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-1] < 1


COUNT_THREADS = """
import os
from warroom.cli.commands.diplomacy import layout
try:
    layout(["missing.map"])
except Exception:
    import numpy
    print(len(os.listdir("/proc/self/task")))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_the_layout_command_keeps_numpy_to_one_thread():
    variables = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    command = [sys.executable, "-c", COUNT_THREADS]
    assert subprocess.run(command, env=variables, capture_output=True, text=True).stdout == "1\n"
