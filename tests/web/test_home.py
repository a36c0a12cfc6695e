def press(host, label):
    (button,) = (b for b in host.get("").all("button") if b.text == label)
    return host.submit(button.form, {"action": button["value"]})


def test_each_button_starts_what_it_says_and_keeps_a_fitting_tally(host):
    assert press(host, "Play the computer at Pontoon").players == ["Player 1", "Easy computer"]
    host.finish()
    assert " 1 win" in press(host, "Play the computer at Pontoon").said("players")
    host.finish()
    assert press(host, "Play Pontoon").players == ["Player 1", "Player 2"]
    host.finish()
    assert " 1 win" in press(host, "Play Pontoon").said("players")


def test_tables_say_when_they_were_last_played(host, clock):
    host.start("pontoon")
    assert "just now" in host.get("").text
    clock.now += 2.5 * 60 * 60
    assert "2 hours ago" in host.get("").text
