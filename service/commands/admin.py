"""`sobremesa admin`: an operator's everyday tasks, through a node's API."""

import json
import sys
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from service.commands.terminal import print_inert

if TYPE_CHECKING:
    from service.commands.operator_client import OperatorClient

admin = typer.Typer(
    no_args_is_help=True,
    help="Moderate players and support tables on a running server. Needs SOBREMESA_OPERATOR_KEY.",
)

Url = Annotated[
    str | None, typer.Option(help="The server's address.", show_default="this machine's port")
]
PlayerId = Annotated[str, typer.Argument(metavar="PLAYER_ID")]
TableId = Annotated[str, typer.Argument(metavar="TABLE_ID")]
Limit = Annotated[int, typer.Option(min=0, help="The most to list. 0 lists all.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print each as a line of JSON.")]
OnlyGame = Annotated[str | None, typer.Option(help="Only this game, such as kumbha.")]
OnlyPlayer = Annotated[str | None, typer.Option(metavar="PLAYER_ID", help="Only this player's.")]


@admin.command()
def players(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(help="Any part of a name.")] = None,
    external_id: Annotated[str | None, typer.Option(help="The backend's id for them.")] = None,
    issuer: Annotated[str | None, typer.Option(help="An OpenID issuer, as listed.")] = None,
    subject: Annotated[str | None, typer.Option(help="That issuer's sub for them.")] = None,
    banned: Annotated[bool, typer.Option("--banned", help="Only the banned.")] = False,
    limit: Limit = 50,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Find players."""
    found = _connect(context, url).items(
        "players",
        "players",
        name=name,
        externalId=external_id,
        issuer=issuer,
        subject=subject,
        banned=banned or None,
    )
    for each in _listed(found, limit, as_json):
        _print_player(each)


@admin.command()
def player(context: typer.Context, player_id: PlayerId, url: Url = None) -> None:
    """Show a player, with their ratings and any ban."""
    _print_json(_connect(context, url).call("GET", "players", player_id))


@admin.command()
def rename(context: typer.Context, player_id: PlayerId, name: str, url: Url = None) -> None:
    """Change a player's name, at their tables too."""
    _print_player(_connect(context, url).call("PATCH", "players", player_id, body={"name": name}))


@admin.command()
def ban(
    context: typer.Context,
    player_id: PlayerId,
    reason: Annotated[str | None, typer.Option(help="Kept with the ban.")] = None,
    url: Url = None,
) -> None:
    """Keep a player out, end their streams and hand their seats to bots."""
    client = _connect(context, url)
    _print_player(client.call("POST", "players", player_id, "ban", body={"reason": reason}))


@admin.command()
def unban(context: typer.Context, player_id: PlayerId, url: Url = None) -> None:
    """Lift a ban."""
    _print_player(_connect(context, url).call("DELETE", "players", player_id, "ban"))


@admin.command()
def reset_rating(context: typer.Context, player_id: PlayerId, game: str, url: Url = None) -> None:
    """Take a player off a game's leaderboard, to start again as a newcomer."""
    client = _connect(context, url)
    _print_player(client.call("DELETE", "players", player_id, "ratings", game.upper()))


@admin.command()
def start_season(
    context: typer.Context,
    number: Annotated[int, typer.Argument(help="One more than the latest season's, or 1.")],
    name: Annotated[str | None, typer.Argument(help="What players see it called.")] = None,
    url: Url = None,
) -> None:
    """Start a season, or rename one that has started."""
    _print_json(_connect(context, url).call("PUT", "seasons", str(number), body={"name": name}))


@admin.command()
def export(context: typer.Context, player_id: PlayerId, url: Url = None) -> None:
    """Print all that is held about a player, as one JSON document."""
    client = _connect(context, url)
    whole = client.call("GET", "players", player_id, "export")
    while whole["nextCursor"]:
        page = client.call("GET", "players", player_id, "export", after=whole["nextCursor"])
        whole |= {"tables": whole["tables"] + page["tables"], "nextCursor": page["nextCursor"]}
    _print_json(whole)


@admin.command()
def erase(
    context: typer.Context,
    player_id: PlayerId,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    including_ban: Annotated[
        bool, typer.Option("--including-ban", help="End any ban, even if they are erased already.")
    ] = False,
    url: Url = None,
) -> None:
    """Erase a player's data, for good. A banned player's accounts stay shut out."""
    client = _connect(context, url)
    if not including_ban:
        _print_player(client.call("GET", "players", player_id))
    if not yes:
        typer.confirm("Erase this player for good?", abort=True)
    client.call("DELETE", "players", player_id, includingBan=including_ban)
    print("Erased.")


