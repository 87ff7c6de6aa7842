from tests.support.invitations import invite


def test_invitations_leave_a_players_own_allowance_and_have_a_limit(child):
    ana, host = child(), child()
    invitations = {inviter: invite(inviter, ana) for inviter in (child(), child(), child())}
    ana.create()
    request = {"tableId": host.create()["id"], "playerIds": [ana.id]}
    assert host.refusal("invitePlayers", **request)["code"] == "LIMIT_REACHED"
    ana.create()
    assert ana.refusal("createTable", game="KUMBHA", seats=2)["code"] == "LIMIT_REACHED"
    for inviter, table_id in invitations.items():
        inviter.do("cancelTable", tableId=table_id)
    assert host.do("invitePlayers", **request)["seats"][1]["reserved"]
