"""Each pupil at their own level."""

import pytest

from tests.support import pupils as scripts
from tests.support.classes import do_sum, make_class, rows_of, sit, start
from tests.support.pupils import play_on_page

pytestmark = pytest.mark.slow


def does_the_sums(pupil, url, luck):
    """Whether their board, at a fresh game, leaves the adding to them."""
    pupil.get(url)
    luck.will_roll(3, 4)
    return bool(pupil.press(action="roll").find(id="stuck"))


def test_one_press_moves_one_pupil_at_once_and_keeps_their_work(host, visitor, luck):
    url = make_class(host, lesson="sums")
    sit(ann := visitor(), url, "Ann"), sit(ben := visitor(), url, "Ben")
    do_sum(ann, wrong_first=True)
    host.press(level="0 adding")
    assert (does_the_sums(ann, url, luck), does_the_sums(ben, url, luck)) == (False, True)
    assert not {"Adding", "Sums"} & set(ann.page.text.split())
    do_sum(ann), do_sum(ann)
    row = rows_of(host, f"{url}/pupils.csv")[0]
    assert (row["lesson"], row["level"], row["sums"]) == ("sums", "adding", "3")
    host.get(url)
    host.press(level="0")
    assert does_the_sums(ann, url, luck)


def test_a_level_set_beforehand_lasts_but_is_nothing_to_pontoon(host, visitor, luck):
    url = make_class(host)
    assert "Playing Sums instead: Ann." in host.press(level="0 sums").said("lesson-adding")
    for _ in range(2):
        start(host, url, "adding")
        sit(ann := visitor(), url, "Ann")
        assert does_the_sums(ann, url, luck)
    start(host, url, "pontoon")
    assert sit(ann, url, "Ann").state("limit") == "21"


def test_a_pupil_who_is_moved_before_joining_has_still_not_joined(host, visitor, luck):
    url = make_class(host, lesson="adding")
    assert "Not joined" in host.press(level="0 sums").said("desk-0")
    sit(ann := visitor(), url, "Ann")
    assert does_the_sums(ann, url, luck)


def test_the_report_suggests_who_should_move_and_moves_them(host, visitor, luck):
    url = make_class(host, lesson="sums")
    host.press(level="1 adding")
    for name, script, answers in ("Ann", scripts.guesses, 20), ("Ben", scripts.always_right, 80):
        sit(device := visitor(), url, name)
        play_on_page(device, script, answers)
    host.press(action="finish")
    moving = host.get(f"{url}/report").find(id="moving")
    assert [button["value"] for button in moving.all("button")] == ["0 adding", "1 sums"]
    assert "Ann Now plays Adding." in host.press(level="0 adding").said("moving")


@pytest.mark.parametrize("value", ["", "x", "0 pontoon", "0 chess", "99 sums", "9" * 40])
def test_no_other_level_can_be_set(host, value):
    url = make_class(host, lesson="sums")
    page = host.submit(host.page.find(id="following").find("form"), {"level": value})
    assert page.find(role="status").text
    assert "Move to Adding" in host.get(url).said("desk-0")
