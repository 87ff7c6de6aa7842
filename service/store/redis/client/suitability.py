"""Checks at start-up that a Redis is one that the service can use."""

from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from service.store import keys
from service.store.redis.client.failures import UnusableError
from service.store.redis.client.topology import parse_info

OLDEST_VERSION = (7, 0)
# The id of no table and no player, so that nobody hears what the check publishes.
NOBODY = "probe"
CHECKED_KEY = keys.table(NOBODY)


async def check_server(connection: AbstractConnection, mode: str) -> None:
    """Raise an UnusableError if the server's version, its mode or our user's rights will not do.

    `connection` should lead to the holder of CHECKED_KEY. It is left subscribed, so close it.
    """
    _check_info(parse_info(await _ask(connection, "+info", "INFO")), mode)
    await _ask(connection, "+@scripting and ~sm:*", "EVAL", "return 1", 1, CHECKED_KEY)
    await _ask(connection, "+@pubsub and &sm:*", "PUBLISH", CHECKED_KEY, "")
    shared = [keys.WORK_CHANNEL, keys.LOBBY_CHANNEL, keys.SIGN_OUT_CHANNEL]
    if mode == "cluster":
        await _ask(connection, "+@pubsub and &sm:*", "SPUBLISH", CHECKED_KEY, "")
        await _ask(connection, "+@pubsub and &sm:*", "SSUBSCRIBE", CHECKED_KEY)
    await _ask(connection, "+@pubsub and &sm:*", "SUBSCRIBE", keys.player(NOBODY), *shared)


async def _ask(connection: AbstractConnection, rights: str, *command: str | int) -> bytes:
    await connection.send_command(*command)
    try:
        reply: bytes = await connection.read_response()
    except exceptions.NoPermissionError:
        raise UnusableError(f"its user may not run {command[0]}, and needs {rights}") from None
    except exceptions.ResponseError as failure:
        if command[0] == "INFO":
            raise UnusableError(f"it answered INFO with {failure.status_code}") from None
        # Redis checks rights first, so a redirection or a passing outage means that we have them.
        return b""
    return reply


def _check_info(info: dict[str, str], wanted_mode: str) -> None:
    version = info.get("redis_version", "0")
    if tuple(int(part) for part in version.split(".")[:2]) < OLDEST_VERSION:
        raise UnusableError(f"it is version {version}, and 7.0 or later is needed")
    mode = info.get("redis_mode") or info.get("server_mode")
    if mode in ("sentinel", "cluster") and mode != wanted_mode:
        raise UnusableError(f"it needs SOBREMESA_REDIS_MODE={mode}")
