"""Tells the operator of tables whose rules this process does not host."""

import logging

from cachetools import TTLCache

from service.model.tables.table import Table
from service.runtime import metrics

logger = logging.getLogger(__name__)

_lately_logged: TTLCache[str, None] = TTLCache(10_000, 3600)


def report_missing_rules(table: Table) -> None:
    """Count a reading of such a table, and log the table once an hour at most."""
    metrics.MISSING_RULES.inc()
    if table.id not in _lately_logged:
        _lately_logged[table.id] = None
        # Not an error: during an installation, other nodes host the game already.
        logger.warning(
            "a table needs rules that are not hosted here: install its game, list that version "
            "in `earlier_rules`, or end the table with `sobremesa admin end`",
            extra={
                "table": table.id,
                "game": table.game,
                "rules_version": table.rules_version,
                "status": table.status,
            },
        )
