def test_a_child_takes_a_finished_game_by_tapping_their_picture(host, phone, lose):
    host.set_up("shut-the-box", "Ann", "Bo")
    host.set_up("shut-the-box", "")
    lose(host)
    phone.take_over(host)
    phone.click("Bo")
    phone.says("headline", "Bo scores 43")
    phone.click("Bo")
    phone.says("headline", "You score 43")
