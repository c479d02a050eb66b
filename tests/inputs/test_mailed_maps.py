"""A map reads the same from HTML, from flowed mail, and above an older map that is quoted."""

import html
from email.message import EmailMessage

import pytest

import warroom
from warroom import diplomacy

from support import run

START = diplomacy.start()
NEXT = diplomacy.adjudicate(START, {"France": ["A Par - Bur"]}).position
STYLES = ["full", "compact", "inline", "atlas"]


def as_divs(text):
    lines = [html.escape(line).replace("  ", "&nbsp; ") or "<br>" for line in text.splitlines()]
    return "".join(f"<div>{line}</div>" for line in lines)


def as_pre(text):
    return f"<html><body><p>The map:</p>\n<pre>{html.escape(text)}</pre></body></html>"


def as_paragraphs(text):
    lines = [html.escape(line).replace(" ", "&nbsp;") or "&nbsp;" for line in text.splitlines()]
    return "\n".join(f"<p class=MsoNormal><span>{line}<o:p></o:p></span></p>" for line in lines)


def as_breaks(text):
    return "<div>" + html.escape(text).replace(" ", "&nbsp;").replace("\n", "<br>\n") + "</div>"


def flowed(text, delete_space):
    """Wrap at 40 columns, as RFC 3676 says."""
    lines = []
    for line in text.splitlines():
        while (end := 40 if delete_space else line.rfind(" ", 1, 40) + 1) and len(line) > 40:
            lines.append(line[:end] + (" " if delete_space else ""))
            line = line[end:]
        lines.append(line)
    return "\n".join(f" {line}" if line.startswith((" ", ">")) else line for line in lines)


def quoted(text):
    return "\n".join(f"> {line}" for line in text.splitlines())


def damaged(position):
    return str(position.draw(style="inline")).replace("@1", "%1")


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("as_html", [as_divs, as_pre, as_paragraphs, as_breaks])
def test_a_map_in_html(as_html, style):
    page = as_html(str(NEXT.draw(style=style)))
    mail = EmailMessage()
    mail["From"] = "gm@example.org"
    mail.set_content(page, subtype="html")
    for content in (page, mail.as_bytes()):
        game = warroom.loads(content)
        assert (list(game), game.diagnostics) == ([NEXT], ())


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("delete_space", [False, True])
def test_a_map_in_flowed_mail(delete_space, style):
    parameters = "format=flowed;\n DelSp=Yes" if delete_space else 'format="flowed"'
    body = flowed(str(NEXT.draw(style=style)), delete_space)
    game = warroom.loads(
        f"From: gm@example.org\nContent-Type: text/plain;\n {parameters}\n\n{body}"
    )
    assert (list(game), game.diagnostics) == ([NEXT], ())


def adjudicate(text, tmp_path, *options):
    (tmp_path / "map.txt").write_text(text)
    return run("diplomacy", "adjudicate", tmp_path / "map.txt", "-", *options, input="Mun - Ruh")


@pytest.mark.parametrize(
    "text",
    [
        f"{damaged(NEXT)}\n\n{quoted(str(START))}",
        f"{START}\n\n{damaged(NEXT)}",
        f"{damaged(START)}\n\n{quoted(str(START))}",
    ],
    ids=["above a quote", "at the end", "a correction"],
)
def test_an_older_map_is_not_played_in_place_of_a_damaged_one(text, tmp_path):
    result = adjudicate(text, tmp_path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "MAP017" in result.stderr
    assert "Results of Spring 1901" in adjudicate(text, tmp_path, "--at", "S1901M").stdout


def test_damage_to_an_older_map_does_not_stop_the_game(tmp_path):
    result = adjudicate(f"{NEXT}\n\n{quoted(damaged(START))}", tmp_path)
    assert "Results of Fall 1901" in result.stdout
    assert "MAP017" not in result.stderr
