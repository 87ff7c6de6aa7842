"""Signing in the users of an app's own backend."""

from dataclasses import dataclass

from service.actions.operator.auditing import Auditing
from service.actions.operator.directory import backend_identity
from service.actions.players.identities import Identities
from service.actions.players.signing_in import SignIn
from service.i18n import Translator
from service.model.errors import ServiceError, UserErrorCode
from service.model.operator.audit import AuditAction
from service.model.players.names import NamePolicy
from service.model.safety.bans import BannedError


@dataclass(frozen=True)
class BackendUsers:
    identities: Identities
    names: NamePolicy
    auditing: Auditing

    async def sign_in(
        self, key_id: str, external_id: str, name: str | None, translator: Translator
    ) -> SignIn:
        """Return a new token for the user's player, who is made at their first sign-in.

        Only a new player takes `name`, so that signing in never undoes a moderator's renaming.
        """
        identity = backend_identity(external_id)
        name = self.names.allowed_or_made_up(name, translator, by_backend=True)
        async with self.auditing.record(key_id, AuditAction.SIGN_IN) as recording:
            try:
                signed_in = await self.identities.sign_in(identity, name)
            except BannedError:
                # To a backend, UNAUTHENTICATED would mean that its own key is wrong.
                raise ServiceError(
                    UserErrorCode.NOT_ALLOWED, "operator.user_is_banned", field="externalId"
                ) from None
            recording.add(player_ids=(signed_in.person.id,))
        return signed_in
