"""A form with a bad CSRF token comes back as it was typed, and changes nothing."""

import pytest

OLD = {"csrf_token": "old"}


@pytest.fixture
def classroom(host):
    host.get("teach")
    return host.press(action="create", typed={"names": "Ann"}).url


def test_a_register_pasted_on_a_classs_page_is_given_back(host, classroom):
    page = host.press(action="add", typed=OLD | {"names": "Zebedee"})
    assert "expired" in page.text
    assert page.find(id="names").text == "Zebedee"
    assert page.headers["Cache-Control"] == "no-store"
    assert "Zebedee" not in host.get(classroom).text


@pytest.mark.parametrize(("path", "field"), [("names", "name-0"), ("pupils/0", "name")])
def test_a_pupils_new_name_is_given_back(host, classroom, path, field):
    form = host.get(f"{classroom}/{path}").find(id=field).form
    page = host.submit(form, OLD | {field: "Zebedee", "action": "rename"})
    assert "expired" in page.text
    assert page.find(id=field)["value"] == "Zebedee"
    assert "Zebedee" not in host.get(classroom).text


def test_a_private_link_is_offered_again(host, visitor):
    (other := visitor()).get(host.private_link())
    assert "expired" in other.press(action="accept", typed=OLD).text
    assert "This device is linked" in other.press(action="accept").text


def test_another_sites_fields_are_not_filled_in(host):
    page = host.request("POST", "teach", {"names": "Zebedee"}, {"Origin": "http://other.test"})
    assert "expired" in page.text
    assert "Zebedee" not in page.text


def test_the_script_is_given_an_address_that_says_why(host):
    host.start("pontoon")
    page = host.request("POST", host.table, OLD | {"square": 0}, {"Parlour-Script": "1"})
    assert "expired" in host.get(page.url).message


@pytest.mark.parametrize("back", ["//other.test", "\\other.test", "/?\r\nX: y", "http://[", ""])
def test_the_way_back_stays_on_this_site(host, back):
    page = host.request("POST", "teach", {"back": back}, {"Origin": "null"})
    assert page.url.startswith("http://localhost/?")
    assert "expired" in page.text
