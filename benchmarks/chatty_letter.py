"""What chat costs: `adjudicate` on a letter with 100 lines of talk, and on its orders alone.

Usage: python benchmarks/chatty_letter.py [--runs N]
"""

import random
import tempfile
from pathlib import Path

from measuring import WARROOM, argument_parser, command_times

from warroom import diplomacy

ORDERS = "France:\nA Par - Bur\nA Mar S A Par - Bur\nF Bre - MAO\n"
# Synthetic sentences are made of one of each of these. Many name a province or have a keyword.
OPENINGS = ["I think that", "Germany says", "Honestly,", "If England agrees,", "Last time", "Maybe"]
SUBJECTS = [
    "we should",
    "nobody will",
    "the Tsar might",
    "your fleet can",
    "Paris has to",
    "I will",
]
ENDINGS = [
    "move to the north, and hold the line until the fall.",
    "support an attack on Belgium (but do not tell Italy).",
    "keep out of the English Channel - it only leads to trouble.",
    "build two fleets next year; armies are no use there.",
    "have a lovely weekend, and forget about the game!",
    "retreat gracefully: there is always another season.",
]


def chat(lines: int) -> str:
    """Return some lines of talk, which are all different."""
    sentences = [f"{a} {b} {c}" for a in OPENINGS for b in SUBJECTS for c in ENDINGS]
    return "\n".join(random.Random(0).sample(sentences, lines))


def main() -> None:
    runs = argument_parser(__doc__, runs=21).parse_args().runs

    with tempfile.TemporaryDirectory() as folder:
        texts = {"map": str(diplomacy.start()), "plain": ORDERS, "chatty": ORDERS + chat(100)}
        for name, text in texts.items():
            Path(folder, name).write_text(text)
        command = [WARROOM, "diplomacy", "adjudicate", f"{folder}/map"]
        commands = [[*command, f"{folder}/{name}"] for name in ("plain", "chatty")]
        plain, chatty = command_times(commands, runs)
    print(f"orders alone      {plain:.3f} s")
    print(f"100 lines of chat {chatty:.3f} s, which adds {chatty / plain - 1:.0%}")


if __name__ == "__main__":
    main()