@admin.command()
def reports(
    context: typer.Context,
    closed: Annotated[bool, typer.Option("--closed", help="The closed ones instead.")] = False,
    limit: Limit = 50,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """List the open reports, newest first."""
    found = _connect(context, url).items("reports", "reports", closed=closed)
    for each in _listed(found, limit, as_json):
        _print_report(each)


@admin.command()
def close_report(
    context: typer.Context,
    report_id: Annotated[str, typer.Argument(metavar="REPORT_ID")],
    note: Annotated[str | None, typer.Option(help="What was decided.")] = None,
    url: Url = None,
) -> None:
    """Close a report."""
    client = _connect(context, url)
    _print_report(client.call("POST", "reports", report_id, "close", body={"note": note}))


@admin.command()
def tables(
    context: typer.Context,
    status: Annotated[
        list[str] | None, typer.Option(help="waiting, playing, finished or abandoned.")
    ] = None,
    game: OnlyGame = None,
    player: OnlyPlayer = None,
    parked: Annotated[bool, typer.Option("--parked", help="Only with parked work.")] = False,
    limit: Limit = 50,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """List tables, private ones too, newest first."""
    found = _connect(context, url).items(
        "tables",
        "tables",
        status=status and [each.upper() for each in status],
        game=game and game.upper(),
        playerId=player and player.strip(),
        parked=parked,
    )
    for each in _listed(found, limit, as_json):
        _print_table(each)


@admin.command()
def table(context: typer.Context, table_id: TableId, url: Url = None) -> None:
    """Show a table as a spectator would see it, with its due work."""
    _print_json(_connect(context, url).call("GET", "tables", table_id))


@admin.command()
def end(context: typer.Context, table_id: TableId, url: Url = None) -> None:
    """Abandon a waiting or running table, with no result."""
    if ended := _connect(context, url).call("POST", "tables", table_id, "end"):
        _print_table(ended)
    else:
        _print_row(table_id, "ended, and kept for when its rules return")


@admin.command()
def fault(context: typer.Context, table_id: TableId, url: Url = None) -> None:
    """Export a table whose rules throw, with its secrets, for `sobremesa replay`."""
    _print_json(_connect(context, url).call("GET", "tables", table_id, "fault"))


@admin.command()
def retry(context: typer.Context, table_id: TableId, url: Url = None) -> None:
    """Have a table's failing and parked work tried again now."""
    _print_table(_connect(context, url).call("POST", "tables", table_id, "retry"))


@admin.command()
def retry_parked(context: typer.Context, url: Url = None) -> None:
    """Have all parked work tried again, and resume webhooks that a 410 stopped."""
    retried = _connect(context, url).call("POST", "retry-parked")
    print(f"Parked entries made due again: {retried['count']}")


@admin.command()
def archive(
    context: typer.Context,
    game: OnlyGame = None,
    since: Annotated[str | None, typer.Option(help="A date, or an RFC 3339 time.")] = None,
    until: Annotated[str | None, typer.Option(help="The same; itself left out.")] = None,
    url: Url = None,
) -> None:
    """Print each finished game as a line of JSON, the earliest end first."""
    client = _connect(context, url)
    for each in client.items(
        "archive", "games", game=game and game.upper(), since=since, until=until
    ):
        print(json.dumps(each))


@admin.command()
def audit(
    context: typer.Context,
    player: OnlyPlayer = None,
    routine: Annotated[
        bool, typer.Option("--routine", help="Include sign-ins and pairings.")
    ] = False,
    limit: Limit = 50,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """List what operators have done, newest first."""
    found = _connect(context, url).items(
        "audit", "entries", playerId=player and player.strip(), routine=None if routine else False
    )
    for each in _listed(found, limit, as_json):
        subjects = (*each["playerIds"], each["tableId"], each["game"], each["reportId"])
        state = None if each["completed"] else "INCOMPLETE"
        _print_row(each["at"], each["keyId"], each["action"], *subjects, state)


@admin.command()
def pause(
    context: typer.Context,
    game: OnlyGame = None,
    reason: Annotated[str | None, typer.Option(help="Players are shown it.")] = None,
    translation: Annotated[
        list[str] | None, typer.Option(metavar="TAG=REASON", help="The reason in another language.")
    ] = None,
    url: Url = None,
) -> None:
    """Stop new tables, while those that exist go on."""
    pairs = (each.partition("=") for each in translation or ())
    translations = [{"language": tag.strip(), "reason": text} for tag, _, text in pairs]
    body = {"game": game and game.upper(), "reason": reason, "translations": translations}
    _print_pauses(_connect(context, url).call("POST", "pauses", body=body))


@admin.command()
def resume(context: typer.Context, game: OnlyGame = None, url: Url = None) -> None:
    """Lift one game's pause, or the pause of all games."""
    _print_pauses(_connect(context, url).call("DELETE", "pauses", game=game and game.upper()))


def _connect(context: typer.Context, url: str | None) -> "OperatorClient":
    from service.commands.operator_client import OperatorClient

    client = OperatorClient(url)
    context.call_on_close(client.close)
    return client


def _listed(found: Iterable[Any], limit: int, as_json: bool) -> Iterable[Any]:
    """Yield the items that are to be printed as rows, or else print them as JSON."""
    remaining = iter(found)
    count = 0
    for each in islice(remaining, limit or None):
        count += 1
        if as_json:
            print(json.dumps(each))
        else:
            yield each
    if count == 0:
        print("None found.", file=sys.stderr)
    elif next(remaining, None):
        print(f"There are more than {limit}: give --limit 0 to list all.", file=sys.stderr)


def _print_player(shown: Any) -> None:
    # The mark goes before the name, which the player chooses.
    standing = ("BANNED" if shown["ban"] else "active") + (" program" * shown["isProgram"])
    _print_row(shown["id"], standing, shown["name"])


def _print_pauses(pauses: Any) -> None:
    for each in pauses:
        _print_row("paused", each["game"] or "all games", each["reason"])
    if not pauses:
        print("No game is paused.")


def _print_report(shown: Any) -> None:
    state = "closed" if shown["closedAt"] else "open"
    about = (shown[field] for field in ("reason", "playerId", "tableId", "playerName"))
    _print_row(shown["id"], shown["madeAt"], state, *about)


def _print_table(shown: Any) -> None:
    names = ", ".join(seat["name"] for seat in shown["seats"])
    parked = (f"parked:{work['kind']}" for work in shown["work"] if work["parkedAt"])
    _print_row(
        shown["id"], shown["updatedAt"], shown["game"]["kind"], shown["status"], *parked, names
    )


def _print_row(*cells: str | None) -> None:
    print_inert("  ".join(filter(None, cells)), sys.stdout)


def _print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))
