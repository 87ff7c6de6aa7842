"""How figures are printed."""

from benchmarks.service.load import Cost


def show(what: str, figure: str) -> None:
    print(f"  {what:<44} {figure}", flush=True)


def show_cost(what: str, cost: Cost) -> None:
    parts = f"server {cost.server:.2f}, Redis {cost.redis:.2f}"
    show(what, f"{cost.cpu:.2f} ms of CPU ({parts}); {1000 / cost.wall:,.0f} a second")


def judge(what: str, figure: float, limit: float, unit: str) -> bool:
    is_met = figure <= limit
    show(what, f"{figure:.1f}{unit}; target {limit}{unit} at most: {'met' if is_met else 'MISSED'}")
    return is_met
