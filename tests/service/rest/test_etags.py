import time

from tests.support.client import seat_all
from tests.support.rest import Rest


def tag_of(client, path):
    return Rest(client).request("GET", path).headers["etag"]


def revalidate(client, path, tag):
    return Rest(client).request("GET", path, headers={"If-None-Match": tag})


def test_an_unchanged_table_is_304_on_any_node_and_still_tells_the_time(guest, other_node):
    ana = guest()
    path = f"/tables/{seat_all([ana, guest()], turnSeconds=600)}"
    first = Rest(ana).request("GET", path)
    time.sleep(0.01)

    again = revalidate(ana, path, first.headers["etag"])

    assert (again.status_code, again.content) == (304, b"")
    assert again.headers["server-time"] > first.json()["serverTime"]
    for reply in (first, again):
        assert reply.headers["etag"] == first.headers["etag"]
        assert reply.headers["cache-control"] == "private, no-cache"
        assert {"Authorization", "Accept-Language"} <= set(reply.headers["vary"].split(", "))
    for held in ("*", f'"other", {first.headers["etag"].removeprefix("W/")}'):
        assert revalidate(ana.on(other_node), path, held).status_code == 304


def test_each_viewer_and_language_has_a_tag_of_its_own(guest, spectator):
    ana, bo = guest(), guest()
    path = f"/tables/{seat_all([ana, bo])}"
    viewers = (ana, bo, spectator, ana.on(language="es"))

    assert len({tag_of(viewer, path) for viewer in viewers}) == len(viewers)
    assert revalidate(spectator, path, tag_of(ana, path)).status_code == 200


def test_a_tag_changes_with_an_event_and_with_presence(guest):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo])
    path = f"/tables/{table_id}"
    before = tag_of(ana, path)
    bo.do("sendEmote", tableId=table_id, emote="HELLO")
    changed = revalidate(ana, path, before)

    with Rest(bo).stream(f"{path}/stream") as messages:
        messages.next()
        online = revalidate(ana, path, changed.headers["etag"])

    assert changed.status_code == online.status_code == 200
    assert online.json()["version"] == changed.json()["version"]
    assert online.json()["seats"][1]["online"]


def test_a_name_that_mimics_the_servers_time_still_counts(guest):
    ana = guest('"serverTime":"1"')
    before = tag_of(ana, "/me")
    Rest(ana).call("PATCH", "/me", {"name": '"serverTime":"2"'})
    assert tag_of(ana, "/me") != before


def test_a_tag_opens_no_private_table_and_a_token_is_never_stored(guest, spectator):
    ana = guest()
    path = f"/tables/{ana.create(visibility='PRIVATE')['id']}"

    for held in ("*", tag_of(ana, path)):
        assert revalidate(spectator, path, held).status_code == 404
    assert Rest(spectator).request("POST", "/players").headers["cache-control"] == "no-store"
