"""Decides at start-up whether the service may run on this Redis."""

import logging
from contextlib import suppress

from service.model.errors import ServiceError
from service.model.settings import PREFIX, Settings
from service.model.startup import StartupError
from service.store import keys
from service.store.redis.client.suitability import CHECKED_KEY, NOBODY
from service.store.redis.connection import CommandError, Connection, Script
from service.store.redis.durability import Durability, Risk, read_durability
from service.store.redis.scripts import load_script

logger = logging.getLogger(__name__)

_TRIAL = load_script(__file__, "trial")
_READING_TRIAL = Script("#!lua flags=no-writes\nreturn redis.call('EXISTS', KEYS[1])")
_FAULTS = {
    Risk.EVICTION: (
        "it deletes players and games when it is full (maxmemory-policy {policy}). "
        "Set maxmemory-policy to noeviction"
    ),
    Risk.NO_COPY: (
        "it has neither an append-only file nor a replica, so a crash loses games. "
        "Set appendonly to yes, or add a replica"
    ),
}
_WAIT_FAULT = (
    "it has a replica but refuses WAIT, so a failover loses moves. "
    "Allow that command (+wait), or use another server"
)


async def admit(connection: Connection, settings: Settings) -> None:
    """Raise a StartupError unless this Redis can run our scripts and will keep what they store."""
    await connection.check()
    # A server that is full, or a shard that is down, will recover. The metrics tell of it then.
    with suppress(ServiceError):
        await _try_scripts(connection)
    for fault in await _durability_faults(connection):
        if not settings.allow_data_loss:
            raise StartupError(
                f"Cannot use Redis at {connection.where}: {fault}, in redis.conf or your host's "
                f"console. For a trial, give --allow-data-loss or set {PREFIX}ALLOW_DATA_LOSS=true."
            )
        logger.warning("Redis may lose data", extra={"reason": fault})


async def _try_scripts(connection: Connection) -> None:
    scratch, channels = [f"{CHECKED_KEY}:trial"], [CHECKED_KEY, keys.player(NOBODY)]
    try:
        for script in (_READING_TRIAL, _TRIAL):
            await connection.run(script, scratch, channels)
    except CommandError as error:
        raise StartupError(
            f"Cannot use Redis at {connection.where}: it cannot run our scripts, which begin with "
            f"#!lua and publish to other slots ({str(error).splitlines()[0][:160]}). Use Redis 7.0 "
            "or later, or Valkey, with no proxy between and the rights +@all -@dangerous +info."
        ) from None


async def _durability_faults(connection: Connection) -> list[str]:
    faults = []
    for primary in await read_durability(connection):
        if primary.eviction_policy is None or primary.has_journal is None:
            logger.warning("Redis does not tell whether it evicts keys or saves them: check both")
        faults += [_FAULTS[risk].format(policy=primary.eviction_policy) for risk in primary.risks]
        if primary.replicas and not await _can_wait(connection, primary):
            faults.append(_WAIT_FAULT)
    return list(dict.fromkeys(faults))


async def _can_wait(connection: Connection, primary: Durability) -> bool:
    try:
        await connection.ask_beside(primary.key, "WAIT", 0, 1)
    except CommandError:
        return False
    return True
