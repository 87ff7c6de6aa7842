"""The review of a finished game, trying again, and taking a move back."""

from playwright.sync_api import expect

from tests.support.browsers import (
    button,
    expect_moves,
    serious_findings,
    table_id_of,
    take_turn,
)
from tests.support.client import play, seat_all
from tests.support.fit import PORTRAIT, misfits_on_phones

REVIEW = """query($id: ID!) { gameReview(tableId: $id) { review {
    accuracy luck totalLoss turningPoints { firstMoveNumber }
    decisions { moveNumber grade loss played { label } best { label } reason }
} } }"""
ORIGIN = "mySeat practice { fromTableId afterMove }"


def solo_game(ana):
    """A game whose review is exact, and so the same on any machine."""
    table_id = ana.create("CALABAZA", 1, seed="review")["id"]
    play([ana], table_id)
    return table_id


def moved_on(page, old_id):
    page.wait_for_url(lambda url: "/table/" in url and old_id not in url)
    return table_id_of(page)


def test_a_fault_is_explained_shown_on_the_board_and_tried_again(visit, guest):
    ana, bruno = guest("Ana"), guest("Bruno")
    table_id = seat_all([ana, bruno], seed="first-1354081")
    # Ana could join her sixth pyramid at move 11, and lays a green one instead.
    for move in ("blue-medium:1,0", "blue-medium:2,0", "blue-large:3,0", "blue-large:4,0"):
        ana.move(ana.table(table_id), f"place:{move}")
        play([ana, bruno], table_id, moves=1)
    for color in ("black", "green"):
        table = ana.table(table_id)
        ana.move(table, next(m["notation"] for m in table["legalMoves"] if color in m["notation"]))
        play([ana, bruno], table_id, moves=1)
    ana.do("resign", tableId=table_id)

    page = visit(f"table/{table_id}", ana, phone=True, viewport=PORTRAIT)
    button(page, "Review").tap()
    expect(page.get_by_role("img", name="The chance to win went from")).to_be_in_viewport(ratio=1)
    review = ana.query(REVIEW, id=table_id)["review"]
    last = review["decisions"][-1]
    page.locator(".review details").last.evaluate("(list) => (list.open = true)")
    expect(page.get_by_text("Every decision (6)")).to_be_visible()
    assert serious_findings(page) == []
    page.locator(".decisions .moment").last.tap()

    caption = page.locator(".tour-caption")
    expect(caption).to_contain_text(f"Played: {last['played']['label']}.")
    expect(caption).to_contain_text(f"Best: {last['best']['label']}. {last['reason']}")
    expect(page.locator(".tile")).to_have_count(11)
    assert misfits_on_phones(page, ".tour", ".tour-caption", ".hand", ".board") == []
    expect(page.locator(".trace.hinted-trace")).to_be_in_viewport(ratio=1)
    expect(page.locator(".piece.hinted")).to_have_count(1)
    assert serious_findings(page) == []
    page.get_by_label("After").check()
    expect(page.locator(".tile")).to_have_count(12)
    expect(page.locator(".hinted-trace")).to_have_count(0)
    expect(button(page, "Play on")).to_be_enabled()

    page.get_by_label("Before").check()
    button(page, "Try again").tap()
    origin = {"fromTableId": table_id, "afterMove": 10}
    assert ana.table(moved_on(page, table_id), ORIGIN) == {"mySeat": 0, "practice": origin}
    expect(page.locator(".piece:enabled").first).to_be_visible()
    expect_moves(page, 10)


def test_the_summary_and_turning_points_are_the_coachs(visit, guest):
    ana = guest()
    table_id = solo_game(ana)
    page = visit(f"table/{table_id}", ana)
    button(page, "Review").click()
    expect(page.get_by_text("These chances are exact.")).to_be_visible()
    review = ana.query(REVIEW, id=table_id)["review"]
    expect(page.locator(".luck")).to_contain_text(f"Accuracy {review['accuracy']:.0f}%")
    luck = abs(review["luck"]) / (abs(review["luck"]) + review["totalLoss"])
    expect(page.locator(".luck dd")).to_have_text([f"{luck:.0%}", f"{1 - luck:.0%}"])
    faults = [each for each in review["decisions"] if each["grade"] not in ("BEST", "GOOD")]
    expect(page.locator(".faults li")).to_have_count(len(faults))
    costly = [each for each in review["decisions"] if each["loss"]]
    expect(page.locator(".faults li, .leaks li")).to_have_count(len(costly))
    expect(page.locator(".turn-mark")).to_have_count(len(review["turningPoints"]))

    first = review["turningPoints"][0]["firstMoveNumber"]
    page.locator(".turns .moment").first.press("Enter")
    expect(page.locator(".tour-caption")).to_contain_text(str(first))
    page.get_by_text("Every decision").click()
    page.locator(".decisions .moment").first.click()
    button(page, "Next moment").click()
    second = review["decisions"][1]
    expect(page.locator(".tour-caption")).to_contain_text(f"Move {second['moveNumber']} ")
    expect(page.locator(".tour-caption")).to_contain_text(second["played"]["label"])
    page.locator(".chart .turn-mark").first.click()
    expect(button(page, "Previous moment")).to_be_disabled()
    button(page, "Back to the result").click()
    expect(page.locator(".ending")).to_be_visible()
    expect(button(page, "Try again from here")).to_be_disabled()


