"""The ways to get a token. Each is an argument for `Client.sign_in`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from sobremesa_client.errors import ApiError
from sobremesa_client.generated.api import Api
from sobremesa_client.generated.types import SignInWithIdTokenInput

GUEST = "guest"


@dataclass(frozen=True)
class SignInWay:
    name: str
    """Stored beside the token, which only the same way takes up again."""
    get_token: Callable[[Api, Api], Awaitable[str | None]]
    """It is given the API as nobody, and as the present player."""
    renews: bool = False
    """Whether asking again gives the same player."""
    replaces: bool = False
    """Whether it asks for a token even when one is stored."""


def as_guest(name: str | None = None) -> SignInWay:
    """Makes a new player. A guest's token cannot be renewed."""

    async def get_token(anonymous: Api, _: Api) -> str | None:
        return (await anonymous.sign_in_as_guest(name=name))["token"]

    return SignInWay(GUEST, get_token)


def with_link_code(code: str) -> SignInWay:
    """Becomes the player who made this code on another device."""

    async def get_token(anonymous: Api, as_player: Api) -> str | None:
        try:
            # A player has tries of their own, and visitors at one address share theirs.
            return (await as_player.sign_in_with_link_code(code=code))["token"]
        except ApiError as error:
            if error.code != "UNAUTHENTICATED":
                raise
        return (await anonymous.sign_in_with_link_code(code=code))["token"]

    return SignInWay(GUEST, get_token, replaces=True)


def with_id_token(get_id_token: Callable[[], Awaitable[SignInWithIdTokenInput]]) -> SignInWay:
    """Signs in with an OpenID provider's ID token, and asks for a fresh one to renew."""

    async def get_token(anonymous: Api, _: Api) -> str | None:
        return (await anonymous.sign_in_with_id_token(**await get_id_token()))["token"]

    return SignInWay("id-token", get_token, renews=True)


def at_backend(get_token: Callable[[], Awaitable[str]]) -> SignInWay:
    """Takes a token from the app's own backend, and asks it again to renew."""
    return SignInWay("backend", lambda *_: get_token(), renews=True)
