"""The names of keys and channels. Keys that one script touches share a {hash tag}."""

import zlib

from service.model.ids import fingerprint

# Fixed for ever: a table's partition is part of its keys.
PARTITIONS = 64

WORK_CHANNEL = "sm:work"
LOBBY_CHANNEL = "sm:lobby"
SIGN_OUT_CHANNEL = "sm:sign-out"

# The nodes' latest pulse, and the list of outages.
PULSE = ("sm:{pulse}", "sm:{pulse}:outages")
# Every player, by when a worker is next to see whether they have lapsed.
LAPSES = "sm:lapses"
# Marks of the players who were erased, by when.
ERASURES = "sm:erasures"
SEASONS = "sm:seasons"
PUBLIC_TOURNAMENTS = "sm:tournaments"
RECEIVER_GONE = "sm:{webhooks}:gone"
RECEIVER_PAUSE = "sm:{webhooks}:pause"

# Patterns for SCAN, which match the hashes and none of the keys that add a suffix.
EVERY_TABLE = "sm:{*}:table:t_" + "?" * 24
EVERY_PLAYER = "sm:player:{*}"


def partition_of(table_id: str) -> int:
    return zlib.crc32(table_id.encode()) % PARTITIONS


def prefix(partition: int) -> str:
    """How the names of a partition's keys and channels begin."""
    return f"sm:{{{partition}}}"


def prefix_of(name: str) -> str:
    """A name up to the end of its hash tag."""
    return name[: name.find("}") + 1]


def work_channel(partition: int) -> str:
    """Stands for WORK_CHANNEL in sharded pub/sub. `wake_sharded.lua` makes the same name."""
    return f"{prefix(partition)}:work"


def table(table_id: str) -> str:
    """The table's hash. Its other keys add a suffix, and its channel has the same name."""
    return f"sm:{{{partition_of(table_id)}}}:table:{table_id}"


def tournament(tournament_id: str) -> str:
    """The tournament's hash. Its other keys add a suffix, and its channel has the same name."""
    return f"sm:{{{partition_of(tournament_id)}}}:tournament:{tournament_id}"


def running(partition: int) -> str:
    """The ids of a partition's tables whose games are being played."""
    return f"sm:{{{partition}}}:running"


def outbox(owner_id: str) -> str:
    """The waiting webhooks of a table, or one that belongs to no table, under its own id."""
    return f"{table(owner_id)}:outbox"


def work(partition: int) -> list[str]:
    """A partition's due work, its counts of attempts, and its parked work."""
    return [f"sm:{{{partition}}}:work:{name}" for name in ("due", "attempts", "parked")]


def work_causes(partition: int) -> str:
    """The line to which each piece of a partition's slow work belongs."""
    return f"sm:{{{partition}}}:work:causes"


def work_lines(partition: int) -> str:
    """A partition's slow work that is due, sorted by line and then by age."""
    return f"sm:{{{partition}}}:work:lines"


def work_of(table_id: str) -> list[str]:
    """The keys of the work in a table's partition."""
    return work(partition_of(table_id))


def probe(partition: int) -> list[str]:
    """Two keys that never exist, so that a call on both is refused while their slot moves."""
    return [f"sm:{{{partition}}}:probe:{number}" for number in range(2)]


def table_index(partition: int, shelf: str) -> str:
    return f"sm:{{{partition}}}:index:{shelf}"


def operator(name: str) -> str:
    return f"sm:operator:{name}"


def work_member(table_id: str, kind: str) -> str:
    return f"{table_id}:{kind}"


def player(player_id: str) -> str:
    """The player's hash. Their other keys add a suffix, and their channel has the same name."""
    return f"sm:player:{{{player_id}}}"


def arrivals(player_id: str) -> str:
    return f"{player(player_id)}:arrivals"


def erased_ban(player_id: str) -> str:
    """The mark that an erased player was banned."""
    return f"{player(player_id)}:erased-ban"


def fence(table_id: str, player_id: str) -> str:
    """The player's fence in the table's partition."""
    return f"sm:{{{partition_of(table_id)}}}:fence:{fingerprint(player_id)[:32]}"


def identity(digest: str) -> str:
    return f"sm:identity:{digest}"


def invite(code: str) -> str:
    return f"sm:invite:{code}"


def link(code_hash: str) -> str:
    return f"sm:link:{code_hash}"


def lobby(index: str) -> str:
    return f"sm:lobby:{index}"


def lobby_by_kind(index: str) -> str:
    """The same tables by their kind. Its hash tag is the other key, whose slot it shares."""
    return f"sm:{{{lobby(index)}}}:kinds"


def names(number: int) -> str:
    return f"sm:{{names}}:{number}"


def lock(name: str) -> str:
    return f"sm:lock:{name}"


def ratings(game: str) -> str:
    """The game's hash of ratings. Its other keys add a suffix."""
    return f"sm:{{ratings:{game}}}"


def daily(game: str, day: int, name: str) -> str:
    """A day's deal, or one of its boards."""
    return f"sm:{{daily:{game}:{day}}}:{name}"


def reports(name: str) -> str:
    """A report, or a list of reports."""
    return f"sm:{{reports}}:{name}"


def rate_limit(action: str, who: str) -> str:
    return f"sm:rate:{action}:{who}"


def request(request_key: bytes) -> str:
    return f"sm:request:{request_key.hex()}"
