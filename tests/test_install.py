"""The package works outside the checkout. These install it, so they run only where CI is set."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

import warroom

from support import COUNTRY, DEMO, ROOT, WAR_LOG

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="slow: set CI=1 to install")


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def installed(folder, *arguments):
    call(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    call(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", *arguments)
    return shutil.which("warroom", path=scripts)


def test_the_wheel_is_whole_and_runs_each_game(tmp_path):
    """`build` makes the wheel from the sdist, so that is whole too."""
    call(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
    wheel, folder = next(tmp_path.glob("*.whl")), tmp_path / "my games"
    with zipfile.ZipFile(wheel) as archive:
        assert set(call("git", "ls-files", cwd=ROOT / "src").split()) <= set(archive.namelist())
    command = installed(tmp_path, wheel)
    call(command, "demo", "--save", folder, cwd=tmp_path)
    for game in (DEMO, WAR_LOG, COUNTRY):
        assert call(command, "show", game.name, cwd=folder) == f"{warroom.load(game)[-1]}\n"
        for name in ("map.png", "map.pdf", "map.html"):
            call(command, "show", game.name, "-o", name, cwd=folder)
            assert (folder / name).stat().st_size > 10_000


def test_the_git_url_installs(tmp_path):
    command = installed(tmp_path, "--no-deps", f"git+{ROOT.as_uri()}", "click", "msgspec")
    assert str(warroom.load(DEMO)[-1]) in call(command, "demo", cwd=tmp_path)
