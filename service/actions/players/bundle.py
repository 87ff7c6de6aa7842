"""The use cases for signing in and a player's own data, together."""

from dataclasses import dataclass

from service.actions.players.accounts import Accounts
from service.actions.players.exports import Exports
from service.actions.players.identities import Identities
from service.actions.players.profiles import Profiles
from service.actions.players.programs import Programs
from service.actions.players.signing_in import SigningIn


@dataclass(frozen=True, kw_only=True)
class PlayerActions:
    signing_in: SigningIn
    identities: Identities
    accounts: Accounts
    profiles: Profiles
    programs: Programs
    exports: Exports
