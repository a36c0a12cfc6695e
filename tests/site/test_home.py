from urllib.parse import urljoin

from tests.support.pages import Page


def press(host, label):
    (button,) = (
        b for b in host.get("").all("button") if b.attrs.get("aria-label", b.text) == label
    )
    return host.submit(button.form, {"action": button["value"]})


def test_each_button_starts_what_it_says_and_keeps_a_fitting_tally(host):
    assert press(host, "Play the computer (Pontoon)").players == ["You", "Easy Robot"]
    host.finish()
    assert " 1 win" in press(host, "Play the computer (Pontoon)").said("players")
    host.finish()
    assert press(host, "Play Pontoon").players == ["Player 1", "Player 2"]
    host.finish()
    assert " 1 win" in press(host, "Play Pontoon").said("players")


def test_tables_say_when_they_were_last_played(host, clock):
    host.start("pontoon")
    assert "just now" in host.get("").text
    clock.now += 2.5 * 60 * 60
    assert "2 hours ago" in host.get("").text


def test_after_a_family_game_each_button_still_does_what_it_says(host):
    host.set_up("shut-the-box", "Ann", "Bo", ("", "random"))
    host.finish()
    family = host.table
    assert press(host, "Play again (Shut the Box) Ann , Bo , Easy Robot").url.endswith(family)
    host.finish()
    assert press(host, "Play the computer (Shut the Box)").players == ["You", "Tricky Robot"]
    assert press(host, "Play Shut the Box alone").players == ["You"]


def test_a_browsers_last_names_are_offered_again(host, visitor):
    host.set_up("shut-the-box", "Ann", "Bo", "Cy", ("Hal", "random"))
    assert host.get("pontoon/setup").find("form").values()["name"] == ["Ann", "Bo"]
    (friend := visitor()).lobby("pontoon")
    assert host.get(friend.table).find(id="name")["value"] == "Ann"


def test_a_host_gives_their_name_when_inviting(host, visitor):
    host.lobby("pontoon")
    host.press(action="join", typed={"name": "Ada"})
    assert visitor().join(host.table, "Gus").players == ["Ada", "Gus"]
    assert not host.look().find(id="invite"), "the QR code goes once the table is full"


def test_a_button_never_hides_unusual_rules(host):
    host.set_up("shut-the-box", "", ("", "highest"), scoring="digits")
    host.finish()
    assert "scoring by digits" in host.get("").all("button", value="new")[1].text
    for label in ("Play the computer (Shut the Box)", "Play Shut the Box alone"):
        assert press(host, label).find(id="house") is None


def test_a_host_who_types_a_name_and_presses_new_game_plays(host, visitor):
    host.lobby("shut-the-box")
    visitor().join(host.table, "Gus")
    assert host.press(action="new", typed={"name": "Hal"}).players == ["Gus", "Hal"]


def test_a_host_is_not_dealt_in_under_a_name_that_they_did_not_type(host, visitor):
    host.set_up("pontoon", "Hal", "")
    host.lobby("shut-the-box")
    visitor().join(host.table, "Gus")
    assert host.press(action="new").players == ["Gus"]


def test_play_on_a_home_page_from_before_a_finished_game_starts_another(host):
    home = host.get("")
    host.press(action="new")
    host.finish()
    first, second = (host.press(action="new", on=home) for _ in range(2))
    assert first.status == "playing"
    assert first.url == second.url


def test_carry_on_says_which_rules_and_which_match(host):
    host.set_up("shut-the-box", "Ann", "Bo", boxes=12, match="wins", target=2)
    (carry_on,) = (link for link in host.get("").all("a") if link.text.startswith("Carry on"))
    assert "12 boxes" in carry_on.text
    assert "Best of three" in carry_on.text


def test_todays_puzzles_show_the_streak(host):
    assert not host.get("").find(id="streak")
    while button := host.get("daily").find("button", name="answer"):
        host.press(answer=button["value"])
    assert host.get("").said("streak") == "Your streak is 1 day."


def test_a_lobby_has_start_and_a_first_board_has_new_game(host):
    assert host.get("pontoon").said("new") == "New Game"
    assert host.lobby("pontoon").said("new") == "Start"


def test_the_installed_app_keeps_to_a_path_prefix(app):
    client, home = app.test_client(), "http://localhost/play/"
    html = client.get("/", base_url=home).text
    address = urljoin(home, Page(home, 200, {}, html).find("link", rel="manifest")["href"])
    with client.get(address.removeprefix(home), base_url=home) as file:
        manifest = file.json
    assert urljoin(address, manifest["start_url"]) == home
    assert urljoin(address, manifest["scope"]) == home
    for icon in manifest["icons"]:
        with client.get(urljoin(address, icon["src"]).removeprefix(home), base_url=home) as file:
            assert file.mimetype == "image/png"


def test_a_card_gives_the_limit_that_its_button_plays_to(host):
    host.set_up("pontoon", "Ann", "Bo", preset="23-4")
    host.finish()
    assert "Keep the total below 24" in host.get("").text


def test_each_game_has_the_one_gold_button(host):
    buttons = [each for each in host.get("") if "button" in each.attrs.get("class", "").split()]
    gold = [each.text for each in buttons if "button--quiet" not in each["class"]]
    assert gold == ["Play Pontoon", "Play Shut the Box"]
