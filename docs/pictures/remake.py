"""Remake the README's pictures from the synthetic samples. Needs Chromium."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
MAPS = {
    "diplomacy.png": ["diplomacy-game.json", "--at", "F1902R"],
    "global-war.png": ["globalwar-game.log", "--data", "globalwar-game.dat", "--names"],
    "empire.png": ["empire-amiga.txt", "--layer", "routes"],
}


def warroom(folder: str, *arguments: str | Path) -> None:
    command = [sys.executable, "-m", "warroom", *arguments]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    warroom(folder, "demo", "--save", ".")
    for name, arguments in MAPS.items():
        warroom(folder, "show", *arguments, "-o", HERE / name)
    warroom(folder, "replay", "diplomacy-game.json", "-o", "game.html")
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1200, "height": 760})
    page.goto(Path(folder, "game.html").as_uri() + "#F1902M")
    page.locator("#cursor").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    page.screenshot(path=HERE / "page.png")
