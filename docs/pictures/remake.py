"""Remake the pictures in the README and the manual from the synthetic samples.

Usage: python docs/pictures/remake.py

Chromium must be installed, for the screenshot of the replay page.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

PICTURES = Path(__file__).resolve().parent
ATLAS = ["--style", "atlas", "--orders"]
# The arguments of `warroom show` for each picture of a map.
MAPS = {
    "diplomacy.png": ["diplomacy-game.json", "--at", "F1902M"],
    "global-war.png": ["globalwar-game.log", "--data", "globalwar-game.dat", "--at", "12"],
    "empire.png": ["empire-amiga.txt"],
}


def run_warroom(folder: str, *arguments: str | Path) -> None:
    """Run a warroom command in a folder, and hide its standard output."""
    command = [sys.executable, "-m", "warroom", *arguments]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def take_screenshot(replay_page: Path, picture: Path) -> None:
    """Save a screenshot of the replay page, with a place selected so that its details show."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(replay_page.as_uri() + "#F1902M")
        page.locator('[data-unit="A HOL"]').hover()
        page.screenshot(path=picture)


def main() -> None:
    """Save the samples in a temporary folder, and make every picture from them."""
    with tempfile.TemporaryDirectory() as folder:
        run_warroom(folder, "demo", "--save", ".")
        for name, arguments in MAPS.items():
            run_warroom(folder, "show", *arguments, *ATLAS, "-o", PICTURES / name)
        run_warroom(folder, "replay", "diplomacy-game.json", "-o", "game.html")
        take_screenshot(Path(folder, "game.html"), PICTURES / "page.png")


if __name__ == "__main__":
    main()
