"""The layout engine by itself. tests/diplomacy/test_variants.py lays out boards with it."""

import os
import subprocess
import sys

import pytest

# Each of these runs between importing the engine and compiling it.
CACHE_TROUBLES = {
    # A file can be created, but nothing can be written to it.
    "full disk": "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))",
    "unusable folder": "shutil.rmtree(cache); open(cache, 'w').close()",
}
SCRIPT = """
import os, resource, shutil
import numpy as np
from warroom.layout import annealing
cache = os.environ["NUMBA_CACHE_DIR"]
{trouble}
print(annealing.is_drawn(np.ones((1, annealing.LINE_FIELDS), np.int64), 0))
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


def test_the_engine_runs_with_no_folder_for_its_cache(tmp_path):
    (tmp_path / "file").touch()
    # This keeps Numba from falling back on another folder.
    only_this_folder = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    compile_with("", tmp_path / "file" / "cache", **only_this_folder)
