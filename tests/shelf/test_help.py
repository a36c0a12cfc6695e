import pytest

FAMILY = {"help": ["on", "sums", ""]}


def help_on_show(player, luck):
    """Roll, and tell the help from what the board gives away."""
    luck.will_roll(1, 1)
    page = player.press(action="roll")
    if page.find("button", value="stuck"):
        return "sums"
    return "" if page.pressable("box") == [2] else "on"


def finish_turn(player, luck, level):
    player.press(box=2)
    luck.will_roll(1, 1)
    player.press(action="roll")
    if level == "sums":
        player.press(action="stuck")


def helps_in_a_round(host, luck):
    levels = []
    while host.page.status == "playing":
        levels.append(help_on_show(host, luck))
        finish_turn(host, luck, levels[-1])
    return levels


@pytest.mark.parametrize(
    "options", [{}, {"play": "together"}, {"match": "rounds", "target": 2}], ids=str
)
def test_each_player_at_one_table_has_their_own_help(host, luck, store, options):
    host.set_up("shut-the-box", "Ivy", "Max", "Mum", **FAMILY, **options)
    assert helps_in_a_round(host, luck) == ["on", "sums", ""]
    assert store.load(host.code).round.outcome.scores == {0: 43, 1: 43, 2: 43}
    for step in range(9):
        assert host.get(f"{host.table}/games/1?step={step}").code == 200


def test_help_goes_with_the_player_as_a_match_changes_the_order(host, luck):
    host.set_up("shut-the-box", "Ivy", "Max", "Mum", **FAMILY, match="rounds", target=2)
    helps_in_a_round(host, luck)
    host.press(action="new")
    assert helps_in_a_round(host, luck) == ["sums", "", "on"]


def test_practice_sets_everyones(host, luck):
    host.set_up("shut-the-box", "Ivy", "Max", "Mum", **FAMILY, practice="on")
    assert helps_in_a_round(host, luck) == ["on"] * 3


def test_a_change_of_help_ends_no_game_and_holds_from_the_next(host, luck):
    host.set_up("shut-the-box", "Max", help=["sums"])
    host.get(f"{host.table}/setup")
    host.press(action="save", typed={"help": ["none"]})
    assert helps_in_a_round(host, luck) == ["sums"]
    host.press(action="new")
    assert helps_in_a_round(host, luck) == [""]


def test_the_shelf_remembers_help_for_a_name_that_is_typed_or_joins(host, visitor, luck):
    host.set_up("shut-the-box", "Max", help=["sums"])
    host.set_up("shut-the-box", "Mum", "max", help=["", ""])
    assert helps_in_a_round(host, luck) == ["", "sums"]
    (friend := visitor()).lobby("shut-the-box")
    host.join(friend.table, "Max")
    friend.look()
    friend.press(action="new")
    host.look()
    assert helps_in_a_round(host, luck) == ["sums"]


def test_help_that_does_not_exist_is_refused(host):
    page = host.set_up("pontoon", "Ivy", "Mum", help=["sums", ""])
    assert page.code == 422
    assert "Choose the help for seat 1" in page.said("errors")


def test_only_a_player_with_help_is_shown_where_a_square_lands(host):
    page = host.set_up("pontoon", "Ivy", "Mum", help=["on", ""])
    assert "board--helped" in page.find(id="board")["class"]
    assert "board--helped" not in host.move().find(id="board")["class"]
