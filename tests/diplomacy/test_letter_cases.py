"""Whole letters, each with the orders that must be in force. letters.toml explains the format."""

import json
import tomllib
from pathlib import Path

import pytest

from warroom import diplomacy

from support import run

FILES = ["letters.toml", "messy_letters.toml", "tricky_letters.toml"]


def cases():
    found = []
    for name in FILES:
        data = tomllib.loads((Path(__file__).parent / name).read_text("utf-8"))
        for case in data["case"]:
            position = data["positions"][case["position"]] if "position" in case else None
            found.append(pytest.param(case, position, id=case["name"]))
    return found


@pytest.mark.parametrize(("case", "position"), cases())
def test_a_letter(case, position, tmp_path):
    paths = []
    for number, text in enumerate([position or str(diplomacy.start()), *case["letters"]]):
        paths.append(tmp_path / f"{number}.txt")
        paths[-1].write_text(text, "utf-8")

    result = run("diplomacy", "adjudicate", *paths, "--format", "json")
    followed = [one["order"] for one in json.loads(result.stdout)["results"] if one["is_followed"]]
    optional = case.get("either", [])
    assert sorted(one for one in followed if one not in optional) == sorted(case["follow"]), (
        result.stderr
    )
    if case.get("report") or not set(optional) <= set(followed):
        assert result.stderr
    if "report" not in case and "either" not in case:
        assert result.exit_code == 0, result.stderr
    if case.get("quiet"):
        assert result.stderr == ""

    if "private" in case:
        report = run("diplomacy", "adjudicate", *paths, "-o", tmp_path / "next.txt").stdout
        assert [word for word in case["private"] if word.lower() in report.lower()] == []


def report_of(letter, tmp_path, *options):
    (tmp_path / "map.txt").write_text(str(diplomacy.start()))
    arguments = [tmp_path / "map.txt", "-", "-o", tmp_path / "next.txt", *options]
    return run("diplomacy", "adjudicate", *arguments, input=letter)


MESSY = (
    "France\nA Par - Gas\nA Par - Bur\nF Bre - Bel\nA Mar dances\nA Spa H\nFall 1901\nA Bur - Mun"
)


def test_the_report_has_one_line_for_each_unit_or_silent_power(tmp_path):
    sections = report_of(MESSY, tmp_path).stdout.split("\n\n")
    assert sections[2:4] == [
        "England\n  No orders received.",
        "France\n"
        "  A MAR H (no order): holds.\n"
        "  A PAR - BUR: moves.\n"
        "  F BRE H (F BRE - BEL is illegal: F BRE does not border BEL): holds.",
    ]


def test_the_report_in_sentences(tmp_path):
    report = report_of("A Par - Bur\nA Mar - Bur\nF Bre - MAO", tmp_path, "--style", "list").stdout
    assert "  Fleet in Brest moves to the Mid-Atlantic Ocean.\n" in report
    assert "  Army in Paris moves to Burgundy: bounced with A MAR, 1 against 1.\n" in report


def test_json_keeps_the_orders_that_were_not_played(tmp_path):
    results = json.loads(report_of(MESSY, tmp_path, "--format", "json").stdout)["results"]
    given = [one for one in results if one["is_given"]]
    assert [(one["order"], one["is_followed"]) for one in given] == [
        ("A PAR - BUR", True),
        ("A PAR - GAS", False),
        ("F BRE - BEL", False),
        ("A Mar dances", False),
        ("A SPA H", False),
        ("A BUR - MUN", False),
    ]
    assert {one["power"] for one in given} == {"FRANCE"}
    assert not any(one["is_followed"] for one in results if not one["is_given"])


def test_a_line_past_the_limit_is_reported_and_the_others_are_read(tmp_path):
    result = report_of("A Par - Bur\nA Mar - Spa" + " " * 5000 + ".", tmp_path)
    assert (result.exit_code, "A PAR - BUR: moves" in result.stdout) == (1, True)
    assert result.stderr.startswith("error[WR003]")
    assert "<stdin>:2:1" in result.stderr


def test_a_letter_past_the_limit_is_refused(tmp_path):
    result = report_of("A Par - Bur\n" + "x\n" * 20_000, tmp_path)
    assert (result.exit_code, "20,000 lines" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("units", "text", "order"),
    [
        (["F ALB", "F ION"], "ion s alb", "F ION S F ALB"),
        (["A ADL", "A GIB"], "adl s gib", "A ADL S A GIB"),
    ],
)
def test_a_support_is_not_part_of_a_name(units, text, order, tmp_path):
    """On this board `ions` and `sgib` are spellings of seas."""
    position = diplomacy.start("modern").as_dict() | {"units": {"ITALY": units}}
    (tmp_path / "map.json").write_text(json.dumps(position))
    arguments = [tmp_path / "map.json", "-", "-o", tmp_path / "next.txt"]
    assert order in run("diplomacy", "adjudicate", *arguments, input=f"Italy\n{text}").stdout
