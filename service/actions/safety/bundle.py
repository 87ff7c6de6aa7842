"""The use cases for blocks and reports, together."""

from dataclasses import dataclass

from service.actions.safety.contacts import Contacts
from service.actions.safety.reporting import Reporting


@dataclass(frozen=True, kw_only=True)
class SafetyActions:
    contacts: Contacts
    reporting: Reporting
