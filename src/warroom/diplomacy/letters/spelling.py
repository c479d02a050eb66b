"""How players abbreviate and mistype the names of provinces."""

# Abbreviations in zines and on judges that are neither a province's code nor the beginning of its
# name. They apply on any board that has a province of that name, unless it uses them otherwise.
CUSTOMARY_NAMES = {
    "Adriatic Sea": "ads",
    "Aegean Sea": "aes",
    "Baltic Sea": "blt",
    "Barents Sea": "brn",
    "Black Sea": "blk bls",
    "Eastern Mediterranean": "eme",
    "English Channel": "ec",
    "Gulf of Bothnia": "gbo",
    "Gulf of Lyon": "gly",
    "Helgoland Bight": "hgb hlg",
    "Ionian Sea": "ios",
    "Irish Sea": "irs",
    "Liverpool": "livp lpl lvpl",
    "Livonia": "lva lvo",
    "Mid-Atlantic Ocean": "mat",
    "Marseilles": "mrs",
    "North Atlantic Ocean": "nora",
    "North Sea": "nts",
    "Norway": "nry",
    "Norwegian Sea": "norwsea",
    "Tyrolia": "trl tya tyo",
    "Tyrrhenian Sea": "tyh",
    "Western Mediterranean": "wme",
}

# Shorter words are too much like one another for a typo to be recognised.
SHORTEST_MISSPELT_WORD = 4
# A word of this length may have two errors, and may have one in its first letter.
_LONG_WORD = 7
_VERY_LONG_WORD = 10


def typing_errors(typed: str, intended: str) -> int | None:
    """Count the wrong, missing, extra and swapped letters, or return None if there are too many."""
    if min(len(typed), len(intended)) < SHORTEST_MISSPELT_WORD:
        return None
    if len(intended) >= _VERY_LONG_WORD:
        allowed = 3
    elif len(intended) >= _LONG_WORD:
        allowed = 2
    elif typed[0] == intended[0]:
        allowed = 1
    else:
        # `Come to Naples` is not an order for Rome.
        return None

    # These two tests are much quicker than counting.
    if abs(len(typed) - len(intended)) > allowed or len(set(typed) - set(intended)) > allowed:
        return None
    errors = _edit_distance(typed, intended)
    return errors if errors <= allowed else None


def _edit_distance(first: str, second: str) -> int:
    """The fewest insertions, deletions, changes and swaps that turn one word into the other."""
    # `rows[i][j]` is the distance from the first i letters of one to the first j of the other.
    rows = [list(range(len(second) + 1))]
    for i, letter in enumerate(first, 1):
        row = [i]
        for j, other in enumerate(second, 1):
            distance = min(
                row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + (letter != other)
            )
            if i > 1 and j > 1 and letter == second[j - 2] and first[i - 2] == other:
                distance = min(distance, rows[i - 2][j - 2] + 1)
            row.append(distance)
        rows.append(row)
    return rows[-1][-1]
