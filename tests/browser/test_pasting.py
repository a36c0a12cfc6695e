"""The preview of a pasted register, with its script."""

from playwright.sync_api import expect

from tests.support.programs import wait_until

EXPORT = "Name\tSEN\nAda Quill\tDyslexia\nBen Roe\t\nCy Tarn\t"


def paste(teacher):
    teacher.page.goto("/teach")
    teacher["#names"].fill(EXPORT)


def test_the_preview_follows_each_choice_and_is_what_is_saved(phone):
    paste(phone)
    phone.click("Make the class")
    phone.pause()
    phone["#initials-1"].check()
    phone.says("line-1", "Ada Q.")
    expect(phone["#initials-1"]).to_be_focused()
    phone.pause()
    phone["#row-2"].uncheck()
    phone.says("count", "2 pupils")
    phone.click("Make the class")
    expect(phone[".register bdi"]).to_have_text(["Ada Q.", "Cy T."])


def test_the_preview_follows_a_choice_made_before_its_script_has_come(phone):
    paste(phone)
    on_its_way = []
    phone.page.route("**/preview.js?*", lambda route: on_its_way.append(route))
    phone.click("Make the class")
    phone["#initials-1"].press("Space")
    expect(phone["#initials-1"]).to_be_checked()
    wait_until(lambda: phone.page.title() and on_its_way, "the script")[0].continue_()
    phone.says("line-1", "Ada Q.")


def test_a_register_outlasts_a_change_of_language_without_being_stored(phone):
    phone.context.add_init_script(
        "addEventListener('pagehide', () => (name += sessionStorage.typed))"
    )
    paste(phone)
    for code in "fr", "de":
        phone.pause()
        phone["#languages summary"].click()
        phone.pause()
        phone[f"#languages a[lang={code}]"].click()
        expect(phone["html"]).to_have_attribute("lang", code)
        expect(phone["[name=names]"]).to_have_value(EXPORT)
        if code == "fr":
            phone["[value=create]"].click()
            phone.says("line-1", "Ada Quill")
    stored = phone.page.evaluate("name")
    assert "[" in stored
    assert "Dyslexia" not in stored
