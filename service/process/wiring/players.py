"""Builds the use cases for signing in and for a player's own data."""

from service.actions.players.accounts import Accounts
from service.actions.players.bundle import PlayerActions
from service.actions.players.exports import Exports
from service.actions.players.identities import Identities
from service.actions.players.player_tables import PlayerTables
from service.actions.players.profiles import Profiles
from service.actions.players.programs import Programs
from service.actions.players.signing_in import SigningIn
from service.actions.seating.bundle import SeatingActions
from service.process.wiring.foundation import Foundation
from service.runtime.id_tokens import IdTokens


def actions(base: Foundation, seating: SeatingActions) -> PlayerActions:
    players, rates, subscribers, names = base.players, base.rates, base.subscribers, base.names
    settings = base.settings
    signing_in = SigningIn(players, base.link_codes, rates, subscribers, names)
    identities = Identities(base.identities, players, base.bans, base.holds)
    id_tokens = IdTokens(settings.trusted_issuers, settings.extra_ca_file)
    profiles = Profiles(
        players,
        PlayerTables(base.memberships, base.fences, base.committer),
        base.identities,
        base.bans,
        base.holds,
        rates,
        subscribers,
        base.player_data,
        names,
        base.announcer,
        base.erasures,
    )
    return PlayerActions(
        signing_in=signing_in,
        identities=identities,
        accounts=Accounts(id_tokens, identities, players, names, rates, subscribers, settings),
        profiles=profiles,
        programs=Programs(
            players,
            profiles,
            seating.my_tables,
            base.ratings,
            base.daily_tries,
            base.locks,
            base.catalogue,
            base.committer,
        ),
        exports=Exports(
            players,
            base.identities,
            base.memberships,
            base.tables,
            base.player_data,
            base.clock,
            settings,
        ),
    )
