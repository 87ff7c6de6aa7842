"""Builds one process's stores and runtime, from which every capability takes what it needs."""

from service.actions.tournaments.player_data import TournamentData
from service.model.catalogue import Catalogue
from service.model.players.names import NamePolicy
from service.model.players.player_data import PlayerData
from service.model.settings import Settings
from service.model.tables.table import days_to_ms
from service.runtime.announcer import Announcer
from service.runtime.committer import Committer
from service.runtime.feeds import Feeds
from service.runtime.missing_rules import report_missing_rules
from service.runtime.subscribers import Subscribers
from service.runtime.tournament_boards import Boards
from service.store.channels import Channels
from service.store.coach.hints import HintStore
from service.store.coach.reviews import ReviewStore
from service.store.daily.boards import BoardStore
from service.store.daily.tries import TryStore
from service.store.play.aborts import AbortStore
from service.store.play.pulse import PulseStore
from service.store.players.erasures import ErasureStore
from service.store.players.identities import IdentityStore
from service.store.players.link_codes import LinkCodeStore
from service.store.players.player_store import PlayerStore
from service.store.players.revision_fences import RevisionFences
from service.store.redis.clock import Clock
from service.store.redis.connection import Connection
from service.store.redis.listener import Listener
from service.store.redis.locks import Locks
from service.store.results.rating_data import RatingData
from service.store.results.ratings import RatingStore
from service.store.results.result_store import ResultStore
from service.store.results.seasons import SeasonStore
from service.store.safety.bans import BanStore
from service.store.safety.blocks import BlockStore
from service.store.safety.holds import HoldStore
from service.store.safety.opponents import OpponentStore
from service.store.safety.rates import RateLimiter
from service.store.safety.reports import ReportStore
from service.store.seating.invite_codes import InviteCodeStore
from service.store.seating.lobby import LobbyStore
from service.store.seating.memberships import MembershipStore
from service.store.tables.faults import FaultStore
from service.store.tables.table_store import TableStore
from service.store.tournaments.lists import TournamentLists
from service.store.tournaments.tournament_store import TournamentStore
from service.store.webhooks.outbox import OutboxStore
from service.store.webhooks.receiver import ReceiverStore
from service.store.work.queue import WorkStore


class Foundation:
    def __init__(self, settings: Settings, connection: Connection, catalogue: Catalogue) -> None:
        self.settings = settings
        self.connection = connection
        self.catalogue = catalogue
        self.listener = Listener(connection)
        self.channels = Channels(self.listener)
        self.clock = Clock(connection)
        self.tables = TableStore(connection, self.clock, catalogue, report_missing_rules)
        self.faults = FaultStore(connection)
        self.work = WorkStore(connection, self.clock)
        self.pulse = PulseStore(connection, self.clock, is_cluster=settings.redis_mode == "cluster")
        self.outbox = OutboxStore(connection)
        self.receiver = ReceiverStore(connection, settings)
        self.announcer = Announcer(self.outbox, self.clock, settings)
        self.players = PlayerStore(connection, days_to_ms(settings.guest_days))
        self.bans = BanStore(connection, days_to_ms(settings.erased_ban_days))
        self.identities = IdentityStore(connection, self.clock)
        self.erasures = ErasureStore(connection)
        self.memberships = MembershipStore(connection)
        self.fences = RevisionFences(connection)
        self.link_codes = LinkCodeStore(connection)
        self.invite_codes = InviteCodeStore(connection)
        self.lobby = LobbyStore(connection)
        self.locks = Locks(connection)
        self.seasons = SeasonStore(connection)
        self.ratings = RatingStore(connection, self.seasons)
        self.results = ResultStore(connection, catalogue)
        self.reports = ReportStore(connection, days_to_ms(settings.report_days))
        self.hints = HintStore(connection)
        self.reviews = ReviewStore(connection, self.work)
        self.blocks = BlockStore(connection)
        self.holds = HoldStore(
            connection,
            self.identities,
            self.blocks,
            self.reports,
            days_to_ms(settings.erased_ban_days),
        )
        self.opponents = OpponentStore(connection, self.players, self.clock)
        self.aborts = AbortStore(connection)
        self.daily_tries = TryStore(
            connection, BoardStore(connection), self.players, self.bans, self.clock
        )
        self.names = NamePolicy(settings)
        self.rates = RateLimiter(connection, settings)
        self.feeds = Feeds(self.tables, self.channels, settings.heartbeat_seconds)
        self.subscribers = Subscribers(self.players, self.tables, self.channels, settings)
        self.committer = Committer(
            self.tables,
            self.faults,
            self.lobby,
            self.fences,
            self.feeds,
            self.pulse,
            self.clock,
            settings,
        )
        tournaments = TournamentStore(connection, days_to_ms(settings.tournament_days))
        self.tournament_data = TournamentData(
            Boards(tournaments, catalogue), TournamentLists(connection)
        )
        # Whatever is listed here is exported under its name, and erased with its player.
        self.player_data: dict[str, PlayerData] = {
            "ban": self.bans,
            "ratings": RatingData(self.ratings, catalogue),
            "results": self.results,
            "blocks": self.blocks,
            "reports": self.reports,
            "recentOpponents": self.opponents,
            "aborts": self.aborts,
            "tournaments": self.tournament_data,
            "dailyTries": self.daily_tries,
        }
