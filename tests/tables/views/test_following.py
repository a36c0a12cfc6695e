"""What a board's script is told when it asks whether its table has changed."""

import pytest


def test_the_answer_is_nothing_until_the_table_changes_and_then_the_page(host, visitor):
    host.start("pontoon")
    watcher = visitor()
    shown = watcher.get(host.table)
    assert watcher.ask(shown).code == 204
    host.move()
    assert watcher.ask(shown).html == watcher.get(f"{host.table}?seen=1.2").html


def test_asking_writes_nothing_and_leaves_the_cookie_alone(host, visitor, store, monkeypatch):
    shown = host.start("pontoon")
    host.move()
    monkeypatch.setattr(store.database, "writing", None)
    answer = visitor().ask(shown)
    assert answer.code == 200
    assert "Set-Cookie" not in answer.headers


def test_asking_about_a_wrong_code_is_a_wrong_guess(host):
    assert "No table has that code" in host.get("/t/0000000000?since=1&seen=1.1").text


def test_a_server_that_cannot_hold_a_question_says_when_to_ask_again(host):
    answer = host.ask(host.start("pontoon"), held=True)
    assert (answer.code, answer.headers["Retry-After"]) == (204, "1")


def test_a_page_is_out_of_date_once_someone_would_be_shown_as_away(host, visitor, clock):
    host.lobby("pontoon")
    (guest := visitor()).join(host.table, "Gus")
    host.look()
    host.press(action="new")
    shown = guest.look()
    clock.now += 118
    assert guest.ask(shown).code == 204
    clock.now += 4
    assert "is away" in guest.ask(shown).text


@pytest.mark.parametrize("since", ["", "_", "1_x", "1_" + "9" * 5000, "\0", "é_²"], ids=len)
def test_a_stamp_that_makes_no_sense_gets_the_page(host, since):
    host.start("pontoon")
    assert host.get(host.table, {"since": since, "on": since}).status == "playing"


@pytest.mark.parametrize(("headers", "status"), [({"Parlour-Script": "1"}, 200), ({}, 303)])
def test_only_the_scripts_press_is_answered_with_the_page(host, headers, status):
    page = host.start("pontoon")
    token = page.find("input", name="csrf_token")["value"]
    fields = {"csrf_token": token, "version": page.state("version"), "square": 0}
    answer = host.request("POST", host.table, fields, headers, follow=False)
    assert answer.code == status
    saved = host.look()
    assert saved.state("total") != "0"
    if headers:
        assert answer.state("stamp") == saved.state("stamp")