def test_the_figures_agree_with_the_grades_and_play_goes_on_from_the_board_shown(visit, guest):
    ana = guest()
    table_id = solo_game(ana)
    # Grade, loss and noise. The first two both round to five points.
    graded = [("INACCURACY", 0.0499, 0), ("MISTAKE", 0.05, 0), ("GOOD", 0.05, 0.1)]
    graded += [("GOOD", 0.015, 0), (None, None, None)]
    decisions = [
        {"moveNumber": number, "grade": grade, "loss": loss, "noise": noise}
        | {"winChance": grade and 0.5, "played": {"label": "Draw"}, "best": None}
        for number, (grade, loss, noise) in enumerate(graded, 1)
    ]
    lucky = {"firstMoveNumber": 2, "lastMoveNumber": 4, "winChanceBefore": 0.2}
    review = {"seat": 0, "accuracy": 57, "luck": 2.75, "totalLoss": 0.1649, "exact": False}
    review |= {"decisions": decisions, "turningPoints": [lucky | {"winChanceAfter": 0.6}]}

    def answer(route):
        if "gameReview" not in route.request.post_data:
            return route.continue_()
        return route.fulfill(json={"data": {"gameReview": {"review": review}}})

    page = visit(f"table/{table_id}", ana, phone=True, viewport=PORTRAIT)
    page.route("**/graphql", answer)
    button(page, "Review").tap()
    changes = ["50.0% → 45.1%", "50.0% → 45.0%", "50%", "50.0% → 48.5%", ""]
    expect(page.locator(".decisions .chances")).to_have_text(changes)
    expect(page.locator(".leaks .chances")).to_have_text([changes[3]])
    expect(page.locator(".luck dl > *")).to_have_text(["Good luck", "96%", "Choices", "4%"])
    expect(page.locator(".review")).to_contain_text("lack of evidence: 1 of 5 decisions")
    assert misfits_on_phones(page) == []
    page.locator(".turns .moment").tap()
    assert misfits_on_phones(page, ".tour-caption .button") == []
    button(page, "Play on").tap()
    assert ana.table(moved_on(page, table_id), ORIGIN)["practice"]["afterMove"] == 4


def test_a_refused_review_says_why_and_every_page_of_the_next_is_read(visit, guest):
    ana = guest()
    table_id = solo_game(ana)
    refusal = {"gameReview": {"error": {"code": "RATE_LIMITED", "message": "Too many."}}}
    refusals = [refusal]

    def refuse_once_then_page(route):
        body = route.request.post_data
        if "gameReview" in body and refusals:
            return route.fulfill(json={"data": refusals.pop()})
        return route.continue_(post_data=body.replace("seat: $seat,", "seat: $seat, first: 2,"))

    page = visit(f"table/{table_id}", ana)
    page.route("**/graphql", refuse_once_then_page)
    button(page, "Review").click()
    expect(page.locator(".review").get_by_role("alert")).to_have_text("Too many.")
    page.locator(".review .button").click()
    page.locator(".chart").wait_for()
    decisions = ana.query(REVIEW, id=table_id)["review"]["decisions"]
    assert len(decisions) > 2
    expect(page.locator(".decisions li")).to_have_count(len(decisions))


def test_a_visitor_reviews_any_seat_and_plays_on_from_the_replay(visit, guest):
    ana, bruno = guest("Ana"), guest("Bruno")
    table_id = seat_all([ana, bruno], seed="first-1354081")
    play([ana, bruno], table_id, moves=3)
    ana.do("resign", tableId=table_id)
    page = visit(f"table/{table_id}")
    button(page, "Review").click()
    expect(page.get_by_text("Every decision (1)")).to_be_visible()
    page.get_by_label("Whose game to review").select_option("Ana")
    expect(page.get_by_text("Every decision (2)")).to_be_visible()

    page.get_by_role("slider").fill("1")
    button(page, "Try again from here").click()
    moved_on(page, table_id)
    expect(page.locator(".bar")).to_contain_text("practice")
    expect(page.locator(".bar")).to_contain_text("Your turn")
    expect_moves(page, 1)


def test_a_move_against_bots_is_taken_back_with_one_warning(visit, guest):
    ana = guest()
    first_id = ana.create(bots=["EASY"], seed="first-1354081")["id"]
    page = visit(f"table/{first_id}", ana)
    expect(button(page, "Take back")).to_be_disabled()
    take_turn(page)
    expect_moves(page, 2)
    button(page, "More").click()
    button(page.get_by_role("dialog"), "Take back").click()
    question = page.get_by_role("dialog", name="Take back")
    expect(question).to_contain_text("counts as a loss")
    assert ana.table(first_id)["status"] == "PLAYING"
    button(question, "Take back").click()
    second_id = moved_on(page, first_id)
    expect_moves(page, 0)
    assert ana.table(first_id)["result"]["reason"] == "RESIGNATION"

    take_turn(page)
    expect_moves(page, 2)
    take_turn(page)
    expect_moves(page, 4)
    button(page, "Take back").click()
    origin = ana.table(moved_on(page, second_id), ORIGIN)["practice"]
    assert origin == {"fromTableId": second_id, "afterMove": 2}
    expect_moves(page, 2)
    page.get_by_role("link", name="All games").click()
    expect(page.locator(".mine").get_by_text("practice", exact=True)).to_have_count(1)


def test_no_take_back_is_offered_among_people(visit, guest):
    players = [guest(), guest()]
    table_id = seat_all(players)
    play(players, table_id, moves=2)
    page = visit(f"table/{table_id}", players[0])
    button(page, "More").click()
    expect(button(page, "Resign")).to_be_visible()
    expect(button(page, "Take back")).to_have_count(0)
