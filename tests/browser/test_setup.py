from playwright.sync_api import expect


def names(phone):
    return [field.input_value() for field in phone["[name=name]"].all()]


def test_changing_the_language_keeps_added_seats(phone):
    phone.page.goto("/shut-the-box/setup")
    phone.click("Add a seat")
    phone["#name-3"].fill("Cy")
    phone.pause()
    phone["#languages summary"].click()
    phone.pause()
    phone["#languages [lang=fr]"].click()
    expect(phone["html"]).to_have_attribute("lang", "fr")
    assert names(phone) == ["", "", "Cy"]


def test_what_was_done_last_holds(phone):
    phone.page.goto("/pontoon/setup")
    for summary in ("#matches summary", "#house-rules summary"):
        phone[summary].press("Enter")
    phone["#target"].fill("3")
    phone["#limit"].fill("15")
    phone["[name=preset][value='23-4']"].press("Space")
    phone["#name-2"].fill("Dad")
    phone["#player-2"].select_option("easy")
    phone.click("Start the game")
    phone.shows(limit=23, round=1)
    assert phone.shown.players == ["You", "Easy Robot"]


def test_enter_goes_from_name_to_name_and_then_starts(phone):
    phone.page.goto("/pontoon/setup")
    phone["#name-1"].focus()
    phone.page.keyboard.type("Ann\nBo\n")
    phone.shows(status="playing")
    assert phone.shown.players == ["Ann", "Bo"]
