from tests.support.luck import FIVE_OF_EACH


def test_both_games_are_one_press_from_the_home_page(host):
    home = host.get("/")
    for button in home.all("button", value="new"):
        assert host.submit(button.form, {"action": "new"}).status == "playing"
    assert len(host.get("/").all("a", **{"class": "button button--main"})) == 2


def test_the_idle_board_has_an_empty_grid_and_the_instruction(host, store):
    page = host.get("/pontoon")
    assert page.status == "ready"
    assert page.state("values") == ""
    assert page.state("total") == "0"
    assert len(page.all("button", name="square")) == 25
    assert page.pressable("square") == []
    assert "Keep the total below 22. Press New Game" in page.text


def test_a_move_is_a_post_answered_with_a_303(host, luck):
    luck.will_deal(FIVE_OF_EACH)
    start = host.start("pontoon")
    assert start.numbers("values") == [*FIVE_OF_EACH]
    assert start.said("headline") == "Player 1's turn"
    assert host.press(square=8, follow=False).code == 303
    page = host.get("/pontoon")
    assert page.state("total") == "4"
    assert page.state("turn") == "1"
    assert page.version == start.version + 1
    assert page.find(id="square-8")["aria-label"] == "Row 2, column 4: 4, taken by Player 1"
    assert 8 not in page.pressable("square")


def test_the_winner_is_named_and_the_grid_locked(host, luck):
    luck.will_deal(FIVE_OF_EACH)
    host.start("pontoon")
    page = host.finish()
    assert int(page.state("total")) > 21
    assert page.said("headline") == f"Player {page.numbers('winners')[0] + 1} wins!"
    assert page.status == "over"
    assert page.state("turn") == ""
    assert page.pressable("square") == []


def test_the_tally_counts_finished_games_and_not_abandoned_ones(host, luck):
    def tally():
        return [row.find("small").text for row in host.page.find(id="players").all("li")]

    luck.will_deal(FIVE_OF_EACH)
    address = host.start("pontoon").url
    for square in (4, 9, 14, 19, 24):
        host.press(square=square)
    assert tally() == ["", "winner · 1 win"]
    host.press(action="new")
    host.move()
    assert host.press(action="new").url == address
    assert tally() == ["to play", "1 win"]


def test_the_computer_replies_within_the_same_press(host):
    host.get("/")
    page = host.press(action="computer")
    assert page.players == ["You", "Easy Robot"]
    page = host.move()
    assert page.state("turn") == "0"
    assert len(page.pressable("square")) == 23
    assert page.message.startswith("Easy Robot took a")


def test_each_browser_has_its_own_tables(host, visitor):
    host.start("pontoon")
    other = visitor()
    assert other.get("/pontoon").status == "ready"
    assert other.start("pontoon").url != host.page.url


def test_games_and_open_pages_survive_a_restart(host, make_app):
    host.start("pontoon")
    before, cookie = host.move(), host.client.get_cookie("parlour").value
    host.client = make_app().test_client()
    host.client.set_cookie("parlour", cookie)
    assert host.move().version == before.version + 1


def test_each_game_has_a_rules_page_that_leads_back(host):
    for kind, words in (("pontoon", "below 22"), ("shut-the-box", "lowest score")):
        table = host.start(kind).state("url")
        rules = host.get(host.page.find(id="rules")["href"])
        assert words in rules.text
        assert rules.find("a", href=table)


def test_the_counter_hops_along_the_track_in_the_movers_colour_and_off_the_end(host, luck):
    def track():
        return [(i["class"].split(), i.text) for i in host.page.find(id="meter").all("i")]

    luck.will_deal(FIVE_OF_EACH)
    host.start("pontoon")
    assert [text for _, text in track()] == [*map(str, range(1, 22)), ""]
    host.press(square=1)
    assert host.press(square=2).state("sound") == "hops-3"
    assert track()[:6] == [
        (["seat-0"], "1"),
        (["seat-0"], "2"),
        (["seat-1", "hop-1"], "3"),
        (["seat-1", "hop-2"], "4"),
        (["seat-1", "hop-3"], "5 5"),
        ([], "6"),
    ]
    for square in (4, 9, 14, 19):
        host.press(square=square)
    assert track()[-1] == (["end", "seat-1", "hop-2"], "25")
