"""Builds the use cases for blocks and reports."""

from service.actions.safety.bundle import SafetyActions
from service.actions.safety.contacts import Contacts
from service.actions.safety.reporting import Reporting
from service.actions.seating.bundle import SeatingActions
from service.process.wiring.foundation import Foundation


def actions(base: Foundation, seating: SeatingActions) -> SafetyActions:
    players, rates = base.players, base.rates
    return SafetyActions(
        contacts=Contacts(
            players,
            base.blocks,
            base.opponents,
            seating.my_tables,
            base.committer,
            rates,
            base.settings,
        ),
        reporting=Reporting(base.reports, players, base.tables, base.announcer, rates),
    )
