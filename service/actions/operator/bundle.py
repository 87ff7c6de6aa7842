"""All of the operator's use cases together."""

from dataclasses import dataclass

from service.actions.operator.auditing import Auditing
from service.actions.operator.backend_users import BackendUsers
from service.actions.operator.directory import Directory
from service.actions.operator.moderation import Moderation
from service.actions.operator.pairing import Pairing
from service.actions.operator.pausing import Pausing
from service.actions.operator.season_starting import SeasonStarting
from service.actions.operator.support import Support
from service.actions.operator.table_lists import TableLists
from service.actions.operator.tournaments import OperatorTournaments
from service.model.operator.keys import OperatorKeys


@dataclass(frozen=True, kw_only=True)
class OperatorActions:
    keys: OperatorKeys
    auditing: Auditing
    backend_users: BackendUsers
    pairing: Pairing
    pausing: Pausing
    directory: Directory
    moderation: Moderation
    seasons: SeasonStarting
    support: Support
    table_lists: TableLists
    tournaments: OperatorTournaments
