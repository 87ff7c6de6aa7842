"""Draws strength against thinking time from the arena's results."""

from pathlib import Path
from typing import Any

from ai.levels import THINK_MS, Level
from benchmarks.bots.strength import CONTESTS, command

CHART = Path(__file__).parents[2] / "docs" / "images" / "bot-strength.svg"
GAMES = {"kumbha": ("Kumbha", "#1f6f8b"), "calabaza": ("La Caza de la Calabaza", "#d1610f")}


def thinking_ms(entrant: str) -> int:
    level, _, time = entrant.partition("@")
    return int(time.removesuffix("ms")) if time else THINK_MS[Level(level)]


def draw(results: dict[str, Any]) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    commands = [(c[0], command(*c)) for contests in CONTESTS.values() for c in contests]
    times = set()
    for game, (label, color) in GAMES.items():
        pairs = [results[line] for key, line in commands if key == game and line in results]
        rows = [pair[0] for pair in pairs if [row["name"] for row in pair[1:]] == ["medium"]]
        rows.sort(key=lambda row: thinking_ms(row["name"]))
        ms = [thinking_ms(row["name"]) for row in rows]
        share, low, high = ([100 * row[key] for row in rows] for key in ("share", "low", "high"))
        axes.plot(ms, share, "o-", color=color, label=label)
        axes.fill_between(ms, low, high, color=color, alpha=0.15, linewidth=0)
        times.update(ms)
    axes.axhline(50, color="grey", linestyle=":")
    axes.set_xscale("log")
    axes.set_xticks(sorted(times), map(str, sorted(times)))
    axes.minorticks_off()
    axes.set(xlabel="Thinking time allowed (ms a move)", ylabel="Wins against MEDIUM (%)")
    axes.set_title("Two seats, with 95% intervals", loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "bots"}):
        figure.savefig(CHART, metadata={"Date": None})
