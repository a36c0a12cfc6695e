"""A lesson, on the screens of those in it."""

import re

from playwright.sync_api import expect

from tests.support.chromium import LAPTOP
from tests.support.classes import make_class, sit, start
from tests.support.pupils import out_by_one, play_on_page

VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.speak = ({ text }) => spoken.push(text);
speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: %s }];
"""


def test_every_screen_follows_a_lesson_by_itself(device, luck):
    teacher, tablet = device(viewport=LAPTOP), device()
    teacher.page.goto("/teach")
    teacher["#names"].fill("1. Ann\n\n2. Ben")
    teacher.click("Make the class")
    teacher.says("choose", "Choose a lesson")
    tablet.page.goto(teacher.page.url)
    teacher.click("Start Adding")
    tablet.click("cat Ann")
    luck.will_roll(1, 2)
    tablet.click("Roll")
    tablet.shows(dice="1 2")
    tablet.click("Box 9, open")
    expect(tablet["#frames"]).to_be_in_viewport(ratio=1)
    expect(tablet["#roll"]).to_be_in_viewport(ratio=1)
    teacher.says("desk-0", "0 of 1 right")
    expect(teacher["#finish"]).to_be_hidden()
    teacher["#under-way summary"].click()
    teacher.click("Yes, end the lesson")
    tablet.says("headline", "The lesson has ended")


def test_what_the_teacher_is_typing_outlasts_a_pupils_press(device, host, visitor):
    url = make_class(host, lesson="sums")
    teacher = device(viewport=LAPTOP).take_over(host)
    teacher["#register > summary"].click()
    teacher["#names"].fill("Dee")
    sit(visitor(), url, "Ann")
    teacher.says("here", "1 of 3")
    expect(teacher["#names"]).to_have_value("Dee")
    expect(teacher["#names"]).to_be_focused()


def test_no_link_on_the_wall_leads_to_the_teachers_screen(device, host):
    code = make_class(host, lesson="sums").rpartition("/")[2]
    projector = device(viewport=LAPTOP).take_over(host, f"/c/{code}/wall")
    expect(projector["#invite"]).to_be_visible()
    expect(projector[f"a[href$='{code}']:visible"]).to_have_count(0)


def test_print_prints_the_report(device, host, visitor):
    url = make_class(host, lesson="sums")
    sit(visitor(), url, "Ann")
    host.get(f"{url}/report")
    teacher = device().take_over(host)
    teacher.page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    teacher.click("Print")
    assert teacher.page.evaluate("window.printed")


def test_only_a_voice_of_the_devices_own_reads_the_prompt(device, host):
    host.set_up("shut-the-box", "Ann", practice="on")
    own, remote = device(), device()
    for each, is_local in (own, "true"), (remote, "false"):
        each.context.add_init_script(VOICES % is_local)
        each.take_over(host)
    own.click("Read it to me")
    assert own.page.evaluate("spoken") == ["Roll the dice."]
    expect(remote["#aloud"]).to_be_hidden()


def test_a_novelty_voice_is_passed_over(device, host):
    host.set_up("shut-the-box", "Ann", practice="on")
    tablet = device()
    tablet.context.add_init_script(
        VOICES % "true"
        + """
        speechSynthesis.speak = ({ voice }) => spoken.push(voice.name);
        speechSynthesis.getVoices = () => [
          ["Albert", "Albert"],
          ["Bulles", "com.apple.speech.synthesis.voice.Bubbles"],
          ["Samantha", "com.apple.voice.compact.en-US.Samantha"],
        ].map(([name, voiceURI]) => ({ name, voiceURI, lang: "en-US", localService: true }));
        """
    )
    tablet.take_over(host).click("Read it to me")
    assert tablet.page.evaluate("spoken") == ["Samantha"]


def test_a_pupils_page_prints_on_one_sheet_however_many_lessons_they_have_had(
    device, host, visitor
):
    url = make_class(host)
    for _ in range(9):
        start(host, url, "sums")
        sit(ann := visitor(), url, "Ann")
        play_on_page(ann, out_by_one, 8)
    assert host.get(f"{url}/pupils/0").find(id="latest").all("li")
    printed = device(viewport=LAPTOP).take_over(host).page.pdf(format="Letter")
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1
