"""A client generated from 1.1's document plays whole games and does what an app does."""

import pytest

from tests.compatibility.old_app import validate_reply


@pytest.mark.parametrize(
    ("game", "bots"), [("KUMBHA", ["MEDIUM"]), ("CALABAZA", ["EASY", "RANDOM"]), ("CALABAZA", [])]
)
def test_it_plays_a_whole_game(old_app, game, bots):
    olga = old_app()
    table = olga.play_out(olga.open_table(game, 1 + len(bots), bots=bots, seed="old").id)

    assert table.status is olga.models.TableStatus.FINISHED
    assert type(table.state).__name__ == f"{game.title()}State"
    log = olga.read_everything(table.id)
    moves = [event for event in log if isinstance(event, olga.models.MovePlayedEvent)]
    assert len(moves) == len(olga.game_record(table.id).moves) == table.move_count > 0
    assert log[-1].result == table.result


def test_it_browses_hosts_plays_and_changes_devices(old_app):
    olga, otto = old_app("Olga"), old_app("Otto")
    browse_the_catalogue(olga)
    table_id = host_a_table(olga, otto)
    play_and_part(olga, otto, table_id)
    meet_by_quick_match(olga, otto)
    move_to_another_device(otto, old_app())


def browse_the_catalogue(app):
    assert {game.kind for game in app.games()} >= set(app.models.GameKind)
    for kind in app.models.GameKind:
        assert app.game_rules(kind).startswith("#")
        assert app.game_options(kind)
    assert {bot.level for bot in app.bots()} >= set(app.models.BotLevel)
    assert {phrase.emote for phrase in app.emotes()} >= set(app.models.Emote)
    assert {"en", "es"} <= set(app.languages())


def host_a_table(host, guest):
    models = host.models
    unwanted = host.open_table("CALABAZA", 3, visibility="PUBLIC")
    assert guest.join_table(unwanted.id).my_seat == 1
    guest.leave_table(unwanted.id)
    assert host.cancel_table(unwanted.id).abandon_reason is models.AbandonReason.CANCELLED

    table = host.open_table("KUMBHA", visibility="PRIVATE")
    assert guest.invitation(table.invite_code).free_seats == 1
    assert guest.accept_invitation(table.invite_code).status is models.TableStatus.PLAYING

    with_bots = host.open_table("KUMBHA", 3, botDelayMs=60_000).id
    easy = models.BotLevel.EASY
    assert host.add_bot(with_bots, body=models.AddBotInput(easy)).seats[2].bot is easy
    assert host.remove_bot(with_bots, 2).seats[2].bot is None
    assert host.start_table(with_bots).status is models.TableStatus.PLAYING
    return table.id


def play_and_part(host, guest, table_id):
    models, table = host.models, host.table(table_id)
    mover = (host, guest)[table.to_act]
    assert mover.hint(table_id).suggestions
    with host.stream("my_table_updates") as updates:
        assert mover.move(table).move_count == 1
        assert any(u.table.id == table_id and u.table.move_count == 1 for u in updates)
    guest.send_emote(table_id, body=models.SendEmoteInput(models.Emote.GOOD_LUCK))
    assert guest.reclaim_seat(table_id).seats[1].bot is None
    assert guest.resign(table_id).result.reason is models.EndReason.RESIGNATION
    assert len(host.game_record(table_id).moves) == 1
    assert host.rematch(table_id).id == guest.decline_rematch(table_id).rematch_table_id
    host.read_everything(table_id)


def meet_by_quick_match(one, other):
    wish = one.models.QuickMatchInput(one.models.GameKind.CALABAZA, rated=True, turn_seconds=1010)
    table_id = one.quick_match(body=wish).id
    assert other.quick_match(body=wish).id == table_id
    other.resign(table_id)
    with one.stream("table_updates", table_id) as updates:
        assert any(update.table.result.standings[0].rating_change for update in updates)
    assert [rating.wins for rating in other.player_record(one.id).ratings] == [1]
    one.read_everything(table_id)


def move_to_another_device(phone, tablet):
    models = phone.models
    phone.rename(body=models.RenameInput("Otón"))
    code = models.SignInWithLinkCodeInput(phone.create_link_code().code)
    tablet.use(tablet.sign_in_with_link_code(body=code))
    phone.sign_out()
    assert phone.call("me").parsed.code is models.ProblemCode.UNAUTHENTICATED
    assert tablet.me().name == "Otón"
    tablet.delete_my_data()


def test_it_reads_refusals(old_app):
    olga = old_app()
    models, table = olga.models, olga.open_table("CALABAZA", 1)
    stale = olga.call("play_move", table.id, body=models.PlayMoveInput("draw", 7)).parsed
    assert (stale.code, stale.field) == (models.ProblemCode.STALE_MOVE, "moveNumber")
    assert olga.call("table", "t_absent").parsed.code is models.ProblemCode.NOT_FOUND


def test_it_reads_enum_members_and_events_that_it_does_not_know(old_app):
    olga = old_app()
    table = olga.open_table("KUMBHA")
    later = table.to_dict() | {"status": "PAUSED"}
    validate_reply("table", 200, later)
    assert olga.models.GameTable.from_dict(later).status == "PAUSED"
    page = olga.events(table.id).to_dict()
    page["events"][0]["typename"] = "TablePausedEvent"
    validate_reply("events", 200, page)
    assert olga.models.EventPage.from_dict(page).events[0].typename == "TablePausedEvent"
