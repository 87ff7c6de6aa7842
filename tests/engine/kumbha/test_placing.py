import pytest

from engine.errors import IllegalMoveError, MalformedMoveError
from engine.kumbha import events
from tests.support.positions import board_of, kumbha_at, pyramids


@pytest.mark.parametrize("pyramid", ["red-medium", "blue-large", "red-large"])
def test_a_pyramid_goes_on_any_side_of_its_colour_or_its_size(pyramid):
    game = kumbha_at("red-large:0,0", pyramid, "")
    assert game.moves == [f"place:{pyramid}:{cell}" for cell in ("-1,0", "0,-1", "0,1", "1,0")]


def test_placing_takes_the_pyramid_from_the_hand():
    game = kumbha_at("red-large:0,0", "red-medium red-medium", "").play("place:red-medium:1,0")
    assert game.state.board == board_of("red-large:0,0 red-medium:1,0")
    assert game.state.hands[0] == pyramids("red-medium")
    assert game.events(events.Placed) == [events.Placed(0, *pyramids("red-medium"), 1, 0)]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("place:blue-medium:1,0", "no_match"),
        ("place:red-medium:1,1", "no_match"),
        ("place:red-medium:0,0", "cell_taken"),
        ("place:red-small:1,0", "small_placed"),
        ("place:red-large:1,0", "not_in_hand"),
        ("redeal", "not_in_hand"),
    ],
)
def test_a_bad_placement_says_why(move, reason):
    assert (
        kumbha_at("red-large:0,0", "red-small red-medium blue-medium", "").refusal(move) == reason
    )


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        ("place:red-large:1,0", "a large red must touch a red or a large"),
        ("place:red-large:1,-1", "the cell 1,-1 is taken"),
        ("grab:2,3", "there is no pyramid at 2,3"),
    ],
)
def test_a_refusal_is_a_sentence(move, sentence):
    with pytest.raises(IllegalMoveError, match=f"^{sentence}$"):
        kumbha_at("blue-medium:1,-1", "red-large red-small", "").play(move)


def test_the_other_neighbours_need_not_match():
    game = kumbha_at("red-medium:0,0 blue-medium:2,0 green-medium:1,1", "red-large", "")
    assert "place:red-large:1,0" in game.moves
    assert game.refusal("place:red-large:1,0") is None


def test_the_grid_has_no_edge():
    game = kumbha_at("red-large:-40,40", "red-large", "").play("place:red-large:-41,40")
    assert game.state.board[0].cell == (-41, 40)


def test_on_an_empty_board_a_pyramid_goes_to_the_origin():
    game = kumbha_at("", "blue-large red-small yellow-small", "")
    assert game.moves == ["place:blue-large:0,0"]
    assert game.refusal("place:blue-large:1,0") == "not_origin"
    assert game.refusal("grab:0,0") == "cell_empty"
    assert game.refusal("move:0,0:1,0") == "too_few_to_move"


def test_identical_pyramids_give_one_move():
    assert len(kumbha_at("red-large:0,0", "red-large red-large blue-small " * 2, "").moves) == 5


def test_the_board_is_listed_by_row_then_column():
    game = kumbha_at("red-large:0,0 red-large:1,0", "red-large", "").play("place:red-large:1,-1")
    assert [placed.cell for placed in game.state.board] == [(1, -1), (0, 0), (1, 0)]


@pytest.mark.parametrize(
    ("xeno", "color"),
    {
        "orange": "red",
        "clear": "yellow",
        "cyan": "green",
        "purple": "blue",
        "white": "black",
    }.items(),
)
def test_xeno_names_are_read_but_not_written(xeno, color):
    move = kumbha_at("", "", "").game.parse_move(f"Place: {xeno}-LARGE: -1, 0")
    assert move.notation == f"place:{color}-large:-1,0"


@pytest.mark.parametrize(
    "text", ["pass", "place:pink-large:0,0", "place:red:0,0", "grab:1", "grab:1,0,", "trade:x"]
)
def test_near_misses_are_malformed(text):
    with pytest.raises(MalformedMoveError):
        kumbha_at("", "", "").play(text)
