"""Declares what /metrics reports. Label values come from fixed sets, never from a client."""

from prometheus_client import Counter, Gauge, Histogram

REQUESTS = Counter("sobremesa_requests", "HTTP requests.", ["route", "status"])
REQUEST_SECONDS = Histogram("sobremesa_request_seconds", "Time to answer a request.", ["route"])
GRAPHQL_OPERATIONS = Counter(
    "sobremesa_graphql_operations", "GraphQL operations run, by root field.", ["type", "field"]
)
GRAPHQL_FAILURES = Counter(
    "sobremesa_graphql_failures", "GraphQL operations that gave errors.", ["type", "field"]
)
GRAPHQL_SECONDS = Histogram(
    "sobremesa_graphql_seconds", "Time to run a query or a mutation.", ["type", "field"]
)
ERRORS = Counter("sobremesa_errors", "Coded errors sent to clients.", ["code"])
MOVES = Counter("sobremesa_moves", "Moves stored.", ["game", "by"])
GAMES_STARTED = Counter("sobremesa_games_started", "Games that were dealt.", ["game"])
GAMES_FINISHED = Counter("sobremesa_games_finished", "Games that ended with a result.", ["game"])
GAMES_ABANDONED = Counter("sobremesa_games_abandoned", "Games that ended with none.", ["game"])
MATCH_WAIT_SECONDS = Histogram(
    "sobremesa_match_wait_seconds",
    "How long a table that quick match opened for a person waited.",
    ["game", "outcome"],
    buckets=(1, 2, 5, 10, 14, 20, 30, 60, 120, 300),
)
SUBSCRIBERS = Gauge("sobremesa_subscribers", "Open subscriptions on this node.")
CONNECTED_PLAYERS = Gauge(
    "sobremesa_connected_players", "Players with an open subscription on this node."
)
RUNNING_TABLES = Gauge("sobremesa_running_tables", "Tables whose games are being played.")
DROPPED_READERS = Counter("sobremesa_dropped_readers", "Streams closed because a send stalled.")
OLDEST_DUE_SECONDS = Gauge("sobremesa_oldest_due_work_seconds", "Age of the oldest unclaimed work.")
PARKED_WORK = Gauge("sobremesa_parked_work", "Work that failed too often to be tried again.")
WORK_FAILURES = Counter("sobremesa_work_failures", "Attempts at work that failed.", ["kind"])
MISSING_RULES = Counter("sobremesa_missing_rules", "Readings of tables whose rules are not hosted.")
WEBHOOKS = Counter("sobremesa_webhooks", "Attempts to deliver a webhook.", ["outcome"])
BOT_SECONDS = Histogram(
    "sobremesa_bot_seconds",
    "Time that a bot thought about a move.",
    ["game", "level"],
    buckets=(0.001, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
)
BOT_FALLBACKS = Counter(
    "sobremesa_bot_fallbacks", "Moves that the heuristic made in a bot's place.", ["reason"]
)
BOT_SEARCHES = Counter("sobremesa_bot_searches", "Searches that bots began.", ["company"])
BOT_SEARCHES_CUT_SHORT = Counter(
    "sobremesa_bot_searches_cut_short", "Searches given less than their usual time.", ["company"]
)
REDIS_RISK = Gauge(
    "sobremesa_redis_risk", "Whether some Redis primary may lose data in this way.", ["risk"]
)
REDIS_REPLICAS = Gauge("sobremesa_redis_replicas", "The fewest replicas that a Redis primary has.")
REDIS_UP = Gauge("sobremesa_redis_up", "Whether Redis answered during this scrape.")
REDIS_FULLNESS = Gauge(
    "sobremesa_redis_memory_used_ratio", "The share of its memory that the fullest primary uses."
)
REDIS_WRITABLE = Gauge(
    "sobremesa_redis_writable", "Whether every Redis primary took a write during this scrape."
)
