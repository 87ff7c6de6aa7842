"""Who a player is to an app's own system of accounts."""

import msgspec
from msgspec import Struct

from service.model.ids import fingerprint

# The issuer of the ids that an app's backend gives. No OpenID issuer can have it: it is no URL.
BACKEND_ISSUER = "backend"
MAX_IDENTITIES = 10


class Identity(Struct, frozen=True):
    """An issuer, and its id for one user."""

    issuer: str
    subject: str

    @property
    def digest(self) -> str:
        """The hash by which it is stored and found."""
        return fingerprint(msgspec.json.encode([self.issuer, self.subject]).decode())


class AttachedIdentity(Struct, frozen=True, omit_defaults=True):
    """What is kept of a player's identity."""

    issuer: str
    # Kept only for the backend's own ids, since a provider's subject can be an e-mail address.
    external_id: str | None
    attached_at: int
    # The start of its digest, by which its player detaches it. It is not stored.
    id: str = ""
