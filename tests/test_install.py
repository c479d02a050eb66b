"""The package works outside the checkout. These install it, so they run only where CI is set."""

import os
import shutil
import subprocess
import sys

import pytest

import warroom

from support import DEMO, ROOT, real_games

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="slow: set CI=1 to install")


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_warroom_draws_maps(source, tmp_path):
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    call(sys.executable, "-m", "pip", "--python", python, "install", source(tmp_path / "dist"))
    command, game = shutil.which("warroom", path=scripts), real_games()[0]
    assert str(warroom.load(DEMO)[-1]) in call(command, "demo", "--save", ".", cwd=tmp_path)
    for style in ("full", "compact", "glance"):
        drawn = call(command, "show", game, "--at", "F1903M", "--style", style, cwd=tmp_path)
        assert drawn == warroom.load(game).at("F1903M").draw(style) + "\n"
