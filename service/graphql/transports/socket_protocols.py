"""The two GraphQL WebSocket protocols, which differ in little but their words."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto


class Intent(Enum):
    """What a client's message asks for."""

    INITIALISE = auto()
    START = auto()
    STOP = auto()
    PING = auto()
    NOTHING = auto()
    TERMINATE = auto()


class CloseCode(IntEnum):
    NORMAL = 1000
    TOO_LARGE = 1009
    SERVICE_RESTART = 1012
    BAD_MESSAGE = 4400
    NOT_INITIALISED = 4401
    UNKNOWN_PROTOCOL = 4406
    INIT_TIMEOUT = 4408
    ID_IN_USE = 4409
    INITIALISED_TWICE = 4429


@dataclass(frozen=True, slots=True)
class SocketProtocol:
    intents: dict[str, Intent]
    greetings: tuple[str, ...]
    heartbeat: str
    result: str
    # Whether an `error` message holds a list of errors, or just one.
    lists_errors: bool
    # Whether starting an operation under an id in use replaces the old one, or is a violation.
    replaces_operations: bool


# In order of preference.
PROTOCOLS = {
    "graphql-transport-ws": SocketProtocol(
        intents={
            "connection_init": Intent.INITIALISE,
            "subscribe": Intent.START,
            "complete": Intent.STOP,
            "ping": Intent.PING,
            "pong": Intent.NOTHING,
        },
        greetings=("connection_ack",),
        heartbeat="ping",
        result="next",
        lists_errors=True,
        replaces_operations=False,
    ),
    "graphql-ws": SocketProtocol(
        intents={
            "connection_init": Intent.INITIALISE,
            "start": Intent.START,
            "stop": Intent.STOP,
            "connection_terminate": Intent.TERMINATE,
        },
        # Its clients watch for heartbeats only after they have seen one.
        greetings=("connection_ack", "ka"),
        heartbeat="ka",
        result="data",
        lists_errors=False,
        replaces_operations=True,
    ),
}
