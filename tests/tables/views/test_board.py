"""What the board shows around either game: faces, seats, the invitation and the result."""

from tests.support.luck import CLEAN_SWEEP, FIVE_OF_EACH


def faces(page):
    return [face["src"].partition("#")[2] for face in page.find(id="players").all("img")]


def test_a_robot_thinks_on_its_turn_and_is_pleased_with_the_best_score(host, luck):
    luck.will_roll(*(face for dice, _ in CLEAN_SWEEP for face in dice))
    host.set_up("shut-the-box", ("", "highest"), ("", "random"), "Ann")
    assert faces(host.page) == ["tricky-pleased", "easy-sorry"]
    assert faces(host.get(f"{host.table}?seen=1.1")) == ["tricky-thinking", "easy-ready"]


def test_a_pontoon_winner_is_praised_on_their_own_device(host, visitor, luck):
    luck.will_deal(FIVE_OF_EACH)
    host.lobby("pontoon")
    assert host.page.said("players") == "Players Free seat Free seat"
    (gus := visitor()).join(host.table, "Gus")
    assert host.look().said("players") == "Players Free seat Gus"
    host.join(host.table, "Ann")
    host.press(action="new")
    for player, square in zip((host, gus, host, gus, host), (4, 9, 14, 19, 24), strict=True):
        player.forge(host.table, square=square)
    assert gus.look().said("headline") == "You win, Gus!"
    assert gus.page.said("prompt") == "Well played! Ann went off the end of the track."
    assert host.look().said("headline") == "Gus wins!"
    assert host.page.said("prompt") == "Ann went off the end of the track."


def test_the_invitation_folds_away_when_play_begins_and_invite_unfolds_it(host, visitor):
    host.lobby("shut-the-box")
    visitor().join(host.table, "Gus")
    assert host.look().find(id="invite")
    assert not host.page.find(id="invitation")
    assert "open" not in host.press(action="new").find(id="invitation").attrs
    assert "open" in host.press(action="invite").find(id="invitation").attrs


def test_a_champion_who_is_out_too_is_explained(host, lose):
    host.set_up("shut-the-box", "Ann", "Ben", match="out", target=30)
    lose(host)
    page = lose(host, extra=9)
    assert page.said("headline") == "Ben is the champion!"
    assert "went out together, so the lowest of their totals wins" in page.said("match")
