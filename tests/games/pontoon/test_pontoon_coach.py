"""Pontoon's hints, reviews, retries, puzzles and How to win."""

import pytest

from app.games.pontoon.coach.coach import PontoonCoach
from parlour.pontoon.rules import PontoonGame
from tests.support import plain_solvers
from tests.support.luck import FIVE_OF_EACH

pytestmark = pytest.mark.slow

NO_FOURS = "/puzzles?game=pontoon&free=5,6,5,0,5&total=14"


def squares(page, value):
    buttons = page.all("button", name="square")
    return [int(b["value"]) for b in buttons if b.enabled and b.text == str(value)]


def with_class(page, name):
    return [b for b in page.all("button", name="square") if name in b.attrs.get("class", "")]


@pytest.fixture
def review(host):
    """To 10 on the grid 1 2 3 1 2 3 ..., where Ada opens with a 1 although only a 2 wins."""
    host.set_up("pontoon", "Ada", "Ben", preset="10-3", deal="even")
    for square in (0, 3, 2, 6, 5, 9, 12):
        host.press(square=square)
    return host.get(host.page.find(id="review")["href"])


def test_a_hint_gives_the_pattern_for_the_house_rules(host):
    host.set_up("pontoon", "Ada", "Ben", preset="23-4", deal="even")
    assert host.press(action="hint").message == (
        "Take a 3, to make 3. From 3, each square has a reply so that the two add up to 5, "
        "which makes 8, 13, 18 and 23."
    )


def test_a_hint_says_why_a_game_is_lost(host):
    host.set_up("pontoon", "Ada", "Ben", preset="10-3", deal="even")
    host.press(square=1)
    assert "add up to 4, which makes 6 and 10." in host.press(action="hint").message


def test_a_review_compares_the_move_played_with_the_best(host, review):
    said = host.get(review.url, {"step": 1}).message
    assert "Taking a 2 makes 2, and leads to a win. From 2, each square has a reply" in said
    assert "Taking a 1 makes 1, and loses to a 1, which makes 2." in said


def test_a_retry_is_on_the_games_own_grid_under_its_own_rules(host, review):
    page = host.get(review.find(id="verdicts").all("a")[-1]["href"])
    assert page.find(id="puzzle")["data-limit"] == "10"
    assert [b.text for b in page.all("button", name="square")] == [*"123" * 8, "1"]
    page = host.press(square=1)
    assert page.find(id="puzzle")["data-result"] == "right"
    assert "Taking a 1 makes 1, and loses" in page.said("reason")
    assert host.get(page.find("a", rel="next")["href"]).message.startswith("Step 1 of")


def test_a_puzzle_is_a_whole_grid_whose_taken_squares_make_the_total(host):
    page = host.get(NO_FOURS)
    assert [len(squares(page, value)) for value in range(1, 6)] == [5, 6, 5, 0, 5]
    assert sum(int(button.text) for button in with_class(page, "taken")) == 14
    assert page.said("total") == "14"


def test_a_wrong_square_is_shown_taken_and_the_right_ones_starred(host):
    square = squares(host.get(NO_FOURS), 1)[-1]
    page = host.press(square=square)
    assert [int(button["value"]) for button in with_class(page, "latest")] == [square]
    assert [button.text for button in with_class(page, "hinted")] == ["3"] * 5
    assert page.pressable("square") == []


def test_a_taken_square_is_no_answer(host):
    page = host.press(square=with_class(host.get(NO_FOURS), "taken")[0]["value"])
    assert "already taken" in page.text
    assert "data-result" not in page.find(id="puzzle").attrs


def play_on(host):
    host.get(NO_FOURS)
    return host.get(host.press(answer=3).find(id="play-on")["href"])


def test_best_play_proves_a_puzzles_win(host):
    page = play_on(host)
    while page.pressable("square"):
        free = [int(b.text) for b in page.all("button", name="square") if b.enabled]
        value = plain_solvers.winning_values(free, int(page.said("total")))[0]
        page = host.press(square=squares(page, value)[0])
    assert page.said("headline") == "You win. That proves it!"


def test_expert_robot_punishes_a_slip_and_the_page_says_which(host):
    page = play_on(host)
    while page.pressable("square"):
        page = host.press(square=squares(page, 1)[0])
    assert page.said("headline") == "Expert Robot wins."
    assert page.said("reason").startswith("The win slipped away at a total of 14. Taking a 3")
    assert "Taking a 1 makes 15, and loses to a 2" in page.said("reason")
    assert host.get(page.find(id="again")["href"]).said("total") == "14"


@pytest.mark.parametrize(
    "query",
    [
        "",
        "grid=123",
        f"grid={'6' * 25}",
        f"grid={'1' * 25}&limit=30",
        f"grid={'12345' * 5}&taken=aa",
        f"grid={'12345' * 5}&taken=ejoty",
        f"grid={'12345' * 5}&moves=z!",
        f"grid={'12345' * 5}&limit=50&highest=2",
        "free=25,0,0&total=0&limit=30&highest=3",
    ],
)
def test_an_address_that_is_no_game_gets_a_message(host, query):
    assert host.get(f"/pontoon/play-on?{query}").code == 404


def test_only_a_players_own_thrown_wins_are_their_mistakes():
    game = PontoonGame(FIVE_OF_EACH, first=1)
    for square in (2, 4, 9, 14, 7, 0):  # seat 1 slips at a total of 8, and seat 0 at 13
        game = game.take(square)
    found = []
    for player in (0, 1):
        credit = PontoonCoach().credit(game, player, ["easy", "easy"])
        slips = PontoonCoach().slips(credit.group, credit.detail)
        found.append([(slip.puzzle.position.total, slip.played) for slip in slips])
    assert found == [[(13, "5")], [(8, "5")]]


def test_how_to_win_asks_before_it_tells_the_pattern_for_a_tables_rules(host):
    table = host.set_up("pontoon", "Ada", "Ben", preset="23-4")
    page = host.get(host.get(table.find(id="rules")["href"]).find(id="how-to-win")["href"])
    secret = page.find("details", id="secret")
    assert "open" not in secret.attrs
    assert "3, 8, 13, 18 and 23" in secret.text
    assert "18" not in page.text.replace(secret.text, "")


@pytest.mark.parametrize(
    ("limit", "highest", "words"),
    [
        (10, 3, "and the pattern wins. The only first move that wins there is 2."),
        (20, 3, "No first move wins there"),
        (24, 5, "The first moves that win there are 2, 3 and 5."),
        (31, 6, "the pattern fails. Taking a 3 makes 3, and loses"),
        (5, 9, "one square can make it"),
    ],
)
def test_how_to_win_says_where_the_pattern_fails(host, limit, highest, words):
    page = host.get("/pontoon/how-to-win", {"limit": limit, "highest": highest})
    assert words in page.said("secret")


def test_how_to_win_refuses_rules_at_their_field(host):
    page = host.get("/pontoon/how-to-win?limit=40&highest=2")
    assert "at most 24" in page.said("limit-error")
