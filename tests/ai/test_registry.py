"""How the bots find the strategy of a game that they are given none for."""

from dataclasses import replace

import pytest

from ai.observation import observe_opening
from ai.registry import installed_strategy
from sobremesa import HostedGame, Kumbha, Level, Strategy, advise, choose_at_strength, choose_move


class Plain(Kumbha):
    key = "plain"


RATED = HostedGame(Plain(), strategy=Strategy(lambda seen: range(len(seen.legal_moves))))
SEEN = observe_opening(Plain(), 2)


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(*names):
        for name in names:
            folder = tmp_path / f"{name}-1.dist-info"
            folder.mkdir()
            (folder / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
            (folder / "entry_points.txt").write_text(f"[sobremesa.games]\nplain={__name__}:{name}")
        monkeypatch.syspath_prepend(tmp_path)

    yield install
    installed_strategy.cache_clear()


def test_advice_on_an_installed_game_is_searched(install):
    install("Plain")
    seen = replace(SEEN, legal_moves=SEEN.legal_moves[:3])
    advice = advise(seen, count=3, iterations=15, seed=1)
    hosted = HostedGame(Plain()).strategy
    assert advice == advise(seen, count=3, iterations=15, seed=1, strategy=hosted)
    assert {each.win_chance for each in advice} != {0.5}


def test_an_installed_games_own_strategy_is_used(install):
    install("RATED")
    assert {choose_move(SEEN, Level.MEDIUM) for _ in range(9)} == {SEEN.legal_moves[-1]}


@pytest.mark.parametrize(
    ("names", "flaw"),
    [((), "is not installed"), (("SEEN",), "neither"), (("Plain", "RATED"), "more than one")],
)
def test_a_game_whose_strategy_cannot_be_found_is_refused(install, names, flaw):
    install(*names)
    for ask in (
        lambda: advise(SEEN, count=1),
        lambda: choose_move(SEEN, Level.HARD),
        lambda: choose_at_strength(SEEN, 5),
    ):
        with pytest.raises(LookupError, match=f"'plain'.* {flaw}"):
            ask()
