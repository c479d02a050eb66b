"""Seeded random games, with illegal orders among them, come out as they did in the first release.

The digests are from that release. If one differs, `scripts/compare_random_games.py` shows where.
"""

import pytest

from compare_random_games import digest

# For each edition of the rules, the digests of the games with the seeds 0 to 4.
DIGESTS = {
    "datc": "5cd72556ff05 6b4b473a6fc4 53effeb351b0 6e5f977001b1 bef54b92d050",
    "webdiplomacy": "1474c86125a0 cd08412263b4 53effeb351b0 6e5f977001b1 bef54b92d050",
    "2023": "5cd72556ff05 6b4b473a6fc4 53effeb351b0 6e5f977001b1 bef54b92d050",
    "2000": "5cd72556ff05 cd08412263b4 53effeb351b0 6e5f977001b1 bef54b92d050",
    "1982": "5cd72556ff05 cd08412263b4 53effeb351b0 6e5f977001b1 bef54b92d050",
    "1971": "ad0026f871e3 6e09c5a0fdb6 53effeb351b0 7d7ea29e1d1a bef54b92d050",
}


@pytest.mark.parametrize("edition", DIGESTS)
def test_random_games_have_the_released_positions_and_results(edition):
    assert [digest(seed, edition, phases=12) for seed in range(5)] == DIGESTS[edition].split()
