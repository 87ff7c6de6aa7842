"""Plays a record again at a table of its own, by the very code that refereed it."""

import json

import msgspec
from msgspec.structs import asdict
from pydantic.alias_generators import to_camel

from ai.levels import Level
from engine.dealer import Dealer, hash_seed, seed_from_text
from engine.errors import RuleError
from engine.game import EndReason, rank
from service.api.errors import message_of
from service.i18n import Translator
from service.model.catalogue import Catalogue, HostedGame
from service.model.errors import RuleRefusalError
from service.model.players.player import Person
from service.model.tables.outcome import Outcome
from service.model.tables.seat import Seat
from service.model.tables.setup import Setup
from service.model.tables.table import Status, Table
from service.replay.errors import RecordError
from service.tables.draft import Draft
from service.tables.play import moves
from service.tables.play.records import (
    GameRecord,
    RecordedMove,
    RecordedSeat,
    record_result,
    recorded_teams,
)
from service.tables.results.finishing import finish_by_forfeit


def check_record(record: GameRecord, catalogue: Catalogue, translator: Translator) -> Draft:
    """Replay a record and return its finished table and log, or refuse what is untrue in it."""
    draft = deal(record, catalogue, translator)
    for number, move in enumerate(record.moves, 1):
        _play(draft, number, move, translator)
    _check_result(draft, record)
    if record.practice and not 0 <= record.practice.after_move <= len(record.moves):
        raise RecordError(
            "bad_practice", copied=record.practice.after_move, count=len(record.moves)
        )
    return draft


def deal(record: GameRecord, catalogue: Catalogue, translator: Translator) -> Draft:
    """Return the record's table as it was before the first move."""
    game = _game_of(record, catalogue)
    draft = Draft(_table_of(record, game, translator), now=0)
    table = draft.table
    dealer = Dealer(seed_from_text(table.seed))
    moves.take_step(draft, game.rules.start(len(table.seats), table.options, dealer))
    return draft


def _game_of(record: GameRecord, catalogue: Catalogue) -> HostedGame:
    """Return the record's game, under the rules that it was played by."""
    if record.game not in catalogue:
        known = ", ".join(game.key for game in catalogue)
        raise RecordError("unknown_game", game=record.game, known=known)
    game = catalogue.find(record.game, record.rules_version)
    if game is None:
        rules = catalogue[record.game].rules
        raise RecordError(
            "other_rules", game=rules.name, version=record.rules_version, known=rules.rules_version
        )
    return game


def _seed_of(record: GameRecord) -> str:
    if record.seed is None:
        is_expected = record.status in (Status.PLAYING, Status.ABANDONED)
        otherwise = "sealed" if record.daily else "no_seed"
        raise RecordError(record.status if is_expected else otherwise)
    try:
        is_true = hash_seed(record.seed) == record.seed_hash.lower()
    except UnicodeError:
        is_true = False
    if not is_true:
        raise RecordError("wrong_seed")
    return record.seed


def _table_of(record: GameRecord, game: HostedGame, translator: Translator) -> Table:
    seed, rules = _seed_of(record), game.rules
    try:
        options = msgspec.convert(record.options, rules.options_type, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError("bad_options", reason=error) from None
    try:
        rules.check_setup(len(record.seats), options)
    except RuleError as error:
        reason = game.api.refusal_text(error, options, translator)
        raise RecordError("bad_setup", reason=reason) from None
    forfeits = sorted(s.forfeit_order for s in record.seats if s.forfeit_order is not None)
    if any(order != forfeits.index(order) + 1 for order in forfeits):
        raise RecordError("bad_forfeits")
    return Table(
        id=record.table_id,
        game=record.game,
        rules_version=record.rules_version,
        hosted=game,
        setup=Setup(len(record.seats)),
        options=options,
        seed=seed,
        seeded=record.seeded,
        invite_code="",
        rematch_id="",
        created_at=0,
        updated_at=0,
        seats=tuple(map(_seat_of, record.seats)),
        status=Status.PLAYING,
    )


def _seat_of(seat: RecordedSeat) -> Seat:
    try:
        bot = None if seat.bot is None else Level(seat.bot)
    except ValueError:
        raise RecordError("unknown_level", level=seat.bot) from None
    has_given_up = seat.forfeit_order is not None and not seat.lost_by_partner
    return Seat(
        person=Person("", seat.name, bool(seat.is_program)) if seat.name else None,
        bot=bot,
        forfeited_at=seat.forfeit_order,
        away_since=seat.forfeit_order if seat.was_away else None,
        lost_by_partner=bool(seat.lost_by_partner),
        erased=not seat.name and (bot is None or has_given_up),
    )


def _play(draft: Draft, number: int, move: RecordedMove, translator: Translator) -> None:
    to_act = next(iter(draft.table.unanswered_seats), None)
    if to_act is None:
        raise RecordError("move_after_end", number=number, move=move.move)
    if move.seat != to_act:
        raise RecordError("wrong_seat", number=number, move=move.move, seat=move.seat, due=to_act)
    try:
        parsed = moves.parse_move(draft.table, move.move)
        moves.repeat_move(draft, to_act, parsed, by_bot=move.by_bot)
    except RuleRefusalError as error:
        reason = message_of(error, translator)
        raise RecordError("illegal_move", number=number, move=move.move, reason=reason) from None


def _check_result(draft: Draft, record: GameRecord) -> None:
    table, claimed = draft.table, record.result
    if claimed is None or record.status != Status.FINISHED:
        raise RecordError("no_result")
    if table.outcome is None:
        if claimed.reason != EndReason.RESIGNATION or table.choices:
            raise RecordError("moves_missing", count=table.move_count)
        if not _was_given_up(table):
            raise RecordError("no_resignation")
        finish_by_forfeit(draft)
    if claimed.payoffs is None:
        draft.update(outcome=_as_first_ranked(draft.table))
    assert draft.table.outcome, "either a move or the resignation has ended the game"
    found = asdict(record_result(draft.table.outcome)) | {"teams": recorded_teams(table)}
    for name, value in (asdict(claimed) | {"teams": record.teams}).items():
        if value != found[name]:
            raise RecordError(
                "wrong_result",
                name=to_camel(name),
                claimed=json.dumps(value),
                found=json.dumps(found[name]),
            )


def _was_given_up(table: Table) -> bool:
    """Tell whether every person has forfeited, or one of two teams has."""
    people = [bool(seat.forfeited_at) for seat in table.seats if seat.is_human]
    teams = [all(table.seats[each].forfeited_at for each in team) for team in table.teams]
    return any(people) and (all(people) or (len(teams) == 2 and any(teams)))


def _as_first_ranked(table: Table) -> Outcome:
    """Return the outcome as releases before 2.0 gave it, with no draws and higher scores first."""
    assert table.outcome, "the game has ended"
    played, scores = table.rules.result(table.state), table.outcome.scores
    named = played.winners if played else ()
    ranks = rank(
        [
            (False, seat.forfeited_at, 0)
            if seat.forfeited_at
            else (True, index in named, scores[index])
            for index, seat in enumerate(table.seats)
        ]
    )
    winners = tuple(
        index
        for index, seat in enumerate(table.seats)
        if (named or not played) and ranks[index] == 1 and not seat.forfeited_at
    )
    return Outcome(winners, table.outcome.reason, scores, ranks)
