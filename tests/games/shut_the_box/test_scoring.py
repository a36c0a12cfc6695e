"""The scorings, on the set-up form, the advisor and the lab."""

import pytest


def rows(table):
    return [[cell.text for cell in row.children] for row in table.find("tbody").all("tr")]


def test_a_table_keeps_its_scoring(host, store):
    host.set_up("shut-the-box", ("", "highest"), scoring="count")
    game = store.load(host.table.rpartition("/")[2]).round.game
    assert game.scores == {0: len(game.open)}
    assert host.get(f"{host.table}/setup").find("main").find("form").values()["scoring"] == [
        "count"
    ]


@pytest.mark.parametrize(
    ("ask", "typed"),
    [
        (lambda host, **rules: host.set_up("shut-the-box", "Ada", **rules), {"name": ["Ada"]}),
        (
            lambda host, **rules: host.submit(
                host.get("/advisor?roll=9").find("form"), rules | {"to_beat": "125"}
            ),
            {"to_beat": ["125"]},
        ),
        (
            lambda host, **rules: host.submit(
                host.get("/lab").find("form"), rules | {"games": "77"}
            ),
            {"games": ["77"]},
        ),
    ],
    ids=["set-up", "advisor", "lab"],
)
def test_digits_with_12_boxes_is_refused_at_its_field_and_nothing_is_lost(host, ask, typed):
    page = ask(host, boxes="12", scoring="digits")
    assert page.code == 422
    assert [link["href"] for link in page.find(id="errors").all("a")] == ["#scoring"]
    assert "only 9 boxes" in page.said("scoring-error")
    kept = typed | {"boxes": ["12"], "scoring": ["digits"]}
    assert kept.items() <= page.find("main").find("form").values().items()


def test_the_advisor_follows_the_scoring_from_one_move_to_the_next(host):
    page = host.get("/advisor?roll=12&scoring=digits")
    assert rows(page.find("table"))[0][:2] == ["7 and 5", "569.07"]
    page = host.press(shut="7 5")
    assert page.find("form").values()["scoring"] == ["digits"]
    assert "score of 159" in host.get("/advisor?open=1,5,9&roll=4&scoring=digits").said("advice")
    assert host.get("/advisor?roll=4&scoring=digits&to_beat=1,000").code == 200
    assert "from 0 to 9" in host.get("/advisor?scoring=count&to_beat=10").said("errors")
    assert "sum, count, digits" in host.get("/advisor?scoring=golf").said("scoring-error")


def test_the_lab_charts_digits_by_their_length_which_is_the_count_of_boxes(host):
    by_digits, by_count = (
        rows(host.get(f"/lab?players=highest&games=999&seed=1&scoring={scoring}").find("figure"))
        for scoring in ("digits", "count")
    )
    assert len(by_digits) == 10
    assert by_digits == by_count
